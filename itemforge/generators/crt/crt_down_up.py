"""A fall by one percentage, then a rise by a larger one."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import amount, answer, percent
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda start, fall, rise, *, low, end: [(low, start * (1 - fall)), (end, low * (1 + rise))])
ADDED = Model(lambda start, fall, rise, *, end: [(end, start - start * fall + start * rise)])


def _admits(params: Params, story: Story) -> bool:
    fall, rise = params["fall"] / 100, params["rise"] / 100
    kept = (1 - fall) * (1 + rise)
    return bool(fall < rise and kept < 1 and (params["fall"], params["rise"]) != (50, 75))


def _pose(params: Params, role: Role, story: Story) -> Version:
    start, fall, rise, unit = params["hundreds"] * 100, params["fall"] / 100, params["rise"] / 100, story.words["unit"]
    solution = NORM.solve(start, fall, rise)
    chained, added = answer(solution["end"], unit), answer(ADDED.solve(start, fall, rise)["end"], unit)
    slots = {"start": amount(start, unit), "fall": percent(fall), "rise": percent(rise)}
    base = solution["low"] if role == "trap" else start
    steps = (
        f"The fall leaves {amount(solution['low'], unit)}. The rise is {percent(rise)} of {amount(base, unit)}, "
        f"or {amount(base * rise, unit)}, which makes {(chained if role == 'trap' else added).text}."
    )
    if role == "control":
        return Version(slots, added, steps, memorised=chained)
    return Version(slots, chained, steps, lure=added)


FAMILY = Family(
    name="crt-down-up",
    title="Down, then up",
    norm="Changes multiply: S(1 - d)(1 + u), which here is below the start although u is larger than d.",
    heuristic="Adding the percentages: S(1 - d + u), which is above the start.",
    control="The rise is stated as a share of the starting amount, so the percentages do add.",
    measures=(
        "Whether the base of a percentage is tracked. It asks for the amount, so it needs some arithmetic. The base "
        "is spelt out so that there is one answer, which also weakens the lure."
    ),
    axes={
        "hundreds": Axis("the starting amount, in hundreds", (), (1, 10**6)),
        "fall": Axis("the fall, in per cent; tens keep a count whole", range(30, 70, 10), (10, 90)),
        "rise": Axis("the rise, in per cent; tens keep a count whole", range(40, 100, 10), (10, 400)),
    },
    slots={"start": "the starting amount, with its unit", "fall": "such as '40%'", "rise": "such as '60%'"},
    words={"unit": Word("'USD', a unit such as 'tonne', or nothing for a count", "")},
    rules=(
        "In the trap, the rise starts from the amount after the fall.",
        "Give text.control too: there the rise is a share of the starting amount.",
    ),
    admits=_admits,
    pose=_pose,
)
