"""What the review logs say of each item."""

from collections import defaultdict
from typing import TYPE_CHECKING

from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.events import Vouched
from itemforge.authoring.review_log.rule import Status, decide
from itemforge.bank.item import ROLES, Item, Role
from itemforge.bank.workspace import Workspace

if TYPE_CHECKING:
    from itemforge.authoring.review_log.records import Records
    from itemforge.generators.bound_story import BoundStory

__all__ = ["Decisions", "Status"]


class Decisions:
    """Derived afresh from the logs; nothing of it is stored. `records` saves reading them twice."""

    def __init__(self, workspace: Workspace, records: "Records | None" = None) -> None:
        self._statuses: dict[str, dict[str, Status]] = {}
        self._stories: dict[Status, set[Vouched]] = defaultdict(set)
        if workspace.reviews.is_dir():
            from itemforge.authoring.review_log.records import Records

            self._read(records or Records(workspace))

    def status(self, item: Item) -> Status:
        versions = self._statuses.get(item.id)
        return versions.get(version_of(item), "unreviewed") if versions else "unreviewed"

    def accepts(self, bound_story: "BoundStory", role: Role) -> bool:
        """Whether people have accepted an unedited item in this role, from the story as it now stands."""
        return (bound_story.id, bound_story.digest, role) in self._stories["accepted"]

    def rejects(self, bound_story: "BoundStory") -> bool:
        """Whether they have rejected any item of a workspace's story, as it now stands."""
        rejected = self._stories["rejected"]
        return not bound_story.ships and any((bound_story.id, bound_story.digest, role) in rejected for role in ROLES)

    def _read(self, records: "Records") -> None:
        for item, version in records.opinions.keys() | records.rulings.keys():
            people, ruling = records.people_on((item, version)), records.rulings.get((item, version))
            status = self._statuses.setdefault(item, {})[version] = decide(people, ruling)
            # If a story has key and lure the wrong way round, those who solve it rightly give its "lure".
            if ruling or status != "accepted" or all(opinion.match == "key" for opinion in people):
                self._stories[status].update(filter(None, [ruling.story] if ruling else [o.slot.story for o in people]))
