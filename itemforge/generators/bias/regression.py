"""Expecting an extreme result to repeat in full."""

from fractions import Fraction
from itertools import combinations

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._estimates import FILLER, estimate_options, estimate_slots, filler, nearest
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

# With equal means and spreads, the slope of the line is the correlation.
_MIN_GAP = 2
_OPTIONS = {
    "regressed": "the value part of the way back to the mean",
    "repeated": "the first value again",
    "filler": "a third value",
}


def _first(params: Params) -> int:
    return int(params["mean"] + (params["gap"] if params["side"] == "above" else -params["gap"]))


def _values(params: Params) -> dict[str, int]:
    mean, first, place = params["mean"], _first(params), params["filler"]
    regressed = int(mean + params["correlation"] * (first - mean))
    # Never the mean itself, or the key would be the only option that the question does not print.
    third = (mean + regressed) // 2 if place == "beyond-key" else filler(regressed, first, place, params["gap"] // 3)
    return {"regressed": regressed, "repeated": first, "filler": third}


def _admits(params: Params, story: Story) -> bool:
    if (params["gap"] * params["correlation"]).denominator != 1:
        return False
    values = _values(params).values()
    return (
        min(values) > 1
        and all(abs(one - other) >= _MIN_GAP for one, other in combinations(values, 2))
        and len({len(str(value)) for value in values}) == 1  # so that length tells nothing
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    mean, first, values, trap = params["mean"], _first(params), _values(params), role == "trap"
    correlation = params["correlation"] if trap else Fraction(1)
    second = mean + correlation * (first - mean)
    key, guess = nearest(values, second), nearest(values, first)
    shown = number_text(correlation) if trap else "exactly 1"
    slots = {"mean": number_text(mean), "first": number_text(first), "correlation": shown}
    gap, sign = number_text(params["gap"]), "+" if first > mean else "-"
    rationale = (
        f"The first result is {gap} {params['side']} the mean of {mean:,}. With the same mean and spread both times, "
        f"the expected distance from the mean is multiplied by the correlation: {mean:,} {sign} "
        f"{number_text(correlation)} × {gap} = {number_text(second)} {story.words['unit']}."
    )
    slots |= {label: number_text(value) for label, value in values.items()}
    return Version(slots, key, rationale, None if guess == key else guess, None if trap else "regressed", tuple(values))


FAMILY = PythonFamily(
    name="regression",
    title="Neglect of regression to the mean",
    norm="With the same mean m and spread both times and a linear relation, a first result x predicts m + r(x - m).",
    heuristic="Predict by matching: the second result will be as extreme as the first, x.",
    control="The correlation is exactly 1, so the first result is expected to repeat.",
    measures=(
        "Whether a prediction is moderated by a stated correlation, which takes knowing what a correlation is. It "
        "does not test crediting a treatment with the change. The control's perfect correlation is an idealisation "
        "that no real measure of these kinds reaches."
    ),
    axes={
        "mean": Axis("the mean of both results", (), (5, 100_000), scale=1),
        "gap": Axis("how far the first result is from it; options reach a third further", (), (5, 50_000), scale=1),
        "correlation": Axis(
            "the trap's correlation",
            [Fraction(tenths, 10) for tenths in range(2, 8)],
            (Fraction(1, 10), Fraction(4, 5)),
            whole=False,
        ),
        "side": Axis("on which side of the mean the first result lies: pin it if the text says", ("above", "below")),
        "filler": FILLER,
    },
    slots={
        "mean": "the mean of both results, with no unit, such as '60'",
        "first": "the extreme first result, with no unit, such as '85'",
        "correlation": "the correlation between first and second results, such as '0.4' or 'exactly 1'",
        **estimate_slots(_OPTIONS),
    },
    words={"unit": Word("the unit of the results, plural: 'points'")},
    options=estimate_options(_OPTIONS, " {unit}"),
    rules=(
        "Say that both sets of results have the mean {mean} and the same spread, and that their relation is linear.",
        "Nothing is known of the case but its first result, and nothing done in between has any effect.",
        "Ask for the expected, or average, second result. Do not mention luck: the control has none.",
    ),
    admits=_admits,
    pose=_pose,
)
