"""Reviewing at the bank: a packet made on the spot, whose log is the workspace's own, so nothing needs merging."""

from pathlib import Path

from itemforge.authoring.review.assign import NothingToAssign, plan, workspace_of
from itemforge.authoring.review.names import check_names
from itemforge.authoring.review.packet import read_packet
from itemforge.authoring.review.selection import Selection
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.events import person
from itemforge.authoring.review_log.records import Records
from itemforge.authoring.review_log.rule import STATUSES
from itemforge.bank.files import bank_files, read_items
from itemforge.errors import ItemforgeError
from itemforge.files.locks import locked
from itemforge.files.writing import atomic_write


def session_at_bank(path: Path, name: str, limit: int | None = None) -> Session | None:
    """This person's unfinished packet for `path`, or a new one; None where nothing is left for them."""
    check_names([name])
    if path.suffix.lower() == ".json":
        raise ItemforgeError(f"{path} looks like a packet. Use `review open {path}`, without --as.")
    try:
        files = bank_files([path])
        records = Records(workspace_of(files))
        with locked(records.folder / "desk"):
            return _unfinished(records, files, name) or _new(records, files, name, limit)
    except NothingToAssign:
        return None
    except ItemforgeError:
        raise not_loaded(path) from None


def not_loaded(path: Path) -> ItemforgeError:
    """The real cause may quote a file's name, an id or a family, so the assistant is told only whom to ask."""
    if not path.exists():
        return ItemforgeError(f"{path} does not exist. Check the spelling, or ask your supervisor.")
    return ItemforgeError(
        f"The questions in {path} could not be loaded. Tell your supervisor, whose `validate` and `review status` "
        "commands give the cause."
    )


def _unfinished(records: Records, files: list[Path], name: str) -> Session | None:
    for assignment in reversed(records.assignments):
        file = records.bank_packet_file(assignment.packet)
        is_theirs = person(assignment.reviewer) == person(name)
        if not is_theirs or assignment.packet in records.withdrawals or not file.is_file():
            continue
        session = Session(read_packet(file), records.log_file(assignment.packet))
        slots = (slot for token, slot in assignment.slots.items() if token not in session.progress.verdicts)
        left = {(slot.item, slot.version) for slot in slots if not slot.planted}
        if not left and session.debriefed:
            continue
        if not left or any((one.item.id, version_of(one.item)) in left for one in read_items(files)):
            return session
    return None


def _new(records: Records, files: list[Path], name: str, limit: int | None) -> Session:
    # Also items that another person has decided, or holds: a second opinion can confirm or dispute theirs.
    selection = Selection(statuses=STATUSES, limit=limit)
    packet, assignment = plan(files, [name], selection, per_item=1, awaiting=False)[0]
    records.save(assignment)
    with atomic_write(records.bank_packet_file(packet.packet)) as stream:
        stream.write(packet.as_json())
    return Session(packet, records.log_file(packet.packet))
