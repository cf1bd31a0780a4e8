"""Two workers on one job."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import amount, answer
from itemforge.generators.crt._shared import TIME_UNIT, time_unit_faults
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda fast, slow, *, time: [(time * slow + time * fast, fast * slow)])
MEAN = Model(lambda fast, slow, *, time: [(2 * time, fast + slow)])


def _admits(params: Params, story: Story) -> bool:
    fast, slow = params["fast"], params["slow"]
    return bool(fast < slow and fast * slow % (fast + slow) == 0 and (fast + slow) % 2 == 0 and (fast, slow) != (6, 12))


def _pose(params: Params, role: Role, story: Story) -> Version:
    fast, slow, unit = params["fast"], params["slow"], story.words["unit"]
    together, mean = answer(NORM.solve(fast, slow)["time"], unit), answer(MEAN.solve(fast, slow)["time"], unit)
    slots = {"fast_time": amount(fast, unit), "slow_time": amount(slow, unit)}
    if role == "control":
        return Version(slots, mean, f"The mean is ({fast} + {slow}) / 2 = {mean.text}.", memorised=together)
    steps = f"In one {unit} they do 1/{fast} + 1/{slow} = 1/{together.value} of the job, so they need {together.text}."
    return Version(slots, together, steps, lure=mean)


FAMILY = Family(
    name="crt-joint-rate",
    title="Joint rate",
    norm="Rates add, so two workers who need a and b alone need ab / (a + b) together.",
    heuristic="Averaging: the mean of the two times, (a + b) / 2.",
    control="The question asks for the mean of the two solo times.",
    measures=(
        "Whether rates are combined rather than times. It also needs school arithmetic with fractions. The lure is "
        "weak, being slower than the faster worker alone, and the control is much easier than the trap."
    ),
    axes={"fast": Axis("the shorter solo time", (), (2, 600)), "slow": Axis("the longer solo time", (), (2, 600))},
    slots={"fast_time": "the shorter solo time, with its unit", "slow_time": "the longer one"},
    words={"unit": TIME_UNIT},
    rules=("Both work at once, at constant rates.", "Give text.control too: it asks for the mean of the two times."),
    admits=_admits,
    faults=time_unit_faults,
    pose=_pose,
)
