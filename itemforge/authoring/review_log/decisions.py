"""What the review logs say of each item."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.events import Vouched
from itemforge.authoring.review_log.rule import Status, decide
from itemforge.bank.item import REPEATABLE_ROLES, ROLES, Item, Role
from itemforge.bank.workspace import Workspace

if TYPE_CHECKING:
    from itemforge.authoring.review_log.records import Records
    from itemforge.generators.bound_story import BoundStory

__all__ = ["Decisions", "Status"]


class Decisions:
    """Derived afresh from the logs; nothing of it is stored. `records` saves reading them twice."""

    def __init__(self, workspace: Workspace, records: "Records | None" = None) -> None:
        if records is None and workspace.reviews.is_dir():
            from itemforge.authoring.review_log.records import Records

            records = Records(workspace)
        self._records = records

    def status(self, item: Item, *, proved: bool = False) -> Status:
        """`proved` says whether its key is. It matters only where all accept the item and none gave its key."""
        records = self._records
        if records is None or (item.id not in records.versions and item.role not in REPEATABLE_ROLES):
            return "unreviewed"
        status = _own_status(item, records, proved)
        return "rejected" if status == "unreviewed" and _earlier_rejection(item, records) else status

    def is_edited_since_rejection(self, item: Item) -> bool:
        """Whether it is rejected only for what it said before an edit, so that someone should look at it again."""
        records = self._records
        if records is None or not (rejected := _earlier_rejection(item, records)):
            return False
        return _own_status(item, records, False) == "unreviewed" and rejected != version_of(_respaced(item))

    def accepts(self, bound_story: "BoundStory", role: Role) -> bool:
        """Whether people have accepted an unedited item in this role, from the story as it now stands."""
        return (bound_story.id, bound_story.digest, role) in self._stories["accepted"]

    def rejects(self, bound_story: "BoundStory") -> bool:
        """Whether they have rejected any item of a workspace's story, as it now stands."""
        rejected = self._stories["rejected"]
        return not bound_story.ships and any((bound_story.id, bound_story.digest, role) in rejected for role in ROLES)

    @cached_property
    def _stories(self) -> dict[Status, set[Vouched]]:
        stories: dict[Status, set[Vouched]] = defaultdict(set)
        if records := self._records:
            for version in records.opinions.keys() | records.rulings.keys():
                people, ruling = records.people_on(version), records.rulings.get(version)
                status = decide(people, ruling)
                # If a story has key and lure the wrong way round, those who solve it rightly give its "lure".
                if ruling or status != "accepted" or all(opinion.match == "key" for opinion in people):
                    stories[status].update(filter(None, [ruling.story] if ruling else [o.slot.story for o in people]))
        return stories


def _own_status(item: Item, records: "Records", proved: bool) -> Status:
    people = [opinion for opinion in records.opinions_on(item) if opinion.counts]
    return decide(people, records.rulings.get((item.id, version_of(item))), proved=proved)


def _earlier_rejection(item: Item, records: "Records") -> str:
    """The version of `item` whose rejection still holds: the one that differs only in spacing, or the last decided."""
    decided = []
    for version in records.versions.get(item.id, ()):
        people, ruling = records.people_on((item.id, version)), records.rulings_before_edits.get((item.id, version))
        if (status := decide(people, ruling)) != "unreviewed":
            moment = ruling.at if ruling else max(opinion.verdict.at for opinion in people)
            decided.append((status == "rejected" and version == version_of(_respaced(item)), moment, version, status))
    if not decided:
        return ""
    *_, version, status = max(decided)
    return version if status == "rejected" else ""


def _respaced(item: Item) -> Item:
    def tidy(text: str) -> str:
        return " ".join(text.split())

    key = item.key and replace(item.key, text=tidy(item.key.text))
    return replace(item, question=tidy(item.question), options=tuple(map(tidy, item.options)), key=key)
