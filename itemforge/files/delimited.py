"""Rows of CSV and its relatives. One damaged row does not take the following ones with it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from itemforge.limits import MAX_LINE_BYTES

_MOST_LINES_REREAD = 200_000  # after unclosed quotes; bounds the time that an odd file can take
_TOO_LONG = "The row is over the limit of 1 MB. Shorten it."


class Row(NamedTuple):
    line: int  # where it starts; in a workbook, its row number
    cells: list[str]
    problem: str = ""  # why it cannot be read, with the remedy


class _Feed:
    """Hands lines to the csv module, and remembers those of the row in hand."""

    def __init__(self, lines: Iterable[str | None]) -> None:
        self._lines = iter(lines)
        self.again: deque[str | None] = deque()
        self.taken: list[str | None] = []
        self.size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self.again.popleft() if self.again else next(self._lines)
        self.taken.append(line)
        self.size += len(line or "")
        if line is None or self.size > MAX_LINE_BYTES + 1:
            raise csv.Error
        return line


def delimited_rows(lines: Iterable[str | None], delimiter: str) -> Iterator[Row]:
    """Each row, with its cells as they stand. A line that is None was too long."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    number, reread, width = 1, 0, 0
    while True:
        feed.taken, feed.size = [], 0
        try:
            cells = next(reader)
            if len(feed.taken) > 1 and (rows := _joined_by_quotes(feed.taken, delimiter, len(cells), width)):
                yield from (Row(number + offset, row) for offset, row in enumerate(rows))
            else:
                width = max(width, len(cells))
                yield Row(number, cells)
        except StopIteration:
            return
        except csv.Error:
            first, *rest = feed.taken
            if (reread := reread + len(rest)) > _MOST_LINES_REREAD and rest:
                yield Row(number, [], f"A quote is not closed, up to line {number + len(rest)}. Close it.")
            else:
                feed.again.extendleft(reversed(rest))
                del feed.taken[1:]
                yield Row(number, [], _TOO_LONG) if first is None else _leniently(number, first, delimiter)
        number += len(feed.taken)


def _joined_by_quotes(lines: list[str | None], delimiter: str, found: int, width: int) -> list[list[str]]:
    """The rows of `lines`, where each is a whole one and two stray quotes made `found` cells of them all."""
    rows = [(line or "").rstrip("\n").split(delimiter) for line in lines]
    if width < 2 or any(len(row) != width for row in rows):
        return []
    # Commas in a quoted cell are common, so there it takes a row of the wrong width too. Tabs are not.
    return rows if found != width or (delimiter == "\t" and all(len(max(row, key=len)) > 10 for row in rows)) else []


def _leniently(number: int, line: str, delimiter: str) -> Row:
    """A line that breaks the rules of quoting, as text typed by hand does: `"Why?" she asked`."""
    pieces, cells = line.rstrip("\n").split(delimiter), []
    held: list[str] = []
    quotes = 0
    for piece in pieces:
        held.append(piece)
        quotes += piece.count('"')
        if quotes % 2 == 0 or not held[0][:80].lstrip().startswith('"'):
            cell = delimiter.join(held).strip()
            is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and (quotes == 2 or delimiter != "\t")
            cells.append(cell[1:-1].replace('""', '"') if is_quoted else cell)
            held, quotes = [], 0
    if held:
        return Row(number, [], 'A quote is opened and not closed. Close it, and write a quote inside a cell as "".')
    return Row(number, cells)
