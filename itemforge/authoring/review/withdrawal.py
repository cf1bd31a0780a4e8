"""Giving up on packets that will not be finished, so that their items can be assigned again."""

from pathlib import Path
from typing import NamedTuple

from itemforge.authoring.review.packet import read_packet
from itemforge.authoring.review_log.assignment import Assignment
from itemforge.authoring.review_log.events import Withdrawal, person
from itemforge.authoring.review_log.records import Records, now
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.logs import append


class Withdrawn(NamedTuple):
    assignment: Assignment
    kept: int  # verdicts or drafts that have been merged
    freed: int


def assigned_to(name: str, records: Records) -> list[Assignment]:
    """The packets of the person named. It is an error if they have none."""
    if own := [one for one in records.assignments if person(one.reviewer) == person(name)]:
        return own
    if not records.assignments:
        raise ItemforgeError(f"Nothing has been assigned from {records.folder.parent}. Name the bank with --bank.")
    raise unknown_name("reviewer", name, sorted({one.reviewer for one in records.assignments}))


def packets_of(whose: str, records: Records) -> list[Assignment]:
    """Those of the person named, or the one in the file named."""
    if Path(whose).suffix.lower() not in (".json", ".html"):
        return assigned_to(whose, records)
    packet = read_packet(Path(whose)).packet
    if not records.assignment_file(packet).is_file():
        raise ItemforgeError(f"{whose} was not assigned from {records.folder.parent}. Name its bank with --bank.")
    return [records.assignment(packet)]


def withdraw(assignments: list[Assignment], records: Records, reason: str = "") -> list[Withdrawn]:
    """Withdraw those that are unfinished. Whatever has come back counts as before, and so does what comes later."""
    standing = {one.packet: one for one in assignments if one.packet not in records.withdrawals}
    unfinished = [found for one in standing.values() if (found := _outcome(one, records)).freed]
    if unfinished:
        events = [Withdrawal(format=1, packet=one.assignment.packet, at=now(), reason=reason) for one in unfinished]
        append(records.withdrawals_file, events)
    return unfinished


def _outcome(assignment: Assignment, records: Records) -> Withdrawn:
    progress = records.own_progress(assignment)
    if assignment.to_write:
        return Withdrawn(assignment, len(progress.drafts), max(0, assignment.to_write - len(progress.drafts)))
    judged = [token in progress.verdicts for token, slot in assignment.slots.items() if not slot.planted]
    return Withdrawn(assignment, judged.count(True), judged.count(False))
