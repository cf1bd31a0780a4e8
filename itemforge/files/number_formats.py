"""Numbers as an XLSX sheet shows them. A spreadsheet stores a typed 10% as 0.1, and the rest in the cell's format."""

import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

_BUILT_IN = {
    **{"2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"},
    **dict.fromkeys(["37", "38"], "#,##0"),
    **dict.fromkeys(["39", "40"], "#,##0.00"),
}
_LONGEST_CODE = 255  # as in Excel
# Quoted or escaped text, a currency, padding, a colour, or any one character.
_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]\[-]*+)[^\]\[]*+\]|[_*].|\[[A-Za-z]{3,}\d*\]|(.)', re.DOTALL)
_SHAPE = re.compile(r"([$€£¥₹ ]*+)(#*+,?#*+)(0*+)(?:\.(0*+)#*+)?([$€£¥₹% ]*)")
_FRACTION = re.compile(r"[#0]? ?\?{1,3}/(\?{1,3})")
_PLACE = re.compile(r"([A-Z]{1,3})\d+")


class NumberFormat(NamedTuple):
    before: str = ""
    after: str = ""
    digits: int = 0  # at least, before the point
    places: int = 0  # at least, after it
    grouped: bool = False
    percent: bool = False
    largest_denominator: int = 0  # of a fraction

    def show(self, number: Decimal) -> str:
        """Never rounded: digits that the format hides are part of what was typed."""
        sign, size = "-" if number < 0 else "", abs(number) * (100 if self.percent else 1)
        whole, _, part = f"{size.normalize():f}".partition(".")
        if self.largest_denominator and part:
            fraction = Fraction(size).limit_denominator(self.largest_denominator)
            if fraction.denominator > 1 and abs(fraction - Fraction(size)) < 1e-12:
                return f"{sign}{whole} {fraction % 1}" if fraction > 1 else f"{sign}{fraction}"
        whole = f"{int(whole):,}" if self.grouped else whole.zfill(self.digits)
        part = part.ljust(self.places, "0")
        return f"{sign}{self.before}{whole}{'.' if part else ''}{part}{self.after}"


def number_format(code: str) -> NumberFormat | None:
    """None for a format that is not understood, such as one with conditions or one that scales by thousands."""
    sides, bare, shape = ["", ""], "", ""
    for piece in _PIECE.finditer(code[:_LONGEST_CODE]):
        if piece[4] == ";":  # the part for negative numbers only restyles the sign
            break
        text = piece[1] or piece[2] or piece[3] or piece[4] or ""
        bare += piece[4] or ""
        if piece[4] and piece[4] in "#0,.":
            if sides[1]:  # text between digits, as in a telephone number
                return None
            shape += text
        else:
            sides[bool(shape)] += text
    if fraction := _FRACTION.fullmatch(bare):
        return NumberFormat(largest_denominator=10 ** len(fraction[1]) - 1)
    match = _SHAPE.fullmatch(bare)
    if not match or not shape or shape.split(".")[0].endswith(",") or any(map(str.isdigit, "".join(sides))):
        return None
    before, after = sides[0].lstrip(), sides[1].rstrip()
    return NumberFormat(before, after, len(match[3]), len(match[4] or ""), "," in shape, "%" in bare)


def formats_by_row(path: Path, sheet: str) -> Iterator[tuple[int, dict[int, NumberFormat]]]:
    """Each row's number, with its formats by column from 0. The sheet is streamed, and only if the file has formats."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        styles = _styles(archive)
        if not styles:
            return
        row, column, formats = 0, -1, dict[int, NumberFormat]()
        for tag, attributes in _elements(archive, _member_of(archive, sheet)):
            if tag == "row":
                yield row, formats
                row, column, formats = int(attributes.get("r", row + 1)), -1, {}
            elif tag == "c":
                place = _PLACE.fullmatch(attributes.get("r", ""))
                column = column_number(place[1]) - 1 if place else column + 1
                if style := styles.get(attributes.get("s", "0")):
                    formats[column] = style
        yield row, formats


def column_number(letters: str) -> int:
    """1 for A, 27 for AA."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _styles(archive: zipfile.ZipFile) -> dict[str, NumberFormat]:
    formats = {name: number_format(code) for name, code in _BUILT_IN.items()}
    styles, section, count = {}, "", 0
    for tag, attributes in _elements(archive, "xl/styles.xml"):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            formats[attributes.get("numFmtId", "")] = number_format(attributes.get("formatCode", ""))
        elif (section, tag) == ("cellXfs", "xf"):
            if found := formats.get(attributes.get("numFmtId", "0")):
                styles[str(count)] = found
            count += 1
    return styles


def _member_of(archive: zipfile.ZipFile, sheet: str) -> str:
    sheets = (a for tag, a in _elements(archive, "xl/workbook.xml") if tag == "sheet" and a.get("name") == sheet)
    link = next((value for found in sheets for name, value in found.items() if name.endswith(":id")), "")
    links = _elements(archive, "xl/_rels/workbook.xml.rels")
    target = next((found.get("Target", "") for _, found in links if found.get("Id") == link), "")
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _elements(archive: zipfile.ZipFile, member: str) -> Iterator[tuple[str, dict[str, str]]]:
    if member not in archive.namelist():
        return
    found: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: found.append((tag.rpartition(":")[2], attributes))
    with archive.open(member) as stream:
        while chunk := stream.read(1 << 16):
            parser.Parse(chunk)
            yield from found
            found.clear()
        parser.Parse(b"", True)
        yield from found
