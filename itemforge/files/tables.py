"""Tables as people save them. The caller says which column names it knows, and that finds header and delimiter."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.decoding import TextFile
from itemforge.files.delimited import Row, delimited_rows
from itemforge.files.printable import counted
from itemforge.files.workbooks import Workbook, is_workbook
from itemforge.limits import MAX_LINE_BYTES

__all__ = ["Row", "Table", "column_key", "distinct_names", "read_table"]

Knows = Callable[[str], bool]

_DELIMITERS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}
_HEAD_LINES = 400
_HEAD_ROWS = 60
_LONGEST_NAME = 200


@dataclass
class Table:
    """A table whose `rows` can be read once. Each row without a `problem` has one trimmed cell a column."""

    columns: list[str]  # distinct; a column without a name has its number, counted from 1
    rows: Iterator[Row]  # without titles, empty rows and repeats of the header
    has_header: bool  # False where no row holds a known name: all are then among `rows`
    delimiter: str  # empty for a workbook
    describe: Callable[[], str]  # how the file was read, for the user; complete once the rows are


class _Layout(NamedTuple):
    known: int  # how many of the header's names are known; 0 where there is no header
    regularity: float  # the share of rows that have `width` cells, unless that is one
    start: int  # how many rows stand above the table
    width: int


def column_key(name: str) -> str:
    """A column's name whatever its case, spacing and punctuation: "Correct answer:" is "correctanswer"."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_table(path: Path, knows: Knows, *, sheet: str | None = None) -> Table:
    """A CSV, TSV or workbook. The header is the early row in which `knows` accepts most cells."""
    if is_workbook(path):
        return _from_workbook(path, knows, sheet)
    file = TextFile(path)
    lines = file.lines()
    head = _head(lines)
    delimiters = list(_DELIMITERS)
    if head and (declared := re.fullmatch(r'"?sep=([^\w"])"?\s*', head[0] or "", re.IGNORECASE)):
        delimiters, head[0] = [declared[1]], "\n"
    layouts = {mark: _layout(_first(delimited_rows(head, mark)), knows) for mark in delimiters}
    delimiter = max(layouts, key=lambda mark: (layouts[mark].known, layouts[mark].regularity, mark == "\t"))
    name = _DELIMITERS.get(delimiter, repr(delimiter))
    rows = delimited_rows(chain(head, lines), delimiter)
    return _table(rows, layouts[delimiter], delimiter, lambda: f"{file.encoding}, separated by {name}")


def _from_workbook(path: Path, knows: Knows, sheet: str | None) -> Table:
    book = Workbook(path)
    if sheet is not None and sheet not in book.sheets:
        raise unknown_name("sheet", sheet, book.sheets)
    layouts = {name: _layout(_first(book.rows(name)), knows) for name in ([sheet] if sheet else book.sheets)}
    filled = [name for name, layout in layouts.items() if layout.width]
    if not filled:
        raise ItemforgeError(f"{path} has no rows{f' in the sheet {sheet!r}' if sheet else ''}. Check the file.")
    chosen = max(filled, key=lambda name: min(layouts[name].known, 2))
    others = ", ".join(repr(name) for name in filled if name != chosen)
    about = f"sheet {chosen!r}" + (f" (not read: {others})" if others else "")
    return _table(book.rows(chosen), layouts[chosen], "", lambda: about)


def _head(lines: Iterator[str | None]) -> list[str | None]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line or "")
        if len(head) == _HEAD_LINES or size > MAX_LINE_BYTES:
            break
    return head


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells, problem in rows:
        trimmed = [cell.strip().replace("\r\n", "\n") for cell in cells]
        if problem or (any(trimmed) and not _is_ruled(trimmed)):
            yield Row(line, trimmed, problem)


def _is_ruled(cells: list[str]) -> bool:
    """Whether the row is only a line, such as the one under a Markdown table's header."""
    return "---" in (cells[0] or cells[len(cells) // 2]) and not "".join(cells).strip("-: ")


def _first(rows: Iterable[Row]) -> list[Row]:
    return list(islice(_filled(rows), _HEAD_ROWS))


def _layout(rows: list[Row], knows: Knows) -> _Layout:
    widths = Counter(len(row.cells) for row in rows if not row.problem)
    if not widths:
        return _Layout(0, 0, 0, 0)
    width = max(widths, key=lambda width: (widths[width], width))
    typical = sorted(sum(map(bool, row.cells)) for row in rows)[len(rows) // 2]
    best, start = _header(rows, knows, typical)
    if best:
        width = len(rows[start].cells)
    elif typical > 2:
        start = next(index for index, row in enumerate(rows) if row.problem or sum(map(bool, row.cells)) > 1)
    return _Layout(best, widths[width] / len(rows) if width > 1 else 0, start, width)


def _header(rows: list[Row], knows: Knows, typical: int) -> tuple[int, int]:
    """How many known names the likeliest header has, and its place. Rows of data fill about `typical` cells."""
    best, start, full_rows = 0, 0, 0
    for index, row in enumerate(rows):
        names = {cell for cell in row.cells if cell}
        known = sum(len(name) <= _LONGEST_NAME and knows(name) for name in names)
        # Below rows of data, one known word is a cell that happens to be a name.
        if known > best and (known > 1 or not full_rows) and (not best or len(names) > 1):
            best, start = known, index
        full_rows += len(names) >= max(2, typical)
        if full_rows > 3 or (best > 1 and full_rows):
            break
    return best, start


def _table(source: Iterable[Row], layout: _Layout, delimiter: str, about: Callable[[], str]) -> Table:
    rows = _filled(source)
    above = list(islice(rows, layout.start))
    header = next(rows) if layout.known else None
    where = f", header in line {header.line}" if header else ", no known header"
    titles = f", {counted(len(above), 'title row')} skipped" if above else ""
    return Table(
        distinct_names(header.cells if header else [""] * layout.width),
        _fitted(rows, header.cells if header else None, layout.width, delimiter),
        header is not None,
        delimiter,
        lambda: about() + where + titles,
    )


def distinct_names(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = " ".join(name.split()) or str(number)
        while name in columns:
            name = f"{name} ({number})"
        columns[name] = None
    return list(columns)


def _fitted(rows: Iterator[Row], header: list[str] | None, width: int, delimiter: str) -> Iterator[Row]:
    for row in rows:
        if row.cells == header:  # where files were joined
            continue
        if row.problem or len(row.cells) == width:
            yield row
        elif any(row.cells[width:]):
            sizes = f"The row has {len(row.cells)} cells, and the table has {counted(width, 'column')}."
            yield Row(row.line, row.cells, f"{sizes} Put quotes around a cell that holds {delimiter!r}.")
        else:
            yield Row(row.line, row.cells[:width] + [""] * (width - len(row.cells)))
