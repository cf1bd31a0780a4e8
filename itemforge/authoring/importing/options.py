"""Options in their many shapes: columns, lists, objects or one cell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from itemforge.authoring.importing.inline_options import in_text, with_marks_last
from itemforge.authoring.importing.names import option_label
from itemforge.authoring.importing.values import Unfit, as_list, as_text, is_empty, structure_in
from itemforge.bank.item import letter
from itemforge.english.option_marks import unmarked
from itemforge.files.tables import column_key

_TEXT = ("text", "content", "option", "choice", "choices", "answer", "value", "description", "statement")
_LABEL = ("label", "letter", "key", "id")
_MARK = ("correct", "iscorrect", "score", "labels")
_LABELLED = re.compile(r"(?!\d+: \d)[(\[]?([A-Za-z]|\d\d?)(?: ?[)\]]|[.:](?=\s))\s*(.*)", re.DOTALL)


class Options(NamedTuple):
    texts: Sequence[str] = ()
    labels: Sequence[str] = ()  # the source's own, in upper case, where it has any
    marked: Sequence[int] = ()  # which the source marks as correct
    columns: Sequence[str] = ()  # where each stood


_NONE = Options()


def from_columns(cells: Mapping[str, Any]) -> Options:
    """One option a column. An empty cell is no option, and the others keep their letters."""
    names = [name for name, value in cells.items() if not is_empty(value)]
    letters = {name: letter(place) for place, name in enumerate(cells)}
    found = _from_list([cells[name] for name in names])
    by_letter = not found.labels or any((option_label(name) or "00")[1].isalpha() for name in names)
    return Options(found.texts, [letters[name] for name in names] if by_letter else found.labels, found.marked, names)


def from_value(value: Any, *, scored: bool = False) -> Options:
    """All options in one cell or field. `scored` says that an object gives a score for each, whatever it looks like."""
    if is_empty(value):
        return _NONE
    if isinstance(value, str):
        text = value.strip()
        value = structure_in(text)
        if value is None:
            if (found := in_text(with_marks_last(text))).texts and not found.stem:
                return Options(found.texts, found.labels)
            return _unlabelled(as_list(text, ["\n", "|", ";", ", ", " / ", ","]))
    if isinstance(value, dict):
        return _from_object(value, scored)
    if not isinstance(value, list):
        raise Unfit(f"The options are {as_text(value)}, which is no list. List them, or pass --map options= .")
    if value and all(isinstance(option, list) and any(isinstance(o, str) for o in option) for option in value):
        raise Unfit("The options are lists, as if for several questions. Give each question a row of its own.")
    return _from_list(value)


def without_marks(options: Options, question: str) -> Options:
    """With stars, ticks and "(correct)" taken off. They say which option is `marked`, unless the source has said so."""
    texts, right = unmarked(options.texts, question)
    if texts == list(options.texts):
        return options
    found = _unlabelled(texts)  # a mark may have hidden a label
    return Options(found.texts, options.labels or found.labels, options.marked or right, options.columns)


def marked_by(value: Any, options: Options) -> list[int]:
    """The options that a list such as [0, 1, 0] marks as right. Any other value marks none."""
    marks = (
        [as_text(mark).lower() for mark in as_list(value, "")] if options.texts and not isinstance(value, int) else []
    )
    is_marks = len(marks) == len(options.texts) > 1 and set(marks) <= {"0", "1", "0.0", "1.0", "true", "false"}
    return _marked(marks) if is_marks else []


def split_label(text: str) -> tuple[str, str] | None:
    """("B", "ten") from "b) ten"."""
    match = _LABELLED.fullmatch(text)
    return (match[1].upper(), match[2]) if match else None


def _from_list(values: list[Any]) -> Options:
    objects = [(structure_in(v) if isinstance(v, str) and re.match(r"\{ ?['\"]\w+['\"]:", v) else v) for v in values]
    if objects and len(parts := [each for each in objects if isinstance(each, dict)]) == len(objects):
        if all(isinstance(v, dict) for v in values) or _text_name(parts[0]):  # in cells, they may be code
            return _from_parts({name: [part.get(name) for part in parts] for name in parts[0]})
    elif any(isinstance(value, dict) for value in values):
        raise Unfit("Some options are objects, and others are not. Give them all one shape.")
    return _unlabelled([as_text(value) for value in values])


def _text_name(parts: Iterable[str]) -> str:
    """Which part of an option's object holds its words."""
    names = {column_key(name): name for name in parts}
    ending = (name for key, name in names.items() if key.endswith("text"))
    return names.get("text") or next(ending, "") or next((names[key] for key in _TEXT if key in names), "")


def _unlabelled(texts: list[str]) -> Options:
    """Without labels such as "A)", where every option has the one for its place."""
    while texts and not texts[-1]:
        texts.pop()
    parts = [part for text in texts if (part := split_label(text))]
    labels = [label for label, _ in parts]
    in_order = ([letter(place) for place in range(len(texts))], [str(place + 1) for place in range(len(texts))])
    if len(texts) < 2 or labels not in in_order or not any(text for _, text in parts):
        return Options(texts)
    # Some sets repeat the label: "A)A)5".
    return Options([text.removeprefix(f"{label})").strip() or text for label, text in parts], labels)


def _from_object(value: dict[str, Any], scored: bool) -> Options:
    if any(isinstance(part, list) for part in value.values()):
        return _from_parts(value)
    scores = list(value.values())
    is_scored = all(isinstance(score, int | float) for score in scores)
    if is_scored and (scored or set(scores) == {0, 1} or not all(map(option_label, value))):
        best = max(scores, default=0)
        return Options(list(value), marked=[place for place, score in enumerate(scores) if score == best > 0])
    if set(map(as_text, scores)) == {"0", "1"} and len(scores) > 2:  # the same, from a cell
        return Options(list(value), marked=_marked(list(map(as_text, scores))))
    filled = {name: text for name, text in value.items() if not is_empty(text)}
    if all(map(option_label, filled)):
        filled = dict(sorted(filled.items(), key=lambda pair: (len(pair[0]), pair[0].lower())))  # JSON has no order
    labels = [(option_label(name) or ("", name))[1].upper() for name in filled]
    values = list(filled.values())
    found = _from_list(values) if any(isinstance(v, dict) for v in values) else Options(list(map(as_text, values)))
    return Options(found.texts, labels, found.marked, list(filled))


def _from_parts(parts: dict[str, Any]) -> Options:
    """From parallel lists, such as {"text": [...], "label": [...]}."""
    lists = {column_key(name): list(map(as_text, part)) for name, part in parts.items() if isinstance(part, list)}
    labels, marks = (next((lists[n] for n in names if n in lists), []) for names in (_LABEL, _MARK))
    if not (texts := lists.get(_text_name(lists))):
        raise Unfit(
            f"The options have no `text`, only {', '.join(parts)[:100]}. Rename the part that holds their words, "
            "or name it for each, as in --map options=a.words,b.words."
        )
    if len(set(labels)) < len(labels) or {label.lower() for label in labels} == {"true", "false"}:
        labels, marks = [], marks or labels
    elif len(set(marks)) > 2:
        labels, marks = labels or marks, []
    own_labels = [label.upper() for label in labels] if len(labels) == len(texts) else []
    return Options(texts, own_labels, _marked(marks[: len(texts)]))


def _marked(marks: Sequence[str]) -> list[int]:
    return [place for place, mark in enumerate(marks) if mark.lower() in ("1", "1.0", "true", "yes")]
