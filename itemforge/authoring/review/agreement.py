"""Agreement between reviewers on a nominal scale. An item may have any number of ratings from two up."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Array = NDArray[np.float64]

_RESAMPLES = 4000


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
    weights = np.array([patterns[pattern] for pattern in sorted(patterns)], dtype=float)
    samples = np.random.default_rng(0).multinomial(len(rated), weights / len(rated), _RESAMPLES)
    pairs = np.array([_pairs(pattern, categories, ordered=paired) for pattern in sorted(patterns)])
    sizes = np.array([len(pattern) for pattern in sorted(patterns)])

    def estimate(statistic: Callable[[Array], float], tables: Array) -> Estimate:
        return _bootstrap(statistic, np.tensordot(weights, tables, 1), np.tensordot(samples, tables, 1))

    both_ways = (pairs + pairs.transpose(0, 2, 1)) / 2
    kappa, ac1 = estimate(_kappa, pairs), estimate(_ac1, both_ways)
    alpha = estimate(_alpha, both_ways * sizes[:, None, None])
    raw = _wilson(float(weights @ pairs.trace(axis1=1, axis2=2)), len(rated))
    return Agreement(len(rated), totals, raw, "Cohen" if paired else "Fleiss", kappa, alpha, ac1)


def _pairs(ratings: Sequence[str], categories: Sequence[str], *, ordered: bool) -> Array:
    """One item's pairs of ratings, as shares in a table of categories. `ordered` keeps two raters apart.

    Summed over items, the table's kappa is Cohen's if it is ordered, and otherwise Fleiss', for any number of raters.
    """
    chosen = np.array([[rating == name for name in categories] for rating in ratings], dtype=float)
    counts = chosen.sum(axis=0)
    table: Array = np.outer(*chosen) if ordered else np.outer(counts, counts) - np.diag(counts)
    table /= table.sum()
    return table


def _kappa(table: Array) -> float:
    from statsmodels.stats.inter_rater import cohens_kappa

    with np.errstate(divide="ignore", invalid="ignore"):
        return float(cohens_kappa(table, return_results=False))


def _alpha(coincidences: Array) -> float:
    """Krippendorff's nominal alpha is the kappa of the coincidence table, with chance drawn without replacement."""
    return float(1 - (1 - _kappa(coincidences)) * (1 - 1 / coincidences.sum()))


def _ac1(table: Array) -> float:
    shares = table.sum(axis=0) / table.sum()
    chance = (shares * (1 - shares)).sum() / (len(shares) - 1)
    return float((table.trace() / table.sum() - chance) / (1 - chance))


def _bootstrap(statistic: Callable[[Array], float], table: Array, resampled: Array) -> Estimate:
    if np.isnan(value := statistic(table)):
        return Estimate()
    distinct, places = np.unique(resampled, axis=0, return_inverse=True)
    low, high = np.nanpercentile(np.array(list(map(statistic, distinct)))[places], [2.5, 97.5])
    # Where every resample is alike, as under perfect agreement, the bootstrap would claim a certainty that it lacks.
    return Estimate(value) if np.isclose(low, high) else Estimate(value, float(low), float(high))


def _wilson(agreeing: float, size: int) -> Estimate:
    from statsmodels.stats.proportion import proportion_confint

    return Estimate(agreeing / size, *map(float, proportion_confint(agreeing, size, method="wilson")))
