"""Numbers as a sheet shows them. A spreadsheet stores a typed 10% as 0.1, and the rest in the cell's format."""

import io
import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

_LONGEST_CODE = 255  # as in Excel
_ONE_NUMBER = re.compile(r"(\D*?)(?:(?:(\d+) +)?(\d+/[1-9]\d*)|((?:\d[\d,]*)?\.?\d+))\.?(\D*)")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Style(NamedTuple):
    """How a cell shows its number: XLSX and XLS store a format code, and ODS the finished text."""

    code: str = ""
    shown: str = ""


Styles = Iterator[tuple[int, dict[int, Style]]]
"""Rows in order: each one's number from 1, with its cells' styles by column from 0."""


def number_text(value: float, style: Style | None) -> str:
    """`value` as its cell shows it, but never rounded: digits that the format hides are part of what was typed."""
    number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)  # as in a spreadsheet, 0.1 + 0.2 is 0.3
    if style is None or not number.is_finite():
        return f"{number:f}"
    from xlfmt import format_value

    shown = style.shown or format_value(abs(value), style.code[:_LONGEST_CODE]).strip()
    is_percent = "%" in (style.shown or _LITERAL.sub("", style.code))
    sign, size = "-" if number < 0 else "", abs(number) * (100 if is_percent else 1)
    if match := _ONE_NUMBER.fullmatch(shown):
        before, whole, fraction, digits, after = match.groups()
        if fraction and abs(int(whole or 0) + Fraction(fraction) - Fraction(size)) < 1e-12:
            return sign + " ".join(shown.split())
        if digits and abs((rounded := Decimal(digits.replace(",", ""))) - size) < 1:
            return f"{sign}{before}{digits if rounded == size else f'{size.normalize():f}'}{after}"
    return f"{sign}{size.normalize():f}{'%' if is_percent else ''}"


def column_number(letters: str) -> int:
    """1 for A, 27 for AA."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def styles_by_row(path: Path, sheet: str) -> Styles:
    """The styles in a sheet of an XLSX, ODS or XLS file. The library that reads the values does not give them."""
    if not zipfile.is_zipfile(path):
        yield from _xls_styles(path, sheet)
        return
    with zipfile.ZipFile(path) as archive:
        yield from (_ods_styles if "content.xml" in archive.namelist() else _xlsx_styles)(archive, sheet)


def _xls_styles(path: Path, sheet: str) -> Styles:
    import xlrd

    book = xlrd.open_workbook(path, formatting_info=True, on_demand=True, logfile=io.StringIO())
    codes = [book.format_map[style.format_key].format_str for style in book.xf_list]
    for number, cells in enumerate(book.sheet_by_name(sheet).get_rows(), 1):
        row = enumerate(codes[cell.xf_index] for cell in cells)
        yield number, {column: Style(code) for column, code in row if code and code != "General"}


def _xlsx_styles(archive: zipfile.ZipFile, sheet: str) -> Styles:
    from xlrd.formatting import std_format_strings

    codes = {str(number): code for number, code in std_format_strings.items()}
    styles: dict[str, Style] = {}
    for part in _elements(archive, "xl/styles.xml", "numFmts", "cellXfs"):
        codes |= {each.get("numFmtId", ""): each.get("formatCode") for each in part.iterfind("{*}numFmt")}
        used = enumerate(codes.get(each.get("numFmtId", "0")) for each in part.iterfind("{*}xf"))
        styles |= {str(place): Style(code) for place, code in used if code and code not in ("General", "@")}
    number = 0
    for row in _elements(archive, _member_of(archive, sheet), "row") if styles else ():
        number, column, found = int(row.get("r", number + 1)), 0, {}
        for cell in row:
            column = column_number(cell.get("r", "").rstrip("0123456789")[:3]) or column + 1
            if style := styles.get(cell.get("s", "0")):
                found[column - 1] = style
        yield number, found


def _member_of(archive: zipfile.ZipFile, sheet: str) -> str:
    entries = (each.items() for each in _elements(archive, "xl/workbook.xml", "sheet") if each.get("name") == sheet)
    link = next((value for entry in entries for name, value in entry if name.endswith("}id")), "")
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    target = next((each.get("Target", "") for each in links if each.get("Id") == link), "")
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _ods_styles(archive: zipfile.ZipFile, sheet: str) -> Styles:
    number = 1
    with archive.open("content.xml") as stream:
        inside = False
        for event, row in iterparse(stream, ("start", "end")):
            if event == "start" and row.tag == f"{_ODS_TABLE}table":
                inside = row.get(f"{_ODS_TABLE}name") == sheet
            elif event == "end" and row.tag == f"{_ODS_TABLE}table-row":
                if inside:
                    found, repeats = _ods_row(row), int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))
                    yield from ((number + offset, found) for offset in range(repeats if found else 0))
                    number += repeats
                row.clear()


def _ods_row(row: Element) -> dict[int, Style]:
    column, found = 0, dict[int, Style]()
    for cell in row:
        repeats = int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        if shown := "".join(text for line in cell.iterfind("{*}p") for text in line.itertext()).strip("-− "):
            found |= dict.fromkeys(range(column, column + min(repeats, 16_384)), Style(shown=shown))
        column += repeats
    return found


def _elements(archive: zipfile.ZipFile, member: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags. It is emptied afterwards, so that a large sheet is never held whole."""
    if member in archive.namelist():
        with archive.open(member) as stream:
            for _, element in iterparse(stream):
                if element.tag.rpartition("}")[2] in tags:
                    yield element
                    element.clear()
