"""How many stories and people a study needs for `report` to find a difference of a given size.

The pilot gives the variances. The power is that of the report's own test, in which stories and people are samples.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import combinations
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from itemforge.errors import ItemforgeError
from itemforge.evaluation.analysis.flags import FEWEST_FOR_CORRELATION
from itemforge.evaluation.analysis.pilot import Cells, Pilot
from itemforge.evaluation.report.results import Replies, count_stories, gathered, grouped, settled, story_of, traps
from itemforge.evaluation.report.sampling import ALPHA, Z, coded
from itemforge.evaluation.report.shifts import Shift
from itemforge.evaluation.scoring.scored import Scored

FEWEST_STORIES = 8  # in a pilot, and in a plan: with five the report's p cannot be under 0.05
_MOST = 100_000  # stories or people
_FEWEST_PEOPLE = 10  # in a group
_FEWEST_PER_STORY = 2  # replies from each group, on average
_MOST_RUNS = 12  # of models, that are compared in all pairs
CORRECT, SHIFT = "share correct", "shift"


class Goal(NamedTuple):
    """What a study should be able to show. Sizes are in percentage points."""

    difference: float = 10
    power: float = 0.8
    story_sd: float | None = None  # how much the difference varies between stories; by default half its size
    per_person: int | None = None  # by default, as many traps as in the pilot

    def check(self) -> None:
        if not 1 <= self.difference <= 90:
            raise ItemforgeError("Give the difference in percentage points, from 1 to 90: 10 for 40% against 50%.")
        if not 0.5 <= self.power <= 0.99:
            raise ItemforgeError("Give the power as a proportion from 0.5 to 0.99, such as 0.8.")
        if not 0 <= (self.story_sd or 0) <= 50 or (self.per_person is not None and self.per_person < 1):
            raise ItemforgeError("The stories' SD must be from 0 to 50 points, and the traps per person at least 1.")

    @property
    def size(self) -> float:
        return self.difference / 100

    @property
    def story_variance(self) -> float:
        return ((self.difference / 2 if self.story_sd is None else self.story_sd) / 100) ** 2


class Plan(NamedTuple):
    """A study that has the power asked for."""

    items: str
    measure: str  # the share correct between two groups or runs, or the shift of pairs against 0
    stories: int
    people: int | None  # in each of two groups; None for models
    each: int  # traps a person, or a model's replies to each story
    power: float


class _Noise(NamedTuple):
    """The variance of one reply within a story."""

    person: float  # what all of one person's replies share
    residual: float


def plans(pilot: Pilot, goal: Goal) -> tuple[list[Plan], dict[str, str]]:
    """The plans for each suite, and for each that has none the reason."""
    found: list[Plan] = []
    unplanned = {}
    for replies, on_people in ((pilot.compared_people, True), (pilot.models, False)):
        for (suite,), own in grouped(replies, "suite"):
            measured = own if own[0].pull else settled(traps(own))
            label = f"{suite} ({'people' if on_people else 'models'})"
            if count_stories(measured) < FEWEST_STORIES:
                unplanned[label] = f"it takes a pilot of {FEWEST_STORIES} stories"
                continue
            try:
                found += (_for_people if on_people else _for_models)(suite, measured, goal)
            except _Unplanned as reason:
                unplanned[label] = str(reason)
    return found, unplanned


class _Unplanned(Exception):
    """The pilot does not allow a plan. The message says why."""


def _for_people(suite: str, replies: Replies, goal: Goal) -> list[Plan]:
    """From the fewest stories that will do at a bearable cost in people, up to four times as many."""
    cells, piloted = Cells(replies), count_stories(replies)
    if len(cells.respondent_sizes) < FEWEST_FOR_CORRELATION or len(cells) < 3 * len(cells.ids):
        raise _Unplanned(f"it takes {FEWEST_FOR_CORRELATION} people, and 3 replies an item")
    noise = _pair_noise(replies) if replies[0].pull else _keyed_noise(cells, goal.size)
    if noise.person + noise.residual < 1e-9:
        raise _Unplanned("the replies do not vary")
    asked = goal.per_person or min(piloted, round(len(cells) / len(cells.respondent_sizes)))

    def plan(stories: int) -> Plan | None:
        each = min(asked, stories)
        fewest = max(_FEWEST_PEOPLE, -(-_FEWEST_PER_STORY * stories // each))
        people = _least(fewest, lambda n: _power_of_people(noise, goal, stories, n, each) >= goal.power)
        if people is None:
            return None
        power = _power_of_people(noise, goal, stories, people, each)
        return Plan(suite, SHIFT if replies[0].pull else CORRECT, stories, people, each, power)

    # Just above the very fewest stories, the people needed grow without bound.
    ample = goal._replace(power=(1 + goal.power) / 2)
    fewest = _least(FEWEST_STORIES, lambda n: _power_of_people(noise, goal, n, _MOST, min(asked, n)) >= ample.power)
    sizes = {fewest * times for times in (1, 2, 4)} | {max(piloted, fewest)} if fewest else set()
    if not (found := list(filter(None, map(plan, sorted(sizes))))):
        raise _Unplanned(f"it would take over {_MOST:,} stories or people")
    return found


def _keyed_noise(cells: Cells, difference: float) -> _Noise:
    """The mean of the two groups' noise, where the second lies `difference` nearer to one half, and so varies more."""
    within = float(cells.residual @ cells.residual) / (len(cells) - len(cells.ids))
    products, pairs = cells.covariances()
    # Where everybody answered one trap, the two parts cannot be told apart, and the worse case is assumed.
    person = min(within, max(0.0, products.sum() / pairs.sum())) if pairs.any() else within
    growth = _growth(float(cells.score.mean()), difference)
    # A person's part grows with the square of the curve's steepness, and the whole in proportion to it.
    whole = within * (1 + growth) / 2
    person = min(whole, person * (1 + growth**2) / 2)
    return _Noise(person, whole - person)


