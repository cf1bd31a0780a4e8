"""Reordering options so that those which speak of others, such as "all of the above" or "both A and B", stay true.

No text is rewritten: "A and B" may as well be two people in the question. Instead the options that are spoken of
together change places only with each other. Seeing a reference where there is none merely shuffles less.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from math import factorial, prod

from itemforge.errors import ItemforgeError
from itemforge.files.printable import excerpt
from itemforge.generators.chance import Chance

MAX_ORDERS = 24  # every order of four options; five would cost 120 prompts an item
MAX_ROTATED = 100  # options; each rotation shows them all, so the output grows with the square

Order = tuple[int, ...]
"""For each place as shown, the option's stored place."""

_LABEL = r"(?<![\w'’])[(\[]?[a-z][)\]]?(?![\w'’])"
_JOIN = r"(?:, and|, or|,|and|or|nor|&|\+|/|but not|and not)"
_NOUN = r"(?:option|answer|choice|alternative|response)s?"
_LIST = re.compile(rf"{_LABEL}(?: ?{_JOIN} ?{_LABEL}){{1,25}}")
_NAMED = re.compile(
    rf"\b(?:{_NOUN}|only|not|except|as|than) ({_LABEL})|({_LABEL}) (?:only|alone|is (?:correct|true|right|false))\b"
)
_LETTER = re.compile(r"\b[a-z]\b")
_ABOVE = re.compile(
    rf"\b(?:the|all|of|both|none|neither|listed|mentioned|given|{_NOUN}) "
    r"(?:above|foregoing|preceding|previous|aforementioned)\b|^above (?:all|both|two|three)\b"
)
_BELOW = re.compile(rf"\b(?:(?:the|all|none|listed|{_NOUN}) below|of the following)\b")
_CLOSING = re.compile(rf"(?:all|none|both|neither|either)(?: of (?:these|them|those|the others)(?: {_NOUN})?)?\.?")
_RANGE = r"\(?[a-z]\)?(?: ?[-–] ?| to | through )\(?[a-z]\b"
_BY_PLACE = re.compile(
    rf"\b{_NOUN} \(?[1-9]\b|(?:^|\b(?:{_NOUN}|of|all) ){_RANGE}"
    rf"|\b(?:first|second|third|fourth|last|previous|next|preceding)(?: two| three)? {_NOUN}\b"
    r"|\bthe (?:first|last) (?:two|three)\b(?! \w)|\bthe (?:former|latter)\b(?! \w)"
)
_IN_QUESTION = re.compile(r"\b(?i:option|answer|choice)s? (?:[A-Z]\b|\([A-Za-z]\))")


def shuffled(question: str, options: Sequence[str], chance: Chance) -> Order:
    classes = _classes(question, options)
    return _combined(classes, [chance.shuffled(places) for places in classes])


def all_orders(question: str, options: Sequence[str]) -> list[Order]:
    """Every order, the stored one first. Past the limit, rotations, which put each option in each of its places."""
    if len(options) > MAX_ROTATED:
        raise ItemforgeError(
            f"{excerpt(question, 60)!r} has {len(options):,} options, over the limit of {MAX_ROTATED} for all orders. "
            "Use a -shuffled condition instead."
        )
    classes = _classes(question, options)
    if prod(factorial(len(places)) for places in classes) <= MAX_ORDERS:
        return [_combined(classes, each) for each in product(*(permutations(places) for places in classes))]
    return [
        _combined(classes, [places[turn % len(places) :] + places[: turn % len(places)] for places in classes])
        for turn in range(max(map(len, classes)))
    ]


def _combined(classes: Sequence[Sequence[int]], arranged: Sequence[Sequence[int]]) -> Order:
    moves = {
        place: new for old, news in zip(classes, arranged, strict=True) for place, new in zip(old, news, strict=True)
    }
    return tuple(moves[place] for place in range(len(moves)))


def _classes(question: str, options: Sequence[str]) -> list[list[int]]:
    """The places, grouped so that options may change places freely within a group."""
    size = len(options)
    references = (places for place, text in enumerate(options) for places in _references(text, place, size))
    most = 100 * MAX_ROTATED if size <= MAX_ROTATED else MAX_ROTATED  # the work below is this times `size`
    bound = list(islice(references, most + 1))
    if len(bound) > most or _IN_QUESTION.search(question):
        return [[place] for place in range(size)]
    classes: dict[tuple[bool, ...], list[int]] = {}
    for place in range(size):
        classes.setdefault(tuple(place in places for places in bound), []).append(place)
    return list(classes.values())


def _references(option: str, place: int, size: int) -> Iterator[Sequence[int]]:
    """The sets of places whose occupants must stay among themselves for `option` to keep its meaning."""
    text = " ".join(option.casefold().split())
    if _BY_PLACE.search(text):
        yield from ([other] for other in range(size))
        return
    spoken_of: list[Sequence[int]] = []
    if _ABOVE.search(text) or (place == size - 1 and _CLOSING.fullmatch(text)):
        spoken_of.append(range(place))
    if _BELOW.search(text):
        spoken_of.append(range(place + 1, size))
    for match in _LIST.finditer(text):
        named = _places(match[0], size)
        spoken_of += [[other] for other in named] if "not" in match[0] else [named]
    for match in _NAMED.finditer(_LIST.sub("", text)):
        is_article = match[1] == "a" and match.end() < len(match.string.rstrip("."))
        if not is_article:
            spoken_of.append(_places(match[1] or match[2], size))
    if any(spoken_of):
        yield from (*spoken_of, [place])


def _places(labels: str, size: int) -> list[int]:
    return [place for label in _LETTER.findall(labels) if (place := ord(label) - ord("a")) < size]
