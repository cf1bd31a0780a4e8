"""From the numbers of a problem to its formula, its answers and the steps between."""

from fractions import Fraction
from functools import lru_cache
from math import log, log2
from typing import Literal, NamedTuple

from msgspec.structs import replace

from itemforge.bank.item import Answer
from itemforge.bank.numbers import Exact, decimal_places, exact_text, number_text
from itemforge.bank.units import CURRENCY_SIGNS, UNITS, convert
from itemforge.english.phrasing import amount
from itemforge.english.questions.crt.account import Account
from itemforge.english.questions.crt.text import Amount
from itemforge.english.questions.reading import Flawed, Reading, Unread

_PLACES = 6
_LARGEST = 10**9  # of a factor, a time or a number of periods, so that floats give six true decimals


class Sum(NamedTuple):
    kind: Literal[
        "gap", "ratio", "own"
    ]  # `fact` is the first thing's lead over the second, its ratio to it, or its amount
    total: Fraction
    fact: Fraction
    unit: str
    names: tuple[str, str]
    asks_first: bool
    is_count: bool  # of things that cannot be divided
    may_be_count: bool  # it has neither a unit nor a measure


class _Answers:
    """Writes the amounts of one problem, whose own unit is `unit`."""

    def __init__(self, account: Account, unit: str) -> None:
        self._account, self._step = account, account.text.step
        self._unit, self._wanted = unit, account.wanted if unit or account.wanted in UNITS else ""
        self.scale = Amount(Fraction(1), unit, self.written(1)).in_unit(self._wanted) if unit and self._wanted else 1

    def written(self, value: Exact, unit: str = "") -> str:
        """`value` with its unit, never rounded."""
        unit = self._named(unit or self._unit)
        if unit in CURRENCY_SIGNS and decimal_places(value) not in (0, 1, 2):
            return CURRENCY_SIGNS[unit] + number_text(value)
        return amount(value, unit)

    def answer(self, value: Exact | None) -> Answer | None:
        """`value` in the unit that the question asks for."""
        if value is None:
            return None
        value, unit = value * self.scale, self._wanted or self._unit
        return Answer(self.written(value, unit), exact_text(value), self._named(unit))

    def reading(self, family: str, formula: str, givens: tuple[Exact, ...], remark: str = "") -> Reading:
        """The reading without its answers. `formula` ends in an expression whose value is in the problem's own unit."""
        assumption = " ".join(self._account.assumptions)
        return Reading(
            "solved",
            family,
            "crt",
            formula if self.scale == 1 else f"{formula} * {_number(self.scale)}",
            assumption=assumption,
            is_only_wording=bool(assumption) and not self._account.is_ambiguous,
            passed_over=tuple(self._account.passed_over),
            reason=f"{assumption} {remark}".strip(),
            numbers=tuple(map(exact_text, givens)),
            unit=self._named(self._unit),
        )

    def _named(self, unit: str) -> str:
        return self._step if unit == "day" and self._step else unit


def _number(value: Exact) -> str:
    text = exact_text(value)
    return f"({text})" if "/" in text else text


def solve_sum(problem: Sum, account: Account) -> Reading:
    kind, total, fact, unit, (first, second), asks_first, _, _ = problem
    answers = _Answers(account, unit)
    show = answers.written
    if kind != "ratio" and fact >= total:
        if fact == total or not unit or account.assumptions:
            raise Unread("The second amount leaves nothing for one of the two things.")
        what = "The difference" if kind == "gap" else f"The amount for the {first}"
        raise Flawed(
            f"{what}, {show(fact)}, is more than the total of {show(total)}, "
            f"so the amount for the {second} would be negative."
        )
    if kind == "own" and asks_first:
        raise Unread("The question asks for an amount that the text states.")
    rest, lure, relation, steps = {"gap": _gap, "ratio": _ratio, "own": _own}[kind](problem, answers)
    key = total - rest if asks_first else rest
    if key.denominator != 1 and total.denominator == fact.denominator == 1:
        _check_fraction(key, problem, account)
    lure = None if lure == key else lure
    remark = "No lure is defined: no quick answer stands out." if kind != "own" and lure is None else ""
    formula = f"first + second = {_number(total)}; first = {relation}; ask {'first' if asks_first else 'second'}"
    steps = [f"The {first} and the {second} come to {show(total)}.", *steps]
    return replace(
        answers.reading("crt1", formula, (total, fact), remark),
        key=answers.answer(key),
        lure=answers.answer(lure),
        memorised=answers.answer((total - fact) / 2 if kind == "own" else None),
        is_control=kind == "own",
        steps=(*steps, f"The {first} is {show(key)}.") if asks_first else tuple(steps),
    )


