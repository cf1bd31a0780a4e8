"""Agreement between reviewers on a nominal scale. An item may have any number of ratings from two up."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import sqrt

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Array = NDArray[np.float64]
Statistic = Callable[[Array], Array]
"""From weights (a row a sample, a column a pattern of ratings) to one value a sample; NaN where undefined."""

_RESAMPLES = 4000
_Z = 1.959964


class Estimate(Struct, frozen=True):
    """A value and its 95% interval; null where undefined."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


class Agreement(Struct, frozen=True):
    """Over the items that at least two people judged."""

    items: int
    counts: dict[str, int]
    raw: Estimate = Estimate()
    kappa_kind: str = "Fleiss"  # Cohen's where the same two people judged every item
    kappa: Estimate = Estimate()
    alpha: Estimate = Estimate()
    ac1: Estimate = Estimate()


def agreement(units: Iterable[Mapping[Hashable, str]], categories: Sequence[str]) -> Agreement:
    """`units` holds, for each item, each rater's category."""
    rated = [unit for unit in units if len(unit) > 1]
    totals = {name: sum(rating == name for unit in rated for rating in unit.values()) for name in categories}
    if not rated:
        return Agreement(0, totals)
    raters = sorted({rater for unit in rated for rater in unit}, key=str)
    paired = len(raters) == 2
    # Items with the same ratings are interchangeable, so resampling draws counts of patterns, not items.
    patterns = Counter(tuple([unit[rater] for rater in raters] if paired else sorted(unit.values())) for unit in rated)
    table = _Table(sorted(patterns), categories)
    weights = np.array([patterns[pattern] for pattern in sorted(patterns)], dtype=float)
    samples = np.random.default_rng(0).multinomial(len(rated), weights / len(rated), _RESAMPLES).astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        kappa, alpha, ac1 = (
            _estimate(statistic, weights, samples)
            for statistic in (table.cohen if paired else table.fleiss, table.alpha, table.ac1)
        )
    raw = _wilson(float(table.raw(weights[None])[0]), len(rated))
    return Agreement(len(rated), totals, raw, "Cohen" if paired else "Fleiss", kappa, alpha, ac1)


class _Table:
    def __init__(self, patterns: Sequence[tuple[str, ...]], categories: Sequence[str]) -> None:
        self._counts = np.array([[pattern.count(name) for name in categories] for pattern in patterns], dtype=float)
        self._sizes = self._counts.sum(axis=1)
        self._agreeing = (self._counts * (self._counts - 1)).sum(axis=1) / (self._sizes * (self._sizes - 1))
        self._by_rater = [
            np.array([[pattern[rater] == name for name in categories] for pattern in patterns], dtype=float)
            for rater in (0, 1)
        ]

    def raw(self, weights: Array) -> Array:
        return _mean(weights, self._agreeing[:, None])[:, 0]

    def cohen(self, weights: Array) -> Array:
        first, second = (_mean(weights, chosen) for chosen in self._by_rater)
        return _beyond_chance(self.raw(weights), (first * second).sum(axis=1))

    def fleiss(self, weights: Array) -> Array:
        return _beyond_chance(self.raw(weights), (self._shares(weights) ** 2).sum(axis=1))

    def ac1(self, weights: Array) -> Array:
        shares = self._shares(weights)
        return _beyond_chance(self.raw(weights), (shares * (1 - shares)).sum(axis=1) / (shares.shape[1] - 1))

    def alpha(self, weights: Array) -> Array:
        values, margins = weights @ self._sizes, weights @ self._counts
        observed = weights @ (self._sizes * self._agreeing) / values
        return _beyond_chance(observed, (margins * (margins - 1)).sum(axis=1) / (values * (values - 1)))

    def _shares(self, weights: Array) -> Array:
        return _mean(weights, self._counts / self._sizes[:, None])


def _mean(weights: Array, values: Array) -> Array:
    means: Array = weights @ values / weights.sum(axis=1, keepdims=True)
    return means


def _beyond_chance(observed: Array, chance: Array) -> Array:
    return np.where(np.isclose(chance, 1, rtol=0, atol=1e-12), np.nan, (observed - chance) / (1 - chance))


def _estimate(statistic: Statistic, weights: Array, samples: Array) -> Estimate:
    value = float(statistic(weights[None])[0])
    if np.isnan(value):
        return Estimate()
    low, high = np.nanpercentile(statistic(samples), [2.5, 97.5])
    # Where every resample is alike, as under perfect agreement, the bootstrap would claim a certainty that it lacks.
    return Estimate(value) if np.isclose(low, high) else Estimate(value, float(low), float(high))


def _wilson(share: float, size: int) -> Estimate:
    pull = _Z**2 / size
    middle = (share + pull / 2) / (1 + pull)
    half = _Z * sqrt(share * (1 - share) / size + pull / (4 * size)) / (1 + pull)
    return Estimate(share, max(0.0, middle - half), min(1.0, middle + half))
