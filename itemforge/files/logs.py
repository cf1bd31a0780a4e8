"""Append-only logs that survive a kill at any moment."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import NewerFormat, Unreadable, decode_line, open_binary
from itemforge.files.locks import locked
from itemforge.limits import MAX_LINE_BYTES

T = TypeVar("T")

_USUAL_LINE_BYTES = 4096


class DamagedLog(ItemforgeError):
    def __init__(self, path: Path, line: int, cause: Unreadable) -> None:
        remedy = cause.remedy if isinstance(cause, NewerFormat) else "Restore the file from a copy, or mend that line."
        super().__init__(f"{path}:{line}: {cause.problem} {remedy}")
        self.line = line
        self.newer = isinstance(cause, NewerFormat)


def read_log(path: Path, decoder: "msgspec.json.Decoder[T]") -> tuple[list[T], bool]:
    """The events of a log, and whether a torn last line was passed over. Any other damage is an error."""
    with open_binary(path) as stream:
        lines = as_utf8(stream.read()).splitlines(keepends=True)
    events = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                events.append(decode_line(as_utf8(line), decoder))
        except Unreadable as error:
            if number == len(lines) and _is_torn(line):
                return events, True
            raise DamagedLog(path, number, error) from None
    return events, False


def logged(path: Path, decoder: "msgspec.json.Decoder[T]") -> list[T]:
    """The whole events of a log; none where it has not been started."""
    return read_log(path, decoder)[0] if path.is_file() else []


def append(path: Path, events: Iterable[object]) -> None:
    """Add `events`, and return only once they are on the disk."""
    lines = [msgspec.json.encode(event) + b"\n" for event in events]
    if any(len(line) > MAX_LINE_BYTES for line in lines):
        raise ItemforgeError("That is too long to save: the limit is 1 MB. Shorten it.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path), path.open("a+b") as stream:
            _mend_end(stream)
            stream.writelines(lines)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise ItemforgeError(
            f"Could not save to {path}: {error.strerror or error}. Earlier work is safe. "
            "Check the free space and the folder's permissions, then try again."
        ) from error


def as_utf8(data: bytes) -> bytes:
    """`data` without what Notepad and mail programs do to a file's encoding."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf")


def _is_torn(line: bytes) -> bool:
    """Whether this is the start of a line whose writing was cut short. A power cut may leave zeros instead."""
    if line.lstrip(b" ")[:1] not in (b"{", b"\0"):
        return False
    try:
        msgspec.json.decode(line.rstrip(b"\r\n"), type=msgspec.Raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        # A mail program may end the torn line. A line that is whole but wrong is damage, and must not be dropped.
        return not line.endswith(b"\n") or "truncated" in str(error)
    return False


def _mend_end(stream: BinaryIO) -> None:
    """Cut off a torn last line, which was never confirmed, so that the next does not run into it."""
    size = stream.seek(0, os.SEEK_END)
    if not size:
        return
    stream.seek(0)
    if stream.read(2) in (b"\xff\xfe", b"\xfe\xff"):
        raise OSError("another program saved it as UTF-16, and it must be UTF-8")
    for reach in (_USUAL_LINE_BYTES, size):
        stream.seek(max(0, size - reach))
        *earlier, last = stream.read().splitlines(keepends=True)
        if earlier:
            break
    if _is_torn(last):
        stream.truncate(size - len(last))
    elif not last.endswith(b"\n"):
        stream.write(b"\n")
