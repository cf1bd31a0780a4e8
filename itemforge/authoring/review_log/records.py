"""A workspace's reviews/: assignments, merged logs and rulings, read back as opinions on versions of items."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from itemforge.authoring.review_log.answers import Match, match
from itemforge.authoring.review_log.assignment import Assignment, Slot
from itemforge.authoring.review_log.events import (
    EVENTS,
    SUPERVISOR_EVENTS,
    WITHDRAWALS,
    Event,
    Reviewer,
    Ruling,
    Solve,
    SupervisorEvent,
    Verdict,
    Withdrawal,
    person,
)
from itemforge.authoring.review_log.sheet import Sheet
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import NewerFormat, Unreadable, decode, open_binary
from itemforge.files.logs import read_log
from itemforge.files.writing import atomic_write

Version = tuple[str, str]
"""An item's id, and the hash of one version of it."""

_ASSIGNMENT = msgspec.json.Decoder(Assignment)
_ABOUT_THE_ANSWER = frozenset({"unanswerable", "several-answers"})
_LOG = ".ndjson"  # not .jsonl, which a walk of a folder of banks would take for one


class Opinion(NamedTuple):
    """One reviewer's locked answer and verdict on one version of an item."""

    solve: Solve
    verdict: Verdict
    match: Match
    slot: Slot
    per_item: int
    blind: bool  # False where they had been shown the key before they solved it

    @property
    def counts(self) -> bool:
        return self.by.is_person and self.blind

    @property
    def by(self) -> Reviewer:
        return self.verdict.by

    @property
    def doubts_key(self) -> bool:
        """The lure is what the item is built to draw, so it casts no doubt."""
        expected = {"seen-before", "untrue", "unanswerable"} if self.slot.untrue else {"seen-before"}
        raised = {*self.solve.remarks, *_ABOUT_THE_ANSWER.intersection(self.verdict.reasons)}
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

    def desk_file(self, packet: str) -> Path:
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
    def sheets(self) -> dict[tuple[str, Reviewer], Sheet]:
        """By packet and by who filled it in."""
        events: dict[tuple[str, Reviewer], list[Event]] = defaultdict(list)
        for file in sorted((self.folder / "logs").glob(f"[!.]*{_LOG}")):
            for event in read_log(file, EVENTS)[0]:
                events[event.packet, event.by].append(event)
        return {whose: Sheet(own) for whose, own in events.items()}

    def own_sheet(self, assignment: Assignment) -> Sheet:
        """What has come back from the person whom the packet was made for."""
        own = (sheet for (packet, by), sheet in self.sheets.items() if packet == assignment.packet and by.is_person)
        return next(own, Sheet())

    @cached_property
    def withdrawals(self) -> dict[str, Withdrawal]:
        """By packet."""
        events = read_log(self.withdrawals_file, WITHDRAWALS)[0] if self.withdrawals_file.is_file() else []
        return {event.packet: event for event in events}

    @cached_property
    def opinions(self) -> dict[Version, list[Opinion]]:
        """One a reviewer and version: their latest, should two packets have brought them the same item."""
        found = []
        told = {(person(event.by), event.item): event.at for event in reversed(self.supervision)}
        for (packet, _), sheet in self.sheets.items():
            assignment = self.assignment(packet)
            for token, verdict in sheet.verdicts.items():
                if (slot := assignment.slots.get(token)) and not slot.planted:
                    solve = sheet.solves[token]
                    matched = match(solve.answer, solve.remarks, slot)
                    blind = solve.at <= told.get((person(solve.by.name), slot.item), solve.at)
                    found.append(Opinion(solve, verdict, matched, slot, assignment.per_item, blind))
        latest: dict[Version, dict[str | Reviewer, Opinion]] = defaultdict(dict)
        for opinion in sorted(found, key=lambda opinion: opinion.verdict.at):
            who = person(opinion.by.name) if opinion.by.is_person else opinion.by
            latest[opinion.slot.item, opinion.slot.version][who] = opinion
        return {version: list(by_reviewer.values()) for version, by_reviewer in latest.items()}

    @cached_property
    def supervision(self) -> list[SupervisorEvent]:
        return read_log(self.rulings_file, SUPERVISOR_EVENTS)[0] if self.rulings_file.is_file() else []

    @cached_property
    def rulings(self) -> dict[Version, Ruling]:
        """The ruling that stands on each version."""
        last = {(event.item, event.version): event for event in self.supervision if isinstance(event, Ruling)}
        return {version: ruling for version, ruling in last.items() if ruling.decision != "withdraw"}

    def people_on(self, version: Version) -> list[Opinion]:
        return [opinion for opinion in self.opinions.get(version, ()) if opinion.counts]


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
