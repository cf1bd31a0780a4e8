"""Writing a report's page, tables and figures."""

import csv
from collections.abc import Iterable
from pathlib import Path

from itemforge.errors import ItemforgeError
from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.figures import is_figure_file
from itemforge.evaluation.report.latex import as_latex
from itemforge.evaluation.report.table import Plain, Table
from itemforge.files.cells import guarded
from itemforge.files.printable import printable
from itemforge.files.writing import atomic_folder, atomic_write

FIGURE_FORMATS = ("svg", "pdf")


def write_page(report: Report, path: Path, *, force: bool = False) -> None:
    from itemforge.evaluation.report.page import render_page  # matplotlib takes a second to load

    page = render_page(report).encode()
    with atomic_write(path, force=force) as stream:
        stream.write(page)


def write_main_figure(report: Report, path: Path, *, force: bool = False) -> None:
    """In the format that the suffix of `path` names, which is one of `FIGURE_FORMATS`."""
    from itemforge.evaluation.report.drawing import as_file

    if not report.figures:
        raise ItemforgeError(
            "These scores give no figure: no pair has an answer to both versions. Write .html instead."
        )
    panels = next(iter(report.figures.values())).panels
    drawn = as_file(panels, path.suffix.lower()[1:], lettered=len(panels) > 1)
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
