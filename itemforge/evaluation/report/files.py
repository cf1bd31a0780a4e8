"""Writing a report's page and tables."""

import csv
from collections.abc import Iterable
from pathlib import Path

from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.page import render_page
from itemforge.evaluation.report.table import Plain, Table
from itemforge.files.cells import guarded
from itemforge.files.writing import atomic_folder, atomic_write


def write_page(report: Report, path: Path, *, force: bool = False) -> None:
    page = render_page(report).encode()
    with atomic_write(path, force=force) as stream:
        stream.write(page)


def write_tables(report: Report, folder: Path, *, force: bool = False) -> None:
    write_csvs(report.tables.values(), folder, force=force, unfilled=report.unfilled)


def write_csvs(tables: Iterable[Table], folder: Path, *, force: bool = False, unfilled: Iterable[str] = ()) -> None:
    """One CSV file a table. With `force`, the files of the `unfilled` tables go: other scores left them."""
    earlier = {f"{name}.csv" for name in unfilled}
    with atomic_folder(folder, force=force, stale=earlier.__contains__) as draft:
        for table in tables:
            header, rows = table.flat()
            with (draft / f"{table.name}.csv").open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream).writerows(map(_text, row) for row in (header, *rows))


def _text(cell: Plain) -> str:
    if isinstance(cell, str):
        return guarded(cell)  # only text: a negative number must stay a number
    return "" if cell is None else f"{cell:.6g}" if isinstance(cell, float) else str(cell)
