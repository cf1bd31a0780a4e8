"""Gaining and slipping back in turns."""

from math import ceil

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import amount, answer
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.story import Story


def _admits(params: Params, story: Story) -> bool:
    goal, gain, slip = params["goal"], params["gain"], params["slip"]
    return bool(0 < gain - slip <= slip and goal > 2 * gain and goal % (gain - slip) == 0 and (gain, slip) != (3, 2))


def _pose(params: Params, role: Role, story: Story) -> Version:
    goal, gain, slip, unit = params["goal"], params["gain"], params["slip"], story.words["unit"]
    net, turn = gain - slip, story.words["turn"]
    steady, turns = ceil(goal / net), ceil((goal - gain) / net) + 1
    slots = {"target": amount(goal, unit)}
    if role == "control":
        steps = f"With nothing lost, it takes {number_text(goal)} / {number_text(net)} = {steady}."
        return Version(slots | {"forward": amount(net, unit)}, answer(steady), steps)
    steps = (
        f"Each full {turn} adds {amount(net, unit)}, which makes {amount((turns - 1) * net, unit)} after {turns - 1}. "
        f"The next {amount(gain, unit)} is the first to reach {slots['target']}, so it happens on {turn} {turns}."
    )
    return Version(
        slots | {"forward": amount(gain, unit), "back": amount(slip, unit)}, answer(turns), steps, lure=answer(steady)
    )


FAMILY = Family(
    name="crt-snail",
    title="Climb and slip",
    norm="The last climb is not followed by a slip, so the goal H is reached on turn ceil((H - u) / (u - d)) + 1.",
    heuristic="Dividing by the net gain: H / (u - d).",
    control="There is a steady gain of u - d and no slip.",
    measures=(
        "Whether the end of a repeated process is checked. The puzzle's form is well known, so its method may simply "
        "be recalled."
    ),
    axes={
        "goal": Axis("the amount to reach", (), (5, 10**6)),
        "gain": Axis("what is gained first in each turn", (), (2, 10**5)),
        "slip": Axis("what is then lost; at least half of the gain", (), (1, 10**5)),
    },
    slots={"target": "the goal, with its unit", "forward": "the gain in a turn", "back": "the loss in a turn (trap)"},
    words={"unit": Word("such as 'metre' or 'USD'"), "turn": Word("one round of gain and loss, such as 'day'")},
    rules=(
        "It starts from nothing, and the gain comes before the loss.",
        "Ask on which turn the goal is first reached.",
        "Give text.control too, with no loss.",
    ),
    admits=_admits,
    pose=_pose,
)
