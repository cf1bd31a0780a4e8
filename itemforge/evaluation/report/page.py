"""The report as one HTML page, with no script and no request."""

from importlib.metadata import version
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from itemforge.evaluation.report import curves
from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import PValue, Table, interval_text, value_text
from itemforge.files.printable import printable


def render_page(report: Report) -> str:
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"value": value_text, "interval": interval_text, "reach": _reach}
    environment.tests["estimate"] = lambda cell: isinstance(cell, Estimate)
    environment.tests["significant"] = lambda cell: isinstance(cell, PValue) and cell < 0.05
    charts = curves.charts(report.tables["few-shot"]) if "few-shot" in report.tables else []
    page = environment.get_template("page.html").render(
        report=report, charts=charts, frame=curves, version=version("itemforge")
    )
    return printable(page)


def _reach(table: Table) -> int:
    """How many points either side of zero hold all the table's differences."""
    changes = [cell for row in table.rows for cell in row if isinstance(cell, Estimate) and cell.signed]
    furthest = max((abs(end or 0) for change in changes for end in change[:3]), default=0)
    return next(points for points in (25, 50, 100) if points == 100 or furthest <= points / 100)
