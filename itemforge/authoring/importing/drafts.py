"""A record taken apart: question, options and answers, with the answers still as the source gives them."""

import re
from hashlib import blake2b
from typing import Any

from msgspec import Struct

from itemforge.authoring.importing import options as shapes
from itemforge.authoring.importing.mapping import Columns, Fields
from itemforge.authoring.importing.options import Options
from itemforge.authoring.importing.values import Unfit, as_list, as_text, is_empty
from itemforge.limits import MAX_QUESTION_CHARS

ANSWERS = ("key", "lure", "memorised")

_ANSWER_PARTS = ("value", "text", "answer", "number", "spans", "aliases")
_USUAL_LABELS = "ABCDEFGHIJ"
_LONG_CONTEXT = 400  # characters; a shorter one runs on into its question
_BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){1,200})\}|\\boxed (\w+)")


class SourceRecord(Struct):
    question: str
    options: Options
    answers: dict[str, list[str]]  # by field: the answer, then its aliases
    is_number: bool  # whether the key is a JSON number beside options that are JSON text
    texts: dict[str, str]  # the other fields that were found
    columns: Columns
    extra: Fields


def draft_from(fields: Fields, columns: Columns) -> SourceRecord:
    extra = dict(fields)
    cells = {field: {name: extra.pop(name, None) for name in names} for field, names in columns.items()}
    one = {field: next(iter(found.values())) for field, found in cells.items()}
    question, reply = _conversation(one.get("question"))
    if not question:
        raise Unfit("The row has no question. Add one, or remove the row.")
    answers = {field: given for field in ANSWERS if (given := _answers(one.get(field)))}
    if reply and "key" not in answers:
        answers["key"] = [reply]
    texts = {field: as_text(one[field]) for field in one.keys() - {"question", "options", "distractors", *ANSWERS}}
    if isinstance(passages := one.get("context"), list) and all(isinstance(part, str) for part in passages):
        texts["context"] = "\n\n".join(map(as_text, passages))
    question, options = _options(question, cells, answers)
    if "key" not in answers and not options.marked:
        options = shapes.starred(options)
    if "key" in answers and not options.texts:
        _split_solution(answers["key"], texts)
    if "key" in answers and not is_empty(one.get("aliases")):
        answers["key"] += map(as_text, as_list(one["aliases"]))
    question = _after_context(texts.get("context", ""), question)
    if len(question) > MAX_QUESTION_CHARS:
        raise Unfit(f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it.")
    listed = one.get("options")
    is_number = type(one.get("key")) is int and isinstance(listed, list) and all(isinstance(o, str) for o in listed)
    return SourceRecord(
        question, options, answers, is_number, texts, columns, {n: v for n, v in extra.items() if v != ""}
    )


def _conversation(value: Any) -> tuple[str, str]:
    """The text of a question or of chat messages, and the assistant's closing reply where there is one."""
    if isinstance(value, dict):
        raise Unfit("The question is an object. Name the field that holds its text: --map question=FIELD.PART.")
    if not isinstance(value, list):
        return as_text(value), ""
    turns = [_content(turn) for turn in value]
    last = value[-1] if len(value) > 1 and isinstance(value[-1], dict) else {}
    reply = turns.pop() if last.get("role", last.get("from")) in ("assistant", "gpt") else ""
    return "\n\n".join(filter(None, turns)), reply


def _content(turn: Any) -> str:
    if isinstance(turn, list):
        return "\n".join(map(_content, turn))
    if isinstance(turn, dict):
        if not (name := next((name for name in ("content", "text", "value") if name in turn), "")):
            raise Unfit("A part of the question has no text, and an item holds only text. Remove that part.")
        return _content(turn[name])
    return as_text(turn)


def _answers(value: Any) -> list[str]:
    if isinstance(value, dict):
        if "question" in value:
            raise Unfit("The answer holds questions of its own. Give each question a record, with named fields.")
        parts = [value[name] for name in _ANSWER_PARTS if name in value]
        return [text for part in parts for text in _answers(part)] if parts or not value else [as_text(value)]
    if isinstance(value, list):
        if len(value) > 1 and all(isinstance(part, dict) and part.keys().isdisjoint(_ANSWER_PARTS) for part in value):
            raise Unfit("The answer is a list of objects. If they are options, pass --map options=COLUMN.")
        return [text for part in value for text in _answers(part)]
    return [text] if (text := as_text(value)) else []


def _options(question: str, cells: dict[str, Fields], answers: dict[str, list[str]]) -> tuple[str, Options]:
    given = cells.get("options", {})
    name, value = next(iter(given.items()), ("", None))
    options = shapes.from_columns(given) if len(given) > 1 else shapes.from_value(value, scored="score" in name.lower())
    key = answers["key"][0] if "key" in answers else ""
    if not options.texts and key and (wrong := _distractors(cells.get("distractors", {}))):
        # The source has no order, and the key must not always come first.
        texts = sorted([key, *wrong], key=lambda text: blake2b(f"{question}{text}".encode(errors="replace")).digest())
        del answers["key"]
        return question, Options(texts, marked=[texts.index(key)])
    stem, inside = shapes.in_text(question)
    if not options.texts and len(label := key.strip("()[]. ")) == 1 and label.isalpha():
        loose = shapes.around_key(question, label.upper())
        stem, inside = loose if len(loose[1].texts) > len(inside.texts) else (stem, inside)
    if stem and inside.texts:
        if not options.texts and _chooses_among(key, inside):
            return stem, inside
        if list(inside.texts) == list(options.texts):  # given in both places
            return stem, options
    return question, options


def _distractors(cells: Fields) -> list[str]:
    values = as_list(*cells.values()) if len(cells) == 1 else cells.values()
    return [as_text(value) for value in values if not is_empty(value)]


def _chooses_among(key: str, options: Options) -> bool:
    """Whether the key fits a choice. If not, the labels mark the parts of an open question."""
    bare = re.sub(r"(?i)^(?:option|choice|answer):? ", "", key).strip("()[]. ")
    texts = {text.casefold().rstrip(".") for text in options.texts}
    is_label = bare.upper() in options.labels or (len(bare) == 1 and bare.upper() in _USUAL_LABELS)
    labelled = shapes.split_label(key)
    return not key or is_label or (labelled[1] if labelled else key).casefold().rstrip(".") in texts


def _split_solution(key: list[str], texts: dict[str, str]) -> None:
    """Where the key is a worked solution that marks its result, keep the result as key and the rest as rationale."""
    solution = key[0]
    steps, mark, result = solution.rpartition("####")
    if not mark and (boxed := _BOXED.findall(solution[-2_000:])):
        steps, mark, result = solution, "boxed", "".join(boxed[-1])
    if mark and result.strip() and "\n" not in result.strip() and steps and not steps.endswith("#"):
        key[0] = result.strip()
        texts["rationale"] = "\n\n".join(filter(None, [texts.get("rationale"), steps.strip()]))


def _after_context(context: str, question: str) -> str:
    if not context or context in question:
        return question
    return (
        f"{context} {question}" if len(context) < _LONG_CONTEXT and "\n" not in context else f"{context}\n\n{question}"
    )
