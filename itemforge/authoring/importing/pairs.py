"""Making two imported items the versions of a pair: their pulls, their kind of answer, and the slot."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from itemforge.authoring.importing.derivation import NO_FAMILY
from itemforge.authoring.importing.keys import readings
from itemforge.authoring.importing.options import Options
from itemforge.authoring.importing.values import Unfit, as_text
from itemforge.bank.item import DIRECTIONS, Answer, Difference, Item, Response
from itemforge.bank.numbers import exact_text, parse_exact
from itemforge.bank.units import SPELLINGS
from itemforge.generators.registry import is_known

Kind = Literal["estimate", "price", "rating", "choice"]

_KINDS: dict[Kind, re.Pattern[str]] = {
    "estimate": re.compile(r"estimat|num|amount|probab|percent"),
    "price": re.compile(r"pric|wt[pa]\b|money"),
    "rating": re.compile(r"rat(?:e|ing)|likert|scale|slider"),
    "choice": re.compile(r"choice|choose|option|(?:multiple|forced|binary)[ _-]choice"),
}
_DIRECTIONS = {
    **dict.fromkeys(["higher", "high", "up", "more", "increase", "+", "↑", "1", "+1"], "higher"),
    **dict.fromkeys(["lower", "low", "down", "less", "decrease", "-", "−", "↓", "-1"], "lower"),
}
_NUMBER = r"(-?\d{1,15}(?:\.\d{1,15})?)"
_SCALE = re.compile(rf"{_NUMBER}%? ?(?:-|–|to|\.\.) ?{_NUMBER}")
_SCALE_IN_QUESTION = re.compile(
    rf"(?:\bfrom |\bscale of |\(){_NUMBER}%?(?: ?[-–] ?|(?: \([^()]{{1,40}}\))? to ){_NUMBER}", re.I
)
_ASKS_RATING = re.compile(r"\b(?:rate|rating|scale)\b", re.IGNORECASE)
_MARKED = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\]", re.DOTALL)
_SLOT = "wording"  # where the file does not name it


class TypedVersion(NamedTuple):
    item: Item
    options: Options  # as the file labels them
    cells: Mapping[str, str]  # by field of `PAIR_NAMES`


def kind_in(text: str) -> Kind | None:
    return next((kind for kind, pattern in _KINDS.items() if pattern.match(_plain(text))), None)


def is_direction(text: str) -> bool:
    return _plain(text) in DIRECTIONS


def make_pair(versions: Sequence[TypedVersion]) -> None:
    """Complete the items, of which the first is the trap. `validate` reports a pair that has not exactly two."""
    name = versions[0].cells.get("pair") or versions[0].item.id
    texts = _slot_texts(versions)
    pulls = [_pull(version) for version in versions]
    for place, ((item, _, cells), pull) in enumerate(zip(versions, pulls, strict=True)):
        item.set, item.role = name, "twin" if place else "trap"
        item.pull = pull or _opposite(item, pulls[1 - place] if len(pulls) == 2 else None)
        item.response = response_of(item, cells)
        if texts:
            slot = cells.get("slot", "")
            item.difference = Difference(slot if slot and slot != texts[place] else _SLOT, texts[place])
        if item.family == NO_FAMILY or (is_known(item.family) and not item.family.endswith("-pair")):
            item.family += "-pair"  # a keyed family's name would mix the two in reports
        item.story = cells.get("story", "")
        item.extra = item.extra | {field: cells[field] for field in ("tag", "version") if cells.get(field)}


def restore_version(version: TypedVersion) -> None:
    """Make an exported row's item a version again."""
    item, _, cells = version
    item.pull, item.response = _pull(version), response_of(item, cells)
    item.difference = Difference(_SLOT, cells["slot"]) if cells.get("slot") else None
    item.extra = item.extra | ({"tag": cells["tag"]} if cells.get("tag") else {})


