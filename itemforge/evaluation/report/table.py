"""A table of results, before it is put on a page, in a file or in a terminal."""

from collections.abc import Mapping, Sequence
from math import copysign
from typing import NamedTuple

from itemforge.evaluation.report.statistics import Estimate

PUBLISHED_MARK, OTHER_BASIS_MARK = "†", "‡"


class PValue(float):
    """Shown to three decimals."""


class OtherBasis(Estimate):
    """A figure that rests on other replies than it does in the main tables. Its table's `other_basis` says which."""


Cell = str | int | float | Estimate | None
Plain = str | int | float | None
Labels = tuple[str, ...]


class Table(NamedTuple):
    name: str  # of its CSV file and its place on the page
    title: str
    note: str  # how to read it
    columns: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    labels: int  # how many of the first columns say what a row is about
    other_basis: str = ""  # why its `OtherBasis` cells differ from the same figures elsewhere
    always_ranged: tuple[str, ...] = ()  # columns whose "low" and "high" stay even where no row has an interval

    def column(self, name: str) -> dict[Labels, Cell]:
        """The cells of one column, by the labels of their rows."""
        place = self.columns.index(name, self.labels)
        return {tuple(map(str, row[: self.labels])): row[place] for row in self.rows}

    def estimates(self, name: str) -> dict[Labels, Estimate]:
        """As `column`, without the empty cells."""
        return {labels: cell for labels, cell in self.column(name).items() if isinstance(cell, Estimate)}

    def named(self, names: Mapping[str, str]) -> "Table":
        """With each model called as `names` has it."""
        of_models = ("Model", "From", "To") if "models" in self.name.split("-") else ("Model",)
        places = [place for place, name in enumerate(self.columns[: self.labels]) if name in of_models]
        rows = [
            tuple(names.get(str(cell), cell) if n in places else cell for n, cell in enumerate(row))
            for row in self.rows
        ]
        return self._replace(rows=rows)

    def footnote(self) -> str:
        """What the mark on `OtherBasis` cells means; empty where there are none."""
        return f"{OTHER_BASIS_MARK} {self.other_basis}" if any(map(_has_other_basis, self.rows)) else ""

    def flat(self) -> tuple[list[str], list[list[Plain]]]:
        """The header and rows of the CSV file. Shares are proportions, and an interval takes two more columns."""
        widths = [
            3 if name in self.always_ranged or any(interval_text(row[place]) for row in self.rows) else 1
            for place, name in enumerate(self.columns)
        ]
        names = [name.replace(PUBLISHED_MARK, "(published, other items)") for name in self.columns]
        header = [
            name + end for name, width in zip(names, widths, strict=True) for end in ("", " low", " high")[:width]
        ]
        rows = [
            [part for cell, width in zip(row, widths, strict=True) for part in _parts(cell)[:width]]
            for row in self.rows
        ]
        if self.footnote():
            header.append("Note")
            for flat, row in zip(rows, self.rows, strict=True):
                flat.append(self.other_basis if _has_other_basis(row) else None)
        return header, rows

    def records(self) -> list[dict[str, Plain]]:
        """The rows of the CSV file, unrounded, as `pandas.DataFrame` takes them."""
        header, rows = self.flat()
        return [dict(zip(header, row, strict=True)) for row in rows]


def _has_other_basis(row: tuple[Cell, ...]) -> bool:
    return any(isinstance(cell, OtherBasis) for cell in row)


def _parts(cell: Cell) -> tuple[Plain, ...]:
    parts = cell[:3] if isinstance(cell, Estimate) else (cell, None, None)
    return tuple(float(part) if isinstance(part, float) else part for part in parts)


def value_text(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, Estimate):
        return (points(cell.value) if cell.signed else percent(cell.value, 1)) + mark(cell)
    if isinstance(cell, PValue):
        return "<0.001" if cell < 0.001 else f"{cell:.3f}"
    if isinstance(cell, float):
        return f"{cell:.2f}".replace("-", "−")
    return f"{cell:,}" if isinstance(cell, int) else cell


def mark(cell: Cell) -> str:
    return OTHER_BASIS_MARK if isinstance(cell, OtherBasis) else ""


def percent(share: float, places: int) -> str:
    """A half rounds up, as in the papers: 9 of 16 is 56.3%, where Python would give 56.2%."""
    return f"{100 * share + 1e-9:.{places}f}%"


def interval_text(cell: Cell) -> str:
    if not isinstance(cell, Estimate) or cell.low is None or cell.high is None:
        return ""
    if cell.signed:
        return f"{points(cell.low, 0)} to {points(cell.high, 0)}"
    return f"{100 * cell.low:.0f}–{100 * cell.high:.0f}"


def points(value: float, places: int = 1) -> str:
    """A difference of shares in signed points. A half rounds away from 0, as it does in `percent`."""
    rounded = round(100 * value + copysign(1e-9, value), places)
    return f"{rounded:+.{places}f}".replace("-", "−") if rounded else f"{0:.{places}f}"
