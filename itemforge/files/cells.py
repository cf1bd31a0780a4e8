"""Writing CSV that a spreadsheet shows as text, in a way that a reader can undo."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from itemforge.files.writing import atomic_write

# Apostrophes before the sign count too, or text that began with one would lose it on the way back.
_LIKE_A_FORMULA = re.compile(r"'*+(?:[\t\r]|\s*+[=+\-@])")


def guarded(text: str) -> str:
    """`text` behind an apostrophe where a spreadsheet would take it for a formula."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell


def write_csv(stream: BinaryIO, rows: Iterable[Iterable[str]]) -> None:
    """Write `rows` as UTF-8, with every cell guarded."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in rows:
        writer.writerow(map(guarded, row))
        stream.write(line.getvalue().encode())
        line.seek(0)
        line.truncate()


def write_records(path: Path, kind: type[Struct], records: Iterable[Struct], *, force: bool) -> None:
    """Flat records as a table. Text stands as it is, but guarded; numbers, flags and lists are written as JSON."""
    rows = ([v if isinstance(v, str) else msgspec.json.encode(v).decode() for v in astuple(one)] for one in records)
    with atomic_write(path, force=force) as stream:
        write_csv(stream, chain([kind.__struct_fields__], rows))
