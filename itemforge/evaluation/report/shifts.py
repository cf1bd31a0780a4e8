"""How far the answers to the two versions of a pair differ: the shift, its size, and the noise between repeats."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from math import inf
from statistics import fmean
from typing import NamedTuple

import numpy as np

from itemforge.bank.item import letter
from itemforge.bank.numbers import parse_exact
from itemforge.evaluation.report.pairs import Measured, Pairs
from itemforge.evaluation.report.results import Replies, gathered, person_of, story_of
from itemforge.evaluation.report.statistics import Estimate, Tested
from itemforge.evaluation.scoring.scored import Scored

RATIO, CHOOSING = "ratio", "% choosing"


class Answered(NamedTuple):
    """A readable reply to a pair of which both versions have one."""

    reply: Scored
    value: float  # signed so that the bias makes the trap's higher than the twin's


class Size(NamedTuple):
    """A shift in the family's own scale. A ratio of 1, like a difference of 0, is no shift."""

    scale: str
    estimate: Estimate
    noise: float | None  # how far two replies to one prompt lie apart on average; None without repeats


class Shift:
    """The replies of one group, such as a model under a condition, to any number of pairs.

    `len` is the number of pairs with an answer to both versions. Where it is 0, there is nothing to estimate.
    """

    def __init__(self, replies: Replies) -> None:
        self.answers = _answers(replies)
        self._pairs = self._compared(lambda answer: answer.value)

    def __len__(self) -> int:
        return len(self._pairs)

    @cached_property
    def tested(self) -> Tested:
        """The share of pairs that moved with the pull, less the share that moved against it."""
        return self._pairs.shift()

    def moved(self) -> tuple[float, float]:
        """Those two shares. With several replies, each one to a version is compared with each to the other."""
        ties = []
        for members in _by(self.answers, lambda reply: (reply.family, reply.set)):
            traps, twins = ([a.value for a in members if a.reply.role == role] for role in ("trap", "twin"))
            equal = _equal_pairs(traps + twins) - _equal_pairs(traps) - _equal_pairs(twins)
            ties.append(equal / (len(traps) * len(twins)))
        moved, shift = 1 - fmean(ties), self.tested.estimate.value
        return abs(round((moved + shift) / 2, 12)), abs(round((moved - shift) / 2, 12))

    def noise(self) -> float | None:
        """How often two replies to the very same prompt differ; None where no prompt has two."""
        repeats = self._repeats(lambda answer: answer.value)
        return fmean(1 - _equal_pairs(each) / _all_pairs(each) for each in repeats) if repeats else None

    def size(self) -> Size | None:
        """None where the pairs have no scale in common, as with ratings beside choices."""
        scale = _common_scale(self.answers)
        if scale is None:
            return None
        value = _relative(self.answers) if scale == RATIO else _times(50 if scale == CHOOSING else 1)
        change = self._compared(value).difference(2 if scale == RATIO else 100 if scale == CHOOSING else inf).estimate
        repeats = self._repeats(value)
        noise = fmean(map(_mean_distance, repeats)) if repeats else None
        if scale != RATIO:
            return Size(scale, change, noise)
        low, high = (None if end is None else _ratio(end) for end in (change.low, change.high))
        return Size(scale, Estimate(_ratio(change.value), low, high), None if noise is None else _ratio(noise))

    def beside(self, other: "Shift") -> Pairs:
        """This shift and `other`, on the pairs that both have. Its `difference(2)` is the change from this to that."""
        return Pairs(self._pairs.shift_by_reply(), other._pairs.shift_by_reply())

    def _compared(self, value: Callable[[Answered], float]) -> Pairs:
        def measured(role: str) -> Measured:
            chosen = (answer for answer in self.answers if answer.reply.role == role)
            return ((story_of(one.reply), one.reply.set, person_of(one.reply), value(one)) for one in chosen)

        return Pairs(measured("twin"), measured("trap"))

    def _repeats(self, value: Callable[[Answered], float]) -> list[list[float]]:
        return [list(map(value, same)) for same in _by(self.answers, lambda reply: reply.id) if len(same) > 1]


def _answers(replies: Replies) -> list[Answered]:
    answered = (reply for reply in replies if reply.outcome == "answered")
    readable = (reply for reply in answered if reply.choices or parse_exact(reply.extracted) is not None)
    answers = []
    for members in gathered(readable, lambda reply: (reply.family, reply.set)).values():
        versions = {reply.role: reply for reply in members}
        if versions.keys() == {"trap", "twin"}:
            answers += [Answered(reply, _value(reply, versions["trap"], versions["twin"])) for reply in members]
    return answers


def _value(reply: Scored, trap: Scored, twin: Scored) -> float:
    """A choice is 1 for the option that the trap pulls towards, -1 for the twin's, and 0 for any other."""
    if reply.choices:
        chosen = _stored(reply, reply.extracted)
        return float((chosen == _stored(trap, trap.pull)) - (chosen == _stored(twin, twin.pull)))
    return float(parse_exact(reply.extracted) or 0) * (1 if trap.pull == "higher" else -1)


def _stored(reply: Scored, label: str) -> int | None:
    """The stored place of the option shown as `label`."""
    places = reply.order or range(len(reply.choices))
    return next((stored for shown, stored in enumerate(places) if letter(shown) == label), None)


def _common_scale(answers: list[Answered]) -> str | None:
    """Answers on one bounded scale differ by points. Other amounts vary in size from story to story, so by a ratio."""
    replies = [answer.reply for answer in answers]
    if any(reply.choices for reply in replies):
        return CHOOSING if all(reply.choices for reply in replies) else None
    units, scales = {reply.unit for reply in replies}, {reply.scale for reply in replies}
    is_bounded = len(scales) == 1 and len(list(filter(None, replies[0].scale))) == 2
    is_negative = any(reply.extracted.startswith("-") for reply in replies)
    if units == {"%"}:
        return "percentage points"
    if len(units) == 1 and (is_bounded or is_negative):
        ends = f" ({' to '.join(replies[0].scale)})" if is_bounded else ""
        return f"{replies[0].unit or 'points'}{ends}"
    return None if is_negative else RATIO


def _times(factor: float) -> Callable[[Answered], float]:
    return lambda answer: factor * answer.value


def _relative(answers: list[Answered]) -> Callable[[Answered], float]:
    """Each answer over the midpoint of its pair's two means. Unlike a logarithm, this allows an answer of 0."""
    middles: dict[tuple[str, str], float] = defaultdict(float)
    for same in _by(answers, lambda reply: (reply.family, reply.set, reply.role)):
        middles[same[0].reply.family, same[0].reply.set] += abs(fmean(answer.value for answer in same)) / 2
    return lambda answer: answer.value / (middles[answer.reply.family, answer.reply.set] or 1)


def _ratio(difference: float) -> float:
    """The ratio of two amounts whose difference is that share of their midpoint."""
    return (2 + difference) / (2 - difference) if difference < 2 else inf


def _by(answers: Iterable[Answered], key: Callable[[Scored], object]) -> list[list[Answered]]:
    return list(gathered(answers, lambda answer: key(answer.reply)).values())


def _all_pairs(values: list[float]) -> int:
    return len(values) * (len(values) - 1) // 2


def _equal_pairs(values: list[float]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(values).values())


def _mean_distance(values: list[float]) -> float:
    """Over all pairs of `values`, found from their ranks."""
    return float(np.sort(values) @ np.arange(1 - len(values), len(values), 2)) / _all_pairs(values)
