"""CSV, TSV and workbooks."""

from collections.abc import Iterator
from itertools import chain, islice

from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.bank.tables import Row, Table, distinct_names, read_table
from itemforge.bank.workbooks import is_workbook

_SAMPLE_ROWS = 20
_WORDS_IN_A_NAME = 3


def _fit(request: Request) -> int:
    if is_workbook(request.path):
        return 3
    if request.path.suffix.lower() in (".csv", ".tsv", ".tab"):
        return 2
    # Under another name it takes a header, or tabs throughout: lines of prose have commas too.
    table = _table(request)
    rows = list(islice(table.rows, _SAMPLE_ROWS))
    if len(table.columns) < 2:
        return 0
    regular = all(not row.problem and all(row.cells[:2]) for row in rows)
    return 2 if table.has_header or (regular and (table.delimiter == "\t" or _ends_in_letters(rows))) else 0


def _table(request: Request) -> Table:
    table = read_table(request.path, request.knows, sheet=request.sheet)
    first = table.columns[0] if table.has_header else ""
    if (first.endswith("?") or len(first.split()) > 2 * _WORDS_IN_A_NAME) and not request.knows(first):
        # This is an item whose answer or option, such as "solution", happens to be a column's name.
        return read_table(request.path, lambda name: False, sheet=request.sheet)
    return table


def _ends_in_letters(rows: list[Row]) -> bool:
    return all(len(row.cells[-1]) == 1 for row in rows)


def _read(request: Request) -> Source:
    table = _table(request)
    return Source(_records(table), lambda: f"a table ({table.describe()})", table.delimiter)


def _records(table: Table) -> Iterator[Record]:
    columns, first = table.columns, list(islice(table.rows, _SAMPLE_ROWS))
    if not table.has_header and _starts_with_names(first):
        columns = distinct_names(first.pop(0).cells)
    for line, cells, problem in chain(first, table.rows):
        yield Record(line, {} if problem else dict(zip(columns, cells, strict=True)), problem)


def _starts_with_names(rows: list[Row]) -> bool:
    """Whether the first row is a header in words that are not known: it is terse, and the others hold sentences."""

    def is_terse(row: Row) -> bool:
        return all(len(cell.split()) <= _WORDS_IN_A_NAME and "?" not in cell for cell in row.cells)

    return len(rows) > 1 and not rows[0].problem and is_terse(rows[0]) and 2 * sum(map(is_terse, rows)) <= len(rows)


IMPORTER = Importer(_fit, _read)
