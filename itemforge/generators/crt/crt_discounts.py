"""One percentage cut after another."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import answer, percent
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda first, second, *, cut: [(1 - cut, (1 - first) * (1 - second))])


def _pose(params: Params, role: Role, story: Story) -> Version:
    first, second = params["first"] / 100, params["second"] / 100
    chained, added = answer(100 * NORM.solve(first, second)["cut"], "%"), answer(100 * (first + second), "%")
    slots = {"first_cut": percent(first), "second_cut": percent(second)}
    if role == "control":
        steps = f"Both are shares of the original amount: {percent(first)} + {percent(second)} = {added.text}."
        return Version(slots, added, steps, memorised=chained)
    steps = (
        f"The first cut leaves {percent(1 - first)}. The second takes {percent(second)} of that, which is "
        f"{percent(second * (1 - first))} of the original, so the whole cut is {chained.text}."
    )
    return Version(slots, chained, steps, lure=added)


FAMILY = Family(
    name="crt-discounts",
    title="Stacked discounts",
    norm="Successive cuts multiply what is left, so the whole cut is 1 - (1 - a)(1 - b).",
    heuristic="Adding the percentages: a + b.",
    control="Both cuts are shares of the original amount, so they do add.",
    measures=(
        "Whether the base of a percentage is tracked. The base is spelt out so that there is one answer, which also "
        "weakens the lure."
    ),
    axes={
        "first": Axis("the first cut, in per cent", range(10, 55, 5), (1, 90)),
        "second": Axis("the second cut, in per cent", range(10, 45, 5), (1, 90)),
    },
    slots={"first_cut": "such as '20%'", "second_cut": "such as '30%'"},
    rules=(
        "The second cut applies to what the first leaves. Ask for the whole cut as a percentage.",
        "Give text.control too: there both are shares of the original amount.",
    ),
    admits=lambda params, story: params["first"] + params["second"] < 100,
    pose=_pose,
)
