"""A workspace's reviews/: assignments, merged logs and rulings, read back as opinions on versions of items."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from itemforge.authoring.review_log.answers import ABOUT_THE_ANSWER, Match, match
from itemforge.authoring.review_log.assignment import Assignment, Slot, version_of
from itemforge.authoring.review_log.attention import Attention
from itemforge.authoring.review_log.events import (
    EVENTS,
    SUPERVISOR_EVENTS,
    WITHDRAWALS,
    Event,
    Reviewer,
    ReviewerRuling,
    Ruling,
    Solve,
    Supervised,
    SupervisorEvent,
    Verdict,
    Withdrawal,
    person,
)
from itemforge.authoring.review_log.progress import Progress
from itemforge.bank.item import REPEATABLE_ROLES, Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import NewerFormat, Unreadable, decode, open_binary
from itemforge.files.logs import append, logged
from itemforge.files.writing import atomic_write

Version = tuple[str, str]
"""An item's id, and the hash of one version of it."""

_ASSIGNMENT = msgspec.json.Decoder(Assignment)
_LOG = ".ndjson"  # not .jsonl, which a walk of a folder of banks would take for one


class Opinion(NamedTuple):
    """One reviewer's locked answer and verdict on one version of an item."""

    solve: Solve
    verdict: Verdict
    match: Match
    slot: Slot
    per_item: int
    blind: bool  # False where they had been shown the key before they solved it
    trusted: bool  # False where they missed most attention checks, or the supervisor excluded them

    @property
    def counts(self) -> bool:
        return self.by.is_person and self.blind and self.trusted

    @property
    def by(self) -> Reviewer:
        return self.verdict.by

    @property
    def doubts_key(self) -> bool:
        """The lure is what the item is built to draw, so it casts no doubt."""
        expected = {"seen-before", "untrue", "unanswerable"} if self.slot.untrue else {"seen-before"}
        if self.slot.paired or self.slot.unanswerable:  # it has no one answer, and a reviewer may well say so
            expected |= ABOUT_THE_ANSWER
        raised = {*self.solve.remarks, *ABOUT_THE_ANSWER.intersection(self.verdict.reasons)}
        return self.match == "other" or not expected.issuperset(raised)


