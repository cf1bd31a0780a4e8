"""A record taken apart: question, options and answers, with the answers still as the source gives them."""

import re
from hashlib import blake2b
from typing import Any

from msgspec import Struct

from itemforge.authoring.importing import options as shapes
from itemforge.authoring.importing.importer import Fields
from itemforge.authoring.importing.inline_answers import split_answers
from itemforge.authoring.importing.inline_options import around_key, in_text, with_marks_last
from itemforge.authoring.importing.mapping import Columns
from itemforge.authoring.importing.names import plain_name
from itemforge.authoring.importing.options import Options, marked_by
from itemforge.authoring.importing.values import Unfit, as_list, as_text, is_empty, structure_in
from itemforge.limits import MAX_QUESTION_CHARS

ANSWERS = ("key", "lure", "memorised")

_NOT_TEXTS = frozenset({"question", "options", "distractors", *ANSWERS})
_ANSWER_PARTS = ("value", "text", "answer", "number", "spans", "aliases")
_USUAL_LABELS = "ABCDEFGHIJ"
_SPELT_OUT = re.compile(r"""\[\s*['"]|\{['"](?:text|value|aliases)['"]:""")  # ['a', 'b'], but not the interval [0, 1]
_CLAIMS = ("conclusion", "hypothesis")  # columns whose name must go with their text, to set it off from the premises
_LONG_CONTEXT = 400  # characters; a shorter one runs on into its question
_BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){1,200})\}|\\boxed (\w+)")


class SourceRecord(Struct):
    question: str
    options: Options
    answers: dict[str, list[str]]  # by field: the answer, then its aliases
    is_number: bool  # whether the key is a JSON number beside options that are JSON text
    key_is_list: bool
    texts: dict[str, str]  # the other fields that were found
    names: tuple[str, ...]  # of all the record's columns
    columns: Columns
    extra: Fields

    @property
    def key(self) -> str:
        return self.answers["key"][0] if "key" in self.answers else ""


def draft_from(fields: Fields, columns: Columns) -> SourceRecord:
    """Raises `Unfit` where the record cannot become an item."""
    extra = dict(fields)
    cells = {field: {name: extra.pop(name, None) for name in names} for field, names in columns.items()}
    one = {field: next(iter(found.values())) for field, found in cells.items()}
    question, answers = _question_and_answers(one)
    texts = {field: as_text(one[field]) for field in one.keys() - _NOT_TEXTS}
    question, options = _options(question, cells, answers)
    if options.texts:
        options = _unmarked(options, question, answers)
        if marked := marked_by(one.get("key"), options):
            options = options._replace(marked=marked)
            del answers["key"]
    else:
        _split_solution(answers, texts)
    if "key" in answers and not is_empty(one.get("aliases")):
        answers["key"] += map(as_text, as_list(one["aliases"]))
    if "context" in cells and (context := _context(cells["context"], question)):
        question = _after_context(context, _as_claim(columns["question"][0], question))
    if len(question) > MAX_QUESTION_CHARS:
        raise Unfit(f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it.")
    key = one.get("key")
    return SourceRecord(
        question,
        options,
        answers,
        is_number=type(key) is int and _lists_texts(one.get("options")),
        key_is_list=isinstance(listed := _spelt_out(key), list) and "answer_start" not in as_text(listed),
        texts=texts,
        names=tuple(fields),
        columns=columns,
        extra=_extra(extra, cells.get("options", {})),
    )


def _question_and_answers(cells: Fields) -> tuple[str, dict[str, list[str]]]:
    """Where no cell has the key, it may be a chat's last reply, or be typed after the question."""
    question, reply = _conversation(cells.get("question"))
    if not question:
        raise Unfit("The row has no question. Add one, or remove the row.")
    answers = {field: given for field in ANSWERS if field in cells and (given := _answers(cells[field]))}
    if "key" in answers:
        return question, answers
    question, typed = (question, {"key": [reply]}) if reply else split_answers(question)
    return question, typed | answers


def _extra(unread: Fields, options: Fields) -> Fields:
    """The filled cells that gave no field, and any object of an option, which may hold more than its words."""
    if len(options) > 1:
        unread |= {name: value for name, value in options.items() if isinstance(value, dict)}
    return {name: value for name, value in unread.items() if value != ""} if unread else unread


def _lists_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(part, str) for part in value)


