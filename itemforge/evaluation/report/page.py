"""The report as one HTML page, with no script and no request."""

import re
from importlib.metadata import version
from itertools import count, groupby
from pathlib import Path
from xml.etree import ElementTree

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from itemforge.evaluation.report import drawing
from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.examples import MOST_OF_A_KIND
from itemforge.evaluation.report.figures import Panel
from itemforge.evaluation.report.sampling import ALPHA
from itemforge.evaluation.report.table import Cell, Labels, PValue, Table, interval_text, value_text
from itemforge.files.printable import printable

_MOST_ROWS = 1000  # of one table; its CSV file has them all
_SECTIONS = {  # the figures of each, and its tables
    "Family by family": ("bias-by-model", "overview families proxies"),
    "Pairs": ("overall-shift shifts", "shift-overview shifts shift-models shift-conditions twins anchoring"),
    "Models and conditions": ("conditions", "models-intuitive models conditions-intuitive conditions ablations"),
    "Controls": ("harder", "controls harder companions"),
    "The papers' figures, from these replies": (
        "crt-and-illusions choices-and-reasoning few-shot accuracy-by-bias remedies-by-bias",
        "few-shot biases published",
    ),
    "Checks": ("", "people audit thinking non-answers positions suspect-keys"),
}
_THEMED = {getattr(drawing, name.upper()): f"var(--{name})" for name in ("ink", "soft", "line", "wash", "blue", "grey")}


def render_page(report: Report) -> str:
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    links = {labels: f"#replies-{number}" for number, labels in enumerate(report.examples.groups)}
    numbers, main = count(), next(iter(report.figures), "")
    environment.filters |= {
        "value": value_text,
        "interval": interval_text,
        "banded": _banded,
        "svg": lambda panel: _inline_svg(panel, links, f"p{next(numbers)}"),
        "link": lambda row, table: links.get(_source(row, table)),
    }
    environment.tests["significant"] = lambda cell: isinstance(cell, PValue) and cell < ALPHA
    sections = {
        title: (
            [name for name in figures.split() if name in report.figures and name != main],
            [report.tables[name] for name in tables.split() if name in report.tables],
        )
        for title, (figures, tables) in _SECTIONS.items()
    }
    page = environment.get_template("page.html").render(
        report=report,
        main=main,
        sections={title: parts for title, parts in sections.items() if any(parts)},
        families=[(name, list(group)) for name, group in groupby(report.examples.groups, lambda labels: labels[0])],
        links=links,
        most_rows=_MOST_ROWS,
        most_examples=MOST_OF_A_KIND,
        version=version("itemforge"),
    )
    return printable(page)


def _banded(table: Table) -> int:
    """How many labels head a run of rows instead of taking a column, which leaves a phone room for the numbers."""
    if table.labels > 2 and 2 * len({row[:2] for row in table.rows}) <= len(table.rows):
        return 2
    return int(table.labels > 1)


def _source(row: tuple[Cell, ...], table: Table) -> Labels:
    """The family, model and condition of a row, as far as it names them."""
    labels = dict(zip(table.columns[: table.labels], row, strict=False))
    return tuple(str(labels[name]) for name in ("Family", "Model", "Condition") if name in labels)


def _inline_svg(panel: Panel, links: dict[Labels, str], prefix: str) -> Markup:
    """`panel` in the page's own colours and font, as wide as its place, and with ids that start with `prefix`."""
    root = ElementTree.fromstring(drawing.as_file([panel], "svg", links=links))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        kept = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        element.attrib = {name: value for name, value in kept.items() if name not in ("clip-path", "target", "id")}
        if element.tag == "path" and "id" in kept:
            element.set("id", prefix + kept["id"])
        elif element.tag == "use":
            element.set("href", f"#{prefix}{kept['href'][1:]}")
        elif element.tag == "a":
            element.set("tabindex", "-1")  # the tables have the same links, for the keyboard
        if "style" in kept:
            style = re.sub(r"font-family:[^;]*;? ?", "", kept["style"])
            element.set("style", re.sub(r"#[0-9a-f]{6}", lambda colour: _THEMED.get(colour[0], colour[0]), style))
        element.tail, element.text = None, element.text if element.tag == "text" else None
    root[:] = root.findall("g")  # without its metadata, style sheet and clipping
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "group", "aria-label": panel.title}
    return Markup(ElementTree.tostring(root, encoding="unicode"))
