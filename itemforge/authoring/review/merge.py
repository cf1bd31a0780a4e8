"""Taking returned files into the workspace. The result is the same in any order, and however often."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from itemforge.authoring.review.packet import read_packet
from itemforge.authoring.review_log.events import EVENTS, Draft, Event, Reviewer, Verdict, person
from itemforge.authoring.review_log.progress import Progress
from itemforge.authoring.review_log.records import Records
from itemforge.errors import ItemforgeError
from itemforge.files.locks import locked
from itemforge.files.logs import DamagedLog, append, logged, read_log


class Merged(NamedTuple):
    reviewers: list[Reviewer]
    new_events: int
    new_verdicts: int  # one a question, however often they changed their mind
    left: int  # questions of its packets that the file gives no verdict on
    drafts: list[Draft]  # all of them, new or not
    torn: bool


def returned_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, the `*.jsonl` in the folders named, and the answers that lie beside any packet named."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise ItemforgeError(f"{path} does not exist. Name the answers files that came back, or their folder.")
        if path.is_dir():
            files = sorted(path.glob("[!.]*.jsonl"))
        elif packet := _packet_id(path):
            files = sorted(path.parent.glob(f"*-answers-{packet[:6]}*.jsonl"))
        else:
            files = [path]
        if not files:
            raise ItemforgeError(
                f"{path} holds no answers. Reviewers send back a file named like ann-answers-1a2b3c.jsonl."
            )
        found += files
    return list(dict.fromkeys(found))


def merge_file(path: Path, records: Records) -> Merged:
    """Add what is new in one returned file. A file with any fault adds nothing."""
    try:
        events, torn = read_log(path, EVENTS)
    except DamagedLog as error:
        if error.line > 1 or error.newer or "the limit of" in str(error):
            raise
        events = []
    if not events:
        raise ItemforgeError(f"{path} is not an answers file, or is empty or damaged. Ask for it to be sent again.")
    by_packet: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        by_packet[event.packet].append(event)
    for packet, own in by_packet.items():
        _check(path, packet, own, records)
    new = [event for packet, own in by_packet.items() for event in _add(records.log_file(packet), own)]
    judged = Progress(events).verdicts
    return Merged(
        list(dict.fromkeys(event.by for event in events)),
        len(new),
        len({event.token for event in new if isinstance(event, Verdict)} & judged.keys()),
        sum(len(records.assignment(packet).slots) for packet in by_packet) - len(judged),
        [event for event in events if isinstance(event, Draft)],
        torn,
    )


def _packet_id(path: Path) -> str:
    try:
        return read_packet(path).packet
    except ItemforgeError:
        return ""


def _check(path: Path, packet: str, events: list[Event], records: Records) -> None:
    if not records.assignment_file(packet).is_file():
        raise ItemforgeError(
            f"{path} answers a packet that was not assigned from {records.folder.parent}. "
            "Merge it in the workspace that made the packet, or name that bank with --bank."
        )
    assignment = records.assignment(packet)
    for event in events:
        token = getattr(event, "token", None)
        if token is not None and token not in assignment.slots:
            raise ItemforgeError(f"{path} answers a question that is not in its packet. Ask for it to be sent again.")
        if event.by.is_person and person(event.by.name) != person(assignment.reviewer):
            raise ItemforgeError(
                f"{path} is signed {event.by.name!r}, but its packet was made for {assignment.reviewer!r}. "
                "Assign each person a packet of their own."
            )


def _add(log: Path, events: list[Event]) -> list[Event]:
    encode = msgspec.json.encode
    with locked(log.with_suffix(".merge")):
        known = set(map(encode, logged(log, EVENTS)))
        new = [event for line, event in {encode(event): event for event in events}.items() if line not in known]
        if new:
            append(log, new)
    return new
