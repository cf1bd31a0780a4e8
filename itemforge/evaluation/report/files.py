"""Writing a report's page, tables and figures."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from itemforge.errors import ItemforgeError
from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.figures import is_figure_file
from itemforge.evaluation.report.latex import as_latex
from itemforge.evaluation.report.table import Plain, Table
from itemforge.files.cells import guarded
from itemforge.files.printable import printable
from itemforge.files.writing import STDOUT, atomic_folder, atomic_write, refuse_to_replace

FIGURE_FORMATS = ("svg", "pdf")
_PAGE_FORMATS = ("", "html", "htm")


class Destinations(NamedTuple):
    """Where the parts of a report go. Those without a path are not written."""

    output: Path | None  # the page, or the main figure
    tables: Path | None
    latex: Path | None
    figures: Path | None

    def check(self, scores: Iterable[Path], force: bool) -> None:
        """Raise now what would otherwise be raised after the report has been made."""
        if not (output := self.output):
            return
        if output.resolve() in {path.resolve() for path in scores}:
            raise ItemforgeError(f"{output} is one of the scores files. Name another, such as report.html.")
        if self._format not in _PAGE_FORMATS + FIGURE_FORMATS:
            raise ItemforgeError(
                f"This command cannot write {output.suffix}. End the name in .html, or in .svg or .pdf for the main "
                "figure. For tables, use --tables or --latex."
            )
        refuse_to_replace(output, force)

    def write(self, report: Report, force: bool) -> list[str]:
        """Write each part, and return what the user should hear of it."""
        is_figure, messages = self._format in FIGURE_FORMATS, []
        writers = [(self.tables, write_tables), (self.latex, write_latex), (self.figures, write_figures)]
        for path, write in [*writers, (self.output, write_main_figure if is_figure else write_page)]:
            if path:
                write(report, path, force=force)
        if written := dict.fromkeys(str(path) for path in self if path and path != STDOUT):
            messages.append(f"Wrote {' and '.join(written)}.")
        if is_figure:
            messages.append(f"{self.output} holds the main figure alone. For the others, add --figures DIR.")
        return messages + (_font_warnings(report) if self.figures or self._format == "pdf" else [])

    @property
    def _format(self) -> str:
        return self.output.suffix.lower()[1:] if self.output else ""


def _font_warnings(report: Report) -> list[str]:
    from itemforge.evaluation.report.drawing import missing_letters

    if missing := missing_letters(panel for figure in report.figures.values() for panel in figure.panels):
        return [f"Warning: the fonts of a PDF lack the letters {missing[:20]}. Use the SVG, which keeps them."]
    return []


def write_page(report: Report, path: Path, *, force: bool = False) -> None:
    from itemforge.evaluation.report.page import render_page  # matplotlib takes a second to load

    page = render_page(report).encode()
    with atomic_write(path, force=force) as stream:
        stream.write(page)


def main_figure(report: Report, kind: str) -> bytes:
    from itemforge.evaluation.report.drawing import as_file

    panels = next(iter(report.figures.values())).panels
    return as_file(panels, kind, lettered=len(panels) > 1)


def write_main_figure(report: Report, path: Path, *, force: bool = False) -> None:
    """In the format that the suffix of `path` names, which is one of `FIGURE_FORMATS`."""
    if not report.figures:
        raise ItemforgeError(
            "These scores give no figure: no pair has an answer to both versions. Write .html instead."
        )
    drawn = main_figure(report, path.suffix.lower()[1:])
    with atomic_write(path, force=force) as stream:
        stream.write(drawn)


def write_figures(report: Report, folder: Path, *, force: bool = False) -> None:
    """Each figure in each format, and their captions. What does not fit a journal's page goes on in NAME-2."""
    from itemforge.evaluation.report.drawing import as_file, sheets

    captions = []
    with atomic_folder(folder, force=force, stale=is_figure_file) as draft:
        for name, figure in report.figures.items():
            captions.append(printable(f"{name}: {figure.title}. {figure.caption}\n"))
            for number, (first, panels) in enumerate(sheets(figure.panels), 1):
                for kind in FIGURE_FORMATS:
                    stem = name if number == 1 else f"{name}-{number}"
                    (draft / f"{stem}.{kind}").write_bytes(as_file(panels, kind, len(figure.panels) > 1, first))
        (draft / "captions.txt").write_text("\n".join(captions), encoding="utf-8")


def write_latex(report: Report, folder: Path, *, force: bool = False) -> None:
    earlier = {f"{name}.tex" for name in report.unfilled}
    with atomic_folder(folder, force=force, stale=earlier.__contains__) as draft:
        for name, table in report.tables.items():
            (draft / f"{name}.tex").write_text(as_latex(table, report.names), encoding="utf-8")


def write_tables(report: Report, folder: Path, *, force: bool = False) -> None:
    write_csvs(report.tables.values(), folder, force=force, unfilled=report.unfilled)


def write_csvs(tables: Iterable[Table], folder: Path, *, force: bool = False, unfilled: Iterable[str] = ()) -> None:
    """One CSV file a table. With `force`, the files of the `unfilled` tables go: other scores left them."""
    earlier = {f"{name}.csv" for name in unfilled}
    with atomic_folder(folder, force=force, stale=earlier.__contains__) as draft:
        for table in tables:
            header, rows = table.flat()
            with (draft / f"{table.name}.csv").open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream).writerows([map(_text, header), *(map(_text, row) for row in rows)])


def _text(cell: Plain) -> str:
    if isinstance(cell, str):
        return guarded(cell)  # only text: a negative number must stay a number
    return "" if cell is None else f"{cell:.6g}" if isinstance(cell, float) else str(cell)
