"""How many workers a larger job needs, given more time."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import amount, answer
from itemforge.generators.crt._shared import TIME_UNIT, time_unit_faults
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(
    lambda agents, outputs, time, new_outputs, new_time, *, rate, needed: [
        (agents * time * rate, outputs),
        (needed * new_time * rate, new_outputs),
    ]
)


def _pose(params: Params, role: Role, story: Story) -> Version:
    agents, time, times, unit = params["agents"], params["time"], params["times"], story.words["unit"]
    outputs = agents * params["each"]
    new_time = time * times if role == "trap" else time
    needed = NORM.solve(agents, outputs, time, outputs * times, new_time)["needed"]
    slots = {
        "count": number_text(agents),
        "made": number_text(outputs),
        "time": amount(time, unit),
        "wanted": number_text(outputs * times),
        "deadline": amount(new_time, unit),
    }
    share = Fraction(outputs * times, needed)
    steps = f"Each manages {share} in {slots['deadline']}, so {slots['wanted']} / {share} = {needed} are needed."
    if role == "control":
        return Version(slots, answer(needed), steps, memorised=answer(agents))
    return Version(slots, answer(needed), steps, lure=answer(agents * times))


FAMILY = Family(
    name="crt-workers",
    title="Workers needed",
    norm="k times the work in k times the time needs the same workers.",
    heuristic="Proportion: k times the work needs k times the workers.",
    control="The time stays the same, so k times the workers are needed.",
    measures="Whether the longer time is taken into account. It assumes that the workers do not tire.",
    axes={
        "agents": Axis("how many workers there are", range(2, 10), (2, 100)),
        "each": Axis("how many outputs each makes in the first time", (), (2, 1_000)),
        "time": Axis("the first time", (), (1, 600)),
        "times": Axis("how many times larger the second job is", range(2, 5), (2, 20)),
    },
    slots={
        "count": "how many workers there are",
        "made": "how many outputs they make",
        "time": "how long that takes, with its unit",
        "wanted": "how many outputs are wanted",
        "deadline": "the time allowed for them",
    },
    words={"unit": TIME_UNIT},
    rules=("All work at the same constant rate.", "Ask for the smallest number of workers that is enough."),
    faults=time_unit_faults,
    pose=_pose,
)
