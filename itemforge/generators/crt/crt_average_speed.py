"""The average of two speeds."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import amount, answer
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

# Over one unit of distance each way, the whole time at the average speed is the sum of the two times.
NORM = Model(lambda slow, fast, *, speed: [(speed * (slow + fast), 2 * slow * fast)])
MEAN = Model(lambda slow, fast, *, speed: [(2 * speed, slow + fast)])


def _admits(params: Params, story: Story) -> bool:
    slow, fast = params["slow"], params["fast"]
    return bool(slow < fast and 20 * slow * fast % (slow + fast) == 0 and (slow, fast) not in ((30, 60), (40, 60)))


def _pose(params: Params, role: Role, story: Story) -> Version:
    slow, fast = params["slow"], params["fast"]
    harmonic, mean = answer(NORM.solve(slow, fast)["speed"], "km/h"), answer(MEAN.solve(slow, fast)["speed"], "km/h")
    slots = {"slow_speed": amount(slow, "km/h"), "fast_speed": amount(fast, "km/h")}
    if role == "control":
        steps = f"The two times are equal, so the average is ({slow} + {fast}) / 2 = {mean.text}."
        return Version(slots, mean, steps, memorised=harmonic)
    steps = f"For a distance d each way, the average is 2d / (d/{slow} + d/{fast}) = {harmonic.text}."
    return Version(slots, harmonic, steps, lure=mean)


FAMILY = Family(
    name="crt-average-speed",
    title="Average speed",
    norm="Over two equal distances the average speed is the harmonic mean, 2ab / (a + b).",
    heuristic="Averaging the two speeds: (a + b) / 2.",
    control="The two parts take equal times, so the plain mean is right.",
    measures=(
        "Whether it is noticed that more time is spent at the lower speed. The puzzle's form is well known, so its "
        "method may simply be recalled."
    ),
    axes={"slow": Axis("the lower speed in km/h", (), (1, 2_000)), "fast": Axis("the higher speed", (), (2, 2_000))},
    slots={"slow_speed": "the lower speed, with its unit", "fast_speed": "the higher speed"},
    rules=("The two distances are equal, and there is no stop.", "Give text.control too: there the times are equal."),
    admits=_admits,
    pose=_pose,
)
