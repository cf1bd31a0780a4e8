"""What the review logs say of each item."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.events import FormulaRuling, StoryRuling, person
from itemforge.authoring.review_log.formulas import formula_authors, reading_of
from itemforge.authoring.review_log.rule import Status, decide
from itemforge.bank.item import REPEATABLE_ROLES, Item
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

    def trusts(self, bound_story: "BoundStory") -> bool:
        """Whether a ruling trusts the story as it now stands, and none of its items is rejected. Votes never do."""
        return self.on_story(bound_story) == "trust" and not self.has_rejected_item(bound_story)

    def rejects(self, bound_story: "BoundStory") -> bool:
        """Whether a workspace's story, as it now stands, or any of its items has been rejected."""
        return not bound_story.ships and (self.has_rejected_item(bound_story) or self.on_story(bound_story) == "reject")

    def has_rejected_item(self, bound_story: "BoundStory") -> bool:
        return (bound_story.id, bound_story.digest) in self._rejected_stories

    def on_story(self, bound_story: "BoundStory") -> Literal["trust", "reject"] | None:
        """The ruling that stands on the story as it now is."""
        decision = self._story_rulings.get((bound_story.id, bound_story.digest))
        return None if decision == "withdraw" else decision

    def on_formula(self, item: Item, formula: str) -> Literal["confirm", "reject"] | None:
        """The ruling that stands on whether `formula` is what the item says. Its own author cannot confirm it."""
        rulings = self._formula_rulings.get(item.id, {}).get(formula)
        if not rulings:
            return None
        reading, authors = reading_of(item, formula), formula_authors(item) if formula == item.formula else set()
        for ruling in reversed(rulings):
            by = person(ruling.by)
            if ruling.decision == "replace" or ruling.reading != reading:
                continue
            if ruling.decision != "confirm" or (by and by not in authors):
                return None if ruling.decision == "withdraw" else ruling.decision
        return None

    def on_formulas(self, item: Item) -> list[Literal["confirm", "reject"]]:
        """The rulings that stand on any of the formulas that were put forward for the item."""
        rulings = (self.on_formula(item, formula) for formula in self._formula_rulings.get(item.id, ()))
        return [ruling for ruling in rulings if ruling]

    @cached_property
    def _story_rulings(self) -> dict[tuple[str, str], Literal["trust", "reject", "withdraw"]]:
        events = self._records.supervisor_log if self._records else ()
        return {(event.story, event.story_hash): event.decision for event in events if isinstance(event, StoryRuling)}

    @cached_property
    def _formula_rulings(self) -> dict[str, dict[str, list[FormulaRuling]]]:
        found: dict[str, dict[str, list[FormulaRuling]]] = defaultdict(dict)
        for event in self._records.supervisor_log if self._records else ():
            if isinstance(event, FormulaRuling):
                found[event.item].setdefault(event.formula, []).append(event)
        return found

    @cached_property
    def _rejected_stories(self) -> set[tuple[str, str]]:
        """The id and hash of each story that gave an item that is rejected."""
        stories: set[tuple[str, str]] = set()
        if records := self._records:
            for version in records.opinions.keys() | records.rulings.keys():
                people, ruling = records.people_on(version), records.rulings.get(version)
                if decide(people, ruling) == "rejected":
                    sources = [ruling.story] if ruling else [opinion.slot.story for opinion in people]
                    stories.update(source[:2] for source in sources if source)
        return stories


def _own_status(item: Item, records: "Records", proved: bool) -> Status:
    return decide(records.counted_on(item), records.ruling_on(item), proved=proved)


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
