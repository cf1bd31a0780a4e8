"""What a proof may rely on beside the item."""

from functools import cached_property
from typing import Literal

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.item import Answer, Item
from itemforge.bank.workspace import Workspace
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library


class Context:
    """A workspace's stories, and its rulings on stories and formulas."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self.workspace = workspace
        self.library = Library(workspace)
        self.solved_keys: dict[str, Answer] = {}  # by formula, the key that solving it has given

    @cached_property
    def decisions(self) -> Decisions | None:
        return Decisions(self.workspace) if self.workspace else None

    def trusts(self, bound_story: BoundStory) -> bool:
        """Whether the story ships, or a ruling on it, as it now stands, trusts it."""
        return bound_story.ships or (self.decisions is not None and self.decisions.trusts(bound_story))

    def ruling_on(self, item: Item, formula: str) -> Literal["confirm", "reject"] | None:
        """The ruling that counts on whether `formula` is what the item says."""
        return self.decisions.on_formula(item, formula) if self.decisions else None
