"""How far a mean may lie from the truth, where the stories are a sample and the people who answer may be another.

Replies to one story succeed or fail together, and so do one person's. A model's repeats are no such group: its third
reply to one prompt has nothing in common with its third to another. They only make each story's mean more exact.
"""

from collections.abc import Hashable, Iterable
from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Numbers = NDArray[np.float64]
Codes = NDArray[np.intp]

ALPHA = 0.05
Z = float(ndtri(1 - ALPHA / 2))
NOBODY = -1  # the code of a reply that comes from no sampled person


class Variance(NamedTuple):
    """What sampling the stories, or the people, adds to the error of a mean."""

    variance: float = 0.0
    groups: float = inf  # the effective number: a few large groups among many small ones count as few

    def squared_margin(self, alpha: float) -> float:
        return self.variance and self.variance * float(stdtrit(max(1.0, self.groups - 1), 1 - alpha / 2)) ** 2


class PeopleVariance(NamedTuple):
    source: Variance = Variance()
    overlap: float = 0.0  # the variance of one person on one story, which the stories' variance also holds


class Sample:
    """The mean of `values`, each of which belongs to a story, with its sampling error."""

    def __init__(self, stories: Codes, values: Numbers, people: PeopleVariance, spread: float) -> None:
        """`spread` is the variance of single replies."""
        sizes = np.bincount(stories)
        self.totals = np.bincount(stories, values)[sizes > 0].astype(float)
        sizes = sizes[sizes > 0]
        self.count, self.mean, self.story_means = len(values), float(values.mean()), self.totals / sizes
        weights, variance = sizes / self.count, 0.0
        if len(sizes) > 1 and np.ptp(self.story_means) > 1e-9 * np.abs(values).max():
            # A heavy story pulls the mean towards itself, which dividing by 1 - weight makes up for (CR2).
            variance = float((((self.story_means - self.mean) * weights) ** 2 / (1 - weights)).sum())
        self.stories, self.people = Variance(variance, 1 / float(weights @ weights)), people
        # A small sample often misses the odd story or person, and then looks more exact than it is. So half of one
        # more is allowed for, whose replies all go the same way.
        self._unseen = spread / 2 / self.fewest**2

    @property
    def fewest(self) -> float:
        """The effective number of stories or of people, whichever is less. The replies are worth at least so many."""
        return min(self.stories.groups, self.people.source.groups)

    def margin(self, alpha: float = ALPHA) -> float:
        """Half the width of a t interval. Stories and people each bring their own degrees of freedom."""
        stories, people = self.stories.squared_margin(alpha), self.people.source.squared_margin(alpha)
        z_squared = float(ndtri(alpha / 2)) ** 2
        return sqrt(max(stories, people, stories + people - self.people.overlap * z_squared) + self._unseen * z_squared)


def variance_of_people(
    stories: Codes, people: Codes, values: Numbers, weights: Numbers, sides: Codes
) -> PeopleVariance:
    """What people add to the error of the weighted sum of `values`. The weights of each side, 0 or 1, add up to 1."""
    known = people != NOBODY
    if not known.any():
        return PeopleVariance()
    errors = weights * (values - np.bincount(sides, weights * values)[sides])
    stories, people, errors, weights, sides = (each[known] for each in (stories, people, errors, weights, sides))
    shares = np.bincount(2 * people + sides, weights, 2 * int(people.max()) + 2).reshape(-1, 2)
    pulls = np.where(shares < 1 - 1e-9, shares, 0).max(axis=1)  # one person alone on a side is no sample
    if np.count_nonzero(pulls) < 2:
        return PeopleVariance()
    variance = float((np.bincount(people, errors) ** 2 / (1 - pulls)).sum())
    cells = np.unique(people * (int(stories.max()) + 1) + stories, return_inverse=True)[1]
    # Satterthwaite's degrees of freedom, by which 3 people against 30 count as few.
    freedom = float((pulls**2).sum() ** 2 / (pulls**4 / (1 - pulls)).sum())
    is_rounding = variance < 1e-18 * (errors @ errors)
    overlap = float((np.bincount(cells, errors) ** 2).sum())
    return PeopleVariance(Variance(0.0 if is_rounding else variance, freedom + 1), overlap)


def coded(names: Iterable[Hashable]) -> Codes:
    """A number from 0 for each distinct name, and NOBODY for None."""
    codes: dict[Hashable, int] = {None: NOBODY}
    return np.array([codes.setdefault(name, len(codes) - 1) for name in names], dtype=np.intp)
