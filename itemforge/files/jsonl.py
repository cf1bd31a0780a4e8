"""Reading JSON and JSON Lines within the limits, with a plain reason for whatever cannot be read."""

import codecs
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.limits import MAX_LINE_BYTES, MAX_NESTING, MAX_QUESTION_CHARS

T = TypeVar("T")

BUFFER_BYTES = 1 << 17  # the default is one block, which makes a system call of every few lines
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


class Unreadable(ItemforgeError):
    """One line or document cannot be read. The caller knows its place."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(f"{problem} {remedy}")
        self.problem = problem
        self.remedy = remedy


class NewerFormat(Unreadable):
    """A later release wrote it."""


class WrongShape(Unreadable):
    """It is JSON, but does not fit the schema."""


class _Versioned(msgspec.Struct):
    format: int = 0


def open_binary(path: Path) -> BinaryIO:
    """`path` opened for reading, or a clear error."""
    try:
        return path.open("rb", buffering=BUFFER_BYTES)
    except OSError as error:
        raise ItemforgeError(f"Could not read {path}: {error.strerror}. Check the path and its permissions.") from error


def read_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number. An oversized line is cut just past the limit."""
    return Part(path).lines()


class Part(NamedTuple):
    """A run of whole lines in a file."""

    path: Path
    start: int = 0
    size: int = sys.maxsize
    lines_before: int = 0

    def lines(self) -> Iterator[tuple[int, bytes]]:
        number, left = self.lines_before, self.size
        with open_binary(self.path) as stream:
            if self.start:
                stream.seek(self.start)
            while left > 0 and (line := stream.readline(MAX_LINE_BYTES + 3)):
                number, left = number + 1, left - len(line)
                if len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
                    left -= _skip_line(stream)
                if line.startswith(codecs.BOM_UTF8):  # also in the middle, where two files were joined
                    line = b"   " + line[3:]
                if len(line) > MAX_LINE_BYTES or not line.isspace():
                    yield number, line


def parts_of(path: Path, size: int) -> Iterator[Part]:
    """The file in parts of about `size` bytes, which can be read independently."""
    if not path.is_file():  # a pipe can be read only once
        yield Part(path)
        return
    with open_binary(path) as stream:
        start = lines = 0
        while block := stream.read(size):
            rest = 0 if block.endswith(b"\n") else _skip_line(stream)
            yield Part(path, start, len(block) + rest, lines)
            breaks = len(block) - len(block.replace(b"\n", b""))  # many times quicker than `count`
            start, lines = start + len(block) + rest, lines + breaks + bool(rest)


def _skip_line(stream: BinaryIO) -> int:
    skipped = 0
    while rest := stream.readline(MAX_LINE_BYTES):
        skipped += len(rest)
        if rest.endswith(b"\n"):
            break
    return skipped


def decode_line(line: bytes, decoder: "msgspec.json.Decoder[T]") -> T:
    """One line as a typed record, or `Unreadable`."""
    if len(line) > MAX_LINE_BYTES and len(line.rstrip(b"\r\n")) > MAX_LINE_BYTES:
        raise Unreadable("The line is over the limit of 1 MB.", "Keep one record a line, and shorten this one.")
    return decode(line, decoder)


def decode(data: bytes, decoder: "msgspec.json.Decoder[T]") -> T:
    """A JSON document as a typed record, or `Unreadable`. A newer `format` is named as the cause."""
    # Dropping the brackets is a quick way to count them, but makes a copy.
    flat = len(data) <= MAX_LINE_BYTES and len(data) - len(data.replace(b"{", b"").replace(b"[", b"")) <= MAX_NESTING
    if not flat and _too_deep(data):
        raise Unreadable(f"The JSON is nested deeper than the limit of {MAX_NESTING}.", "Flatten it.")
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _diagnose(data, error) from None


def read_records(
    path: Path, kind: type[T], *, mistaken: Callable[[bytes], str] | None = None
) -> Iterator[tuple[int, T]]:
    """Each line of `path` as a `kind`, with its number. The first unreadable line is an error.

    `mistaken` gets a line of the wrong shape. Where that belongs in another kind of file, it returns what to say.
    """
    decoder = msgspec.json.Decoder(kind)
    for number, line in read_lines(path):
        try:
            yield number, decode_line(line, decoder)
        except Unreadable as error:
            said = mistaken(line) if mistaken and isinstance(error, WrongShape) else ""
            raise ItemforgeError(f"{path}:{number}: {said or error}") from None


def deeper_than(value: object, depth: int) -> bool:
    """Whether decoded lists and objects are nested more than `depth` deep."""
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(deeper_than(part, depth - 1) for part in inner)


def _too_deep(data: bytes) -> bool:
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(data):
        first = data[match.start()]
        depth += (first in b"[{") - (first in b"]}")
        if depth > MAX_NESTING:
            return True
    return False


def _diagnose(data: bytes, error: Exception) -> Unreadable:
    if b"\0" in data[:8]:
        return Unreadable("This is UTF-16 or binary data.", "Save the file as UTF-8.")
    try:
        data.decode()
    except UnicodeDecodeError as bad:
        return Unreadable(f"Byte {bad.start + 1} is not UTF-8.", "Save the file as UTF-8.")
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
    except msgspec.ValidationError:
        version = 0
    except msgspec.DecodeError as broken:
        return Unreadable(f"This is not valid JSON ({broken}).", "Mend it, or restore it from a copy.")
    if version > 1:
        return NewerFormat(f"This is format {version}, and this release reads up to format 1.", "Upgrade itemforge.")
    if str(error).startswith(f"Expected `str` of length <= {MAX_QUESTION_CHARS} ") and "question" in str(error):
        return WrongShape(f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters.", "Shorten it.")
    return WrongShape(f"{error}.", "Mend that field; schemas/ describes every format.")
