"""What the review logs say of each item."""

from typing import Literal

from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace

Status = Literal["unreviewed", "accepted", "rejected", "disputed"]


class Decisions:
    def __init__(self, workspace: Workspace) -> None:
        self.accepted_stories: frozenset[tuple[str, str]] = frozenset()
        """(story id, story hash) of each workspace story of which a person has accepted an unedited item."""

    def status(self, item: Item) -> Status:
        return "unreviewed"
