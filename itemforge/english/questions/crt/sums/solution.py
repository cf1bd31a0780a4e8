"""Solving a sum-and-difference problem once it is read."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from itemforge.bank.numbers import Exact, number_text
from itemforge.english.questions.crt.solutions import givens, in_unit, stated, written
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Flawed, Reading, Unread


@dataclass(frozen=True)
class Sum:
    kind: str  # of the second fact: the first thing's "gap" over the second, its "ratio" to it, or its "own" amount
    total: Token
    fact: Token
    unit: str
    wanted: str
    labels: tuple[str, str] = field(compare=False)
    asks_first: bool
    whole: bool = field(default=False, compare=False)  # the amounts count things that cannot be divided
    assumption: str = field(default="", compare=False)

    @cached_property
    def amounts(self) -> tuple[Fraction, Fraction]:
        """The total, and the second fact in its unit."""
        total, fact, scaled = self.total, self.fact, self.kind == "ratio"
        value = fact.value if scaled or not (fact.unit and total.unit) else in_unit(fact, total.unit)
        half_named = not scaled and bool(fact.unit) != bool(total.unit)
        if total.value == 0 or value == 0 or (half_named and value >= total.value):
            raise Unread("The amounts do not fit a total of two things.")
        return total.value, value


def solve(problem: Sum) -> Reading:
    (total, value), unit = problem.amounts, problem.unit
    if problem.kind != "ratio" and value >= total:
        if value == total or not unit:
            raise Unread("The second amount leaves nothing for one of the two things.")
        what = "The difference" if problem.kind == "gap" else f"The amount for the {problem.labels[0]}"
        raise Flawed(
            f"{what}, {written(value, unit)}, is more than the total of {written(total, unit)}, "
            f"so the amount for the {problem.labels[1]} would be negative."
        )
    key, lure, memorised, steps = {"gap": _gap, "ratio": _ratio, "own": _own}[problem.kind](problem)
    if problem.whole and Fraction(key).denominator != 1 and total.denominator == value.denominator == 1:
        raise Flawed(f"The text counts whole things, but its numbers give {number_text(key)} of them.")
    lure = None if lure == key else lure
    control = problem.kind == "own"
    no_lure = "" if control or lure is not None else "No lure is defined: no quick answer stands out."
    return Reading(
        "solved",
        "crt1",
        key=stated(key, unit, problem.wanted),
        lure=None if lure is None else stated(lure, unit, problem.wanted),
        memorised=None if memorised is None else stated(memorised, unit, problem.wanted),
        is_control=control,
        reason=f"{problem.assumption} {no_lure}".strip(),
        assumption=problem.assumption,
        reader="crt",
        formula=f"a + b = {total}; a = {'b + ' * (problem.kind == 'gap')}{'b * ' * (problem.kind == 'ratio')}{value}; "
        f"ask {'a' if problem.asks_first else 'b'} * {stated(1, unit, problem.wanted).value}",
        steps=(f"The {problem.labels[0]} and the {problem.labels[1]} come to {written(total, unit)}.", *steps),
        numbers=givens(total, value),
        unit=unit,
    )


_Solved = tuple[Exact, Exact | None, Exact | None, list[str]]  # key, lure, memorised reply and steps


def _gap(problem: Sum) -> _Solved:
    (large, small), (total, gap), unit = problem.labels, problem.amounts, problem.unit
    found = {"smaller": (total - gap) / 2, "larger": (total + gap) / 2}
    steps = [
        f"Let the {small} be x, so the {large} is x + {written(gap, unit)}.",
        f"Then 2x + {written(gap, unit)} = {written(total, unit)}, so x = {written(found['smaller'], unit)}.",
    ]
    if problem.asks_first:
        return found["larger"], gap, None, [*steps, f"The {large} is {written(found['larger'], unit)}."]
    return found["smaller"], total - gap, None, steps


def _ratio(problem: Sum) -> _Solved:
    (first, second), (total, times), unit = problem.labels, problem.amounts, problem.unit
    found = {"second": total / (times + 1), "first": total * times / (times + 1)}
    steps = [
        f"Let the {second} be x, so the {first} is {number_text(times)} × x.",
        f"Then {number_text(times + 1)} × x = {written(total, unit)}, so x = {written(found['second'], unit)}.",
    ]
    # The lure takes the ratio between the two things for the smaller one's share of the total.
    quick = total * min(times, 1 / times)
    lure = None if times == 1 else quick if problem.asks_first == (times < 1) else total - quick
    if problem.asks_first:
        return found["first"], lure, None, [*steps, f"The {first} is {written(found['first'], unit)}."]
    return found["second"], lure, None, steps


def _own(problem: Sum) -> _Solved:
    (given, other), (total, own), unit = problem.labels, problem.amounts, problem.unit
    if problem.asks_first:
        raise Unread("The question asks for an amount that the text states.")
    rest = total - own
    step = (
        f"The {given} alone is {written(own, unit)}, so the {other} is "
        f"{written(total, unit)} - {written(own, unit)} = {written(rest, unit)}."
    )
    return rest, None, (total - own) / 2, [step]
