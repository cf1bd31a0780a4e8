"""Text files as people save them: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import open_binary
from itemforge.limits import MAX_LINE_BYTES

_MARKS = {  # the longer first: UTF-32's mark begins with UTF-16's
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
_SAVE = "not plain text. Save it as CSV or JSONL."
_CONVERT = "not plain text. Convert it to JSONL, as `Dataset.to_json` of Hugging Face's `datasets` does."
_NOT_DATA = {  # by how the file starts
    b"%PDF-": f"a PDF, {_SAVE}",
    b"PAR1\x15": f"a Parquet file, {_CONVERT}",
    b"ARROW1": f"an Arrow file, {_CONVERT}",
    b"\xff\xff\xff\xff": f"an Arrow file or other binary data, {_CONVERT}",
    b"\x1f\x8b": "compressed with gzip, not plain text. Unpack it first.",
    b"PK\x03\x04": f"a zip archive or an office document, {_SAVE}",
    b"{\\rtf": f"rich text, {_SAVE}",
    b"version https://git-lfs.": "a Git LFS pointer, not the file itself. Fetch that with `git lfs pull`.",
    **dict.fromkeys(
        [b"<!DOCTYPE html", b"<!doctype html", b"<html"],
        "a web page, such as a download gives that needs a sign-in. Download the data again, as CSV or JSONL.",
    ),
}
# Western text has letters beyond ASCII one or two at a time. Cyrillic, Greek and Asian code pages give long runs.
_OTHER_SCRIPT = re.compile(r"[\xc0-\xff]{5}|(?:[\x82-\x84\x88-\x90\x97-\x9f][\x40-\xfc]){5}")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"```\w*\s*")
_SAMPLE_BYTES = 4_096


class TextFile:
    """A file's lines. `encoding` is final once they have all been read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.encoding = "UTF-8"

    def lines(self, limit: int | None = MAX_LINE_BYTES) -> Iterator[str | None]:
        """Every line, ending in a plain newline if in any; None in place of one that is longer than `limit`."""
        lines = self._lines(limit)
        first = next(lines, "")
        if first and _FENCE.fullmatch(first):  # pasted from a chat, inside a code block
            return (line if line is None or line.rstrip() != "```" else "\n" for line in chain(["\n"], lines))
        return chain([first], lines)

    def _lines(self, limit: int | None) -> Iterator[str | None]:
        with open_binary(self.path) as stream:
            assert isinstance(stream, io.BufferedReader)
            wide = self._wide_encoding(stream.peek(_SAMPLE_BYTES)[:_SAMPLE_BYTES])
            self.encoding = wide or self.encoding
            # Latin-1 keeps the bytes, so that each line can be tried as UTF-8: joined files mix encodings.
            text = io.TextIOWrapper(stream, wide or "latin-1")
            number = 0
            try:
                while line := text.readline(limit + 1 if limit else -1):
                    number += 1
                    if limit and len(line) > limit and not line.endswith("\n"):
                        while line and not line.endswith("\n"):
                            line = text.readline(limit)
                        yield None
                    elif line.isascii():
                        yield line.removesuffix("\x1a").replace("\0", "")  # DOS's end-of-file mark, and padding
                    else:
                        yield (line if wide else self._decoded(line, number)).lstrip("\ufeff").replace("\0", "")
            except UnicodeError:
                raise ItemforgeError(
                    f"{self.path} is damaged after line {number}: it is not {wide} throughout. Save it again as UTF-8."
                ) from None

    def _wide_encoding(self, start: bytes) -> str:
        for mark, encoding in _MARKS.items():
            if start.startswith(mark):
                return encoding
        kind = next((kind for mark, kind in _NOT_DATA.items() if start.startswith(mark)), "")
        even, odd = start[::2].count(0), start[1::2].count(0)
        if not kind and max(even, odd) > len(start) / 4 > 10 * min(even, odd):
            return "UTF-16-BE" if even > odd else "UTF-16-LE"
        if kind or len(_CONTROL.findall(start)) > 2 + len(start) / 50:
            raise ItemforgeError(f"{self.path} is {kind or f'binary data, {_SAVE}'}")
        return ""

    def _decoded(self, line: str, number: int) -> str:
        data = line.encode("latin-1")
        try:
            return data.decode()
        except UnicodeDecodeError:
            self.encoding = "Windows-1252"
        text = data.decode("cp1252", "replace")
        if "\ufffd" in text or _OTHER_SCRIPT.search(line):
            raise ItemforgeError(
                f"{self.path}:{number}: this line is neither UTF-8 nor Windows-1252. Save the file as UTF-8."
            )
        return text
