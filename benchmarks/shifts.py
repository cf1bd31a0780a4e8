"""Whether a planted shift is found in each shipped paired family, and how often one is seen where there is none.

A simulated answer rests on a normal score: a story's level, a person's habit, noise, and half the effect either way.
The effect varies by story even where its mean is 0, as a change of wording would. The score becomes a price, a rating
or a letter, is typed as a reply, and goes through the scorer and the report's statistics.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from itemforge.bank.item import letter
from itemforge.evaluation.export import export
from itemforge.evaluation.report.shifts import Shift
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge
from itemforge.evaluation.scoring.rows import read_rows
from itemforge.evaluation.scoring.scored import Scored

BANK = Path(__file__).parent.parent / "items" / "pairs"
PLANTED = 2.0  # in standard deviations of the noise
_BY_STORY, _BY_PERSON, _EFFECT_SPREAD = 0.5, 0.7, 0.5
_COPIED = ("id", "family", "role", "set", "story", "choices", "pull", "unit", "scale", "order")


class Design(NamedTuple):
    name: str
    repeats: int = 0
    people: int = 0  # each sees one version of each story


DESIGNS = [
    Design("a model, 1 reply", repeats=1),
    Design("a model, 4 repeats", repeats=4),
    Design("20 people", people=20),
]


def rows_by_family(bank: Path = BANK) -> dict[str, list[Row]]:
    """The untagged rows, with options shuffled."""
    families = defaultdict(list)
    with TemporaryDirectory() as folder:
        export([bank], Path(folder, "rows.jsonl"), conditions="shuffled")
        for _, row in read_rows(Path(folder, "rows.jsonl")):
            if not row.tag:
                families[row.family].append(row)
    return families


def simulated(rows: Sequence[Row], design: Design, effect: float, random: np.random.Generator) -> list[Scored]:
    """A score is higher the more an answer leans the way that the trap pulls."""
    stories = {story: place for place, story in enumerate(dict.fromkeys(row.story for row in rows))}
    levels = random.normal(0, _BY_STORY, len(stories))
    effects = random.normal(effect, _EFFECT_SPREAD, len(stories))
    habits = random.normal(0, _BY_PERSON * bool(design.people), design.people or design.repeats)
    pulls = {(row.set, row.role): row.pull for row in rows}
    replies = []
    for row in rows:
        story, is_trap = stories[row.story], row.role == "trap"
        scores = levels[story] + effects[story] * (is_trap - 0.5) + habits + random.normal(size=len(habits))
        for who, score in enumerate(scores):
            if not design.people or (who + story) % 2 == is_trap:
                outcome, extracted = _judged(row, _typed(row, score, pulls[row.set, "trap"], pulls[row.set, "twin"]))
                replier = {"respondent": f"p{who}"} if design.people else {"repeat": who + 1}
                columns = {name: getattr(row, name) for name in _COPIED}
                replies.append(Scored(outcome=outcome, extracted=extracted, **columns, **replier))
    return replies


def true_shift(row: Row, design: Design, effect: float) -> float:
    """By brute force, with no part of the report. Rounding is left out, which hardly matters."""
    return _true_shift(bool(row.choices), bool(design.people), effect)


@cache
def _true_shift(is_choice: bool, has_people: bool, effect: float) -> float:
    random, size = np.random.default_rng(1), 200_000
    levels, effects = random.normal(0, _BY_STORY, size), random.normal(effect, _EFFECT_SPREAD, size)
    noise = np.hypot(1, _BY_PERSON * has_people)
    trap, twin = (levels + side * effects + random.normal(0, noise, size) for side in (0.5, -0.5))
    return float(np.mean((trap > 0).astype(int) - (twin > 0) if is_choice else np.sign(trap - twin)))


def _typed(row: Row, score: float, trap_pull: str, twin_pull: str) -> str:
    if row.choices:
        assert {trap_pull, twin_pull} <= set(map(letter, range(len(row.choices))))
        return f"({trap_pull if score > 0 else twin_pull})"
    score = score if trap_pull == "higher" else -score
    if row.scale and all(row.scale):
        low, high = map(float, row.scale)
        return str(round(low + (high - low) * float(ndtr(score / 2))))
    return str(round(40 * np.exp(score / 3)))


_VERDICTS: dict[tuple[str, str], tuple[str, str]] = {}


def _judged(row: Row, reply: str) -> tuple[str, str]:
    if (row.id, reply) not in _VERDICTS:
        _VERDICTS[row.id, reply] = judge(row, reply)[:2]
    return _VERDICTS[row.id, reply]


def trial(rows: Sequence[Row], design: Design, random: np.random.Generator) -> dict[str, bool]:
    none, planted, again = (Shift(simulated(rows, design, effect, random)) for effect in (0, PLANTED, PLANTED))
    found = planted.tested.estimate
    return {
        "called biased with no shift": none.tested.p < 0.05,
        "planted shift found": found.low > 0,
        "interval holds the true shift": found.low <= true_shift(rows[0], design, PLANTED) <= found.high,
        "equal shifts called different": planted.beside(again).difference(2).p < 0.05,
        "removal found": planted.beside(none).difference(2).estimate.high < 0,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=50, help="for each family and design")
    trials = parser.parse_args().trials
    families, random = rows_by_family(), np.random.default_rng(0)
    for design in DESIGNS:
        counts = {name: Counter[str]() for name in families}
        for name, rows in families.items():
            for _ in range(trials):
                counts[name].update({what: int(holds) for what, holds in trial(rows, design, random).items()})
        print(f"{design.name}: {len(families)} families, {trials} studies each")
        for what in next(iter(counts.values())):
            shares = [count[what] / trials for count in counts.values()]
            print(f"  {what:<32}{np.mean(shares):>7.1%}   by family {min(shares):.0%} to {max(shares):.0%}")


if __name__ == "__main__":
    main()
