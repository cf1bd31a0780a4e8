"""Answers in a CSV file or a workbook: a row an answer (long), or a row a person and a column a question (wide)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from itemforge.bank.files import Notify
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.people import choice_codes, jspsych, qualtrics
from itemforge.evaluation.replies.people.sheet import (
    GROUP,
    ID,
    PEOPLE,
    RESPONSE,
    SEEN,
    WHO,
    Sheet,
    cell,
    first_filled,
)
from itemforge.evaluation.replies.people.wording import Wordings
from itemforge.evaluation.replies.reply import Damage, Found, Questions, Reply
from itemforge.files.printable import counted, excerpt
from itemforge.files.tables import Row, Table, column_key, read_table
from itemforge.files.workbooks import Workbook, is_workbook

_SHOWN = ("question", "input", "prompt")
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "mean", "average", "median")
_NAMES = frozenset([*ID, *RESPONSE, *WHO, *GROUP, "timestamp", "trialtype", "startdate", "v1", "v2"])
_SKIPPED = re.compile(r"[-−]99(?:[.,]0+)?")  # what survey tools and SPSS users write for a question left unanswered
_NO_ERROR = ("", "0", "false", "no", "none", "null", "na", "nan")
_PEEKED_ROWS = 200


def read(path: Path, questions: Questions, notify: Notify, codes: str = "") -> Iterator[Found]:
    """The answers on every sheet. `codes` is "from-1", "from-0" or "text", where the user says what a code means."""
    wordings, unread = Wordings(questions), {}
    tables = _tables(path, wordings)
    for name, table in tables.items():
        sheet = qualtrics.cleaned(_sheet(path, name, table), notify)
        if jspsych.is_its_table(sheet):
            yield from jspsych.read_table(sheet, wordings, notify)
        elif (found := _answers(sheet, wordings, notify)) is None:
            unread[name] = table
        elif sheet.named("model") is not None and not codes:  # a model writes no codes
            yield from found
        else:
            is_as_exported = questions.tool == "qualtrics" and sheet.first_code == 1  # which numbers options from 1
            meaning = codes or ("from-1" if is_as_exported else "")
            yield from choice_codes.decoded(list(found), wordings.rows, meaning, sheet, notify)
        if times := sheet.unread_times:
            unread_times = f"{counted(len(times), 'time')} such as {excerpt(times[0])!r}"
            notify(f"{sheet.place()}: left out {unread_times}. Give times as plain numbers.")
    if len(unread) == len(tables):
        how = "".join(f" ({table.describe()})" for table in islice(tables.values(), 1))
        raise ItemforgeError(
            f"{path} has neither the columns `id` and `response` nor a column named after a row of the export{how}. "
            "Name its columns in one of those two ways."
        )
    if unread:
        notify(f"{path}: no answers were found on these sheets: {excerpt(', '.join(unread), 300)}")


def _tables(path: Path, wordings: Wordings) -> dict[str, Table]:
    """By the sheet's name, which is empty where there is only one."""

    def knows(name: str) -> bool:
        return column_key(name) in _NAMES or wordings.row_id(name) is not None

    book = Workbook(path) if is_workbook(path) else None
    names = [name for name in book.sheets if any(any(row.cells) for row in book.rows(name))] if book else []
    if len(names) < 2:
        return {"": read_table(path, knows)}
    return {name: read_table(path, knows, sheet=name) for name in names}


def _sheet(path: Path, name: str, table: Table) -> Sheet:
    first = None if table.has_header else next(table.rows, None)  # its titles may all be questions, pasted in
    return Sheet(path, name, first.cells if first and not first.problem else table.columns, table.rows)


def _answers(sheet: Sheet, wordings: Wordings, notify: Notify) -> Iterator[Found] | None:
    titles = {n: (name, sheet.labels.get(n, "")) for n, name in enumerate(sheet.columns)}
    asked = {n: found for n, both in titles.items() if (found := next(filter(None, map(wordings.row_id, both)), None))}
    if asked:
        return _wide(sheet, asked, wordings, notify)
    if sheet.named(*RESPONSE) is not None and sheet.named(*ID, *_SHOWN) is not None:
        return _long(sheet, wordings, notify)
    edited = list(_unread_columns(sheet, list(titles), wordings, lambda message: None))
    return iter(edited) if edited else None


def _long(sheet: Sheet, wordings: Wordings, notify: Notify) -> Iterator[Found]:
    head = list(islice(sheet.rows, _PEEKED_ROWS))
    sheet = replace(sheet, rows=chain(head, sheet.rows))
    which = _id_column(sheet, [row for row in head if not row.problem], wordings)
    response, group, shown = sheet.named(*RESPONSE), sheet.named(*GROUP), sheet.named(*_SHOWN)
    who = _who_columns(sheet, head, which)
    # Beside people's answers, `error` says that they erred.
    error = sheet.named("error") if not who or sheet.named("model") is not None else None
    seconds, seen = sheet.named("seconds"), sheet.named(SEEN)
    person, continued = "", 0
    for row in sheet.rows:
        if row.problem or not cell(row, which):
            yield Damage(f"{sheet.place(row)}: {row.problem or 'The row has no id. Fill it in, or delete the row.'}")
            continue
        name = cell(row, which)
        row_id = name if name in wordings.rows else wordings.row_id(name) or name
        named = first_filled(row, who)
        continued += bool(person and not named)
        person = named or person
        yield Reply(
            row_id,
            _typed(cell(row, response), row_id, wordings),
            cell(row, group) or PEOPLE,
            person or (sheet.unnamed() if who else ""),
            _has_failed(cell(row, error), cell(row, response)),
            prompt=wordings.prompt(row_id, cell(row, shown)),
            seconds=sheet.duration(cell(row, seconds)),
            seen_before=cell(row, seen),
        )
    if continued:
        notify(f"{sheet.place()}: gave {counted(continued, 'row')} without a participant to the one named above.")


