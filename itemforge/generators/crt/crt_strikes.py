"""Scaling a series of evenly spaced events."""

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import amount, answer
from itemforge.generators.crt._shared import TIME_UNIT, time_unit_faults
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda first, time, second, *, gap, span: [(gap * (first - 1), time), (gap * (second - 1), span)])
PROPORTION = Model(lambda first, time, second, *, span: [(span * first, time * second)])


def _pose(params: Params, role: Role, story: Story) -> Version:
    first, unit = params["first"], story.words["unit"]
    time, second = params["gap"] * (first - 1), first * params["times"]
    solution = NORM.solve(first, time, second)
    between, scaled = answer(solution["span"], unit), answer(PROPORTION.solve(first, time, second)["span"], unit)
    slots = {"first_count": number_text(first), "time": amount(time, unit), "second_count": number_text(second)}
    if role == "control":
        steps = f"The intervals themselves are counted, so the time is {time} * {second} / {first} = {scaled.text}."
        return Version(slots, scaled, steps, memorised=between)
    steps = (
        f"{first} events have {first - 1} intervals, each of {amount(solution['gap'], unit)}. "
        f"{second} have {second - 1} intervals, which take {between.text}."
    )
    return Version(slots, between, steps, lure=scaled)


FAMILY = Family(
    name="crt-strikes",
    title="Clock strikes",
    norm="If n events span t, then m events span t(m - 1) / (n - 1).",
    heuristic="Proportion to the number of events: tm / n.",
    control="The intervals are counted instead of the events, so proportion is right.",
    measures="Whether events are told from the gaps between them when a time is scaled.",
    axes={
        "first": Axis("how many events are timed", range(3, 7), (3, 50)),
        "gap": Axis("the time between two events", (), (1, 600)),
        "times": Axis("how many times as many the question asks about", range(2, 5), (2, 20)),
    },
    slots={"first_count": "how many are timed", "time": "their span, with its unit", "second_count": "how many next"},
    words={"unit": TIME_UNIT},
    rules=("Time runs from the first event to the last.", "Give text.control too: there intervals are counted."),
    admits=lambda params, story: (params["first"], params["times"]) != (6, 2),
    faults=time_unit_faults,
    pose=_pose,
)
