"""Ways to pick a family's keys from the options alone, without reading the questions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import log
from typing import NamedTuple

from itemforge.bank.item import letter
from itemforge.english.numbers import find_quantities

CLASSIFIER = "a classifier of the options"

_WORD = re.compile(r"\w+")
_STOCK = "a stock wording"
_SIGNIFICANCE = 0.05  # for all of a family's marks together
_MOST_COMPARED = 26  # options; finding the odd one compares every two


class Choice(NamedTuple):
    """An item with options and a key."""

    story: str  # or its set, where it has no story
    options: tuple[str, ...]
    key: int


class Shortcuts(NamedTuple):
    """What guessing gets on one family. Hits are expected numbers of items, since ties are tossed."""

    never_right: Counter[str]  # a typical wording of each such option, with the number of items that offer it
    lucky_hits: float  # of a random option, the never-right ones aside
    gains: dict[str, float]  # by way of guessing: its hits, less those of a random pick among all options


def find_shortcuts(choices: Counter[Choice]) -> Shortcuts:
    """Try every way of guessing on a family's items, given with how often each occurs."""
    gains: dict[str, float] = defaultdict(float)
    for choice, count in choices.items():
        by_place = [(f"always {letter(place)}", [place]) for place in range(len(choice.options))]
        for name, picked in (*by_place, *_picks(choice.options)):
            gains[name] += count * _gain(choice, picked)
    if len({choice.story for choice in choices}) > 1:
        gains[CLASSIFIER] = sum(choices[choice] * _gain(choice, picked) for choice, picked in _classified(choices))
    never_right, dead = _never_right(choices)
    lucky_hits = sum(
        count / sum(option not in dead or place == choice.key for place, option in enumerate(choice.options))
        for choice, count in choices.items()
    )
    return Shortcuts(never_right, lucky_hits, gains)


def _gain(choice: Choice, picked: Sequence[int]) -> float:
    return (choice.key in picked) / len(picked) - 1 / len(choice.options)


def _never_right(choices: Counter[Choice]) -> tuple[Counter[str], set[str]]:
    """The options that are never right, as `Shortcuts` reports them, and all their wordings.

    Stories word such an option differently, so it is known by a mark that no key has: one of its words, or that its
    wording is a stock one, which several stories share.
    """
    stories_offering = Counter(option for _, option in {(c.story, option) for c in choices for option in c.options})
    marks = {option: _words(option) | {_STOCK} if n > 1 else _words(option) for option, n in stories_offering.items()}
    never_right, dead = Counter[str](), set[str]()
    for mark in _marks_of_no_key(choices, marks):
        wordings = Counter[str]()
        offered = 0
        for choice, count in choices.items():
            having = [option for option in choice.options if mark in marks[option] and option not in dead]
            wordings.update(having)
            offered += count * bool(having)
        if wordings:
            never_right[wordings.most_common(1)[0][0]] = offered
            dead.update(wordings)
    return never_right, dead


def _marks_of_no_key(choices: Counter[Choice], marks: dict[str, frozenset[str]]) -> list[str]:
    """The marks that keys lack more often than luck explains, the surest first."""
    in_keys = set[str]()
    log_luck: dict[str, float] = defaultdict(float)  # of escaping the key every time
    counted = set[tuple[str, int, frozenset[str]]]()
    for story, options, key in choices:
        in_keys |= marks[options[key]]
        # A story's items are one piece of evidence for each key that they have, whatever their numbers.
        evidence = (story, len(options), frozenset(filter(str.isalpha, _words(options[key]))))
        if evidence not in counted:
            counted.add(evidence)
            for mark, count in Counter(mark for option in options for mark in marks[option]).items():
                log_luck[mark] += log(1 - count / len(options)) if count < len(options) else 0
    candidates = sorted((luck, mark) for mark, luck in log_luck.items() if luck < log(_SIGNIFICANCE))
    return [mark for luck, mark in candidates if mark not in in_keys and luck < log(_SIGNIFICANCE / len(candidates))]


def _classified(choices: Counter[Choice]) -> Iterator[tuple[Choice, list[int]]]:
    """Each item with the options that naive Bayes likes best, when trained on the other stories."""
    stories = defaultdict(list)
    for choice in choices:
        stories[choice.story].append(choice)
    all_right, all_lucky = _feature_counts(list(choices))
    for own in stories.values():
        right, lucky = _feature_counts(own)
        # How much oftener than by luck an option with this feature is the key, smoothed towards no oftener.
        weights = {
            feature: log((all_right[feature] - right[feature] + 1) / (all_lucky[feature] - lucky[feature] + 1))
            for feature in lucky
        }
        for choice in own:
            scores = [round(sum(weights[feature] for feature in each), 9) for each in _features(choice.options)]
            yield choice, _where(scores, max(scores))


def _feature_counts(choices: Sequence[Choice]) -> tuple[Counter[str], dict[str, float]]:
    """How often each feature marks the key, and how often it would if keys fell at random."""
    right = Counter[str]()
    lucky: dict[str, float] = defaultdict(float)
    for choice in choices:
        features = _features(choice.options)
        right.update(features[choice.key])
        for each in features:
            for feature in each:
                lucky[feature] += 1 / len(features)
    return right, lucky


@lru_cache(maxsize=16_384)
def _features(options: tuple[str, ...]) -> list[list[str]]:
    """For each option, its words and the ways of guessing that pick it."""
    features = [sorted(_words(option)) for option in options]
    for name, picked in _picks(options):
        for place in picked:
            features[place].append(name)
    return features


def _picks(options: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
    """Each way to guess from the look of the options, with the options that it leaves."""
    lengths = list(map(len, options))
    yield "longest option", _where(lengths, max(lengths))
    yield "shortest option", _where(lengths, min(lengths))
    numbers = [number for number in map(_only_number, options) if number is not None]
    if len(numbers) == len(options):
        ranked = sorted(numbers)
        yield "highest number", _where(numbers, ranked[-1])
        yield "lowest number", _where(numbers, ranked[0])
        if middle := [place for place, number in enumerate(numbers) if ranked[0] < number < ranked[-1]]:
            yield "a middle number", middle
    if 2 < len(options) <= _MOST_COMPARED:
        words = list(map(_words, options))
        likeness = [round(sum(len(own & other) / len(own | other) for other in words), 9) for own in words]
        if min(likeness) < max(likeness):
            yield "the odd one out", _where(likeness, min(likeness))
            yield "the most typical option", _where(likeness, max(likeness))


def _where(values: Sequence[float | Fraction], wanted: float | Fraction) -> list[int]:
    return [place for place, value in enumerate(values) if value == wanted]


@lru_cache(maxsize=65_536)
def _words(option: str) -> frozenset[str]:
    return frozenset(_WORD.findall(option.casefold()) or [option])


@lru_cache(maxsize=16_384)
def _only_number(option: str) -> Fraction | None:
    mentions = list(islice(find_quantities(option), 2))
    return mentions[0].quantity.value if len(mentions) == 1 else None