def _check_fraction(key: Fraction, problem: Sum, account: Account) -> None:
    """Whole numbers have given a key that is not whole."""
    if problem.is_count:
        raise Flawed(f"The text counts whole things, but its numbers give {number_text(key)} of them.")
    if problem.may_be_count:
        account.assume("the amounts need not be whole numbers")


_Solved = tuple[Fraction, Fraction | None, str, list[str]]  # the second thing, the lure, the first as a formula, steps


def _gap(problem: Sum, answers: _Answers) -> _Solved:
    (large, small), total, gap, show = problem.names, problem.total, problem.fact, answers.written
    rest = (total - gap) / 2
    steps = [
        f"Let the {small} be x, so the {large} is x + {show(gap)}.",
        f"Then 2x + {show(gap)} = {show(total)}, so x = {show(rest)}.",
    ]
    return rest, gap if problem.asks_first else total - gap, f"second + {_number(gap)}", steps


def _ratio(problem: Sum, answers: _Answers) -> _Solved:
    (first, second), total, times, show = problem.names, problem.total, problem.fact, answers.written
    rest = total / (times + 1)
    steps = [
        f"Let the {second} be x, so the {first} is {number_text(times)} × x.",
        f"Then {number_text(times + 1)} × x = {show(total)}, so x = {show(rest)}.",
    ]
    # The lure takes the ratio between the two things for the smaller one's share of the total.
    quick = total * min(times, 1 / times)
    lure = None if times == 1 else quick if problem.asks_first == (times < 1) else total - quick
    return rest, lure, f"{_number(times)} * second", steps


def _own(problem: Sum, answers: _Answers) -> _Solved:
    (given, other), total, own, show = problem.names, problem.total, problem.fact, answers.written
    step = f"The {given} alone is {show(own)}, so the {other} is {show(total)} - {show(own)} = {show(total - own)}."
    return total - own, None, _number(own), [step]


def solve_work(
    time: Amount, workers: tuple[Fraction, Fraction], outputs: tuple[Fraction, Fraction], account: Account
) -> Reading:
    """`workers` and `outputs` each hold the given count, and then that of the question."""
    answers = _Answers(account, time.unit)
    shares = outputs[0] / workers[0], outputs[1] / workers[1]
    key, scaled = time.value * shares[1] / shares[0], time.value * outputs[1] / outputs[0]
    control = workers[0] == workers[1] and outputs[0] != outputs[1]
    # The lure completes a pattern, so it needs the time to match one of the counts.
    lured = not control and scaled != key and outputs[0] != outputs[1] and time.value in (workers[0], outputs[0])
    givens = workers[0], time.value, outputs[0], workers[1], outputs[1]
    formula = "{} * {} * rate = {}; {} * time * rate = {}; ask time".format(*map(_number, givens))
    remark = "" if lured or control else "No lure is defined: the numbers form no pattern to complete."
    divided = [
        f"{number_text(o)} ÷ {number_text(w)} = {number_text(o / w)}" for o, w in zip(outputs, workers, strict=True)
    ]
    return replace(
        answers.reading("crt2", formula, givens, remark),
        key=answers.answer(key),
        lure=answers.answer(scaled if lured else None),
        memorised=answers.answer(time.value if control else None),
        is_control=control,
        steps=(
            f"Each worker does {divided[0]} in {answers.written(time.value)}.",
            f"In the question, each has {divided[1]} to do, which takes {answers.written(key)}.",
        ),
    )


