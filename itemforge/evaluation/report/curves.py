"""The geometry of the few-shot charts, in the units of their SVG."""

from itertools import groupby
from typing import NamedTuple

from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Table

LEFT, RIGHT, TOP, BOTTOM = 42, 308, 10, 170
_TICK_GAP = 18


class Line(NamedTuple):
    outcome: str
    points: list[tuple[float, float]]
    band: list[tuple[float, float]]


class Chart(NamedTuple):
    title: str
    x_ticks: list[tuple[float, int]]
    y_ticks: list[tuple[float, int]]
    lines: list[Line]


def charts(few_shot: Table) -> list[Chart]:
    """One chart for each curve that has two points or more."""
    found = []
    for labels, group in groupby(few_shot.rows, key=lambda row: row[: few_shot.labels]):
        rows = [dict(zip(few_shot.columns, row, strict=True)) for row in group]
        shots = [count for row in rows if isinstance(count := row["Examples"], int)]
        if len(shots) < 2:
            continue
        xs = [round(LEFT + (RIGHT - LEFT) * count / shots[-1], 1) for count in shots]
        ticks: list[tuple[float, int]] = []
        for x, count in zip(xs, shots, strict=True):
            if not ticks or x - ticks[-1][0] >= _TICK_GAP:
                ticks.append((x, count))
        lines = [
            _line(name.lower(), xs, [cell for row in rows if isinstance(cell := row[name], Estimate)])
            for name in ("Intuitive", "Correct")
        ]
        found.append(Chart(" · ".join(map(str, labels)), ticks, [(_y(n / 100), n) for n in range(0, 101, 25)], lines))
    return found


def _line(outcome: str, xs: list[float], estimates: list[Estimate]) -> Line:
    placed = list(zip(xs, estimates, strict=True))
    upper = [(x, _y(each.high)) for x, each in placed if each.high is not None]
    lower = [(x, _y(each.low)) for x, each in placed if each.low is not None]
    return Line(outcome, [(x, _y(each.value)) for x, each in placed], upper + lower[::-1])


def _y(share: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * share, 1)
