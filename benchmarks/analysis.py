"""Whether `analyse` and `select` find what was planted in simulated people, and what `analyse` costs.

People follow a two-parameter logistic model. Most wrong answers are the lure. Planned studies are simulated afresh,
with new stories and new people each time, and tested by the report's own test.
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, ndtri

from benchmarks._timing import ITEMFORGE, measure
from itemforge.bank.item import Answer, Item
from itemforge.evaluation.analysis.pilot import pilot_of
from itemforge.evaluation.analysis.planning import Goal, Plan, plans
from itemforge.evaluation.analysis.run import all_statistics, analyse
from itemforge.evaluation.analysis.select import select
from itemforge.evaluation.report.pairs import Pairs
from itemforge.evaluation.report.shifts import Shift
from itemforge.evaluation.scoring.scored import Scored
from itemforge.files.writing import write_jsonl

KEY, LURE = "5", "10"
FAMILIES = ("crt1", "crt2", "crt3")


class Test(NamedTuple):
    """The true parameters of some traps. Item `n` has the id "item-n", and is a story of its own."""

    difficulty: np.ndarray
    slope: np.ndarray

    @classmethod
    def drawn(cls, size: int, random: np.random.Generator, mean: float = 0, weakest: float = 0.8) -> "Test":
        return cls(random.uniform(-1.8, 1.8, size) + mean, random.uniform(weakest, 2, size))

    def chances(self, abilities: np.ndarray) -> np.ndarray:
        return expit(self.slope * (abilities[:, None] - self.difficulty))

    def taken(self, people: int, random: np.random.Generator) -> np.ndarray:
        """People by items: who is correct."""
        chances = self.chances(random.normal(size=people))
        return random.random(chances.shape) < chances


def lists(people: int, items: int, each: int, random: np.random.Generator) -> np.ndarray:
    """For each person, the items on their list. Every item is asked about equally often."""
    return random.permutation(items)[np.arange(people * each).reshape(people, each) % items]


def replies(
    correct: np.ndarray, random: np.random.Generator, each: int = 0, reversed_keys: Sequence[int] = ()
) -> Iterator[Scored]:
    people, items = correct.shape
    for person, asked in enumerate(lists(people, items, each or items, random)):
        for item, luck in zip(asked.tolist(), random.random(len(asked)), strict=True):
            answer = KEY if correct[person, item] else LURE if luck < 0.8 else str(11 + int(luck * 1000) % 5)
            key, lure = (LURE, KEY) if item in reversed_keys else (KEY, LURE)
            yield Scored(
                **dict.fromkeys(("id", "item_id", "set", "story"), f"item-{item}"),
                outcome={key: "correct", lure: "intuitive"}.get(answer, "atypical"),
                extracted=answer,
                model="people",
                respondent=f"person-{person}",
                seconds=round(5 + 20 * float(luck), 1),
                family=FAMILIES[item % 3],
                role="trap",
                question=_question(item),
                target=key,
                intuitive=lure,
            )


def bank(size: int) -> list[Item]:
    answers = {"key": Answer(KEY), "lure": Answer(LURE)}
    return [
        Item(
            format=1,
            id=f"item-{n}",
            set=f"item-{n}",
            family=FAMILIES[n % 3],
            role="trap",
            question=_question(n),
            **answers,
        )
        for n in range(size)
    ]


def _question(item: int) -> str:
    return f"Question {item} is as long as a usual one. " + "It tells of two things and what they cost together. " * 3


def cronbach(correct: np.ndarray) -> float:
    size = correct.shape[1]
    return size / (size - 1) * (1 - correct.var(axis=0).sum() / correct.sum(axis=1).var())


def recovery(folder: Path, size: int, each: int, random: np.random.Generator) -> float:
    """The correlation of estimated with true difficulty, from 300 people."""
    test = Test.drawn(size, random)
    write_jsonl(scores := folder / "scores.jsonl", replies(test.taken(300, random), random, each), force=True)
    items = analyse([scores]).items
    return float(np.corrcoef([items[f"item-{n}"].difficulty for n in range(size)], test.difficulty)[0, 1])


def flags(people: int, each: int, random: np.random.Generator, mean: float = 0) -> tuple[set[str], Counter[str]]:
    """Of 60 items, the flags on the one whose key is reversed, and those on the others."""
    correct = Test.drawn(60, random, mean).taken(people, random)
    items = all_statistics(pilot_of(list(replies(correct, random, each, reversed_keys=[0]))), with_2pl=False)[0]
    found = {item.id: {flag.name for flag in item.flags} for item in items}
    return found.pop("item-0"), Counter(name for names in found.values() for name in names)


def selection(folder: Path, each: int, random: np.random.Generator) -> tuple[float, float]:
    """Alpha among fresh people of the 15 of 60 items that `select` keeps, and on average of 15 drawn by chance."""
    test = Test.drawn(60, random, weakest=0.2)
    write_jsonl(scores := folder / "scores.jsonl", replies(test.taken(300, random), random, each), force=True)
    write_jsonl(file := folder / "bank.jsonl", bank(60), force=True)
    kept = [int(item.id.removeprefix("item-")) for item in select([file], [scores], 15).items]
    fresh = test.taken(2000, random)
    return cronbach(fresh[:, kept]), fmean(cronbach(fresh[:, random.permutation(60)[:15]]) for _ in range(30))


def planned(goal: Goal, mean: float, random: np.random.Generator, *, models: bool = False) -> list[Plan]:
    """From a pilot of 300 people who answer 20 of 60 items, or of two models that answer 150."""
    if not models:
        return plans(pilot_of(list(replies(Test.drawn(60, random, mean).taken(300, random), random, 20))), goal)[0]
    chances = Test.drawn(150, random, mean).chances(np.zeros(2))
    pilot = list(replies(random.random(chances.shape) < chances, random))
    for reply in pilot:
        reply.model, reply.respondent = reply.respondent, ""
    return plans(pilot_of(pilot), goal)[0]


def power(plan: Plan, goal: Goal, mean: float, studies: int, random: np.random.Generator) -> float:
    """The share of studies of that plan that find the difference. It is a gain in ability, which varies by story."""
    population = Test.drawn(2000, random, mean)
    abilities = random.normal(size=200) * bool(plan.people)
    abilities, luck = np.concatenate([abilities, -abilities]), random.normal(size=2000)

    def gains(lift: float, spread: float) -> np.ndarray:
        easier = population._replace(difficulty=population.difficulty - lift - spread * luck)
        return (easier.chances(abilities) - population.chances(abilities)).mean(axis=0)

    lift = spread = 0.0
    for _ in range(3):
        lift = brentq(lambda lift, spread=spread: gains(lift, spread).mean() - goal.size, 0, 5, xtol=1e-3)
        if gains(lift, 0).var() < goal.story_variance:
            spread = brentq(lambda spread, lift=lift: gains(lift, spread).var() - goal.story_variance, 0, 3, xtol=1e-3)

    def group(name: str, test: Test) -> list[tuple]:
        people, each = (plan.people, plan.each) if plan.people else (plan.each, plan.stories)
        chances = test.chances(random.normal(size=people) * bool(plan.people))
        correct = random.random(chances.shape) < chances
        return [
            (story, 0, (name, person) if plan.people else None, correct[person, story])
            for person, asked in enumerate(lists(people, plan.stories, each, random).tolist())
            for story in asked
        ]

    found = 0
    for _ in range(studies):
        drawn = random.integers(2000, size=plan.stories)
        first = Test(population.difficulty[drawn], population.slope[drawn])
        second = first._replace(difficulty=first.difficulty - lift - spread * luck[drawn])
        found += Pairs(group("first", first), group("second", second)).difference().p < 0.05
    return found / studies


def pair_replies(stories: int, people: int, each: int, goal: Goal, random: np.random.Generator) -> list[Scored]:
    """Ratings with that shift. Each person has a habit, and sees `each` stories, in the two versions by turns."""
    shifts = np.clip(random.normal(goal.size, goal.story_variance**0.5, stories), -0.99, 0.99)
    gaps, found = 2**0.5 * ndtri((1 + shifts) / 2), []
    seen = np.zeros(stories, dtype=int)
    for person, asked in enumerate(lists(people, stories, each, random).tolist()):
        habit = random.normal(0, 0.5)
        for story in asked:
            seen[story] += 1
            role, pull = ("trap", "higher") if (seen[story] + story) % 2 else ("twin", "lower")
            rating = round(50 + 10 * (habit + random.normal(0, 0.75**0.5) + gaps[story] * (role == "trap")))
            names = {"id": f"{story}-{role}", "item_id": f"{story}-{role}", "set": str(story), "family": "a-pair"}
            found.append(
                Scored(**names, outcome="answered", extracted=str(rating), respondent=str(person), role=role, pull=pull)
            )
    return found


def power_for_pairs(plan: Plan, goal: Goal, studies: int, random: np.random.Generator) -> float:
    made = (pair_replies(plan.stories, 2 * plan.people, plan.each, goal, random) for _ in range(studies))
    return fmean(Shift(study).tested.p < 0.05 for study in made)


def _quality(folder: Path, runs: int, random: np.random.Generator) -> None:
    for size, each in ((60, 60), (60, 20), (176, 30)):
        found = [recovery(folder, size, each, random) for _ in range(max(1, runs // 5))]
        print(f"difficulty, 300 people on {each} of {size} items: r = {fmean(found):.3f}, least {min(found):.3f}")
    for people, each, mean in ((300, 60, 0), (300, 20, 0), (300, 60, 1.5), (50, 60, 0), (5, 60, 0)):
        trials = [flags(people, each, random, mean) for _ in range(runs)]
        caught, named = (
            sum(bool(own & names) for own, _ in trials)
            for names in ({"suspect key", "negative discrimination"}, {"suspect key"})
        )
        others = sum((others for _, others in trials), Counter())
        print(
            f"flags, {people} people on {each} of 60 items of mean difficulty {mean}: reversed key flagged in {caught} "
            f"of {runs} ({named} as a suspect key); on {59 * runs:,} sound items: {dict(others) or 'none'}"
        )
    for each in (60, 20):
        kept, drawn = np.array([selection(folder, each, random) for _ in range(runs)]).T
        print(
            f"selection, 300 people on {each} of 60 items: alpha {kept.mean():.3f} against {drawn.mean():.3f} by "
            f"chance, better in {(kept > drawn).sum()} of {runs}"
        )


def _power(studies: int, random: np.random.Generator) -> None:
    for goal, mean in ((Goal(10), 0.3), (Goal(20, 0.9), 1.5)):
        for plan in (*planned(goal, mean, random), *planned(goal, mean, random, models=True)):
            who = f"{plan.people} people a group on {plan.each} each" if plan.people else "models"
            found = power(plan, goal, mean, studies, random)
            print(
                f"{goal.difference:g} points, {plan.stories} stories, {who}: power {found:.2f}, stated {plan.power:.2f}"
            )
    for plan in plans(pilot_of(pair_replies(16, 100, 8, goal := Goal(20), random)), goal)[0]:
        found = power_for_pairs(plan, goal, studies, random)
        who = f"{plan.people} people a group on {plan.each} each"
        print(f"a shift of 0.2, {plan.stories} stories, {who}: power {found:.2f}, stated {plan.power:.2f}")


def _cost(folder: Path, random: np.random.Generator) -> None:
    for items, each in ((100, 100), (400, 20)):
        test, costs = Test.drawn(items, random), []
        for size in (20_000, 200_000):
            write_jsonl(
                scores := folder / "scores.jsonl", replies(test.taken(size // each, random), random, each), force=True
            )
            before = os.times().children_user
            peak = measure([*ITEMFORGE, "analyse", scores, "--tables", "tables", "--force"], cwd=folder).peak_mb
            costs.append(os.times().children_user - before)
            print(f"{size:,} replies, {each} of {items} items each: {costs[-1]:.1f} s of CPU, {peak:.0f} MB")
        print(f"  ten times the replies take {costs[1] / costs[0]:.1f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.analysis", description=__doc__)
    parser.add_argument("--only", choices=["quality", "power", "cost"])
    parser.add_argument("--runs", type=int, default=20, help="pilots for each figure")
    parser.add_argument("--studies", type=int, default=400, help="simulated studies for each plan")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        if args.only in (None, "cost"):  # first: a child's peak memory starts at its parent's
            _cost(Path(folder), np.random.default_rng(3))
        if args.only in (None, "quality"):
            _quality(Path(folder), args.runs, np.random.default_rng(1))
        if args.only in (None, "power"):
            _power(args.studies, np.random.default_rng(2))


if __name__ == "__main__":
    main()
