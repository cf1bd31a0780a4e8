"""Going on with a venture because of what it has cost already."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.english.phrasing import money
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, winner
from itemforge.generators.bias._prospects import Prospect
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import template

_CHANCE = Axis(
    "per cent chance that going on pays; [100] alone where it is certain", range(40, 81, 5), (10, 100), scale=1
)
_NEAR_MISS = Fraction(2, 3)  # going on earns at least this share of what it must, or nobody would be tempted
_OPTIONS = {
    "continue": Word("going on, such as 'Finish the boat'"),
    "stop": Word("giving up for the fallback, such as 'Sell the hull'"),
    "equal": shared.EQUAL,
}


def _needed(params: Params) -> int:
    """What going on must bring in, to match stopping."""
    return int((params["remaining"] + params["fallback"]) * params["step"])


def _venture(params: Params, role: Role) -> Prospect:
    payoff, chance, step = params["payoff"], params["chance"], params["step"]
    if role == "control":
        payoff = shared.mirrored(payoff, Fraction(100 * _needed(params), chance * step))
    return Prospect(payoff * step, chance)


def _judge(params: Params, role: Role) -> Picks:
    expected, needed = _venture(params, role).expected, _needed(params)
    written_off = params["spent"] * params["step"]
    return Picks(
        winner({"continue": expected, "stop": needed}), winner({"continue": expected, "stop": needed - written_off})
    )


def _admits(params: Params, story: Story) -> bool:
    return (
        params["payoff"] > params["remaining"] != params["fallback"]
        and 2 * params["payoff"] >= params["spent"] > max(params["remaining"], params["fallback"])
        # A payoff equal to the outlay reads as "getting it all back", which is a lure of its own.
        and all(_venture(params, role).outcome != params["spent"] * params["step"] for role in ("trap", "control"))
        and _venture(params, "trap").expected >= _NEAR_MISS * _needed(params)
        and shared.misleads_only_in_trap(_judge, params, ("trap", "control"))
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    currency, venture, picks = story.words["currency"], _venture(params, role), _judge(params, role)
    slots = {name: money(params[name] * params["step"], currency) for name in ("spent", "remaining", "fallback")}
    slots["payoff"] = money(venture.outcome, currency)
    if venture.chance < 100:
        slots["chance"] = f"{venture.chance}%"
    net = money(venture.expected - params["remaining"] * params["step"], currency)
    rationale = (
        f"The {slots['spent']} is gone either way. Going on brings {'an expected ' * (venture.chance < 100)}"
        f"{venture.working(currency)} and costs {slots['remaining']}, which leaves {net}. Stopping brings "
        f"{slots['fallback']}, so {'stopping' if picks.key == 'stop' else 'going on'} is better."
    )
    return picks.version(slots, rationale, _OPTIONS, memorised="stop")


def _faults(story: Story) -> list[str]:
    risky = any("chance" in template(text).names for text in story.text.values())
    return [
        *shared.currency_faults(story),
        *shared.mixed_faults(story, "chance", _CHANCE, 100),
        *(shared.objective_faults(story) if risky else ()),
    ]


FAMILY = PythonFamily(
    name="sunk-cost",
    title="Sunk cost",
    norm=(
        "The stated aim is the most (expected) money. With S spent, C still to pay, a return R with chance p and V "
        "for stopping, go on only if pR - C > V. The sides pR and C + V differ by at least 10%."
    ),
    heuristic="Stopping is booked as wasting S, so go on if pR - C > V - S.",
    control="Only the return differs: it is high enough that going on is right, and the textbook 'stop' is wrong.",
    measures=(
        "Following a stated money objective against the pull of past spending. The reader has spent nothing, so it "
        "does not measure commitment to one's own decisions. A slip in arithmetic can also lead to the lure."
    ),
    axes={
        "step": shared.STEP,
        "spent": Axis("what is spent and gone, in steps", range(24, 61), (2, 1000), scale=1),
        "remaining": Axis("what going on still costs, in steps", range(8, 25), (1, 1000), scale=1),
        "fallback": Axis("what stopping brings, in steps", range(5, 19), (1, 1000), scale=1),
        "payoff": Axis("what going on brings if it pays, in steps", range(14, 61), (2, 1000), scale=1),
        "chance": _CHANCE,
    },
    slots={
        "spent": "the money already spent, such as '£4,200'",
        "remaining": "the further cost of going on, paid whether or not it succeeds",
        "payoff": "all that going on brings in if it succeeds, before the further cost",
        "chance": "the chance of that, such as '60%'; not filled where numbers.chance is [100]",
        "fallback": "what stopping now brings in, clear of costs",
    },
    words={"currency": shared.CURRENCY},
    options=_OPTIONS,
    rules=(
        "Make plain that the money spent cannot be recovered, and let it weigh: effort, years, pride.",
        "There are two courses only. The fallback is forfeited by going on, and a failed venture brings nothing.",
        "State that only money counts. With a chance, say 'expected' or 'average'.",
        "One text serves the trap and the control, so never call the payoff good or bad.",
        shared.OPTION_RULE,
    ),
    admits=_admits,
    faults=_faults,
    pose=_pose,
)
