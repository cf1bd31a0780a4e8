"""Where two versions of a text differ."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

_NUMBER = re.compile(r"[$€£]?\d+(?:[.,/]\d+)*%?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|\w+(?:['’]\w+)?|\n|\S")
_SENTENCE_ENDS = frozenset(".?!\n")
_MOST_BETWEEN = 4  # unchanged words inside one place, as in "78% of the patients recover"
_CLAUSE_ENDS = frozenset({",", ";", "and", "but"})
_IN_RATIO = frozenset({"in", "out", "of", "every", "per"})
_MOST_JOINED = 60  # places; joining is quadratic, and texts with more differ in many ways anyway
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "to", "in", "is", "are", "be", "will", ",", "."})


class Place(NamedTuple):
    """What stands at one place in each version, as character positions."""

    first: slice
    second: slice


class _Edit(NamedTuple):
    place: Place
    removed: frozenset[str]
    added: frozenset[str]
    between: Sequence[str] | None  # the unchanged words since the edit before it, if there is one

    @property
    def swaps_number(self) -> bool:
        return all(any(map(_NUMBER.match, words)) for words in (self.removed, self.added))


def differences(first: str, second: str) -> list[list[Place]]:
    """The separate ways in which two texts differ, each with its places.

    Edits that stand close together in a sentence are one place, unless they change the numbers of two clauses. Places
    that make the same change of words, as a frame does with "saved" and "die", are one difference.
    """
    places: list[list[_Edit]] = []
    for edit in _edits(first, second):
        if places and _adjoins(edit, places[-1]):
            places[-1].append(edit)
        else:
            places.append([edit])
    if len(places) > _MOST_JOINED:
        return [[_whole(edits)] for edits in places]
    groups: list[list[list[_Edit]]] = []
    for edits in places:
        alike = [group for group in groups if any(_same_change(edits, other) for other in group)]
        groups = [group for group in groups if group not in alike]
        groups.append([*(other for group in alike for other in group), edits])
    found = [sorted(map(_whole, group), key=lambda place: place.first.start) for group in groups]
    return sorted(found, key=lambda group: group[0].first.start)


def changed_words(first: str, second: str) -> tuple[frozenset[str], frozenset[str]]:
    """The words, in lower case, that the edits from `first` to `second` remove, and those that they add."""
    edits = _edits(first, second)
    return frozenset().union(*(e.removed for e in edits)), frozenset().union(*(e.added for e in edits))


def changes_two_amounts(first: str, second: str) -> bool:
    """Whether two numbers change that are not the parts of one ratio, as in "12 in 1,000"."""
    swaps = [edit for edit in _edits(first, second) if edit.swaps_number]
    return any(not _IN_RATIO.issuperset(edit.between or ()) for edit in swaps[1:])


def _edits(first: str, second: str) -> list[_Edit]:
    one, other = list(_TOKEN.finditer(first)), list(_TOKEN.finditer(second))
    words, other_words = ([token[0].replace("’", "'") for token in tokens] for tokens in (one, other))
    edits: list[_Edit] = []
    start = other_start = 0
    between: Sequence[str] | None = None
    for end, other_end, size in Indel.opcodes(words, other_words).as_matching_blocks():
        if end > start or other_end > other_start:
            place = Place(_span(one, start, end), _span(other, other_start, other_end))
            removed, added = (
                frozenset(map(str.lower, part)) for part in (words[start:end], other_words[other_start:other_end])
            )
            edits.append(_Edit(place, removed, added, between))
        between = words[end : end + size] if edits else None
        start, other_start = end + size, other_end + size
    return edits


def _adjoins(edit: _Edit, place: Sequence[_Edit]) -> bool:
    between = edit.between or ()
    if not _CLAUSE_ENDS.isdisjoint(between) and edit.swaps_number and any(other.swaps_number for other in place):
        return False
    return len(between) <= _MOST_BETWEEN and _SENTENCE_ENDS.isdisjoint(between)


def _span(tokens: Sequence[re.Match[str]], start: int, end: int) -> slice:
    if end > start:
        return slice(tokens[start].start(), tokens[end - 1].end())
    position = tokens[start - 1].end() if start else 0
    return slice(position, position)


def _whole(edits: Sequence[_Edit]) -> Place:
    first, last = edits[0].place, edits[-1].place
    return Place(slice(first.first.start, last.first.stop), slice(first.second.start, last.second.stop))


def _same_change(edits: Sequence[_Edit], others: Sequence[_Edit]) -> bool:
    return any(
        (one.removed & other.removed) - _SMALL_WORDS and (one.added & other.added) - _SMALL_WORDS
        for one in edits
        for other in others
    )