def solve_growth(factor: Fraction, every: Amount, time: Amount, share: Fraction, account: Account) -> Reading:
    """`share` is the level that is asked about, over the level at `time`."""
    if {every.unit, time.unit} == {"week", "month"}:
        raise Flawed(
            f"The period is in {every.unit}s and the time in {time.unit}s, and no exact conversion joins them."
        )
    answers, full, period = _Answers(account, time.unit), time.value, every.in_unit(time.unit)
    if not all(map(_is_moderate, (factor - 1, full, period, full / period, share))):
        raise Unread("The numbers are too large or too small for a growth problem.")
    if period >= full:
        raise Unread("The stated time is no longer than one period.")
    back, exact = _periods_back(factor, share)
    key, lure, show = full - back * period, full * share, answers.written
    if key <= 0:
        raise Unread("The amount that the question asks about is there from the start.")
    if back.denominator != 1:
        account.assume("the growth is smooth within each period")
    remark = "No lure is defined: thinking in proportion gives the key too." if lure == key else ""
    if not exact:
        key, back = round(key * answers.scale, _PLACES) / answers.scale, round(back, _PLACES)
        remark = "The answer is irrational, and is given to six decimals."
    formula = f"time = {_number(full)} + {_number(period)} * log({_number(share)}, {_number(factor)}); ask time"
    gap = number_text(abs(back))
    return replace(
        answers.reading("crt3", formula, (factor, period, full, back), remark),
        key=answers.answer(key),
        lure=answers.answer(None if lure == key else lure),
        steps=(
            f"The amount is multiplied by {number_text(factor)} every {show(every.value, every.unit)}.",
            f"So {share} of its size at {show(full)} is reached {gap} period{'s' * (abs(back) != 1)} "
            f"{'earlier' if back > 0 else 'later'}: {show(full)} {'-' if back > 0 else '+'} {gap} × "
            f"{show(period)} = {show(key)}.",
        ),
        rounded=not exact,
        growth=float(max(full, key) / period) * log2(factor),
    )


def _is_moderate(size: Fraction) -> bool:
    top, bottom = size.as_integer_ratio()
    return bottom < top * _LARGEST and top < bottom * _LARGEST


@lru_cache(maxsize=256)
def _periods_back(factor: Fraction, share: Fraction) -> tuple[Fraction, bool]:
    """The j of factor^-j = share, and whether it is exact."""
    estimate = -log(share) / log(factor)
    near = Fraction(round(estimate * 12), 12)
    if abs(near) <= 100 and factor**-near.numerator == share**near.denominator:
        return near, True
    return Fraction(estimate), False


def solve_steady_growth(every: Amount | None, time: Amount, share: Fraction, account: Account) -> Reading:
    answers, full = _Answers(account, time.unit), time.value
    period = convert(every.value, every.unit, time.unit) if every else Fraction(1)
    if period is None or (every and (period >= full or full % period)):
        raise Unread("The stated time is not a whole number of the periods in which the growth goes on.")
    key = full * share
    if every and key % period:
        account.assume("the growth is smooth within each period")
    # The famous reply steps back a period for each halving, or for each tripling where the share calls for that.
    backs = [back for factor in (2, 3) for back in range(1, 5) if share * factor**back == 1]
    memorised = full - backs[0] * period if backs else key
    return replace(
        answers.reading("crt3", f"{_number(full)} * rate = 1; time * rate = {_number(share)}; ask time", (full, share)),
        key=answers.answer(key),
        memorised=answers.answer(memorised if 0 < memorised != key else None),
        is_control=True,
        steps=(
            "Steady growth from nothing is in proportion to the time.",
            f"So {share} of the amount takes {share} × {answers.written(full)} = {answers.written(key)}.",
        ),
    )
