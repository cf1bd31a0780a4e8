"""Drawing panels with matplotlib: side by side in a journal's files, or one at a time for the page.

Lengths are in inches. The layout is worked out from the labels, which is several times faster than matplotlib's own.
"""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from string import ascii_uppercase
from textwrap import wrap
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from itemforge.evaluation.report.figures import Panel, Point
from itemforge.evaluation.report.table import Labels, percent, points
from itemforge.files.printable import printable

# Okabe and Ito's colours stay apart in colour blindness. Lightness and markers tell them apart in grey print.
INK, SOFT, LINE, WASH = "#1b2430", "#5a6573", "#dde2e8", "#f4f6f8"
BLUE, ORANGE, GREY, RUST = "#0072b2", "#e69f00", "#b4bcc6", "#d55e00"
_OUTCOME_COLOURS = {"Correct": BLUE, "Intuitive": ORANGE, "Atypical": GREY}
_COLOURS = (INK, RUST, "#009e73", "#cc79a7", BLUE, ORANGE, "#56b4e9", SOFT)
_MARKERS = "osD^vPX*"

_WIDTH, _GAP, _PAGE_HEIGHT = 3.4, 0.2, 9.2  # 86 mm a column, and 178 mm for two
_LINE_HEIGHT, _POINTS = 0.135, 8
_FEW_ROWS = 12  # which may be taller
_STYLE: dict[Any, Any] = {
    "font.family": ["sans-serif", "DejaVu Sans"],  # which has the letters that the first lacks
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "font.size": _POINTS,
    "text.parse_math": False,  # a name with dollar signs is a name
    "text.color": INK,
    "axes.labelcolor": SOFT,
    "axes.edgecolor": SOFT,
    "axes.linewidth": 0.6,
    "axes.facecolor": "none",
    "axes.axisbelow": True,
    "grid.color": LINE,
    "grid.linewidth": 0.5,
    "xtick.labelcolor": SOFT,
    "ytick.labelcolor": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "svg.fonttype": "none",  # text stays text, to be edited and searched
    "svg.hashsalt": "itemforge",
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    **{f"axes.spines.{side}": False for side in ("left", "right", "top")},
}


def as_file(
    panels: Sequence[Panel],
    kind: str,
    lettered: bool = False,
    first: int = 0,
    links: Mapping[Labels, str] | None = None,
) -> bytes:
    """`panels` in two columns, as "svg" or "pdf". Their letters start from the `first`, counted from 0.

    With `links`, the address of the replies behind each cell, the drawing is for the page and has no background.
    """
    with _styled():
        layouts = [_Layout(panel, ascii_uppercase[first + n] * lettered) for n, panel in enumerate(panels)]
        bands = [layouts[start : start + 2] for start in range(0, len(layouts), 2)]
        heights = [max(layout.height for layout in band) + _GAP for band in bands]
        figure = Figure(figsize=((_WIDTH + _GAP) * len(bands[0]) - _GAP, sum(heights) - _GAP))
        for row, band in enumerate(bands):
            for column, layout in enumerate(band):
                layout.draw(figure, column * (_WIDTH + _GAP), sum(heights[row:]) - _GAP, links or {})
        undated = {"Date": None} if kind == "svg" else {"CreationDate": None}
        figure.savefig(drawn := BytesIO(), format=kind, metadata=undated, transparent=links is not None)
    return drawn.getvalue()


def sheets(panels: Sequence[Panel]) -> Iterator[tuple[int, Sequence[Panel]]]:
    """`panels` in runs that each fit on a journal's page, with the place of each run's first."""
    with _styled():
        heights = [_Layout(panel, "A").height + _GAP for panel in panels]
    first, used = 0, 0.0
    for start in range(0, len(panels), 2):
        height = max(heights[start : start + 2])
        if used and used + height > _PAGE_HEIGHT:
            yield first, panels[first:start]
            first, used = start, 0.0
        used += height
    yield first, panels[first:]


def missing_letters(panels: Iterable[Panel]) -> str:
    """The letters of the labels that a PDF's fonts lack. An SVG leaves them to its viewer's."""
    text = "".join(label for panel in panels for label in (panel.title, *panel.rows, *panel.series))
    known = get_font(findfont("DejaVu Sans")).get_charmap()
    return "".join(sign for sign in dict.fromkeys(text) if sign.isprintable() and ord(sign) not in known)


