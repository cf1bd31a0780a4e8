"""Comparing two groups of replies on the units, such as items or sets, that both have."""

from collections.abc import Hashable, Iterable
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from itemforge.evaluation.report.sampling import Numbers, Sample, coded, variance_of_people
from itemforge.evaluation.report.statistics import Estimate, Tested, as_difference, as_share

Measured = Iterable[tuple[Hashable, Hashable, Hashable, float]]
"""For each reply: its story, its unit within the story, its person (None for a model) and its value."""


class Pairs:
    """Each unit counts once, however many replies it has. The same people may stand on both sides, or others.

    `len` is the number of units that both sides have. Where it is 0, there is nothing to estimate.
    """

    def __init__(self, first: Measured, second: Measured) -> None:
        rows = list(first)
        on_first = len(rows)
        rows += second
        stories, units = coded([row[0] for row in rows]), coded([row[:2] for row in rows])
        sides = (np.arange(len(rows)) >= on_first).astype(np.intp)
        is_shared = np.bincount(2 * units + sides, minlength=2 * len(rows)).reshape(-1, 2).min(axis=1) > 0
        kept = is_shared[units]
        self._rows = list(compress(rows, kept))
        self._stories, self._sides = stories[kept], sides[kept]
        self._units = (np.cumsum(is_shared) - 1)[units[kept]]
        self._people = coded([row[2] for row in rows])[kept]
        self._values = np.array([row[3] for row in rows], dtype=float)[kept]
        self._cells = 2 * self._units + self._sides  # a unit's replies on one side
        self._sizes = np.bincount(self._cells)
        self.means = self._cell_means(self._values)
        """A row for each unit, with its mean on the first side and on the second."""

    def __len__(self) -> int:
        return len(self.means)

    def shares(self) -> tuple[Estimate, Estimate]:
        """The mean of each side, for values from 0 to 1."""
        return as_share(self._side(0)), as_share(self._side(1))

    def both(self) -> Estimate:
        """How often a reply from each side would both be 1, for values of 0 and 1."""
        opposite = self.means.ravel()[self._cells ^ 1]
        return as_share(self._sample(self.means.prod(axis=1), self._values * opposite))

    def difference(self, limit: float = 1) -> Tested:
        """The second side's mean less the first's. No unit differs by more than `limit`, which may be `math.inf`."""
        effects = np.where(self._sides, self._values, -self._values)
        return as_difference(self._sample(self.means[:, 1] - self.means[:, 0], effects), limit)

    def shift(self) -> Tested:
        """Of a unit's pairs of replies, the share where the second is higher, less the share where it is lower."""
        effects = self._shift_effects()
        return as_difference(self._sample(self._cell_means(effects)[:, 1], effects))

    def shift_by_reply(self) -> Measured:
        """Values whose mean in a unit is its shift, and by which each reply moves that mean as it moves the shift.

        Two shifts are compared as `Pairs` of these.
        """
        effects = self._shift_effects()
        shifts = self._cell_means(effects)[self._units, 1]
        values = shifts + (effects - shifts) * (1 + self._sizes[self._cells ^ 1] / self._sizes[self._cells])
        return [(*row[:3], value) for row, value in zip(self._rows, values.tolist(), strict=True)]

    def _shift_effects(self) -> Numbers:
        """For each reply, the shift between it and the replies on the other side of its unit."""
        ranks = np.unique(self._values, return_inverse=True)[1]
        span = len(ranks)
        ordered = np.sort(self._cells * span + ranks)
        opposite = self._cells ^ 1
        below = np.searchsorted(ordered, opposite * span + ranks) - np.searchsorted(ordered, opposite * span)
        above = np.searchsorted(ordered, (opposite + 1) * span) - np.searchsorted(ordered, opposite * span + ranks + 1)
        return np.asarray(np.where(self._sides, below - above, above - below) / self._sizes[opposite])

    def _cell_means(self, values: Numbers) -> Numbers:
        return np.reshape(np.bincount(self._cells, values) / self._sizes, (-1, 2))

    def _side(self, side: int) -> Sample:
        return self._sample(self.means[:, side], self._values, self._sides == side)

    def _sample(self, by_unit: Numbers, effects: Numbers, counted: NDArray[np.bool_] | slice = slice(None)) -> Sample:
        """The mean of `by_unit`. `effects` says how each of the `counted` replies moves its unit's value."""
        stories = np.zeros(len(self), dtype=np.intp)
        stories[self._units] = self._stories
        weights = 1 / (self._sizes[self._cells] * len(self))
        columns = self._stories[counted], self._people[counted], effects[counted], weights[counted]
        sides = self._sides[counted]
        spread = max(effects[counted][sides == side].var() for side in np.unique(sides))
        return Sample(stories, by_unit, variance_of_people(*columns, sides), spread)