def _growth(share: float, difference: float) -> float:
    """By what factor the variance of replies changes as their share correct moves by `difference` towards one half."""
    moved = min(share, 1 - share) + difference
    return max(0.0, moved * (1 - moved)) / (share * (1 - share)) if 0 < share < 1 else 1


def _pair_noise(replies: Replies) -> _Noise:
    """A reply moves the shift by its rank among the answers, whose variance is 1/3 less what ties take away.

    People see either version equally often, so what is their own cancels.
    """
    sets = gathered(Shift(replies).answers, lambda answer: answer.reply.set).values()
    counts = [np.unique([one.value for one in own], return_counts=True)[1].astype(float) for own in sets]
    untied = [1 - (c * (c - 1) * (c - 2)).sum() / (n * (n - 1) * (n - 2)) for c in counts if (n := c.sum()) > 2]
    return _Noise(0, fmean(untied) / 3 if untied else 0)


def _power_of_people(noise: _Noise, goal: Goal, stories: int, people: int, each: int) -> float:
    """Two groups of `people`, who answer `each` of the same `stories`. The margin is that of `sampling.Sample`."""
    residual, person = 2 * noise.residual / (people * each), 2 * noise.person / people
    story = goal.story_variance / stories
    by_story = story + residual + person * (1 - each / stories) / each
    by_person = person + residual + story * (stories / each - 1) / (2 * people)
    overlap = residual + person / each
    squared = by_story * _t(stories) ** 2, by_person * _t(2 * people - 1) ** 2
    unseen = (noise.person + noise.residual) / 2 / min(stories, 2 * people) ** 2
    margin = sqrt(max(*squared, sum(squared) - overlap * Z**2) + unseen * Z**2)
    # The margin is itself estimated from the stories, which blurs the line that the difference must cross.
    blur = (squared[0] / margin) ** 2 / (2 * (stories - 1))
    return float(ndtr((goal.size - margin) / sqrt(story + person + residual + blur)))


def _for_models(suite: str, replies: Replies, goal: Goal) -> list[Plan]:
    """Two runs on the same stories, with as many replies to each story as in the pilot."""
    runs = sorted((run for _, run in grouped(replies, "model", "condition")), key=len, reverse=True)[:_MOST_RUNS]
    is_paired = bool(replies[0].pull)
    each = max(1, round(fmean(len(run) / count_stories(run) for run in runs) / (1 + is_paired)))
    spreads = list(_shift_variances(runs) if is_paired else _difference_variances(runs))
    if not spreads or max(spreads) < 1e-9:
        raise _Unplanned("the replies do not vary")
    growth = 1 if is_paired else max(1, _growth(fmean(reply.outcome == "correct" for reply in replies), goal.size))
    # Whole replies change or do not, so even runs that agreed in the pilot must vary this much to differ.
    spread = max(fmean(spreads) * (1 + growth) / 2, goal.size * (1 - goal.size) / each, goal.story_variance)

    def power(stories: int) -> float:
        needed = Z * sqrt((spread + goal.size**2) / stories) + 0.75 / (stories * each)  # the exact test moves in steps
        return float(ndtr((goal.size - needed) / sqrt(spread / stories)))

    if (stories := _least(FEWEST_STORIES, lambda n: power(n) >= goal.power)) is None:
        raise _Unplanned(f"it would take over {_MOST:,} stories")
    return [Plan(suite, SHIFT if is_paired else CORRECT, stories, None, each, power(stories))]


def _difference_variances(runs: list[list[Scored]]) -> Iterator[float]:
    """Over stories, of the difference between each two runs. A lone run is compared with an unrelated one like it."""
    means = []
    for run in runs:
        stories = coded(map(story_of, run))
        shares = np.bincount(stories, [reply.outcome == "correct" for reply in run]) / np.bincount(stories)
        means.append(dict(zip(dict.fromkeys(map(story_of, run)), shares.tolist(), strict=True)))
    compared = [(a, b) for a, b in combinations(means, 2) if len(a.keys() & b.keys()) >= FEWEST_STORIES]
    yield from (variance(a[story] - b[story] for story in a.keys() & b.keys()) for a, b in compared)
    if not compared:
        yield from (2 * variance(run.values()) for run in means if len(run) >= FEWEST_STORIES)


def _shift_variances(runs: list[list[Scored]]) -> Iterator[float]:
    """Over stories, of each run's shift."""
    for run in runs:
        shifts = [shift.tested.estimate.value for own in gathered(run, story_of).values() if len(shift := Shift(own))]
        if len(shifts) >= FEWEST_STORIES:
            yield variance(shifts)


def _t(groups: int) -> float:
    return float(stdtrit(groups - 1, 1 - ALPHA / 2))


def _least(start: int, suffices: Callable[[int], bool]) -> int | None:
    found = start + bisect_left(range(start, _MOST + 1), True, key=suffices)
    return found if found <= _MOST else None
