"""The supervisor's work: what needs a ruling, the evidence on each item, and rulings and edits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from itemforge.authoring.proof import Proof
from itemforge.authoring.review.assign import story_of, workspace_of
from itemforge.authoring.review.editing import Edit, Edited, edited, edited_pair
from itemforge.authoring.review.names import check_names
from itemforge.authoring.review.proposals import proposals_of, with_proposals
from itemforge.authoring.review.selection import distinct
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.review_log.events import FormulaRuling, Ruling, SupervisorEvent, Unblinding, person
from itemforge.authoring.review_log.formulas import reading_of
from itemforge.authoring.review_log.records import Records, now
from itemforge.authoring.review_log.referrals import open_referrals
from itemforge.authoring.review_log.rule import STATUSES, Status
from itemforge.authoring.validation.checker import Checker
from itemforge.authoring.validation.findings import Finding
from itemforge.authoring.validation.rule import get_rule
from itemforge.authoring.validation.run import validate_files
from itemforge.bank.files import read_items, rewrite_items
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError

VIEWS = ("to decide", "answer differs", "edit suggested", "flagged", "findings", *STATUSES, "all", "to prove")
_KEY_IN_DOUBT = ("disputed-key", "wrong-key", "ill-posed")


class Preview(NamedTuple):
    edited: Edited
    findings: list[Finding]
    proof: Proof


class Adjudication:
    """A bank with its reviews, as one supervisor sees and changes it."""

    def __init__(self, files: Sequence[Path], name: str, advance: Callable[[int], None] = lambda size: None) -> None:
        check_names([name])
        self.name = name
        self._workspace = workspace = workspace_of(files)
        self.records = Records(workspace)
        self._checker = Checker(workspace)
        placed = distinct(read_items(files))
        self.items = {one.item.id: one.item for one in placed}
        self._files = {one.item.id: one.file for one in placed}
        report, entries = validate_files(files, advance=advance)
        self._entries = {entry.id: entry for entry in entries}
        self.findings: dict[str | None, list[Finding]] = defaultdict(list)
        for finding in report.findings:
            self.findings[finding.id].append(finding)
        self.revised: set[str] = set()
        self._read_rulings()
        self.own_answers = {
            event.item: event.answer
            for event in reversed(self.records.supervision)
            if isinstance(event, Unblinding) and person(event.by) == person(name)
        }
        """For each item whose key this supervisor has seen, what they answered first, if anything."""

    def notes_without_verdict(self, item: Item) -> list[str]:
        """What people noted on this version of `item`, and then left it unjudged."""
        notes = self.records.notes_without_verdict
        return notes.get((item.id, version_of(item)), []) if notes else []

    def status(self, item: Item) -> Status:
        return self.decisions.status(item, proved=self._entries[item.id].proved)

    def needs_solvers(self, item: Item) -> bool:
        return self.status(item) == "unreviewed" or self.decisions.is_edited_since_rejection(item)

    def proof(self, item: Item) -> Proof:
        return Proof(item, self._checker.context)

    def is_unconfirmed(self, item: Item) -> bool:
        """Whether solvers accept it, but too few gave its unproved key for that to confirm the key."""
        people = self.records.counted_on(item)
        if not people or self.records.ruling_on(item) or self._entries[item.id].proved or item.is_paired:
            return False
        enough = all if any(opinion.slot.story for opinion in people) else any  # a story's key stands for many items
        accepted = self.decisions.status(item, proved=True) == "accepted"
        return accepted and not enough(opinion.match == "key" for opinion in people)

    def open_flags(self, item: Item) -> list[str]:
        """Why a command wants the item looked at: its flags, and referrals that no ruling has answered."""
        flags = [f"{referral.tool}: {referral.reason}" for referral in self._referrals.get(item.id, ())]
        if item.flags:
            flags += with_proposals(item, []).flags
            if self._has_open_proposal(item):
                flags.append("A model's readings of it differ. P shows them.")
        return flags

    def _has_open_proposal(self, item: Item) -> bool:
        is_open = not (item.formula or self._entries[item.id].proved)
        return is_open and any(not self.decisions.on_formula(item, one.formula) for one in proposals_of(item))

    def _needs_ruling(self, item: Item) -> bool:
        opinions, findings = self.records.opinions_on(item), self.findings.get(item.id, ())
        return (
            any(one.doubts_key or one.verdict.decision != "accept" or one.verdict.note for one in opinions)
            or bool(self.open_flags(item) or self.notes_without_verdict(item))
            or any(finding.rule in _KEY_IN_DOUBT for finding in findings)
            or self.is_unconfirmed(item)
        )

    def views_of(self, item: Item) -> set[str]:
        opinions, status = self.records.opinions_on(item), self.status(item)
        is_open = status != "rejected" and (item.id in self._referrals or not self.records.ruling_on(item))
        marks = {
            "to decide": (is_open and self._needs_ruling(item)) or self.decisions.is_edited_since_rejection(item),
            "to prove": status != "rejected" and self._entries[item.id].status == "checked",
            "answer differs": any(opinion.match in ("lure", "other") for opinion in opinions),
            "edit suggested": any(opinion.verdict.suggestion for opinion in opinions),
            "flagged": bool(self.open_flags(item)),
            "findings": bool(self.findings.get(item.id)),
        }
        return {status, "all", *(name for name, holds in marks.items() if holds)}

    def search(self, view: str, query: str = "") -> list[Item]:
        """The items of a view that hold every word of `query`, in their text, id, family, role or story."""
        words = query.casefold().split()

        def holds_words(item: Item) -> bool:
            text = " ".join([item.id, item.family, item.role, item.story, item.question, *item.options]).casefold()
            return all(word in text for word in words)

        found = filter(holds_words, self.items.values()) if words else self.items.values()
        return [item for item in found if view == "all" or view in self.views_of(item)]

    def unblind(self, item: Item, answer: str = "") -> None:
        """Log that the key is about to be shown."""
        if item.id not in self.own_answers:
            self.log(Unblinding, item, answer=answer)
            self.own_answers[item.id] = answer

    def rule(self, item: Item, decision: Literal["accept", "reject", "withdraw"], reason: str) -> None:
        if not reason.strip():
            raise ItemforgeError("Give a reason: a methods section must account for each ruling.")
        story = story_of(item, self._checker.context) if decision != "withdraw" else None
        self.log(Ruling, item, decision=decision, reason=reason.strip(), story=story)
        if item.origin and item.origin.story_hash:  # a rejection ends the trust in its story
            self.check_again(other for other in self.items.values() if other.story == item.story)

    def preview(self, item: Item, edit: Edit) -> Preview:
        """What `edit` would make of `item`, and what validation says of that, beside its set and its family."""
        mates = [other for other in self.items.values() if other.set == item.set and other.id != item.id]
        if item.is_paired and len(mates) == 1:
            result = edited_pair(item, mates[0], edit, self.name, self._checker.context)
        else:
            result = edited(item, edit, self.name, self._checker.context)
        if result.other_version is not None:
            mates = [result.other_version]
        mark = result.item.fingerprint()
        beside = [
            entry
            for entry in self._entries.values()
            if entry.set != item.set and (entry.family == item.family or entry.fingerprint == mark)
        ]
        findings, _ = self._checker.check_new([*mates, result.item], beside)
        own = [finding for finding in findings if finding.id == item.id or item.is_paired]
        return Preview(result, own, self.proof(result.item))

    def revise(self, item: Item, edit: Edit, reason: str) -> Item:
        """Save an edit. The item keeps its id, and its verdicts are void unless only its formula has changed."""
        if edit == Edit.of(item):
            raise ItemforgeError("Nothing has changed.")
        if not reason.strip() and not edit.keeps_all_but_formula(item):
            raise ItemforgeError("Give a reason for the edit.")
        (new, _, other_version), findings, _ = self.preview(item, edit)
        if errors := [finding for finding in findings if finding.severity == "error"]:
            raise ItemforgeError(f"Not saved: mend the error first ({errors[0].rule}).")
        self._save(item, new, reason)
        if other_version is not None:
            self._save(self.items[other_version.id], other_version, reason)
        self.findings.update(
            (each.id, [finding for finding in findings if finding.id == each.id])
            for each in (new, other_version)
            if each
        )
        return new

    def _save(self, item: Item, new: Item, reason: str) -> None:
        self.store(item, new)
        if version_of(new) == version_of(item):
            was = {"formula": item.formula, "reading": reading_of(item, item.formula)}
            self.log(FormulaRuling, item, **was, decision="replace", reason=reason.strip())
        else:
            self.log(Ruling, item, decision="revise", reason=reason.strip(), before=item)
            self.revised.add(item.id)
        self.check_again([new])

    def store(self, item: Item, new: Item) -> Item:
        """Put `new` in the place of `item` in its bank file, unless someone else has changed it there."""
        file = self._files[item.id]
        if rewrite_items(file, [(item, new)]):
            raise ItemforgeError(f"This item has changed in {file} since the screen opened. Close and reopen it.")
        self.items[item.id] = new
        return new

    def check_again(self, items: Iterable[Item]) -> None:
        """Bring these items' own findings, and the status of their keys, up to date."""
        for item in items:
            old = self._entries[item.id]
            findings = [one for one in self.findings.get(item.id, ()) if get_rule(one.rule).scope == "bank"]
            self._entries[item.id] = self._checker.check_item(item, old.file, old.line, findings)
            self.findings[item.id] = findings

    def log(self, kind: type[Ruling | Unblinding | FormulaRuling], item: Item, **fields: Any) -> None:
        self.record(kind(format=1, by=self.name, at=now(), item=item.id, version=version_of(item), **fields))

    def record(self, event: SupervisorEvent) -> None:
        self.records.add(event)
        if not isinstance(event, Unblinding):
            self._read_rulings()

    def _read_rulings(self) -> None:
        self.decisions = self._checker.context.decisions = Decisions(self._workspace, self.records)
        self._referrals = open_referrals(self.records)
