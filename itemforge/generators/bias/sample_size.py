"""Expecting small samples to stray no further than large ones."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Literal, NamedTuple

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import percent
from itemforge.generators.bias._comparison import larger
from itemforge.generators.bias._probability import binomial
from itemforge.generators.family import Axis, PythonFamily, Version, Word, which
from itemforge.generators.story import Story

_STRAYING = ("above", "below")
_MIN_GAP = Fraction(12, 100)  # so that "about equally likely" is no fair reading


class Drawn(NamedTuple):
    small: Annotated[int, Axis("the size of the small sample", range(8, 21), (4, 100))]
    large: Annotated[
        int, Axis("the size of the large sample, and of both in the control", range(60, 201, 10), (20, 1000))
    ]
    rate: Annotated[int, Axis("each case's chance, as a percentage", range(30, 71, 10), (10, 90))]
    gap: Annotated[int, Axis("percentage points from the rate to the edge of the range", (10, 15), (5, 30))]
    event: Annotated[
        Literal["above", "below", "within", "at-least"],
        Axis("the range: far above the rate, far below it, within the gap of it, or at least the rate less the gap"),
    ]


def _event(drawn: Drawn, size: int) -> tuple[str, range]:
    """The range of shares asked about, and the counts that fall in it."""
    low, high = drawn.rate - drawn.gap, drawn.rate + drawn.gap
    first, last = ceil(Fraction(low * size, 100)), floor(Fraction(high * size, 100))
    return {
        "above": (f"more than {high}%", range(last + 1, size + 1)),
        "below": (f"less than {low}%", range(first)),
        "within": (f"between {low}% and {high}% (inclusive)", range(first, last + 1)),
        "at-least": (f"at least {low}%", range(first, size + 1)),
    }[drawn.event]


def _chance(drawn: Drawn, size: int) -> Fraction:
    return binomial(size, Fraction(drawn.rate, 100), _event(drawn, size)[1])


def _admits(drawn: Drawn, story: Story) -> bool:
    small, large = drawn.small, drawn.large
    if large < 3 * small or not drawn.gap < drawn.rate < 100 - drawn.gap:
        return False
    # Whole counts can reverse the order. Keep only cases where the law of large numbers leads to the exact answer.
    lead = _chance(drawn, small) - _chance(drawn, large)
    return (lead if drawn.event in _STRAYING else -lead) >= _MIN_GAP


def _norm(drawn: Drawn, small: int) -> str:
    return larger(small=_chance(drawn, small), large=_chance(drawn, drawn.large))


def _formula(drawn: Drawn, size: int) -> str:
    """The chance for one sample, from the numbers that the question shows."""
    low, high = f"{drawn.rate - drawn.gap}% * {size}", f"{drawn.rate + drawn.gap}% * {size}"
    at_least_low = f"at_least({size}, ceil({low}), {drawn.rate}%)"
    above_high = f"at_least({size}, floor({high}) + 1, {drawn.rate}%)"
    return {
        "above": above_high,
        "below": f"1 - {at_least_low}",
        "within": f"{at_least_low} - {above_high}",
        "at-least": at_least_low,
    }[drawn.event]


def _rounded(chance: Fraction) -> str:
    """Never as 0% or 100%, since neither is so."""
    return "under 1%" if chance * 100 < 1 else "over 99%" if chance * 100 > 99 else percent(chance, 0)


def _pose(drawn: Drawn, role: Role, story: Story) -> Version:
    large = drawn.large
    small = drawn.small if role == "trap" else large
    rate, event = f"{drawn.rate}%", _event(drawn, small)[0]
    slots = {"small_size": number_text(small), "large_size": number_text(large), "rate": rate, "range": event}
    key, options = _norm(drawn, small), ("small", "large", "same")
    formula = which(
        {"small": "first > second", "large": "first < second", "same": "first = second"},
        given=f"first = {_formula(drawn, small)}; second = {_formula(drawn, large)}",
    )
    if role == "control":
        rationale = f"Both samples have {large:,} independent cases at {rate} each, so any result is as likely in both."
        return Version(slots, key, rationale, memorised=_norm(drawn, drawn.small), options=options, formula=formula)
    need = "stray well away from" if drawn.event in _STRAYING else "avoid straying far from"
    rationale = (
        f"To be {event}, the share must {need} the expected {rate}, and a sample of {small:,} strays more than one "
        f"of {large:,}. The binomial chances are {_rounded(_chance(drawn, small))} with {small:,} and "
        f"{_rounded(_chance(drawn, large))} with {large:,}, so it is more likely for {story.words[key]}."
    )
    return Version(slots, key, rationale, "same", options=options, formula=formula)


FAMILY = PythonFamily(
    name="sample-size",
    title="Insensitivity to sample size",
    norm="Exact binomial chances: a small sample more often strays from the rate, a large one more often stays near.",
    heuristic="Judge a sample by its percentage alone, so that the same percentage is equally likely at any size.",
    control="The two samples are the same size, so they are equally likely to give the result.",
    measures=(
        "Whether sample size is seen to matter, and in which direction: the larger sample is the key where the "
        "question is about staying near the rate. It does not test computing a binomial tail, and the control is "
        "easier than the trap, since symmetry settles it."
    ),
    parameters=Drawn,
    slots={
        "small_size": "how many cases the sample named by `small` has, such as '12'",
        "large_size": "how many cases the sample named by `large` has, such as '150'",
        "rate": "each case's chance of the outcome, such as '40%'",
        "range": "a range of shares, such as 'more than 55%', 'at least 30%' or 'between 30% and 50% (inclusive)'",
    },
    words={
        "small": Word("a name for the small sample or its owner that does not hint at size: 'the Leeds branch'"),
        "large": Word("such a name for the large sample"),
    },
    options={
        "small": Word("the small sample is likelier to give the result", "More likely for {small}"),
        "large": Word("the large sample is likelier to give the result", "More likely for {large}"),
        "same": Word("they are about equally likely to", "About equally likely for both"),
    },
    rules=(
        "Say that every case in both samples has the chance {rate}, independently of the others.",
        "Ask which sample, if either, is more likely to have a share of {range} with the outcome.",
        "Never call a sample large or small, or say that they differ: the control makes them equal.",
    ),
    admits=_admits,
    pose=_pose,
)