@contextmanager
def _styled() -> Iterator[None]:
    """Whatever the user's own matplotlibrc says."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")  # see `missing_letters`
        yield


class _Layout:
    """A panel's title, then its legend or column heads, its plot and its axis."""

    def __init__(self, panel: Panel, letter: str) -> None:
        self.panel, self.title = panel, _wrapped(f"({letter}) {panel.title}" if letter else panel.title, 54, 4)
        has_tall_rows = panel.kind != "grid" and len(panel.rows) <= _FEW_ROWS
        self.rows = [_wrapped(row, 20 if has_tall_rows else 30, 3) for row in panel.rows]
        self.series = [name for name in panel.series if any(point.series == name for point in panel.points)]
        self.heads = [_wrapped(name, 34, 1) for name in self.series]
        widest = max(map(_width, self.heads))
        self.left = 0.42 if panel.kind == "curves" else min(2.0, max(map(_width, self.rows)) + 0.1)
        self.columns = max(1, min(len(self.series), int(_WIDTH / (widest + 0.36))))
        self.is_slanted = panel.kind == "grid" and widest + 0.06 > (_WIDTH - self.left) / len(self.series)
        if self.is_slanted:
            self.left = max(self.left, 0.72 * widest)
        head = 0.72 * widest + 0.16 if self.is_slanted else 0.16 * -(-len(self.series) // self.columns) + 0.06
        self.title_height = _LINE_HEIGHT * (self.title.count("\n") + 1) + 0.08
        self.top = self.title_height + (0.2 if panel.kind == "grid" and not self.is_slanted else head)
        lines = max(row.count("\n") + 1 for row in self.rows)
        per_series = {"bars": 0.115, "dots": 0.05 if len(self.rows) > _FEW_ROWS else 0.085}.get(panel.kind, 0)
        marks = per_series * len(self.series)
        row_height = max(_LINE_HEIGHT * lines + 0.025, marks + (0.1 if panel.kind == "bars" else 0.04))
        self.body = 1.7 if panel.kind == "curves" else len(self.rows) * row_height
        self.height = self.top + self.body + (0.04 if panel.kind == "grid" else 0.38)

    def draw(self, figure: Figure, left: float, top: float, links: Mapping[Labels, str]) -> None:
        panel, (width, height) = self.panel, figure.get_size_inches()
        figure.text(left / width, (top - 0.02) / height, self.title, va="top", weight="bold", size=_POINTS + 0.5)
        room = _WIDTH - self.left - {"grid": 0.01, "bars": 0.3}.get(panel.kind, 0.12)
        axes = figure.add_axes(
            ((left + self.left) / width, (top - self.top - self.body) / height, room / width, self.body / height)
        )
        if panel.kind != "curves":
            axes.set_ylim(len(self.rows) - 0.5, -0.5)
            axes.set_yticks(range(len(self.rows)), self.rows)
        if panel.kind == "grid":
            self._grid(axes, links)
            return
        draw = {"bars": self._bars, "dots": self._dots, "curves": self._curves}[panel.kind]
        keys = [draw(axes, name, [each for each in panel.points if each.series == name]) for name in self.series]
        self._scale(axes)
        corner = left / width, (top - self.title_height) / height
        spacing = {"borderpad": 0, "borderaxespad": 0, "handlelength": 1, "handletextpad": 0.4, "columnspacing": 1.2}
        figure.legend(
            keys, self.heads, loc="upper left", bbox_to_anchor=corner, ncols=self.columns, frameon=False, **spacing
        )

    def _scale(self, axes: Axes) -> None:
        if self.panel.kind == "curves":
            axes.set(ylim=(-3, 103), ylabel=self.panel.axis, xlabel="Solved examples before the question")
            axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
            axes.grid(axis="y")
            return
        low, high = self.panel.limits
        margin = (high - low) * 0.03 * (self.panel.kind == "dots")
        axes.set(xlim=(low - margin, high + margin), xlabel=self.panel.axis)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], integer=True))
        axes.grid(axis="x")
        if low < 0:
            axes.axvline(0, color=SOFT, linewidth=0.8)
        if self.panel.kind == "dots":
            for row in range(0, len(self.rows), 2):
                axes.axhspan(row - 0.5, row + 0.5, color=WASH, linewidth=0, zorder=0)

    def _bars(self, axes: Axes, series: str, shown: list[Point]) -> Patch:
        places, (values, lows, highs) = self._places(series, shown), _per_cent(shown)
        axes.barh(places, values, 0.74 / len(self.series), color=_OUTCOME_COLOURS[series])
        axes.hlines(places, lows, highs, color=INK, linewidth=0.6)
        for place, high, point in zip(places, highs, shown, strict=True):
            axes.text(high + 1.5, place, percent(point.estimate.value, 0), va="center_baseline", size=7, color=SOFT)
        return Patch(color=_OUTCOME_COLOURS[series])

    def _dots(self, axes: Axes, series: str, shown: list[Point]) -> Line2D:
        places, (values, lows, highs), look = self._places(series, shown), _per_cent(shown), self._look(series)
        axes.hlines(places, lows, highs, color=look["color"], linewidth=0.7)
        return axes.plot(values, places, linestyle="none", **look)[0]

    def _curves(self, axes: Axes, series: str, shown: list[Point]) -> Line2D:
        (values, lows, highs), look = _per_cent(shown), self._look(series)
        aside = (self.series.index(series) - (len(self.series) - 1) / 2) * int(self.panel.rows[-1]) / 200
        places = [int(point.row) + aside for point in shown]  # so that one interval does not hide another
        axes.vlines(places, lows, highs, color=look["color"], linewidth=0.6, alpha=0.5)
        return axes.plot(places, values, linewidth=1.1, **look)[0]

    def _grid(self, axes: Axes, links: Mapping[Labels, str]) -> None:
        cells, colours = [], []
        for point in self.panel.points:
            x, y, value = self.series.index(point.series), self.panel.rows.index(point.row), point.estimate.value
            cells.append(Rectangle((x - 0.48, y - 0.46), 0.96, 0.92))
            colours.append(to_rgba(RUST if value >= 0 else BLUE, 0.03 + 0.77 * min(1, abs(value))))
            text = points(value, 0).lstrip("+") if point.estimate.signed else percent(value, 0).rstrip("%")
            axes.text(x, y, text, ha="center", va="center_baseline", size=7, url=links.get(point.source))
        axes.add_collection(PatchCollection(cells, facecolors=colours, linewidths=0))
        axes.set_xlim(-0.5, len(self.series) - 0.5)
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(axis="x", labeltop=True, labelbottom=False, labelcolor=INK)
        slant: dict[str, Any] = {"rotation": -45, "ha": "right", "rotation_mode": "anchor"} if self.is_slanted else {}
        axes.set_xticks(range(len(self.series)), self.heads, **slant)

    def _places(self, series: str, shown: list[Point]) -> list[float]:
        aside = (self.series.index(series) - (len(self.series) - 1) / 2) * 0.8 / len(self.series)
        return [self.panel.rows.index(point.row) + aside for point in shown]

    def _look(self, series: str) -> dict[str, Any]:
        place = self.panel.series.index(series)
        return {"color": _COLOURS[place], "marker": _MARKERS[place], "markersize": 3.6, "markeredgewidth": 0}


def _per_cent(shown: list[Point]) -> list[list[float]]:
    """The values, the low ends and the high ends. Without an interval, both ends are the value."""
    rows = [[100 * (each.estimate.value if end is None else end) for end in each.estimate[:3]] for each in shown]
    return [list(column) for column in zip(*rows, strict=True)]


def _wrapped(text: str, width: int, most_lines: int) -> str:
    """What is too long loses its middle, since names often differ only at the end."""
    text, room = " ".join(printable(text).split()), width * most_lines
    text = "".join(sign for sign in text if sign.isprintable())
    if len(text) > room:
        text = f"{text[: room // 2]}…{text[1 - room // 2 :]}"
    return "\n".join(wrap(text, width))


def _width(text: str) -> float:
    font = FontProperties(size=_POINTS)
    return max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n")) / 72
