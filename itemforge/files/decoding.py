"""Users' text files, in whatever encoding and with whatever line endings they were saved."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import open_binary
from itemforge.limits import MAX_ENCODING_SAMPLE_BYTES, MAX_LINE_BYTES

_NOT_DATA = {  # text that stands in the place of the file that the user meant, by how it starts
    "{\\rtf": "rich text, not plain text. Save it as CSV or JSONL.",
    "version https://git-lfs.": "a Git LFS pointer, not the file itself. Fetch that with `git lfs pull`.",
    **dict.fromkeys(
        ["<!DOCTYPE html", "<!doctype html", "<html"],
        "a web page, such as a download gives that needs a sign-in. Download the data again, as CSV or JSONL.",
    ),
}
_PLAIN_ASCII = bytes(range(32, 126)) + b"\t\n\r"  # without the escape and the tilde, by which some encodings shift
_FENCE = re.compile(r"```\w*\s*")
_TOO_MANY_FOR_CHANCE = 8  # characters


def encoding_of(data: bytes, place: object) -> str:
    """The name of an encoding that decodes `data`. Where it is no text, the error names `place`."""
    if data.isascii() and not data.translate(None, _PLAIN_ASCII) and not data.startswith(b"%PDF"):
        return "utf-8"  # most files, and loading the detector takes longer than the rest of a small import
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1)
    if found["encoding"] is None:
        raise ItemforgeError(f"{place} is binary data ({found['mime_type']}), not plain text. Save it as UTF-8 text.")
    if not data.isascii() and not found["encoding"].lower().startswith(("utf-16", "utf-32")):
        _refuse_mixture(data, place)
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _refuse_mixture(data: bytes, place: object) -> None:
    """Raise where some lines are plainly UTF-8 and others are not: any one encoding would garble one kind."""
    try:
        codecs.utf_8_decode(data, "strict", False)  # a sample may end inside a character
    except UnicodeDecodeError as error:
        other = len(data[: error.start + 1].splitlines())
        for number, line in enumerate(data.splitlines(), 1):
            if not line.isascii() and _is_plainly_utf8(line):
                raise ItemforgeError(
                    f"{place} mixes encodings, as when two files are joined: line {number} is UTF-8, and line {other} "
                    "is not. Save each part as UTF-8, and join them again."
                ) from None


def _is_plainly_utf8(line: bytes) -> bool:
    """A few bytes of a code page can be valid UTF-8 by chance, but then seldom spell Western letters."""
    try:
        beyond_ascii = [character for character in line.decode() if not character.isascii()]
    except UnicodeDecodeError:
        return False
    return len(beyond_ascii) >= _TOO_MANY_FOR_CHANCE or all(one.encode("cp1252", "ignore") for one in beyond_ascii)


def decoded(data: bytes, place: object) -> str:
    """`data` as text, without a byte-order mark, and with plain newlines."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, place), "replace").read().lstrip("\ufeff")


class TextFile:
    """A file of any size, read line by line. `encoding` is known once a line has been read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.encoding = "utf-8"

    def lines(self, limit: int | None = MAX_LINE_BYTES) -> Iterator[str | None]:
        """Every line, ending in a plain newline if in any; None in place of one that is longer than `limit`."""
        lines = self._lines(limit)
        first = next(lines, "")
        for start, kind in _NOT_DATA.items():
            if first and first.startswith(start):
                raise ItemforgeError(f"{self.path} is {kind}")
        if first and _FENCE.fullmatch(first):  # pasted from a chat, inside a code block
            return (line if line is None or line.rstrip() != "```" else "\n" for line in chain(["\n"], lines))
        return chain([first], lines)

    def _lines(self, limit: int | None) -> Iterator[str | None]:
        with open_binary(self.path) as stream:
            if self.path.is_file():
                status = self.path.stat()
                self.encoding = _file_encoding(self.path, status.st_ino, status.st_size, status.st_ctime_ns)
                text = io.TextIOWrapper(stream, self.encoding)
            else:  # a pipe can be read only once
                self.encoding = encoding_of(data := stream.read(), self.path)
                text = io.TextIOWrapper(io.BytesIO(data), self.encoding)
            try:
                while line := text.readline(limit + 1 if limit else -1):
                    if limit and len(line) > limit and not line.endswith("\n"):
                        while line and not line.endswith("\n"):
                            line = text.readline(limit)
                        yield None
                    else:  # without the mark where files were joined, DOS's end-of-file mark, and padding
                        yield line.lstrip("\ufeff").removesuffix("\x1a").replace("\0", "")
            except UnicodeError:
                raise ItemforgeError(
                    f"{self.path} is damaged: it is not {self.encoding} throughout. Save it again as UTF-8."
                ) from None


@lru_cache(maxsize=8)  # an import opens its file several times
def _file_encoding(path: Path, *version: int) -> str:
    with open_binary(path) as stream:
        return encoding_of(stream.read(MAX_ENCODING_SAMPLE_BYTES), path)
