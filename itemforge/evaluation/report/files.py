"""Writing a report's page and tables."""

import csv
from collections.abc import Iterator
from pathlib import Path

from itemforge.evaluation.report.build import Report
from itemforge.evaluation.report.page import render_page
from itemforge.evaluation.report.published import MARK
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Cell, Table
from itemforge.files.cells import guarded
from itemforge.files.writing import atomic_folder, atomic_write


def write_page(report: Report, path: Path, *, force: bool = False) -> None:
    page = render_page(report).encode()
    with atomic_write(path, force=force) as stream:
        stream.write(page)


def write_tables(report: Report, folder: Path, *, force: bool = False) -> None:
    """One CSV file a table. Shares are proportions, and an interval takes two more columns."""
    earlier = {f"{name}.csv" for name in report.unfilled}  # which only other scores can have left there
    with atomic_folder(folder, force=force, stale=earlier.__contains__) as draft:
        for table in report.tables.values():
            with (draft / f"{table.name}.csv").open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream).writerows(_lines(table))


def _lines(table: Table) -> Iterator[list[str]]:
    columns = zip(*table.rows, strict=True)
    ranged = [any(isinstance(cell, Estimate) and cell.low is not None for cell in cells) for cells in columns]
    if table.name == "shifts":  # programs rely on these columns, also where one story gives no interval
        ranged[table.columns.index("Shift")] = True
    names = [guarded(name.replace(MARK, "(published, other items)")) for name in table.columns]
    yield [
        name + end for name, wide in zip(names, ranged, strict=True) for end in ["", " low", " high"][: 1 + 2 * wide]
    ]
    for row in table.rows:
        yield [_text(part) for cell, wide in zip(row, ranged, strict=True) for part in _parts(cell)[: 1 + 2 * wide]]


def _parts(cell: Cell) -> tuple[Cell, ...]:
    return cell[:3] if isinstance(cell, Estimate) else (cell, None, None)


def _text(cell: Cell) -> str:
    if isinstance(cell, str):
        return guarded(cell)  # only text: a negative number must stay a number
    return "" if cell is None else f"{cell:.6g}" if isinstance(cell, float) else str(cell)