class Records:
    """Each part is read when it is first needed. Make a new one to see later changes."""

    def __init__(self, workspace: Workspace) -> None:
        self.folder = workspace.reviews
        self.rulings_file = self.folder / f"rulings{_LOG}"
        self.withdrawals_file = self.folder / f"withdrawals{_LOG}"
        self._assignments: dict[str, Assignment] = {}

    def log_file(self, packet: str) -> Path:
        return self.folder / "logs" / f"{packet}{_LOG}"

    def assignment_file(self, packet: str) -> Path:
        return self.folder / "assignments" / f"{packet}.json"

    def bank_packet_file(self, packet: str) -> Path:
        """Where the packet of `review PATH --as NAME` is kept."""
        return self.folder / "desk" / f"{packet}.json"

    def save(self, assignment: Assignment) -> None:
        with atomic_write(self.assignment_file(assignment.packet)) as stream:
            stream.write(msgspec.json.encode(assignment) + b"\n")

    def assignment(self, packet: str) -> Assignment:
        if packet not in self._assignments:
            file = self.assignment_file(packet)
            if not file.is_file():
                raise ItemforgeError(f"{file} is missing, and {self.log_file(packet)} needs it. Restore it.")
            with open_binary(file) as stream:
                data = stream.read()
            try:
                self._assignments[packet] = _decoded(data)
            except Unreadable as error:
                remedy = error.remedy if isinstance(error, NewerFormat) else "Restore it from a copy."
                raise ItemforgeError(f"{file}: {error.problem} {remedy}") from None
        return self._assignments[packet]

    @cached_property
    def assignments(self) -> list[Assignment]:
        """All of them, the oldest first."""
        found = [self.assignment(file.stem) for file in (self.folder / "assignments").glob("[!.]*.json")]
        return sorted(found, key=lambda assignment: (assignment.at, assignment.reviewer))

    @cached_property
    def progress(self) -> dict[tuple[str, Reviewer], Progress]:
        """By packet and by who filled it in."""
        events: dict[tuple[str, Reviewer], list[Event]] = defaultdict(list)
        for file in sorted((self.folder / "logs").glob(f"[!.]*{_LOG}")):
            for event in logged(file, EVENTS):
                events[event.packet, event.by].append(event)
        return {whose: Progress(own) for whose, own in events.items()}

    def own_progress(self, assignment: Assignment) -> Progress:
        """What has come back from the person whom the packet was made for."""
        own = (
            progress for (packet, by), progress in self.progress.items() if packet == assignment.packet and by.is_person
        )
        return next(own, Progress())

    @cached_property
    def withdrawals(self) -> dict[str, Withdrawal]:
        """By packet."""
        return {event.packet: event for event in logged(self.withdrawals_file, WITHDRAWALS)}

    @cached_property
    def opinions(self) -> dict[Version, list[Opinion]]:
        """One a reviewer and version: their latest, should two packets have brought them the same item."""
        found = []
        told = {(person(event.by), event.item): event.at for event in reversed(self.supervision)}
        for (packet, by), progress in self.progress.items():
            assignment, trusted = self.assignment(packet), self.trusts(by.name)
            for token, verdict in progress.verdicts.items():
                if (slot := assignment.slots.get(token)) and not slot.planted:
                    solve = progress.solves[token]
                    matched = match(solve.answer, solve.remarks, slot)
                    blind = solve.at <= told.get((person(solve.by.name), slot.item), solve.at)
                    found.append(Opinion(solve, verdict, matched, slot, assignment.per_item, blind, trusted))
        latest: dict[Version, dict[str | Reviewer, Opinion]] = defaultdict(dict)
        for opinion in sorted(found, key=lambda opinion: opinion.verdict.at):
            latest[opinion.slot.item, opinion.slot.version][opinion.by.identity] = opinion
        return {version: list(by_reviewer.values()) for version, by_reviewer in latest.items()}

    @cached_property
    def notes_without_verdict(self) -> dict[Version, list[str]]:
        found: dict[Version, list[str]] = {}
        for (packet, _), progress in self.progress.items():
            for token, note in progress.notes.items():
                if note and token not in progress.verdicts and (slot := self.assignment(packet).slots.get(token)):
                    found.setdefault((slot.item, slot.version), []).append(note)
        return found

    @cached_property
    def attention(self) -> dict[str, Attention]:
        """By person, over all their packets."""
        found: dict[str, Attention] = {}
        for (packet, by), progress in self.progress.items():
            if by.is_person:
                found[person(by.name)] = found.get(person(by.name), Attention()).plus(self.assignment(packet), progress)
        return found

    def trusts(self, name: str) -> bool:
        """Whether this person's verdicts count: by the supervisor's ruling, or else by their attention checks."""
        ruling = self.reviewer_rulings.get(person(name))
        return ruling.decision == "count" if ruling else not self.attention.get(person(name), Attention()).missed_most

    @cached_property
    def supervisor_log(self) -> list[SupervisorEvent]:
        return logged(self.rulings_file, SUPERVISOR_EVENTS)

    def add(self, event: SupervisorEvent) -> None:
        """Append to the supervisor's log. Rulings on items show at once; for the rest, make a new `Records`."""
        events = self.supervisor_log
        append(self.rulings_file, [event])
        events.append(event)
        if isinstance(event, Ruling):
            for name in ("rulings", "rulings_before_edits", "versions"):
                vars(self).pop(name, None)

    @property
    def supervision(self) -> list[Supervised]:
        """The supervisor's rulings on items, and the keys that they were shown."""
        return [event for event in self.supervisor_log if isinstance(event, Supervised)]

    @cached_property
    def reviewer_rulings(self) -> dict[str, ReviewerRuling]:
        """The ruling that stands on each person."""
        return {person(event.reviewer): event for event in self.supervisor_log if isinstance(event, ReviewerRuling)}

    @cached_property
    def rulings(self) -> dict[Version, Ruling]:
        """The ruling that stands on each version."""
        return _standing(event for event in self.supervisor_log if isinstance(event, Ruling))

    @cached_property
    def rulings_before_edits(self) -> dict[Version, Ruling]:
        """As `rulings`, but a version that was revised has the ruling that stood until then."""
        return _standing(e for e in self.supervisor_log if isinstance(e, Ruling) and e.decision != "revise")

    @cached_property
    def versions(self) -> dict[str, set[str]]:
        """For each item, the versions that have an opinion or a ruling."""
        found: dict[str, set[str]] = {}
        for item, version in (*self.opinions, *self.rulings, *self.rulings_before_edits):
            found.setdefault(item, set()).add(version)
        return found

    def people_on(self, version: Version) -> list[Opinion]:
        return [opinion for opinion in self.opinions.get(version, ()) if opinion.counts]

    def opinions_on(self, item: Item) -> list[Opinion]:
        """Those on `item` as it stands.

        Nobody is asked the same question twice. So a sum or a fact that several sets share, and that lacks verdicts of
        its own, also takes those given on its copies.
        """
        version = version_of(item)
        own, people = self.opinions.get((item.id, version), []), self.people_on((item.id, version))
        if item.role not in REPEATABLE_ROLES or len(people) >= max((one.per_item for one in people), default=1):
            return own
        return list({one.by.identity: one for one in (*self._by_version.get(version, ()), *own)}.values())

    def counted_on(self, item: Item) -> list[Opinion]:
        """Those of `opinions_on` that count."""
        return [opinion for opinion in self.opinions_on(item) if opinion.counts]

    def ruling_on(self, item: Item) -> Ruling | None:
        return self.rulings.get((item.id, version_of(item)))

    @cached_property
    def _by_version(self) -> dict[str, list[Opinion]]:
        found: dict[str, list[Opinion]] = {}
        for (_, version), opinions in self.opinions.items():
            found.setdefault(version, []).extend(opinions)
        return found


def _standing(rulings: Iterable[Ruling]) -> dict[Version, Ruling]:
    last = {(ruling.item, ruling.version): ruling for ruling in rulings}
    return {version: ruling for version, ruling in last.items() if ruling.decision != "withdraw"}


def now(after: datetime | None = None) -> datetime:
    """The time, but later than `after`, so that a clock that is set back cannot reorder a log."""
    moment = datetime.now(UTC)
    return max(moment, after + timedelta(microseconds=1)) if after else moment


def _decoded(data: bytes) -> Assignment:
    # The schema bounds the nesting, so the slow check of depth is needed only to explain a failure.
    try:
        return _ASSIGNMENT.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return decode(data, _ASSIGNMENT)