def _spelt_out(value: Any) -> Any:
    """The list of texts that a cell spells out, as pandas writes one; any other value as it is."""
    return (structure_in(value.strip()) or value) if isinstance(value, str) and _SPELT_OUT.match(value) else value


def _unmarked(options: Options, question: str, answers: dict[str, list[str]]) -> Options:
    """An answer that repeats an option's mark loses it too."""
    bare = shapes.without_marks(options, question)
    if bare is not options:
        renamed = dict(zip(options.texts, bare.texts, strict=False))
        answers.update({field: [renamed.get(text, text) for text in texts] for field, texts in answers.items()})
    return bare


def _context(cells: Fields, question: str) -> str:
    """The columns that stand before the question, without those that it holds already."""
    parts = []
    for name, cell in cells.items():
        if isinstance(value := _spelt_out(cell), dict) and value:
            raise Unfit(f"The context is an object. Name the part that holds its text: --map context={name}.PART.")
        listed = value if _lists_texts(value) else [value]
        texts = [text for text in map(as_text, listed) if text not in question and not is_empty(value)]
        parts += [_as_claim(name, text) for text in texts]
    return ("\n\n" if any(len(part) >= _LONG_CONTEXT for part in parts) else "\n").join(parts)


def _as_claim(column: str, text: str) -> str:
    name = plain_name(column)
    return f"{name.title()}: {text}" if name in _CLAIMS and not text.lower().startswith(name) else text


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
    value = _spelt_out(value)
    if isinstance(value, dict):
        if "question" in value:
            raise Unfit("The answer holds questions of its own. Give each question a record, with named fields.")
        parts = [value[name] for name in _ANSWER_PARTS if name in value]
        if value and not parts:
            raise Unfit("The answer is an object. Pass --map key=FIELD.PART, or --map options=FIELD if it has them.")
        return [text for part in parts for text in _answers(part)]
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
    if not options.texts and key and "distractors" in cells and (wrong := _distractors(cells["distractors"])):
        texts = [key, *wrong]
        if not any("which" in as_text(cell) for cell in cells.get("formula", {}).values()):  # it has a claim for each
            # The source has no order, and the key must not always come first.
            texts.sort(key=lambda text: blake2b(f"{question}{text}".encode(errors="replace")).digest())
        del answers["key"]
        return question, Options(texts, marked=[texts.index(key)])
    return _with_inline_options(question, options, key)


def _with_inline_options(question: str, options: Options, key: str) -> tuple[str, Options]:
    """Options that are typed into the question are taken out of it, if they are all there is or repeat `options`."""
    typed = with_marks_last(question)
    inline = in_text(typed)
    if not options.texts and len(label := key.strip("()[]. ")) == 1 and label.isalpha():
        inline = max(inline, around_key(typed, label.upper()), key=lambda found: len(found.texts))
    if not (inline.stem and inline.texts):
        return question, options
    inside = Options(inline.texts, inline.labels)
    unmarked = shapes.without_marks(inside, question)
    if not options.texts and (inline.is_plain or _chooses_among(key, unmarked)):
        return inline.stem, inside
    is_repeated = list(unmarked.texts) == list(shapes.without_marks(options, question).texts)
    return inline.stem if is_repeated else question, options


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


def _split_solution(answers: dict[str, list[str]], texts: dict[str, str]) -> None:
    """Where a worked solution marks its result, that is the key. The rest of the solution is the rationale."""
    is_key = "key" in answers
    solution = answers["key"][0] if is_key else texts.get("rationale", "")
    steps, mark, result = solution.rpartition("####")
    if not mark and "boxed" in solution and (boxed := _BOXED.findall(solution[-2_000:])):
        steps, mark, result = solution, "boxed", "".join(boxed[-1])
    if mark and result.strip() and "\n" not in result.strip() and steps and not steps.endswith("#"):
        answers["key"] = [result.strip(), *answers.get("key", [])[1:]]
        texts["rationale"] = "\n\n".join(filter(None, [texts.get("rationale") if is_key else "", steps.strip()]))


def _after_context(context: str, question: str) -> str:
    runs_on = len(context) < _LONG_CONTEXT and "\n" not in context
    return f"{context} {question}" if runs_on else f"{context}\n\n{question}"
