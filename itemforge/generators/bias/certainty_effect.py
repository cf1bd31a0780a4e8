"""The common-ratio pair: a choice with one certain option, and the same choice with both chances scaled down."""

from itemforge.bank.item import Role
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, stated
from itemforge.generators.bias._prospects import GAIN_AXES, GAIN_THEORY, Prospect, picks
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import template

_FAMOUS = (3000, 4000)
_GAMBLE = template("{a chance} chance of {amount} (otherwise nothing)")
_OPTIONS = {
    "smaller": Word("the course with the smaller amount; never call it sure or safe, since in the twin it is not"),
    "larger": Word("the course with the larger amount"),
    "equal": shared.EQUAL,
}


def _choices(params: Params, role: Role) -> dict[str, Prospect]:
    smaller, larger, chance, step = (params[name] for name in ("smaller", "larger", "chance", "step"))
    if role == "control":
        smaller = shared.mirrored(smaller, Prospect(larger, chance).expected)
    ratio = params["ratio"] if role == "twin" else 100
    return {"smaller": Prospect(smaller * step, ratio), "larger": Prospect(larger * step, chance * ratio // 100)}


def _judge(params: Params, role: Role) -> Picks:
    return picks(_choices(params, role), params)


def _admits(params: Params, story: Story) -> bool:
    smaller, larger = params["smaller"] * params["step"], params["larger"] * params["step"]
    return (
        params["chance"] * params["ratio"] % 100 == 0  # the twin's chance is shown exactly
        and (smaller, larger) != _FAMOUS
        and _choices(params, "control")["smaller"].outcome < larger
        and _judge(params, "trap").key == "larger"
        and shared.misleads_only_in_trap(_judge, params, shared.PAIRED)
    )


def _offer(prospect: Prospect, unit: str) -> str:
    amount = stated(prospect.outcome, unit)
    if prospect.chance == 100:
        return f"{amount} for certain"
    return _GAMBLE.fill({"chance": f"{prospect.chance}%", "amount": amount})


def _pose(params: Params, role: Role, story: Story) -> Version:
    unit, judged, choices = story.words["unit"], _judge(params, role), _choices(params, role)
    offers = story.phrase("both_offers", {label: _offer(prospect, unit) for label, prospect in choices.items()})
    smaller, larger = choices.values()
    best = larger if judged.key == "larger" else smaller
    rationale = (
        f"The expected amounts are {smaller.working(unit)} and {larger.working(unit)}. "
        f"So the course that offers {stated(best.outcome, unit)} is better."
    )
    return judged.version({"offers": offers}, rationale, _OPTIONS, memorised="larger")


FAMILY = PythonFamily(
    name="certainty-effect",
    title="Certainty effect",
    norm=(
        "The stated aim is the highest expected amount. x with chance p beats a sure s if px > s, and scaling both "
        "chances by r changes nothing. The gap is at least 10%."
    ),
    heuristic=f"{GAIN_THEORY}, which takes s while it is certain, and x once both chances are scaled down.",
    control=(
        "The control raises s above px, so the certain option is right. The twin keeps the trap's amounts and key, "
        "and multiplies both chances by r, so that neither option is certain."
    ),
    measures=(
        "The common-ratio effect, as the shift between trap and twin. The trap alone cannot tell it from plain risk "
        "aversion, and measures following a stated rule against a lure. The common-consequence form is not covered."
    ),
    roles=shared.PAIRED,
    twin_slot="offers",
    axes={
        "step": shared.STEP,
        "smaller": Axis("the amount that is certain in the trap, in steps", range(12, 41), (2, 1000), scale=1),
        "larger": Axis("the larger amount, in steps", range(22, 56), (3, 1000), scale=1),
        "chance": Axis("per cent chance of the larger amount in the trap", (70, 75, 80, 85), (50, 95), scale=1),
        "ratio": Axis("per cent to which the twin scales both chances", (10, 20, 25, 30, 40), (5, 60), scale=1),
        **GAIN_AXES,
    },
    slots={"offers": "words.both_offers, filled in"},
    words={
        "unit": shared.UNIT,
        "both_offers": Word(
            "full sentences on what each course yields, such as 'The mill offers {smaller}. The broker offers "
            "{larger}.' Each slot reads '£900 for certain' or 'a 20% chance of £900 (otherwise nothing)'",
            slots=("smaller", "larger"),
        ),
    },
    options=_OPTIONS,
    rules=(
        shared.EXPECTED_RULE,
        "There are two courses only, with the same costs, effort and timing, and only one can be taken.",
        "Either course must be able to fail, since in the twin both can. Outside the slots, call neither one certain.",
        "The twin's chances are low. Where such odds would be absurd, give numbers.ratio higher values.",
        shared.OPTION_RULE,
    ),
    admits=_admits,
    faults=shared.objective_faults,
    pose=_pose,
)
