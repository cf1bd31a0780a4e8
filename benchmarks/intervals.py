"""How often the report's 95% intervals hold the truth, in simulated studies of people and of models.

A reply is right where a normal score is above 0. The score adds a level, a story's ease, a person's skill and noise;
the second side of a comparison adds an effect that varies by story and by person. So the true shares are known.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr
from scipy.stats import binom

from itemforge.evaluation.report.pairs import Pairs
from itemforge.evaluation.report.statistics import Estimate, difference, share


class Design(NamedTuple):
    stories: int
    people: int
    plan: str  # who answers what; see `_shown`


class World(NamedTuple):
    level: float
    by_story: float  # standard deviations, where that of the noise is 1
    by_person: float
    effect: float
    effect_spread: float


DESIGNS = [
    *(Design(*size, "both sides") for size in [(4, 4), (16, 2), (40, 3), (3, 60), (8, 8), (16, 20), (40, 40)]),
    Design(16, 20, "lists"),
    Design(6, 40, "lists"),
    Design(16, 33, "3 against the rest"),
    Design(20, 20, "uneven"),
    Design(12, 120, "one story each"),
    Design(16, 10, "against a model"),
    *(Design(stories, repeats, "a model's repeats") for stories, repeats in [(4, 6), (16, 1), (16, 6), (50, 3)]),
]
WORLDS = [World(0, 0.7, 0.7, 0.4, 0.3), World(0.3, 0.3, 1.5, 0, 0.6), World(2, 1.2, 0.4, -0.8, 0.3)]


def _shown(design: Design, chance: np.random.Generator) -> np.ndarray:
    """Whether each person answers each story, on each side."""
    side, story, person = np.indices((2, design.stories, design.people))
    return {
        "lists": (story + person) % 2 == side,
        "3 against the rest": (person >= 3) == side,
        "uneven": chance.random(side.shape) < 3 / np.sqrt((1 + story) * (1 + person) ** 1.5),
        "one story each": (person // 2 % design.stories == story) & (person % 2 == side),
    }.get(design.plan, side >= 0)


def study(design: Design, world: World, chance: np.random.Generator) -> Iterator[tuple[str, Estimate, float, float]]:
    """One study's estimates, each with its name, its true value and its p."""
    is_person = np.array([design.plan != "a model's repeats", "model" not in design.plan])
    on_second = np.arange(2)[:, None, None]
    scores = world.level + on_second * world.effect + chance.normal(size=(2, design.stories, design.people))
    for shape, spread, applies in [
        ((1, design.stories, 1), world.by_story, 1),
        ((1, 1, design.people), world.by_person, is_person[:, None, None]),
    ]:
        effects = on_second * chance.normal(0, world.effect_spread, shape)
        scores += applies * (chance.normal(0, spread, shape) + effects)
    variances = 1 + world.by_story**2 + is_person * world.by_person**2
    variances[1] += (1 + is_person[1]) * world.effect_spread**2
    truth = ndtr((world.level + np.array([0, world.effect])) / np.sqrt(variances))
    first, second = (
        [
            (story, 0, person if is_person[side] else None, scores[side, story, person] > 0)
            for story, person in np.argwhere(shown).tolist()
        ]
        for side, shown in enumerate(_shown(design, chance))
    )
    yield "share", share((story, person, value) for story, _, person, value in first), truth[0], 1
    change, p = Pairs(first, second).difference()
    yield "difference", change, truth[1] - truth[0], p


def coverage(design: Design, world: World, trials: int) -> Counter[str]:
    """The share of studies in which each interval held the truth or contradicted its p, and the mean widths."""
    chance, counts = np.random.default_rng(0), Counter[str]()
    for _ in range(trials):
        for name, (_, low, high, signed), truth, p in study(design, world, chance):
            assert low is not None and high is not None
            counts[name] += low <= truth <= high
            counts[f"{name} width"] += high - low
            counts["contradictions"] += signed and (low > 0 or high < 0) != (p < 0.05)
    return Counter({name: count / trials for name, count in counts.items()})


def one_way_coverage(stories: int, rate: float) -> float:
    """The exact coverage where each story changes for the better with the chance `rate`, and none for the worse."""
    found = [difference((n, None, n < changed) for n in range(stories)).estimate for changed in range(stories + 1)]
    return sum(binom.pmf(changed, stories, rate) for changed, each in enumerate(found) if each.low <= rate <= each.high)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.intervals", description=__doc__)
    parser.add_argument("--trials", type=int, default=2_000, help="studies for each design in each of three worlds")
    trials = parser.parse_args().trials
    for design in DESIGNS:
        found = [coverage(design, world, trials) for world in WORLDS]
        spans = (
            f"{name}s {min(each[name] for each in found):.1%} to {max(each[name] for each in found):.1%} "
            f"(width {np.mean([each[f'{name} width'] for each in found]):.2f})"
            for name in ("share", "difference")
        )
        against = round(trials * sum(each["contradictions"] for each in found))
        print(f"{design.stories} × {design.people}, {design.plan}: {', '.join(spans)}; {against} contradict p")
    (_, low, high, _), p = difference((story, None, story < 4) for story in range(16))
    print(f"4 one-way changes in 16: {low:+.3f} to {high:+.3f}, p = {p}; covers {one_way_coverage(16, 0.25):.1%}")
    for stories in (8, 16, 50):
        least = min(one_way_coverage(stories, rate / 20) for rate in range(1, 20))
        print(f"One-way changes in {stories} stories, at rates from 5% to 95%: covers at least {least:.1%}")


if __name__ == "__main__":
    main()
