"""Intervals and tests that treat the story, not the reply, as the independent unit.

Items from one story, and the orders and repeats of one item, succeed or fail together, so counting replies would make
every interval too narrow.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import gcd, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri, stdtrit

_UPPER = 0.975
_Z = float(ndtri(_UPPER))
_GRID = 5040  # differences of means over up to 10 repeats, or 24 orders, are whole multiples of 1/5040
_EXACT_STEPS = 50_000_000  # past this the exact test would take seconds, and is as good as normal anyway

Observations = Iterable[tuple[Hashable, float]]
"""Pairs of a story and a value."""


class Estimate(NamedTuple):
    """A mean with its 95% interval. One story alone gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None
    signed: bool = False  # a difference, rather than a share


class Clustered(NamedTuple):
    mean: float
    variance: float  # of the mean: the usual sandwich estimate with its G/(G-1) correction
    totals: list[float]
    sizes: list[int]

    @property
    def stories(self) -> float:
        """Kish's effective number: a few large stories among many small ones count as few."""
        return sum(self.sizes) ** 2 / sum(size * size for size in self.sizes)

    @property
    def critical(self) -> float:
        return float(stdtrit(max(1.0, self.stories - 1), _UPPER))


def clustered(observations: Observations) -> Clustered:
    totals: defaultdict[Hashable, float] = defaultdict(float)
    sizes: defaultdict[Hashable, int] = defaultdict(int)
    for story, value in observations:
        totals[story] += value
        sizes[story] += 1
    count, groups = sum(sizes.values()), len(sizes)
    mean = sum(totals.values()) / count
    spread = sum((totals[story] - mean * size) ** 2 for story, size in sizes.items())
    variance = spread * groups / (groups - 1) / count**2 if groups > 1 and spread > 1e-18 else 0.0
    return Clustered(mean, variance, list(totals.values()), list(sizes.values()))


def share(observations: Observations) -> Estimate:
    """A proportion with Wilson's interval at the effective sample size, widened by Student's t for few stories."""
    sample = clustered(observations)
    p, count = sample.mean, sum(sample.sizes)
    if len(sample.sizes) < 2:
        return Estimate(p)
    if p in (0, 1):  # nothing shows how alike a story's replies are, so each story counts once
        size = sample.stories
    else:
        size = min(count, p * (1 - p) / sample.variance) if sample.variance else count
        size = max(size * (_Z / sample.critical) ** 2, sample.stories)
    centre = (p + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half = _Z * sqrt(p * (1 - p) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    return Estimate(p, max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half)))


def difference(observations: Observations) -> Estimate:
    """The mean of paired differences that lie between -1 and 1, with its cluster-robust t interval."""
    sample = clustered(observations)
    mean = sample.mean
    if len(sample.sizes) < 2:
        return Estimate(mean, signed=True)
    if sample.variance:
        half = sample.critical * sqrt(sample.variance)
        return Estimate(mean, max(-1.0, mean - half), min(1.0, mean + half), signed=True)
    unseen = _Z**2 / (sample.stories + _Z**2)  # Wilson's bound on the share of stories unlike all those seen
    return Estimate(mean, mean - unseen * (1 + mean), mean + unseen * (1 - mean), signed=True)


def sign_flip_p(observations: Observations) -> float:
    """The two-sided p of paired differences, over all ways to swap the sides story by story.

    With one pair a story this is McNemar's exact test.
    """
    totals = [whole for total in clustered(observations).totals if (whole := round(total * _GRID))]
    if not totals:
        return 1.0
    step = gcd(*totals)
    sizes = [abs(total) // step for total in totals]
    observed, reach = abs(sum(totals)) // step, sum(sizes)
    if len(sizes) * reach > _EXACT_STEPS:
        return float(2 * ndtr(-observed / sqrt(sum(size * size for size in sizes))))
    chances = np.zeros(reach + 1)  # of each total of the stories that keep a plus sign
    chances[0] = 1
    for size in sizes:
        chances[size:] += chances[:-size].copy()
        chances /= 2
    return min(1.0, float(2 * chances[: (reach - observed) // 2 + 1].sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, in the order given."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[place] = min(1.0, max(highest, p_values[place] * (len(p_values) - rank)))
    return adjusted
