"""Replies, saved as they arrive and found again by request, so that an interrupted run never pays twice."""

import os
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import NewerFormat, Unreadable, decode, open_binary


class JournalEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of a journal. `request` is a hash of the request, the model and the server's address."""

    format: Literal[1]
    request: str
    text: str
    model: str
    finish_reason: str
    prompt_tokens: int
    reply_tokens: int
    thinking_tokens: int = 0
    thinking: str = ""
    logprobs: Any = None
    room: int = 0  # the tokens that the reply was allowed
    sample: str = ""  # random, to tell a copy of this reply from an equal one


_DECODER = msgspec.json.Decoder(JournalEntry)


class Journal:
    """An append-only file. A line torn by a crash is passed over, and only its request is sent again.

    It is a cache, not a record like those of `files.logs`: any damage is forgiven, a line may pass 1 MB, and nothing
    waits for the disk or a lock, which would hold up every request in flight.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._places: dict[str, int] = {}  # offsets, so that a long run's replies need not fit in memory
        if not path.exists():
            return
        with open_binary(path) as stream:
            place = 0
            for number, line in enumerate(stream, 1):
                try:
                    self._places[decode(line, _DECODER).request] = place
                except NewerFormat as error:
                    raise ItemforgeError(f"{path}:{number}: {error}") from None
                except Unreadable:
                    pass
                place += len(line)

    def get(self, request: str) -> JournalEntry | None:
        if request not in self._places:
            return None
        with open_binary(self.path) as stream:
            stream.seek(self._places[request])
            line = stream.readline()
        try:
            entry = decode(line, _DECODER)
        except Unreadable:
            return None
        return entry if entry.request == request else None  # someone may have edited the file meanwhile

    def add(self, entry: JournalEntry) -> None:
        line = msgspec.json.encode(entry) + b"\n"
        self._places[entry.request] = self._append(line) - len(line)

    def check_writable(self) -> None:
        """Raise now, before anything is paid for, if replies could not be saved."""
        self._append(b"")

    def _append(self, line: bytes) -> int:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as stream:
                stream.seek(max(0, stream.seek(0, os.SEEK_END) - 1))
                is_torn = stream.read(1) not in (b"", b"\n")
                stream.write(b"\n" + line if is_torn else line)
                stream.flush()
                return stream.tell()
        except OSError as error:
            raise ItemforgeError(
                f"Could not write the journal {self.path}: {error.strerror or error}. "
                "Check the free space and the folder's permissions, then run the command again."
            ) from error
