"""A sure amount against a gamble that pays more on average."""

from itemforge.bank.item import Role
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, stated
from itemforge.generators.bias._prospects import GAIN_AXES, GAIN_THEORY, Prospect, picks
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_OPTIONS = {
    "sure": Word("taking the fixed amount, named by what is done"),
    "risky": Word("taking the uncertain course, named by what is done"),
    "equal": shared.EQUAL,
}


def _choices(params: Params, role: Role) -> dict[str, Prospect]:
    sure, high, low, chance, step = (params[name] for name in ("sure", "high", "low", "chance", "step"))
    if role == "control":
        sure = shared.mirrored(sure, Prospect(high, chance, low).expected)
    return {"sure": Prospect(sure * step), "risky": Prospect(high * step, chance, low * step)}


def _judge(params: Params, role: Role) -> Picks:
    return picks(_choices(params, role), params)


def _admits(params: Params, story: Story) -> bool:
    return (
        params["low"] < params["sure"] < params["high"]
        and _judge(params, "trap") == ("risky", "sure")
        and _judge(params, "control").agrees
        and _choices(params, "control")["sure"].outcome < params["high"] * params["step"]  # or no sum is needed
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    unit, judged = story.words["unit"], _judge(params, role)
    sure, risky = _choices(params, role).values()
    slots = {
        "sure": stated(sure.outcome, unit),
        "high": stated(risky.outcome, unit),
        "low": stated(risky.otherwise, unit) if risky.otherwise else "nothing",
        "chance": f"{risky.chance}%",
    }
    comparison, better = ("more", "uncertain") if judged.key == "risky" else ("less", "certain")
    rationale = (
        f"The uncertain course gives an expected {risky.working(unit)}. That is {comparison} than the certain "
        f"{slots['sure']}, so the {better} course is better."
    )
    return judged.version(slots, rationale, _OPTIONS, memorised="risky")


FAMILY = PythonFamily(
    name="risk-aversion",
    title="Risk aversion",
    norm=(
        "The stated aim is the highest expected amount. A gamble pays x with chance p and otherwise y, so it beats a "
        "sure s if px + (1 - p)y > s. The gap is at least 10%."
    ),
    heuristic=f"{GAIN_THEORY}, which takes the sure amount although the gamble pays more on average.",
    control="Only the sure amount differs: it is above the gamble's expected value, so taking the gamble is wrong.",
    measures=(
        "Following a stated risk-neutral objective against the pull of a sure gain. Without that objective, "
        "preferring the sure amount is no error, so this is not a measure of anyone's attitude to risk."
    ),
    axes={
        "step": shared.STEP,
        "sure": Axis("the sure amount, in steps", range(8, 33), (2, 1000), scale=1),
        "high": Axis("the gamble's better outcome, in steps", range(20, 51), (3, 1000), scale=1),
        "low": Axis("its worse outcome, in steps; [0] where it pays nothing", range(2, 9), (0, 1000), scale=1),
        "chance": Axis("per cent chance of the better outcome", range(40, 76, 5), (40, 95), scale=1),
        **GAIN_AXES,
    },
    slots={
        "sure": "the sure amount with its unit, such as '£900' or '90 tonnes'",
        "high": "the gamble's better outcome, with its unit",
        "low": "its worse outcome, with its unit, or 'nothing'",
        "chance": "the chance of the better outcome, such as '60%'",
    },
    words={"unit": shared.UNIT},
    options=_OPTIONS,
    rules=(
        shared.EXPECTED_RULE,
        "There are two courses only, with the same costs, effort and timing. The gamble has just the two outcomes.",
        "Never suggest that the chooser needs some minimum, or that either amount is generous.",
        shared.OPTION_RULE,
    ),
    admits=_admits,
    faults=shared.objective_faults,
    pose=_pose,
)
