"""Rows of XLSX, XLS and ODS workbooks, as text."""

import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import ParseError

from itemforge.errors import ItemforgeError
from itemforge.files.delimited import Row
from itemforge.files.jsonl import open_binary
from itemforge.files.number_formats import Style, column_number, number_text, styles_by_row
from itemforge.limits import MAX_WORKBOOK_BYTES

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive (XLSX, ODS), and XLS

_MOST_CELLS = 10_000_000  # the reader holds a sheet's whole rectangle, empty cells too
_FILLED = re.compile(rb""" r=["']([A-Z]{1,7})([0-9]{1,10})["'][^<>/]{0,100}>""")
_MOST_MEMORY = 1_500_000_000
_TRIAL = """
import resource, sys
from python_calamine import CalamineWorkbook

if sys.platform == "linux":
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (min(n for n in (soft, int(sys.argv[1])) if n >= 0), hard))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
book = CalamineWorkbook.from_filelike(sys.stdin.buffer)
for name in book.sheet_names:
    try:
        book.get_sheet_by_name(name, load_merged_cells=False)
    except Exception:
        pass
"""


def is_workbook(path: Path) -> bool:
    """By its first bytes, whatever its name. A pipe is not looked into, which would use it up."""
    if not path.is_file():
        return False
    with open_binary(path) as stream:
        return stream.read(4) in SIGNATURES


class Workbook:
    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineWorkbook

        self._path = path
        with self._explained(), open_binary(path) as stream:
            status = path.stat()
            _check(path, status.st_ino, status.st_size, status.st_mtime_ns)
            self._book = CalamineWorkbook.from_filelike(stream)
        self.sheets: list[str] = self._book.sheet_names

    def rows(self, name: str) -> Iterator[Row]:
        with self._explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is None or sheet.end is None:
                return
            formatted, reached, formats = styles_by_row(self._path, name), 0, dict[int, Style]()
            for number, cells in enumerate(sheet.iter_rows(), 1):
                while reached < number:
                    reached, formats = next(formatted, (number, {}))
                here = formats if reached == number else {}
                placed = enumerate(cells, sheet.end[1] + 1 - len(cells))  # empty columns at the left may be missing
                yield Row(number, [cell if isinstance(cell, str) else _text(cell, here.get(n)) for n, cell in placed])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from python_calamine import CalamineError
        from xlrd import XLRDError
        from xlrd.compdoc import CompDocError

        damage = (CalamineError, XLRDError, CompDocError, zipfile.BadZipFile, zlib.error, ParseError)
        general = (EOFError, OSError, RuntimeError, ValueError, LookupError, ArithmeticError)
        try:
            yield
        except BaseException as error:
            is_panic = type(error).__name__ == "PanicException"  # it cannot be imported
            if not (isinstance(error, damage + general) or is_panic):
                raise
            raise ItemforgeError(
                f"{self._path} cannot be read as a workbook ({error}). Save it again as XLSX without a password, "
                "or as CSV."
            ) from None


def _text(cell: object, style: Style | None) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return number_text(cell, style)
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


@cache
def _check(path: Path, *version: int) -> None:
    """Load it once in another process. A few bytes can stand for gigabytes of cells, and the reader then aborts."""
    if zipfile.is_zipfile(path):
        _check_size(path)
    with open_binary(path) as stream:
        trial = subprocess.run([sys.executable, "-Pc", _TRIAL, str(_MOST_MEMORY)], stdin=stream, capture_output=True)
    if trial.returncode < 0:
        raise ItemforgeError(f"{path} needs more than the limit of 1.5 GB of memory to open. Save it as CSV.")


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise ItemforgeError(f"{path} is over the limit of 500 MB unpacked. Split it, or save it as CSV.")
        for member in archive.infolist():
            if _cells_spanned(archive, member) > _MOST_CELLS:
                raise ItemforgeError(
                    f"{path} has a sheet that spans more than the limit of {_MOST_CELLS:,} cells. "
                    "Delete stray cells far from the table, or save it as CSV."
                )


def _cells_spanned(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    """From the places of the cells that hold something; formatted empty ones are left out."""
    columns, last_row, tail = {b""}, 0, b""
    with archive.open(member) as stream:  # reading it also refuses a member that is larger than it claims
        while chunk := stream.read(1 << 20):
            if "sheets/" in member.filename:
                filled = _FILLED.findall(tail + chunk)
                columns.update(column for column, _ in filled)
                last_row = max([last_row, *(int(row) for _, row in filled)])
                tail = chunk[-200:]
    widest = max(columns, key=lambda column: (len(column), column))
    return last_row * column_number(widest.decode())
