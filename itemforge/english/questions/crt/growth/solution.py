"""Solving a growth problem once it is read."""

from fractions import Fraction
from math import log, log2
from typing import NamedTuple

from itemforge.bank.numbers import number_text
from itemforge.bank.units import convert
from itemforge.english.questions.crt.solutions import givens, in_unit, stated, written
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Flawed, Reading, Unread

_PLACES = 6
_LARGEST = 10**9  # of a factor, a time or a number of periods, so that floats give six true decimals


class Growth(NamedTuple):
    factor: Fraction | None  # None for steady growth
    period: Token | None
    time: Token
    share: Fraction  # the level asked about, over the level at `time`
    wanted: str
    from_nothing: bool
    may_be_flow: bool
    guesses: tuple[str, ...]  # what is assumed about the wording, each to follow "Assumes that"


def solve(problem: Growth) -> Reading:
    if problem.share == 1:
        raise Unread("The question asks for a time that the text states.")
    if problem.factor is None or problem.period is None:
        return _steady(problem)
    return _exponential(problem, problem.factor, problem.period)


def _exponential(problem: Growth, factor: Fraction, every: Token) -> Reading:
    full, unit, share, wanted = problem.time.value, problem.time.unit, problem.share, problem.wanted
    period = convert(every.value, every.unit, unit)
    if period is None and {every.unit, unit} == {"week", "month"}:
        raise Flawed(f"The period is in {every.unit}s and the time in {unit}s, and no exact conversion joins them.")
    period = in_unit(every, unit)
    sizes = (factor, factor - 1, full, period, full / period, share)
    if not all(Fraction(1, _LARGEST) < size < _LARGEST for size in sizes):
        raise Unread("The numbers are too large or too small for a growth problem.")
    if period >= full:
        raise Unread("The stated time is no longer than one period.")
    back, exact = _periods_back(factor, share)
    whole = exact and back.denominator == 1
    key = full - back * period
    if key <= 0:
        raise Unread("The amount that the question asks about is there from the start.")
    if problem.may_be_flow and not whole:
        raise Unread("What grows may be the amount of each period, and not the total.")
    if problem.guesses and not whole:
        raise Unread(f"The answer falls between two steps, so it may not be true that {problem.guesses[0]}.")
    reasons = [f"Assumes that {guess}." for guess in problem.guesses]
    if problem.may_be_flow:
        reasons.append("Assumes that the running total is what grows, and not the amount of each period.")
    if not whole:
        reasons.append("Assumes that the growth is smooth within each period.")
    assumption, shown = " ".join(reasons), unit
    if not exact:
        shown = wanted or unit
        key = round(in_unit(Token(unit, value=Fraction(key), unit=unit), shown), _PLACES)
        reasons.append("The answer is irrational, and is given to six decimals.")
    lure = full * share
    if lure == key:
        reasons.append("No lure is defined: thinking in proportion gives the key too.")
    gap = number_text(abs(back) if exact else round(abs(back), _PLACES))
    return Reading(
        "solved",
        "crt3",
        key=stated(key, shown, wanted),
        lure=None if lure == key else stated(lure, unit, wanted),
        reason=" ".join(reasons),
        steps=(
            f"The amount is multiplied by {number_text(factor)} every {written(every.value, every.unit)}.",
            f"So {share} of its size at {written(full, unit)} is reached {gap} period{'s' * (abs(back) != 1)} "
            f"{'earlier' if back > 0 else 'later'}: {written(full, unit)} {'-' if back > 0 else '+'} {gap} × "
            f"{written(period, unit)} = {written(key, shown)}.",
        ),
        assumption=assumption,
        reader="crt",
        formula=f"ask ({full} + {period} * log({share}, {factor})) * {stated(1, unit, wanted).value}",
        rounded=not exact,
        growth=float(max(full, full - back * period) / period) * log2(factor),
        numbers=givens(factor, period, full, back if exact else round(back, _PLACES)),
        unit=unit,
    )


def _periods_back(factor: Fraction, share: Fraction) -> tuple[Fraction, bool]:
    """The j of factor^-j = share, and whether it is exact."""
    estimate = Fraction(-log(share) / log(factor))
    near = estimate.limit_denominator(12)
    if abs(near) <= 100 and factor**-near.numerator == share**near.denominator:
        return near, True
    return estimate, False


def _steady(problem: Growth) -> Reading:
    full, unit, share, every = problem.time.value, problem.time.unit, problem.share, problem.period
    key = full * share
    period = convert(every.value, every.unit, unit) if every else Fraction(1)
    if period is None or (every and (period >= full or full % period)):
        raise Unread("The stated time is not a whole number of the periods in which the growth goes on.")
    # The famous reply steps back a period for each halving, or for each tripling where the share calls for that.
    backs = [back for factor in (2, 3) for back in range(1, 5) if share * factor**back == 1]
    memorised = full - backs[0] * period if backs else key
    guesses = ["the steady growth starts from nothing"] * (not problem.from_nothing) + list(problem.guesses)
    return Reading(
        "solved",
        "crt3",
        key=stated(key, unit, problem.wanted),
        memorised=stated(memorised, unit, problem.wanted) if memorised > 0 and memorised != key else None,
        is_control=True,
        reason=" ".join(f"Assumes that {guess}." for guess in guesses),
        steps=(
            "Steady growth from nothing is in proportion to the time.",
            f"So {share} of the amount takes {share} × {written(full, unit)} = {written(key, unit)}.",
        ),
        assumption=" ".join(f"Assumes that {guess}." for guess in guesses),
        reader="crt",
        formula=f"ask {stated(full, unit, problem.wanted).value} * {share}",
        numbers=givens(full, share),
        unit=unit,
    )
