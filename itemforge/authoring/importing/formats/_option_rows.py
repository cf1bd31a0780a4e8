"""Tables with a row for each option, and a column that marks the right one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from itemforge.authoring.importing.importer import Record
from itemforge.authoring.importing.names import NAMES, plain_name

_OPTION = ("option", "optiontext", "choice", "choicetext", "answeroption", "answerchoice", "answer", "answertext")
_MARK = ("iscorrect", "correct", "correctanswer", "key", "score")
_RIGHT = frozenset({"x", "1", "true", "yes", "y", "correct", "*", "✓", "✔"})
_WRONG = frozenset({"", "0", "false", "no", "n", "incorrect", "wrong", "-"})


class OptionRows(NamedTuple):
    question: str
    option: str
    mark: str

    def gathered(self, records: Iterable[Record]) -> Iterator[Record]:
        """A record a question. Its later rows repeat the question, or leave it empty."""
        rows: list[Record] = []
        for record in records:
            if record.problem:
                yield record
                continue
            if rows and record.fields[self.question] not in ("", rows[0].fields[self.question]):
                yield self._joined(rows)
                rows = []
            rows.append(record)
        if rows:
            yield self._joined(rows)

    def _joined(self, rows: Sequence[Record]) -> Record:
        fields = {name: cell for name, cell in rows[0].fields.items() if name not in (self.option, self.mark)}
        for name, first in list(fields.items()):
            if any(row.fields[name] not in ("", first) for row in rows):
                fields[f"{name} by option"] = [row.fields[name] for row in rows]
        marked = ((row.fields[self.option], row.fields[self.mark].lower() in _RIGHT) for row in rows)
        return Record(rows[0].line, fields | {"options": [{"text": text, "correct": mark} for text, mark in marked]})


def option_rows(columns: Sequence[str], sample: Sequence[Record]) -> OptionRows | None:
    """The table's columns, where it has this shape."""
    by_name = {plain_name(column): column for column in reversed(columns)}
    found = [next((by_name[n] for n in names if n in by_name), "") for names in (NAMES["question"], _OPTION, _MARK)]
    rows = [record.fields for record in sample if not record.problem]
    if not all(found) or len(rows) < 2:
        return None
    shape = OptionRows(*found)
    marks = {row[shape.mark].lower() for row in rows}
    further = sum(row[shape.question] in ("", above[shape.question]) for above, row in pairwise(rows))
    is_marked = marks <= _RIGHT | _WRONG and marks & _RIGHT and marks & _WRONG
    return shape if is_marked and further >= len(rows) // 2 else None
