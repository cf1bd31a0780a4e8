"""Columns that no field was taken from, and that seem to hold keys, options or premises.

Without them an item would be another item, so the import stops. `--map` names them, or says that there are none.
"""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from itemforge.authoring.importing.drafts import SourceRecord
from itemforge.authoring.importing.keys import readings
from itemforge.authoring.importing.names import NAMES, WEAK_KEYS, is_about_the_item, plain_name, seems_to_hold
from itemforge.authoring.importing.options import marked_by
from itemforge.authoring.importing.values import as_text, is_empty, structure_in
from itemforge.bank.item import Answer
from itemforge.english.numbers import parse_quantity
from itemforge.english.questions import crt as prose
from itemforge.english.sameness import agrees
from itemforge.errors import ItemforgeError
from itemforge.files.printable import excerpt

_SAMPLE_ROWS = 200  # of each set of columns
_MOST_SHAPES = 20
_SOLVED_ROWS = 20
_LONGEST_ANSWER = 60  # characters, in a column whose name says nothing
_OTHER_FIELDS = ("set", "formula")  # such a column stays extra where its cells do not suit its field
_VERDICTS = re.compile(r"yes|no|true|false|(?:in|not )?valid|entailment|contradiction|neutral|unknown", re.IGNORECASE)
_OPEN_QUESTION = re.compile(r"\b(?:how|what|which|who|when|where|why)\b[^.?]{0,300}\?", re.IGNORECASE)
_OPTION_LETTER = re.compile(r"\(?[A-Ea-e][).]?")
_IDENTIFIER = re.compile(r"[\w.:/#-]{1,60}", re.ASCII)
_EITHER = re.compile(r"\bwhich (?:of|one|is (?:more|most|less))\b", re.IGNORECASE)


class Cell(NamedTuple):
    row: SourceRecord
    value: Any
    text: str


class Doubt(NamedTuple):
    cause: str
    field: str
    columns: list[str]  # to give the field
    otherwise: str = ""  # the other remedy, where it is not to leave the field out


class UnreadColumns:
    """Learns from a file's rows, then `check` raises. Fields that the user has mapped are not doubted."""

    def __init__(self, wanted: Mapping[str, str]) -> None:
        self._wanted = wanted
        self._rows: dict[tuple[str, ...], list[SourceRecord]] = defaultdict(list)

    def learn(self, row: SourceRecord) -> None:
        if row.names in self._rows or len(self._rows) < _MOST_SHAPES:
            rows = self._rows[row.names]
            if len(rows) < _SAMPLE_ROWS:
                rows.append(row)

    def check(self, place: str) -> None:
        for rows in self._rows.values():
            doubts: dict[str, Doubt] = {}
            for doubt in _doubts(rows, self._wanted):
                if doubt.field not in self._wanted:
                    doubts.setdefault(doubt.field, doubt)
            if doubts:
                raise ItemforgeError(f"{place}: " + "\nAlso, ".join(map(_explained, doubts.values())))


def _explained(doubt: Doubt) -> str:
    otherwise = doubt.otherwise or f"{_flag(doubt.field, [])} to go without"
    return f"{doubt.cause}. Pass {_flag(doubt.field, doubt.columns)}, or {otherwise}."


def _flag(field: str, columns: Sequence[str]) -> str:
    return f"--map {shlex.quote(field + '=' + ','.join(columns))}"


def _named(columns: Sequence[str]) -> str:
    return f"the column{'s' if columns[1:] else ''} {', '.join(repr(excerpt(name, 60)) for name in columns[:10])}"


def _doubts(rows: Sequence[SourceRecord], wanted: Mapping[str, str]) -> Iterator[Doubt]:
    unread = {
        name: cells
        for name in rows[0].names
        if (cells := [Cell(r, r.extra[name], as_text(r.extra[name])) for r in rows if not is_empty(r.extra.get(name))])
    }
    yield from _question_doubts(rows, unread)
    if "key" not in wanted:
        yield from _listed_answers(rows)
    if columns := _option_columns(rows, unread):
        yield Doubt(f"{_named(columns)} may hold the options, and would be left unread", "options", columns)
        unread = {name: cells for name, cells in unread.items() if name not in columns}
    if keys := [name for name, cells in unread.items() if _holds_keys(name, cells)]:
        keys.sort(key=lambda name: seems_to_hold(name) != "key")
        yield Doubt(f"{_named(keys)} may hold the keys, and would be left unread", "key", keys[:1])
    if premises := [name for name, cells in unread.items() if _holds_premises(name, cells)]:
        taken = rows[0].columns.get("context", [])
        columns = [name for name in rows[0].names if name in premises or name in taken]
        cause = f"{_named(premises)} may hold a part of the question, and would be left unread"
        yield Doubt(cause, "context", columns, f"{_flag('context', taken)} to go without")


