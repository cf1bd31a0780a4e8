"""A table of results, before it is put on a page, in a file or in a terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from itemforge.evaluation.report.statistics import Estimate


class PValue(float):
    """Shown to three decimals."""


Cell = str | int | float | Estimate | None


class Table(NamedTuple):
    name: str  # of its CSV file and its place on the page
    title: str
    note: str  # how to read it
    columns: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    labels: int  # how many of the first columns say what a row is about


def value_text(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, Estimate):
        return _points(cell.value) if cell.signed else percent(cell.value, 1)
    if isinstance(cell, PValue):
        return "<0.001" if cell < 0.001 else f"{cell:.3f}"
    if isinstance(cell, float):
        return f"{cell:.2f}".replace("-", "−")
    return f"{cell:,}" if isinstance(cell, int) else cell


def percent(share: float, places: int) -> str:
    """A half rounds up, as in the papers: 9 of 16 is 56.3%, where Python would give 56.2%."""
    return f"{100 * share + 1e-9:.{places}f}%"


def interval_text(cell: Cell) -> str:
    if not isinstance(cell, Estimate) or cell.low is None or cell.high is None:
        return ""
    if cell.signed:
        return f"{_points(cell.low, 0)} to {_points(cell.high, 0)}"
    return f"{100 * cell.low:.0f}–{100 * cell.high:.0f}"


def _points(value: float, places: int = 1) -> str:
    points = round(100 * value, places)
    return f"{points:+.{places}f}".replace("-", "−") if points else f"{0:.{places}f}"