def response_of(item: Item, cells: Mapping[str, str]) -> Response:
    """What the file says of the kind of answer, and otherwise what the options or the question show."""
    stated = cells.get("kind", "")
    if stated and not kind_in(stated):
        raise Unfit(f"The kind of answer is {stated[:40]!r}. Write estimate, price, rating or choice.")
    asks_rating = _ASKS_RATING.search(item.question) and _SCALE_IN_QUESTION.search(_plain(item.question))
    kind = kind_in(stated) or ("choice" if item.options else "rating" if asks_rating else "estimate")
    unit = cells.get("unit", "")
    unit = SPELLINGS[unit.casefold()].name if unit.casefold() in SPELLINGS else unit
    return Response(kind, unit, *_scale(item, cells, kind))


def _scale(item: Item, cells: Mapping[str, str], kind: Kind) -> tuple[str, str]:
    ends = cells.get("low", ""), cells.get("high", "")
    typed = _SCALE.search(_plain(f"{cells.get('scale', '')} {cells.get('kind', '')}"))
    if cells.get("scale") and not typed:
        raise Unfit(
            f"The scale is {cells['scale'][:40]!r}. Write it as `1 to 7`, which no spreadsheet takes for a date."
        )
    if cells.get("scale") and re.match(r"\d{4}-\d\d-\d\d", cells["scale"]):
        raise Unfit("A spreadsheet has made a date of the scale. Write it as `1 to 7`.")
    if not any(ends):
        shown = _SCALE_IN_QUESTION.findall(_plain(item.question)) if kind == "rating" else []
        ends = (typed[1], typed[2]) if typed else shown[-1] if len(set(shown)) == 1 else ends
    low, high = (end if (value := parse_exact(end)) is None else exact_text(value) for end in ends)
    return low, high


def _pull(version: TypedVersion) -> Answer | None:
    text, options = as_text(version.cells.get("pull")), version.item.options
    if not text:
        return None
    if not options:
        if _plain(text) not in _DIRECTIONS:
            raise Unfit(
                f"The pull is {text[:40]!r}. Write higher or lower, for this version's answer beside the other's. "
                "Where a row has one pull, it is the first version's."
            )
        return Answer(_DIRECTIONS[_plain(text)])
    fits = readings(text, version.options)
    place = next((fits[style] for style in ("letter", "text") if style in fits), None)
    if place is None:
        raise Unfit(f"The pull is {text[:40]!r}, which is none of the options. Give an option's letter or text.")
    return Answer(options[place], option=place)


def _opposite(item: Item, other: Answer | None) -> Answer:
    if other is not None and other.option is None:
        return Answer(DIRECTIONS[1 - DIRECTIONS.index(other.text)])
    if other is not None and other.option in (0, 1) and len(item.options) == 2:
        return Answer(item.options[1 - other.option], option=1 - other.option)
    raise Unfit("A version has no pull. Give it higher, lower, or the option that the bias favours in it.")


def _slot_texts(versions: Sequence[TypedVersion]) -> list[str]:
    """What each version has in the slot: what is marked, or named in a cell, or else the one place that differs."""
    items = [version.item for version in versions]
    if any(_MARKED.search(text) for item in items for text in (item.question, *item.options)):
        return list(map(_unmark, items))
    typed = [version.cells.get("slot", "") for version in versions]
    if len(set(typed)) > 1 and all(text in item.question for text, item in zip(typed, items, strict=True)):
        return typed
    if len(items) != 2 or items[0].options != items[1].options:
        return []
    from itemforge.english.differences import changes_two_amounts, differences

    first, second = (item.question for item in items)
    found = differences(first, second)
    texts = {(first[place.first], second[place.second]) for group in found for place in group}
    if len(texts) != 1:
        return []
    mine, theirs = texts.pop()
    if changes_two_amounts(mine, theirs):  # only the author can say that they are one change
        return []
    return [mine, theirs] if len(found[0]) == 1 or (mine and first.replace(mine, theirs) == second) else []


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().strip(" .")


def _unmark(item: Item) -> str:
    """Take the marks out of `item`, and return the slot's text. With several marks, it runs from first to last."""
    marks = list(_MARKED.finditer(item.question))
    whole = item.question[marks[0].start() : marks[-1].end()] if marks else ""
    text = marks[0][1] if len({mark[1] for mark in marks}) == 1 else _MARKED.sub(r"\1", whole)
    item.question = _MARKED.sub(r"\1", item.question)
    item.options = tuple(_MARKED.sub(r"\1", option) for option in item.options)
    return text