def _question_doubts(rows: Sequence[SourceRecord], unread: Mapping[str, list[Cell]]) -> Iterator[Doubt]:
    labels = [row.question for row in rows if _IDENTIFIER.fullmatch(row.question) and not row.options.texts]
    if 2 * len(labels) <= len(rows):
        return
    column = rows[0].columns["question"][0]
    better = [name for name, cells in unread.items() if _most(cells, lambda cell: " " in cell.text)]
    if better or all(re.search(r"^\d+$|[_/]|[A-Za-z]-?\d", label) for label in labels):
        cause = f"{_named([column])} holds labels such as {labels[0]!r}, not questions"
        yield Doubt(cause, "question", better[:1] or ["COLUMN"], "check that this is the right file")


def _listed_answers(rows: Sequence[SourceRecord]) -> Iterator[Doubt]:
    """Sets use `answers` both for the spellings of a key and for options."""
    keyed = [row for row in rows if row.key and not row.options.texts]
    if keyed and plain_name(column := keyed[0].columns.get("key", [""])[0]) == "answers":
        listed = [row for row in keyed if row.key_is_list and len(set(row.answers["key"])) > 1]
        if len(listed) >= 0.8 * len(keyed) or 2 * sum(bool(_EITHER.search(r.question)) for r in listed) >= len(keyed):
            cause = f"{_named([column])} lists several answers, which may be options"
            yield Doubt(cause, "options", [column], f"{_flag('key', [column])} if they are all right")


def _option_columns(rows: Sequence[SourceRecord], unread: Mapping[str, list[Cell]]) -> list[str]:
    """For the rows without options: a column that lists them, or a column for each."""
    keyed = [row for row in rows if row.key and not row.options.texts]
    by_letter = bool(keyed) and all(_OPTION_LETTER.fullmatch(row.key) for row in keyed)
    plain = _beside_no_options(unread)
    if listing := [name for name, cells in plain.items() if _holds_options(name, cells, by_letter)]:
        return listing[:1]
    if len(named := [name for name in plain if seems_to_hold(name) == "options"]) > 1:
        return named
    series = _numbered(list(plain))
    if holding := _columns_with_the_keys(keyed, plain):
        return series or holding
    if by_letter and len(plain) > 1:
        return series or list(plain)
    return series if keyed and all(_is_keyed_by(row, series) for row in keyed) else []


def _beside_no_options(unread: Mapping[str, list[Cell]]) -> dict[str, list[Cell]]:
    """The cells of the rows that have no options, by column."""
    kept = {name: [cell for cell in cells if not cell.row.options.texts] for name, cells in unread.items()}
    return {name: cells for name, cells in kept.items() if cells and not is_about_the_item(name)}


def _columns_with_the_keys(keyed: Sequence[SourceRecord], columns: Mapping[str, list[Cell]]) -> list[str]:
    """Several columns among which most keys are found, now in one and now in another."""
    holding = [n for n, cells in columns.items() if 0 < sum(c.text == c.row.key for c in cells) < 0.9 * len(keyed)]
    is_found = len(holding) > 1 and _most(keyed, lambda row: any(as_text(row.extra.get(n)) == row.key for n in holding))
    return holding if is_found else []


def _is_keyed_by(row: SourceRecord, series: Sequence[str]) -> bool:
    return _is_place(row.key, len(series)) or row.key in map(row.extra.get, series)


def _holds_options(name: str, cells: list[Cell], by_letter: bool) -> bool:
    lists = [(cell.row.key, texts) for cell in cells if len(texts := _listed(cell)) > 1]
    if 2 * len(lists) <= len(cells):
        return seems_to_hold(name) == "options" and _most(cells, lambda cell: re.search(r"[\n|;,]", cell.text))
    if by_letter or seems_to_hold(name) == "options":
        return True
    return _most(lists, lambda pair: pair[0] in pair[1]) or all(_is_place(key, len(texts)) for key, texts in lists)


