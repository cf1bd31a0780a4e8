"""Intervals and tests of any number that a reply has, with stories and people as samples.

    share((story_of(reply), person_of(reply), reply.outcome == "intuitive") for reply in replies)

`pairs.Pairs` compares two groups of replies. Time grows with the number of replies, not with stories × people.
"""

from collections.abc import Hashable, Iterable, Sequence
from math import copysign, inf, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from itemforge.evaluation.report.sampling import ALPHA, Codes, Numbers, Sample, Z, coded, variance_of_people

_GRID = 5040  # differences of means over up to 10 repeats, or 24 orders, are whole multiples of 1/5040
_EXACT_STEPS = 10_000_000  # past this the exact test would be slow, and is as good as normal anyway
_LEAST_P = 1e-12

Observations = Iterable[tuple[Hashable, Hashable, float]]
"""For each reply, of which there is at least one: its story, its person (None for a model) and its value."""


class Estimate(NamedTuple):
    """A mean with its 95% interval. One story alone gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None
    signed: bool = False  # a difference, rather than a share


class Tested(NamedTuple):
    """A difference and its two-sided p. The interval leaves out 0 exactly where p is under 0.05."""

    estimate: Estimate
    p: float


def sample_of(observations: Observations) -> Sample:
    rows = list(observations)
    return sample_by(coded([row[0] for row in rows]), coded([row[1] for row in rows]), [row[2] for row in rows])


def sample_by(stories: Codes, people: Codes, numbers: Sequence[float]) -> Sample:
    """For several numbers of the same replies, whose stories and people are then `coded` only once."""
    values = np.array(numbers, dtype=float)
    weights = np.full(len(values), 1 / len(values))
    return Sample(
        stories, values, variance_of_people(stories, people, values, weights, np.zeros_like(stories)), values.var()
    )


def share(observations: Observations) -> Estimate:
    """The mean of values from 0 to 1."""
    return as_share(sample_of(observations))


def difference(observations: Observations, limit: float = 1) -> Tested:
    """The mean of values from -`limit` to `limit`, tested against 0. The limit may be `math.inf`."""
    return as_difference(sample_of(observations), limit)


def as_share(sample: Sample) -> Estimate:
    """Wilson's interval, at the number of independent replies that would give the sample's margin of error."""
    p = sample.mean
    if len(sample.totals) < 2:
        return Estimate(p)
    if not 0 < p < 1:  # nothing shows how alike the replies are, so each story or person counts once
        return Estimate(p, *_wilson(p, sample.fewest))
    most = sample.count * Z**2 / sample.stories._replace(variance=1).squared_margin(ALPHA)
    size = min(most, p * (1 - p) * (Z / margin) ** 2) if (margin := sample.margin()) else most
    return Estimate(p, *_wilson(p, max(size, sample.fewest)))


def as_difference(sample: Sample, limit: float = 1) -> Tested:
    mean, p = sample.mean, sign_flip_p(sample.totals)
    if len(sample.totals) < 2:
        return Tested(Estimate(mean, signed=True), p)
    if sample.people.source.groups < inf:
        # Where all people moved alike there is no spread to judge by, and a sign test over them is what is left.
        p = max(p, _margin_p(sample), 0 if sample.people.source.variance else 2 ** (1 - sample.people.source.groups))
    low, high = _interval(sample, limit)
    if (low > 0 or high < 0) != (p < ALPHA):
        # The test is the better judge of 0, so the end towards 0 is put where the test's own z would have it.
        z = -float(ndtri(max(p, _LEAST_P) / 2))
        end = mean * (1 - Z / z) if z > 1e-9 else -copysign(high - low, mean)
        low, high = (end, high) if mean > 0 else (low, end)
    return Tested(Estimate(mean, max(-limit, low), min(limit, high), signed=True), p)


def _interval(sample: Sample, limit: float) -> tuple[float, float]:
    mean, margin = sample.mean, sample.margin()
    if not (sample.stories.variance or sample.people.source.variance):
        unseen = Z**2 / (sample.fewest + Z**2)  # Wilson's bound on the share of stories unlike all those seen
        reach = limit if limit < inf else abs(mean)
        return mean - unseen * (reach + mean), mean + unseen * (reach - mean)
    # A few large changes among many zeros skew the mean, and the t interval falls short on their side. Wilson's
    # interval over the range of the stories' means reaches further there.
    least, most = min(0, sample.story_means.min()), max(0, sample.story_means.max())
    low, high = mean - margin, mean + margin
    if least < mean < most:
        place = (mean - least) / (most - least)
        ends = _wilson(place, (mean - least) * (most - mean) * (Z / margin) ** 2)
        low, high = min(low, least + ends[0] * (most - least)), max(high, least + ends[1] * (most - least))
    return float(low), float(high)


def _wilson(p: float, size: float) -> tuple[float, float]:
    centre = (p + Z**2 / (2 * size)) / (1 + Z**2 / size)
    half = Z * sqrt(max(0.0, p * (1 - p)) / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    return max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half))


def _margin_p(sample: Sample) -> float:
    """The level at which the margin of error just reaches 0."""
    reaching, short = _LEAST_P, 1.0
    for _ in range(22):
        level = sqrt(reaching * short)
        reaching, short = (level, short) if sample.margin(level) >= abs(sample.mean) else (reaching, level)
    return short


def sign_flip_p(totals: Numbers) -> float:
    """The two-sided p of the stories' total differences, over all ways to swap the sides story by story.

    With one pair a story this is McNemar's exact test.
    """
    steps = np.rint(totals * _GRID)
    if np.abs(steps - totals * _GRID).max() > 1e-6 or np.abs(steps).max() > _EXACT_STEPS:
        steps = np.rint(totals / np.abs(totals).max() * _GRID)
    whole = steps[steps != 0].astype(np.int64)
    if not len(whole):
        return 1.0
    whole //= np.gcd.reduce(whole)
    if (excess := len(whole) * np.abs(whole).sum() / _EXACT_STEPS) > 1:
        if len(whole) > 100:
            return float(2 * ndtr(-abs(totals.sum()) / sqrt(totals @ totals)))
        whole = np.rint(whole / excess).astype(np.int64)
    observed, reach = abs(whole.sum()), np.abs(whole).sum()
    chances = np.zeros(reach + 1)  # of each total of the stories that keep a plus sign
    chances[0] = 1
    for size in np.abs(whole[whole != 0]):
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(1.0, float(2 * chances[: (reach - observed) // 2 + 1].sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, in the order given."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[place] = min(1.0, max(highest, p_values[place] * (len(p_values) - rank)))
    return adjusted
