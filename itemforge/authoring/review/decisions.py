"""What the review logs say of each item."""

from typing import TYPE_CHECKING

from itemforge.authoring.review.assignment import version_of
from itemforge.authoring.review.rule import Status, decide
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace

if TYPE_CHECKING:
    from itemforge.authoring.review.records import Records

__all__ = ["Decisions", "Status"]


class Decisions:
    """Derived afresh from the logs; nothing of it is stored. `records` saves reading them twice."""

    def __init__(self, workspace: Workspace, records: "Records | None" = None) -> None:
        self._statuses: dict[str, dict[str, Status]] = {}
        self.accepted_stories: frozenset[tuple[str, str]] = frozenset()
        """(story id, story hash) of each workspace story of which a person has accepted an unedited item."""
        if workspace.reviews.is_dir():
            from itemforge.authoring.review.records import Records

            self._read(records or Records(workspace))

    def status(self, item: Item) -> Status:
        versions = self._statuses.get(item.id)
        return versions.get(version_of(item), "unreviewed") if versions else "unreviewed"

    def _read(self, records: "Records") -> None:
        stories = set()
        for item, version in records.opinions.keys() | records.rulings.keys():
            people, ruling = records.people_on((item, version)), records.rulings.get((item, version))
            status = self._statuses.setdefault(item, {})[version] = decide(people, ruling)
            if status == "accepted":
                stories.update([ruling.story] if ruling else [opinion.slot.story for opinion in people])
        self.accepted_stories = frozenset(story for story in stories if story)
