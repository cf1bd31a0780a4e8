"""A choice among gains, and its mirror image among losses."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import money
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks
from itemforge.generators.bias._prospects import GAIN_AND_LOSS_AXES, GAIN_AND_LOSS_THEORY, Prospect, picks
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import template

_OPTIONS = {
    "sure": Word("the course with the fixed result; it must suit a gain and a loss alike"),
    "risky": Word("the course with the uncertain result; it must suit a gain and a loss alike"),
    "equal": shared.EQUAL,
}
_GAMBLE = template("{a chance} chance of {change} and {a rest} chance of {neither}")


def _domain(params: Params, role: Role) -> str:
    return "gain" if (params["domain"] == "gain") != (role == "twin") else "loss"


def _choices(params: Params, role: Role) -> dict[str, Prospect]:
    sure, stake, chance = params["sure"], params["stake"], params["chance"]
    if role == "control":
        sure = shared.mirrored(sure, Prospect(stake, chance).expected)
    step = params["step"] if _domain(params, role) == "gain" else -params["step"]
    return {"sure": Prospect(sure * step), "risky": Prospect(stake * step, chance)}


def _judge(params: Params, role: Role) -> Picks:
    return picks(_choices(params, role), params)


def _admits(params: Params, story: Story) -> bool:
    return (
        params["sure"] < Prospect(params["stake"], params["chance"]).expected
        and abs(_choices(params, "control")["sure"].outcome) < params["stake"] * params["step"]
        and _judge(params, "trap").conflicts
        and _judge(params, "twin").conflicts
        and _judge(params, "control").agrees
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    currency, domain, judged = story.words["currency"], _domain(params, role), _judge(params, role)
    sure, risky = _choices(params, role).values()
    fixed, stake = (money(abs(prospect.outcome), currency) for prospect in (sure, risky))
    change = story.words[domain]
    gamble = _GAMBLE.fill(
        {
            "chance": f"{risky.chance}%",
            "change": f"{change} of {stake}",
            "rest": f"{100 - risky.chance}%",
            "neither": story.words["neither"],
        }
    )
    terms = story.phrase("both_terms", {"sure": f"{change} of {fixed} for certain", "gamble": gamble})
    rationale = (
        f"The uncertain course means an expected {domain} of {risky.working(currency)}, against a certain {domain} of "
        f"{fixed}. The {'larger gain' if domain == 'gain' else 'smaller loss'} is better, so take the "
        f"{'certain' if judged.key == 'sure' else 'uncertain'} course."
    )
    return judged.version({"terms": terms}, rationale, _OPTIONS)


FAMILY = PythonFamily(
    name="reflection",
    title="Reflection effect",
    norm=(
        "The stated aim is the most expected money. Where px exceeds s by at least 10%, the gamble (x with chance p) "
        "is right among gains, and the sure s is right among losses."
    ),
    heuristic=f"{GAIN_AND_LOSS_THEORY}: the sure amount among gains, the gamble among losses.",
    control=(
        "The control raises s above px, so that caution with gains, or daring with losses, is right. The twin reverses "
        "the sign of the trap's amounts: its key and its lure are both the opposite of the trap's."
    ),
    measures=(
        "The reversal of risk attitude between gains and losses, against a stated risk-neutral rule. Unlike a framing "
        "pair, trap and twin end in different wealth, so without that rule a reversal would be no error. Chances are "
        "40% or more: the opposite pattern for long shots is not covered."
    ),
    roles=shared.PAIRED,
    twin_slot="terms",
    axes={
        "domain": Axis("the trap's sign; 'gain' makes the gamble its key, 'loss' the sure course", ("gain", "loss")),
        "step": shared.STEP,
        "sure": Axis("the size of the certain change, in steps", range(8, 37), (1, 1000), scale=1),
        "stake": Axis("the size of the uncertain change, in steps", range(18, 51), (2, 1000), scale=1),
        "chance": Axis("per cent chance of the uncertain change", range(60, 86, 5), (40, 95), scale=1),
        **GAIN_AND_LOSS_AXES,
    },
    slots={"terms": "words.both_terms, filled in with gains or with losses"},
    words={
        "currency": shared.CURRENCY,
        "gain": Word("money coming in, with its article, as it precedes 'of £400', such as 'a refund'", "a gain"),
        "loss": Word("money going out, in the same form, such as 'an extra charge'", "a loss"),
        "neither": Word("no money moving, as it follows 'chance of'", "no change"),
        "both_terms": Word(
            "full sentences on both courses, such as 'Signing means {sure}. A review means {gamble}.' The slots read "
            "'a refund of £400 for certain' and 'a 70% chance of a refund of £700 and a 30% chance of no change'",
            slots=("sure", "gamble"),
        ),
    },
    options=_OPTIONS,
    rules=(
        shared.EXPECTED_RULE,
        "The situation must be able to turn out as a gain or as a loss. Outside {terms}, never say which it is.",
        "words.gain and words.loss must each show which way the money goes: 'a repayment' could be either.",
        "There are two courses only, one of them must be taken, and neither has any other cost.",
        shared.OPTION_RULE,
    ),
    admits=_admits,
    faults=lambda story: [*shared.currency_faults(story), *shared.objective_faults(story)],
    pose=_pose,
)
