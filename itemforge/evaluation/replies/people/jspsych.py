"""jsPsych's data, as CSV or JSON: a record a trial, of which some answer exported rows."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from itemforge.bank.files import Notify
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.documents import decode_document, read_document
from itemforge.evaluation.replies.people.choice_codes import as_chosen, option_at
from itemforge.evaluation.replies.people.sheet import ID, PEOPLE, SEEN, WHO, Sheet, cell, names_someone
from itemforge.evaluation.replies.people.wording import Wordings
from itemforge.evaluation.replies.reply import Damage, Found, Reply, text_of
from itemforge.files.jsonl import open_binary
from itemforge.files.printable import counted, excerpt
from itemforge.files.tables import column_key

Trial = Mapping[str, Any]  # by `column_key`

_NAMES = (*ID, "name", "question", "stimulus", "prompt")  # of the fields that may say which row a trial showed
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")


def is_its_table(sheet: Sheet) -> bool:
    """A table of one's own may also have `trial_type`, for the kind of item, so a second sign is needed."""
    has_trials = sheet.named("trialtype") is not None and sheet.named("response", "responses") is not None
    return has_trials and (sheet.named(*ID) is None or sheet.named("timeelapsed", "pluginversion") is not None)


def read_table(sheet: Sheet, wordings: Wordings, notify: Notify) -> Iterator[Found]:
    keys = [column_key(name) for name in sheet.columns]
    trials = []
    for row in sheet.rows:
        if row.problem:
            yield Damage(f"{sheet.place(row)}: {row.problem}")
        else:
            trials.append({key: cell(row, place) for place, key in enumerate(keys)})
    yield from _replies(trials, sheet, wordings, notify)


def read_json(path: Path, wordings: Wordings, notify: Notify) -> Iterator[Found]:
    """An array of trials, an object with `trials`, or one of either a line, as a server appends them."""
    try:
        documents = [read_document(path, object)]
    except ItemforgeError:
        with open_binary(path) as stream:
            lines = [(number, line) for number, line in enumerate(stream, 1) if line.strip()]
        if not lines[0][1].rstrip().endswith((b"]", b"}")):
            raise
        documents = [decode_document(line, object, f"{path}:{number}") for number, line in lines]
    trials = [{column_key(name): value for name, value in trial.items()} for trial in _records(documents)]
    return _replies(trials, Sheet(path, "", [], iter(())), wordings, notify)


def _records(document: object) -> Iterator[dict[str, Any]]:
    if isinstance(document, list):
        for each in document:
            yield from _records(each)
    elif isinstance(document, dict):
        yield from _records(document["trials"]) if isinstance(document.get("trials"), list) else [document]


def _replies(trials: Iterable[Trial], sheet: Sheet, wordings: Wordings, notify: Notify) -> Iterator[Found]:
    others: Counter[str] = Counter()
    sitting = 0
    for trial in trials:
        sitting += not sitting or text_of(trial.get("trialindex")) == "0"  # files of several people are often joined
        named = filter(names_someone, (text_of(trial.get(name)) for name in WHO))
        who, group = next(named, f"{sheet.unnamed()} {sitting}"), text_of(trial.get("group")) or PEOPLE
        answers = list(_answers(trial, wordings))
        seconds = sheet.duration(text_of(trial.get("rt"))) / 1000 if len(answers) == 1 else 0.0  # `rt` is the page's
        for name, row_id, answer in answers:
            if row_id is None:
                others[name] += 1
            elif (text := _text(answer, trial, wordings.rows[row_id].choices)) is not None:
                yield _with_records(Reply(row_id, text, group, who), trial, seconds)
            else:
                yield Damage(
                    f"{sheet.place()}: {who} pressed button {excerpt(text_of(answer))} on {row_id}, which has no such "
                    "option. Record the button's text as the response."
                )
    if others:
        listed = excerpt(", ".join(others), 300)
        notify(f"{sheet.place()}: {counted(others.total(), 'response')} to no exported row: {listed}")


def _with_records(reply: Reply, trial: Trial, seconds: float) -> Reply:
    """`reply` with what else its trial records."""
    reply = reply._replace(seconds=seconds, seen_before=text_of(trial.get(SEEN)))
    if not (trial.get("sitting") and trial.get("wording")):  # which the exported experiment adds
        return reply
    # A file that was sent twice, and a second go under one Prolific id, count once.
    return reply._replace(
        prompt=text_of(trial["wording"]), sample=text_of(trial.get("prolificpid") or trial["sitting"])
    )


def _answers(trial: Trial, wordings: Wordings) -> Iterator[tuple[str, str | None, object]]:
    """Each of a trial's responses, after its name and the row that it answers."""
    given = trial.get("response") if trial.get("response") not in (None, "") else trial.get("responses")
    if isinstance(given, str) and given.startswith("{"):
        with suppress(msgspec.DecodeError, RecursionError):
            given = msgspec.json.decode(given)
    shown = (html.unescape(_TAG.sub(" ", text_of(trial.get(name)))).strip() for name in _NAMES)
    own_row = next((found for text in shown if text and (found := wordings.row_id(text))), None)
    if isinstance(given, dict):
        for name, answer in given.items():
            yield name, wordings.row_id(name) or (own_row if len(given) == 1 and name == "Q0" else None), answer
    elif given not in (None, "null") or (own_row and "response" in text_of(trial.get("trialtype"))):
        yield text_of(trial.get("trialtype")), own_row, given


def _text(answer: object, trial: Trial, choices: tuple[str, ...]) -> str | None:
    """The answer as a reply's text; None for a button that stands for no option."""
    text = "" if answer == "null" else text_of(answer)
    if "button" in text_of(trial.get("trialtype")) and text.isascii() and text.isdigit() and len(text) < 9:
        return option_at(int(text)) if int(text) < len(choices) else None
    chosen = next((each for each in (text, html.unescape(text)) if each in choices), None)
    return as_chosen(text, choices) if chosen is None else option_at(choices.index(chosen))
