"""Expecting independent draws to make up for a streak."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.generators.bias._estimates import (
    FILLER,
    Estimates,
    decimal,
    estimate_options,
    estimate_slots,
    filler,
    hundredths,
)
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_MIN_GAP = 7
_FILLER_GAP = 15
_RAREST_STREAK = Fraction(1, 100)  # a rarer one would cast doubt on the draw
_OPTIONS = {
    "steady": "the chance if nothing is used up",
    "shifted": "the chance if the streak has used up part of the pool",
    "filler": "a third chance",
}


def _pool(params: Params, used: int) -> tuple[int, int]:
    """How many give the outcome asked about, and how many there are, once `used` of the streak's kind have gone."""
    left = params["count"] - used
    return left if params["asked"] == "again" else params["others"], left + params["others"]


def _estimates(params: Params) -> Estimates:
    steady, shifted = (hundredths(Fraction(*_pool(params, used))) for used in (0, params["streak"]))
    third = filler(steady, shifted, params["filler"], _FILLER_GAP)
    return Estimates({"steady": steady, "shifted": shifted, "filler": third})


def _admits(params: Params, story: Story) -> bool:
    count, streak = params["count"], params["streak"]
    believable = Fraction(count, count + params["others"]) ** streak >= _RAREST_STREAK
    return bool(count > streak and believable and _estimates(params).apart(_MIN_GAP))


def _pose(params: Params, role: Role, story: Story) -> Version:
    streak, trap = params["streak"], role == "trap"
    hits, total = _pool(params, 0 if trap else streak)
    slots = {name: str(params[name]) for name in ("count", "others", "streak")}
    slots |= {"rule": story.words["restored" if trap else "removed"], "outcome": story.words[params["asked"]]}
    pool = (
        f"Every draw is made afresh from all {total}, so the {streak} before it change nothing."
        if trap
        else f"The {streak} already drawn are out of the pool, which leaves {total}."
    )
    chance = Fraction(hits, total)
    rationale = f"{pool} That makes the chance {hits}/{total}, or about {decimal(chance)}."
    due = Fraction(*_pool(params, streak))
    return _estimates(params).version(
        slots, rationale, norm=chance, heuristic=due, memorised=None if trap else "steady"
    )


FAMILY = PythonFamily(
    name="gamblers-fallacy",
    title="Gambler's fallacy",
    norm="Independent draws from a known pool keep the same chance after any streak.",
    heuristic="A change is due: the streak is treated as if it had used up part of the pool.",
    control="What is drawn stays out of the pool, so a change really is likelier and the unchanged chance is wrong.",
    measures=(
        "Whether draws with and without replacement are told apart after a streak. The pool is known, so it does "
        "not test learning an unknown rate from a streak."
    ),
    axes={
        "count": Axis("how many in the pool are of the streak's kind", range(6, 13), (4, 40), scale=1),
        "others": Axis("how many are of the other kind", range(4, 13), (2, 40), scale=1),
        "streak": Axis("how many draws there have been", (4, 5, 6), (3, 10), scale=1),
        "asked": Axis("whether the question is about the streak's kind or the other", ("again", "change")),
        "filler": FILLER,
    },
    slots={
        "count": "how many in the pool are of the streak's kind at the start, such as '9'",
        "others": "how many are of the other kind, such as '7'",
        "streak": "how many draws there have been, all of one kind, such as '5'",
        "rule": "the word `restored` in the trap, and `removed` in the control",
        "outcome": "the word `again` or the word `change`",
        **estimate_slots(_OPTIONS),
    },
    words={
        "restored": Word("a sentence saying that every draw is from the whole pool, whatever came before"),
        "removed": Word("a sentence of like length saying that whatever is drawn cannot be drawn again"),
        "again": Word("the streak's kind, to follow 'the next is': 'a jazz track'"),
        "change": Word("the other kind, to follow 'the next is': 'a folk track'"),
    },
    options=estimate_options(_OPTIONS),
    rules=(
        "The pool holds just the two kinds, and each draw is at random, with all that are in it equally likely.",
        "The {streak} draws are the only ones so far, and all gave the kind that {count} counts.",
        "Only {rule} says whether things go back. End by asking for the probability that the next is {outcome}.",
    ),
    admits=_admits,
    pose=_pose,
)
