"""Three equal services, one of which is in place already."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.english.phrasing import amount, money
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks, winner
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story
from itemforge.generators.template import capitalised

_VISIBLE_GAP = Fraction(3, 100)  # of the total cost


def _usual(params: Params) -> str:
    """The trap's incumbent: one of the two whose running cost is not the lowest."""
    return shared.THREE[(shared.THREE.index(params["cheapest"]) + params["offset"]) % 3]


def _free(params: Params, role: Role) -> str:
    """The one that carries no fee."""
    return str(params["cheapest"]) if role == "twin" and params["twin"] == "rotated" else _usual(params)


def _rates(params: Params) -> dict[str, int]:
    extra = {params["cheapest"]: 0, _usual(params): params["gap"]}
    return {label: (params["rate"] + extra.get(label, params["third_gap"])) * params["step"] for label in shared.THREE}


def _fee(params: Params, role: Role) -> int:
    saving = params["gap"] * params["periods"]
    fee = saving * params["fee_share"] // 100
    return int((shared.mirrored(fee, saving) if role == "control" else fee) * params["step"])


def _totals(params: Params, role: Role) -> dict[str, int]:
    free, fee = _free(params, role), _fee(params, role)
    return {label: rate * params["periods"] + fee * (label != free) for label, rate in _rates(params).items()}


def _is_neutral(params: Params, role: Role) -> bool:
    return role == "twin" and params["twin"] == "neutral"


def _judge(params: Params, role: Role) -> Picks:
    key = winner({label: -total for label, total in _totals(params, role).items()}, _VISIBLE_GAP)
    return Picks(key, key if _is_neutral(params, role) else _free(params, role))


def _admits(params: Params, story: Story) -> bool:
    return (
        params["gap"] != params["third_gap"]
        and _fee(params, "trap") > 0
        and shared.misleads_only_in_trap(_judge, params, shared.PAIRED)
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    words, judged, periods = story.words, _judge(params, role), params["periods"]
    currency, free = words["currency"], _free(params, role)
    fee = money(_fee(params, role), currency)
    slots = {f"{label}_cost": money(rate, currency) for label, rate in _rates(params).items()}
    slots["horizon"] = amount(periods, words["period"])
    standing = "neutral" if _is_neutral(params, role) else "incumbent"
    slots["standing"] = story.phrase(standing, {"name": words[free], "fee": fee})
    sums = "; ".join(
        f"{words[label]}, {periods} × {slots[f'{label}_cost']}{f' + {fee}' * (label != free)} = "
        f"{money(total, currency)}"
        for label, total in _totals(params, role).items()
    )
    rationale = f"The totals over {slots['horizon']} are: {sums}. {capitalised(words[str(judged.key)])} costs least."
    return judged.version(slots, rationale, shared.NAMED_OPTIONS, memorised=params["cheapest"])


FAMILY = PythonFamily(
    name="status-quo",
    title="Status quo bias",
    norm=(
        "The stated aim is the lowest total cost: the running cost times the horizon, plus a one-off fee for any "
        "option but the present one. The best total leads by at least 3%."
    ),
    heuristic="Keep whatever is in place.",
    control=(
        "The control raises the fee until staying is cheapest, so switching is wrong. The twin keeps the key: either "
        "the best option is the one in place ('rotated'), or nothing is in place and all totals are the trap's "
        "('neutral'). The parameter `twin` records which."
    ),
    measures=(
        "Whether a described incumbent overrides a stated cost objective. Real reasons to stay, such as doubt about "
        "quality, are ruled out in the text, so it does not measure inertia in real choices or the effect of defaults."
    ),
    roles=shared.PAIRED,
    twin_slot="standing",
    axes={
        "cheapest": Axis("which option has the lowest running cost, and is the trap's key", shared.THREE),
        "offset": Axis("how many places after it, counting round, the trap's incumbent comes", (1, 2), scale=1),
        "twin": Axis("the kind of twin", ("rotated", "neutral")),
        "step": shared.STEP,
        "rate": Axis("the lowest cost a period, in steps", range(20, 46), (2, 1000), scale=1),
        "gap": Axis("the incumbent's extra cost a period, in steps", range(2, 7), (1, 200), scale=1),
        "third_gap": Axis("the remaining option's extra cost a period, in steps", range(1, 9), (1, 200), scale=1),
        "periods": Axis("the horizon, in periods", (12, 18, 24), (2, 120), scale=1),
        "fee_share": Axis("the trap's fee, as per cent of what switching saves", (40, 50, 60, 70), (5, 90), scale=1),
    },
    slots={
        **{f"{label}_cost": f"the cost a period of words.{label}, such as '£45'" for label in shared.THREE},
        "horizon": "how long the service is needed, such as '18 months'",
        "standing": "words.incumbent or words.neutral, filled in",
    },
    words={
        "currency": shared.CURRENCY,
        **shared.NAMES,
        "period": Word("the period of the costs: a singular noun whose plural adds 's'", "month"),
        "incumbent": Word(
            "full sentences: the named option is in place, and moving to either other one costs the fee, once",
            slots=("name", "fee"),
        ),
        "neutral": Word(
            "full sentences: none is in place; the named option has no starting fee, and each other one has the fee",
            "None of the three is in place yet. There is no set-up cost with {name}, and a one-off {fee} with either "
            "of the others.",
            slots=("name", "fee"),
        ),
    },
    options=shared.NAMED_OPTIONS,
    rules=(
        "Say that the three are equally good, that prices are fixed, and that only total cost over {horizon} counts.",
        "Outside {standing}, never say or imply that any of them is in use.",
        "Any of the three may be the cheapest or the incumbent, so their names must not hint at price or quality.",
    ),
    admits=_admits,
    faults=lambda story: [*shared.currency_faults(story), *shared.name_faults(story, shared.THREE)],
    pose=_pose,
)