def _who_columns(sheet: Sheet, head: list[Row], id_column: int) -> list[int]:
    """Those that name the participant; failing that, an `id` whose cells repeat."""
    return sheet.all_named(WHO) or [n for n in sheet.all_named(["id"]) if n != id_column and _repeats(head, n)]


def _id_column(sheet: Sheet, head: list[Row], wordings: Wordings) -> int:
    """The first column whose cells name exported rows. `id` may instead number the lines or the people."""
    places = sheet.all_named(ID) or sheet.all_named(_SHOWN)
    return next((n for n in places if any(wordings.row_id(cell(row, n)) for row in head)), places[0])


def _repeats(head: list[Row], place: int) -> bool:
    cells = [row.cells[place] for row in head if not row.problem]
    return len(set(cells)) < len(cells)


def _has_failed(error: str, response: str) -> bool:
    """A mere 1 or "true" beside a response marks it as wrong, not its request as failed."""
    return error.casefold() not in _NO_ERROR and not (response and error.casefold() in ("1", "true", "yes"))


def _wide(sheet: Sheet, asked: Mapping[int, str], wordings: Wordings, notify: Notify) -> Iterator[Found]:
    who = [place for place in sheet.all_named((*WHO, "id")) if place not in asked]
    group, response_id = sheet.named(*GROUP), sheet.named("responseid")
    seconds, seen = _beside(sheet, asked, "seconds", "timepagesubmit"), _beside(sheet, asked, "seen", SEEN)
    known = {*asked, *who, group, *seconds.values(), *seen.values()}
    others = [n for n in range(len(sheet.columns)) if n not in known]
    yield from _unread_columns(sheet, others, wordings, notify)
    prompts = {n: wordings.prompt(row_id, sheet.labels.get(n, ""), is_label=True) for n, row_id in asked.items()}
    blank = 0
    for row in sheet.rows:
        if row.problem:
            yield Damage(f"{sheet.place(row)}: {row.problem}")
            continue
        if 0 not in asked and column_key(row.cells[0]) in _SUMMARIES:
            notify(f"{sheet.place(row)}: skipped the row {row.cells[0]!r}, which is not a person's.")
            continue
        model, person = cell(row, group) or PEOPLE, first_filled(row, who) or sheet.unnamed(row)
        sample = cell(row, response_id) if cell(row, response_id).startswith("R_") else ""  # the same in each download
        for place, row_id in asked.items():
            if text := cell(row, place):
                yield Reply(
                    row_id,
                    _typed(text, row_id, wordings),
                    model,
                    person,
                    prompt=prompts[place],
                    sample=sample,
                    seconds=sheet.duration(cell(row, seconds.get(place))),
                    seen_before=cell(row, seen.get(place)),
                )
            else:
                blank += 1
    if blank:
        notify(f"{sheet.place()}: took {counted(blank, 'empty cell')} for questions that were not shown.")


def _beside(sheet: Sheet, asked: Mapping[int, str], *endings: str) -> dict[int, int]:
    """For a question's column, the one that has its title and then one of `endings`, such as `q1_seen`."""
    places = {column_key(name): n for n, name in enumerate(sheet.columns) if n not in asked}
    titles = ((n, column_key(sheet.columns[n]) + ending) for n in asked for ending in endings)
    return {n: places[title] for n, title in titles if title in places}


def _unread_columns(sheet: Sheet, places: list[int], wordings: Wordings, notify: Notify) -> Iterator[Damage]:
    """Name the columns that are not scored. One that looks like a question is a fault."""
    for place in places:
        title = sheet.labels.get(place) or sheet.columns[place]
        is_extra = title.endswith(("[Score]", "[Feedback]")) or " - " in title[-40:]  # a quiz's marks, or a timer
        if not is_extra and (row_id := wordings.nearest(title)):
            yield Damage(
                f"{sheet.place()}: the column {excerpt(title, 80)!r} is not scored. It is like {row_id}, but was "
                "worded otherwise or fits several rows. If it is that question, head it with its id."
            )
    if places:
        notify(f"{sheet.place()}: not read as answers: {excerpt(', '.join(sheet.columns[n] for n in places), 300)}")


def _typed(text: str, row_id: str, wordings: Wordings) -> str:
    """What the person gave: nothing, where the cell has the code for a skipped question."""
    row = wordings.rows.get(row_id)
    if not _SKIPPED.fullmatch(text):
        return choice_codes.as_chosen(text, row.choices) if row else text
    return text if row and _SKIPPED.search(f"{row.target} {row.intuitive}") else ""
