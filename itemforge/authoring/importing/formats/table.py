"""CSV, TSV and workbooks."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from itemforge.authoring.importing.formats._option_rows import option_rows
from itemforge.authoring.importing.importer import Importer, Record, Request, Source
from itemforge.authoring.importing.names import plain_name
from itemforge.bank.item import letter
from itemforge.errors import ItemforgeError
from itemforge.files.tables import Row, Table, distinct_names, read_table
from itemforge.files.workbooks import SIGNATURES

_SAMPLE_ROWS = 20
_WORDS_IN_A_NAME = 3
_QUALTRICS = '{"ImportId":'  # in each cell of its last header row
_CODE = re.compile(r"Q(?:ID)?\d[\w.]*", re.IGNORECASE)


def _fit(request: Request) -> int:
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
    is_sentence = first.endswith("?") or len(first.split()) > 2 * _WORDS_IN_A_NAME
    if (is_sentence and not request.knows(first)) or (first and _has_no_header(request, table.columns)):
        # This is an item whose answer or option, such as "solution", happens to be a column's name.
        return read_table(request.path, lambda name: False, sheet=request.sheet)
    return table


def _has_no_header(request: Request, header: list[str]) -> bool:
    if not _is_keyed([*header[:-1], header[-1].partition(" (")[0]]) or request.knows(header[0]):
        return False
    rows = read_table(request.path, lambda name: False, sheet=request.sheet).rows
    return all(_is_keyed(row.cells) for row in islice(rows, _SAMPLE_ROWS) if not row.problem)


def _is_keyed(cells: list[str]) -> bool:
    """Whether a row ends in the letter of one of its options. A header may end in A, B, C instead."""
    letters = [letter(place) for place in range(len(cells) - 2)]
    if len(cells) < 4 or cells[-1] not in letters:
        return False
    run = letters[: letters.index(cells[-1]) + 1]
    return len(run) == 1 or cells[-len(run) :] != run


def _ends_in_letters(rows: list[Row]) -> bool:
    return all(len(row.cells[-1]) == 1 for row in rows)


def _read(request: Request) -> Source:
    table = _table(request)
    columns, first = table.columns, list(islice(table.rows, _SAMPLE_ROWS))
    if not table.has_header and _starts_with_names(first):
        columns = distinct_names(first.pop(0).cells)
    if _is_sideways(request, columns, first):
        raise ItemforgeError(f"{request.path} has an item a column. Transpose it, so that each row is an item.")
    notes = ""
    if above := next((n for n, row in enumerate(first[:2], 1) if _QUALTRICS in "".join(row.cells[:1])), 0):
        columns = _asked(request, columns, first[0]) if above == 2 else columns
        first, notes = first[above:], ", Qualtrics' further header rows skipped"
    records = _records(columns, chain(first, table.rows))
    if shape := option_rows(columns, list(_records(columns, first))):
        records, notes = shape.gathered(records), f"{notes}, a row for each option"
    return Source(records, lambda: f"a table ({table.describe()}{notes})", table.delimiter or "\t")


def _records(columns: list[str], rows: Iterable[Row]) -> Iterator[Record]:
    for line, cells, problem in rows:
        yield Record(line, {} if problem else dict(zip(columns, cells, strict=True)), problem)


def _is_sideways(request: Request, columns: list[str], rows: list[Row]) -> bool:
    """Whether the names of fields run down the first column, with questions beside one of them."""
    lines = [columns, *(row.cells for row in rows if not row.problem)]
    if len(lines) < 2 or len(columns) < 2 or not all(request.knows(cells[0]) or len(cells[0]) < 2 for cells in lines):
        return False
    asking = (cells[1:] for cells in lines if plain_name(cells[0]) == "question")
    return any(all(len(cell.split()) > _WORDS_IN_A_NAME and "?" in cell for cell in cells) for cells in asking)


def _asked(request: Request, columns: list[str], texts: Row) -> list[str]:
    """Qualtrics names a column Q1, and says in the next row what it asked."""
    if texts.problem:
        return columns
    pairs = zip(columns, texts.cells, strict=True)
    return distinct_names([text if _CODE.fullmatch(name) and not request.knows(name) else name for name, text in pairs])


def _starts_with_names(rows: list[Row]) -> bool:
    """Whether the first row is a header in words that are not known: it is terse, and the others hold sentences."""

    def is_terse(row: Row) -> bool:
        return all(len(cell.split()) <= _WORDS_IN_A_NAME and "?" not in cell for cell in row.cells)

    if len(rows) < 2 or rows[0].problem or _is_keyed(rows[0].cells):
        return False
    return is_terse(rows[0]) and 2 * sum(map(is_terse, rows)) <= len(rows)


IMPORTER = Importer(_read, _fit, SIGNATURES)
