"""Options in their many shapes: columns, lists, objects, one cell, or the end of the question."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from itemforge.authoring.importing.names import option_label
from itemforge.authoring.importing.values import Unfit, as_list, as_text, is_empty, structure_in
from itemforge.bank.item import letter
from itemforge.files.tables import column_key

_TEXT = (
    "text",
    "content",
    "option",
    "choice",
    "choices",
    "answer",
    "value",
    "answertext",
    "atext",
    "optiontext",
    "choicetext",
)
_LABEL = ("label", "letter", "key", "id")
_MARK = ("correct", "iscorrect", "score", "labels")
_LABELLED = re.compile(r"(?!\d+: \d)[(\[]?([A-Za-z]|\d\d?)(?: ?[)\]]|[.:](?=\s))\s*(.*)", re.DOTALL)
_MARKER = re.compile(r"(?<!\S)(?P<open>[(\[]?)(?P<label>[A-Za-z]|\d)(?P<close> ?[)\]]|[.:](?=\s))")
_HEADING = re.compile(r"(?:(?<=[\n?.] )|(?<=\n))(?:answer |possible )?(?:options|choices|answers):$", re.IGNORECASE)
_LOOSE_MARKER = re.compile(r"(?<![^\s?.:。？：])(?:Option |Choice )?[(（]?([A-J]) ?[.):、．）：](?![A-Z]\.)")
_STARRED = re.compile(r"[*✓✔✅]([^*]+)|([^*]+?)(?:[*✓✔✅]|[(\[]correct[)\]])", re.IGNORECASE)
_BULLETS = re.compile(r"\n(?:Options|Choices):((?:\n[-*•] [^\n]++){2,26})\Z")


class Options(NamedTuple):
    texts: Sequence[str] = ()
    labels: Sequence[str] = ()  # the source's own, in upper case, where it has any
    marked: Sequence[int] = ()  # which the source marks as correct
    columns: Sequence[str] = ()  # where each stood


def from_columns(cells: Mapping[str, Any]) -> Options:
    """One option a column. An empty cell is no option, and the others keep their letters."""
    names = [name for name, value in cells.items() if not is_empty(value)]
    letters = {name: letter(place) for place, name in enumerate(cells)}
    found = _unlabelled([as_text(cells[name]) for name in names])
    by_letter = not found.labels or any((option_label(name) or "00")[1].isalpha() for name in names)
    return Options(found.texts, [letters[name] for name in names] if by_letter else found.labels, (), names)


def from_value(value: Any, *, scored: bool = False) -> Options:
    """All options in one cell or field. `scored` says that an object gives a score for each, whatever it looks like."""
    if is_empty(value):
        return Options()
    if isinstance(value, str):
        text = value.strip()
        value = structure_in(text)
        if value is None:
            rest, found = in_text(text)
            return found if found.texts and not rest else _unlabelled(as_list(text, ["\n", "|", ";", ", ", " / ", ","]))
    if isinstance(value, dict):
        return _from_object(value, scored)
    if not isinstance(value, list):
        raise Unfit(f"The options are {as_text(value)}, which is no list. List them, or pass --map options= .")
    if value and all(isinstance(option, list) and any(isinstance(o, str) for o in option) for option in value):
        raise Unfit("The options are lists, as if for several questions. Give each question a row of its own.")
    if value and all(isinstance(option, dict) for option in value):
        return _from_parts({name: [option.get(name) for option in value] for name in value[0]})
    return _unlabelled([as_text(option) for option in value])


def in_text(text: str) -> tuple[str, Options]:
    """`text` without the labelled options at its end, and those. It has none unless they run A, B, … in one style."""
    if bullets := _BULLETS.search(text):
        return text[: bullets.start()].rstrip(), Options([line[2:].strip() for line in bullets[1][1:].split("\n")])
    runs: dict[tuple[bool, str, str, bool, bool], list[re.Match[str]]] = {}
    for marker in _MARKER.finditer(text):
        label = marker["label"]
        for own_lines in {False, _starts_line(text, marker)}:
            style = (own_lines, marker["open"], marker["close"], label.isdigit(), label.isupper())
            if label in "Aa1":
                runs[style] = [marker]
            elif style in runs and ord(label) == ord(runs[style][-1]["label"]) + 1:
                runs[style].append(marker)
    if not runs:
        return text, Options()
    style, run = max(runs.items(), key=lambda pair: (len(pair[1]), pair[0][0], pair[1][0].start()))
    texts, after = _between(text, run)
    if len(run) < 2 or not all(texts) or texts[-1].endswith("?"):
        return text, Options()
    stem = _HEADING.sub("", text[: run[0].start()].rstrip()).rstrip()
    # A list in the middle of a sentence, or of numbered premises, is part of the question.
    if stem and (not style[0] or style[3]) and (stem[-1] not in "?:._)" or after):
        return text, Options()
    return f"{stem}\n{after}".strip(), Options(texts, [marker["label"].upper() for marker in run])


def around_key(text: str, key: str) -> tuple[str, Options]:
    """As `in_text`, for when the key is a letter. That shows options to be there, however loosely they are typed."""
    runs: list[list[re.Match[str]]] = []
    markers = list(_LOOSE_MARKER.finditer(text))
    for chosen in ([marker for marker in markers if _starts_line(text, marker)], markers):
        run: list[re.Match[str]] = []
        for marker in chosen:
            if marker[1] == "A" and _opens_list(text, marker):
                runs.append(run := [marker])
            elif run and marker[1] == letter(len(run)):
                run.append(marker)
    run = max(runs, key=lambda run: (len(run), run[0].start()), default=[])
    if len(run) < 2 or key not in (marker[1] for marker in run):
        return text, Options()
    texts, after = _between(text, run)
    stem = _HEADING.sub("", text[: run[0].start()].rstrip()).rstrip()
    # "Take (A) tea or (B) milk. Which is hot?" runs on into its question.
    if not (stem and all(texts)) or (texts[-1].endswith("?") and not texts[0].endswith("?")):
        return text, Options()
    return f"{stem}\n{after}".strip(), Options(texts, [marker[1] for marker in run])


def starred(options: Options) -> Options:
    """With the key that a star, a tick or "(correct)" marks, where just one option has such a mark."""
    marks = {place: mark for place, text in enumerate(options.texts) if (mark := _STARRED.fullmatch(text))}
    if len(marks) != 1 or len(options.texts) < 2:
        return options
    ((place, mark),) = marks.items()
    texts = [*options.texts[:place], (mark[1] or mark[2]).strip(), *options.texts[place + 1 :]]
    return options._replace(texts=texts, marked=[place])


def _starts_line(text: str, marker: re.Match[str]) -> bool:
    return not text[max(0, marker.start() - 8) : marker.start()].rpartition("\n")[2].strip()


def _opens_list(text: str, marker: re.Match[str]) -> bool:
    """Not so the end of a sentence such as "Ann lives in town A."."""
    before = text[max(0, marker.start() - 8) : marker.start()].rstrip()
    return _starts_line(text, marker) or marker[0][-1] in ")）" or before[-1] in "?.:。？：_"


def _between(text: str, run: list[re.Match[str]]) -> tuple[list[str], str]:
    """The text after each marker, and what follows the last option."""
    ends = [*(marker.start() for marker in run[1:]), len(text)]
    texts = [text[marker.end() : end].strip().rstrip(",;").rstrip() for marker, end in zip(run, ends, strict=True)]
    wrapped = all("\n" in option for option in texts[:-1])  # the last option then has several lines too
    last, _, after = texts[-1].partition("\n\n" if wrapped else "\n")
    return [*texts[:-1], last.rstrip()], "" if column_key(after) in ("answer", "a") else after.strip()


def split_label(text: str) -> tuple[str, str] | None:
    """("B", "ten") from "b) ten"."""
    match = _LABELLED.fullmatch(text)
    return (match[1].upper(), match[2]) if match else None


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
    filled = {name: as_text(text) for name, text in value.items() if not is_empty(text)}
    if all(map(option_label, filled)):
        filled = dict(sorted(filled.items(), key=lambda pair: (len(pair[0]), pair[0].lower())))  # JSON has no order
    labels = [(option_label(name) or ("", name))[1].upper() for name in filled]
    return Options(list(filled.values()), labels, (), list(filled))


def _from_parts(parts: dict[str, Any]) -> Options:
    """From parallel lists, such as {"text": [...], "label": [...]}."""
    lists = {column_key(name): list(map(as_text, part)) for name, part in parts.items() if isinstance(part, list)}
    texts, labels, marks = (next((lists[n] for n in names if n in lists), []) for names in (_TEXT, _LABEL, _MARK))
    if not texts:
        raise Unfit(f"The options have no `text`, only {', '.join(parts)[:100]}. Rename the field that holds it.")
    if len(set(labels)) < len(labels) or {label.lower() for label in labels} == {"true", "false"}:
        labels, marks = [], marks or labels
    elif len(set(marks)) > 2:
        labels, marks = labels or marks, []
    own_labels = [label.upper() for label in labels] if len(labels) == len(texts) else []
    return Options(texts, own_labels, _marked(marks[: len(texts)]))


def _marked(marks: Sequence[str]) -> list[int]:
    return [place for place, mark in enumerate(marks) if mark.lower() in ("1", "1.0", "true", "yes")]
