"""Answers in a CSV file or a workbook: a row an answer (long), or a row a person and a column a question (wide)."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from itemforge.bank.files import Notify
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.reply import Damage, Found, Reply
from itemforge.files.cells import unguarded
from itemforge.files.printable import counted, excerpt
from itemforge.files.tables import Row, Table, column_key, read_table

PEOPLE = "people"

# Best first, as `column_key` writes them.
_ID = ("id", "rowid", "questionid", "itemid", "item", "code")
_RESPONSE = ("response", "answer", "reply", "output", "completion")
_WHO = ("participant", "participantid", "respondent", "respondentid", "responseid", "subject", "person", "pid")
_MODEL = ("model", "group")
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "mean", "average", "median")
_NAMES = frozenset([*_ID, *_RESPONSE, *_WHO, *_MODEL, "timestamp"])


def read(path: Path, row_id: Callable[[str], str | None], notify: Notify) -> Iterator[Found]:
    """`row_id` gives the exported row that a column's name stands for, if any."""
    table = read_table(path, lambda name: column_key(name) in _NAMES or row_id(name) is not None)
    questions = {n: found for n, name in enumerate(table.columns) if table.has_header and (found := row_id(name))}
    if questions:
        return _wide(path, table, questions, notify)
    if _column(table, _ID) is None or _column(table, _RESPONSE) is None:
        raise ItemforgeError(
            f"{path} has neither the columns `id` and `response` nor a column named after a row of the export "
            f"({table.describe()}). Name its columns in one of those two ways."
        )
    return _long(path, table)


def _long(path: Path, table: Table) -> Iterator[Found]:
    places = [_column(table, names) for names in (_ID, _RESPONSE, _MODEL, _WHO, ("error",))]
    for row in table.rows:
        if row.problem:
            yield Damage(f"{path}:{row.line}: {row.problem}")
            continue
        row_id, text, model, who, error = (_cell(row, place) for place in places)
        if row_id:
            yield Reply(row_id, text, model or PEOPLE, who, bool(error))
        else:
            yield Damage(f"{path}:{row.line}: The row has no id. Fill it in, or delete the row.")


def _wide(path: Path, table: Table, questions: Mapping[int, str], notify: Notify) -> Iterator[Found]:
    who, model = _column(table, (*_WHO, "id")), _column(table, _MODEL)
    if others := [name for n, name in enumerate(table.columns) if n not in questions and n not in (who, model)]:
        notify(f"{path}: not read as answers: {excerpt(', '.join(others), 300)}")
    head = list(islice(table.rows, 2))
    if len(head) == 2 and any(cell.startswith('{"ImportId"') for cell in head[1].cells):
        head = []  # Qualtrics puts the questions' texts and its own ids under the header
    blank = 0
    for row in chain(head, table.rows):
        if row.problem:
            yield Damage(f"{path}:{row.line}: {row.problem}")
            continue
        if 0 not in questions and column_key(row.cells[0]) in _SUMMARIES:
            notify(f"{path}:{row.line}: skipped the row {row.cells[0]!r}, which is not a person's.")
            continue
        for place, row_id in questions.items():
            if text := _cell(row, place):
                yield Reply(row_id, text, _cell(row, model) or PEOPLE, _cell(row, who) or f"line {row.line}")
            else:
                blank += 1
    if blank:
        notify(f"{path}: took {counted(blank, 'empty cell')} for questions that were not shown.")


def _column(table: Table, names: tuple[str, ...]) -> int | None:
    keys = [column_key(name) for name in table.columns]
    return next((keys.index(name) for name in names if name in keys), None)


def _cell(row: Row, place: int | None) -> str:
    return "" if place is None else unguarded(row.cells[place])