def _holds_keys(name: str, cells: list[Cell]) -> bool:
    is_named = seems_to_hold(name) == "key"
    unkeyed = [cell for cell in cells if not cell.row.key and not cell.row.options.marked]
    if not unkeyed:  # a column such as `label` or `output` gave the keys, and this one has the better name
        row = cells[0].row
        is_weak = plain_name(row.columns.get("key", [""])[0]) in WEAK_KEYS and not row.options.texts
        differs = _most(cells, lambda cell: cell.text != cell.row.key)
        return is_named and is_weak and differs and bool(re.search("answer|gold|truth", name, re.IGNORECASE))
    if is_named or "key" in unkeyed[0].row.columns or is_about_the_item(name) or plain_name(name) in _OTHER_FIELDS:
        return is_named
    if any(len(cell.text) > _LONGEST_ANSWER and not cell.row.options.texts for cell in unkeyed):
        return False
    return (
        _most(unkeyed, _reads_as_key) or _stands_as_key(name, unkeyed) or _agrees_with_solutions(unkeyed[:_SOLVED_ROWS])
    )


def _reads_as_key(cell: Cell) -> bool:
    if cell.row.options.texts:
        return bool(readings(cell.text, cell.row.options) or marked_by(cell.value, cell.row.options))
    if _VERDICTS.fullmatch(cell.text) or cell.text in ("0", "1"):
        return not _OPEN_QUESTION.search(cell.row.question)
    amount = parse_quantity(cell.text)
    return bool(amount and amount.unit) and cell.text not in cell.row.question


def _stands_as_key(name: str, cells: list[Cell]) -> bool:
    """Whether it comes next after open questions, with a number for each, or as the last column with other words."""
    row = cells[0].row
    after = row.names[row.names.index(row.columns["question"][0]) + 1 :]
    if after[:1] != (name,) or row.options.texts or _most(cells, lambda cell: cell.text in cell.row.question):
        return False
    is_last = len(after) == 1 and len({cell.text for cell in cells}) >= max(2, 0.8 * len(cells))
    return is_last or _most(cells, lambda cell: parse_quantity(cell.text))


def _agrees_with_solutions(cells: list[Cell]) -> bool:
    solved = [(Answer(cell.text), prose.read(cell.row.question)) for cell in cells if re.search(r"\d", cell.text)]
    solved = [(given, reading) for given, reading in solved if reading.key]
    return _most(solved, lambda pair: any(a and agrees(pair[0], a) for a in (pair[1].key, pair[1].lure)))


def _holds_premises(name: str, cells: list[Cell]) -> bool:
    texts = [(cell.row, " ".join(_listed(cell)) or cell.text) for cell in cells]
    apart = [(row, text) for row, text in texts if len(text.split()) > 2 and not _overlaps(text, row)]
    if 2 * len(apart) <= len(cells) or is_about_the_item(name) or seems_to_hold(name) in ("key", "options"):
        return False
    if seems_to_hold(name) == "context":
        return True
    if len({text for _, text in apart}) == 1 < len(apart):  # an instruction, or a notice
        return False
    questions = Counter((row.question, *row.options.texts) for row, _ in apart)
    if len({(row.question, text) for row, text in apart}) >= 1.5 * len(questions):  # it alone tells the items apart
        return True
    return _reads_as_premise(name, cells[0].row, [text for _, text in apart])


def _reads_as_premise(name: str, row: SourceRecord, texts: list[str]) -> bool:
    """Whether it has sentences, and stands before the question or is named as one."""
    precedes = row.names.index(name) < row.names.index(row.columns["question"][0])
    sentences = [text for text in texts if len(text.split()) > 3]
    is_prose = 2 * sum(text[-1] in '.!"”' for text in sentences) > len(texts)
    return (is_prose and precedes) or (bool(sentences) and plain_name(name) in NAMES["question"])


def _overlaps(text: str, row: SourceRecord) -> bool:
    """Whether the item has this text already, or the text is the item over again, as a finished prompt is."""
    return text in row.question or row.question[-40:] in text or text in (row.key, *row.options.texts)


def _listed(cell: Cell) -> list[str]:
    value = structure_in(cell.text) if isinstance(cell.value, str) else cell.value
    if isinstance(value, dict) and all(len(name) == 1 for name in value):
        value = list(value.values())
    return list(map(as_text, value)) if isinstance(value, list) else []


def _numbered(names: Sequence[str]) -> list[str]:
    """The longest series of columns such as cand_1, cand_2 or "pick A", "pick B"."""
    series = defaultdict(list)
    for name in names:
        if match := re.fullmatch(r"(.+?)(?:\d\d?|[ _-][A-Ha-h])", name):
            series[match[1]].append(name)
    longest = max(series.values(), key=len, default=[])
    return longest if len(longest) > 1 else []


def _is_place(key: str, options: int) -> bool:
    return len(key) == 1 and key in "0123456789" and int(key) <= options


def _most(values: Sequence[Any], test: Callable[[Any], object]) -> bool:
    return 2 * sum(bool(test(value)) for value in values) > len(values)
