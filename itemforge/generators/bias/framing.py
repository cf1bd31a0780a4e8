"""One risky choice, told by what is kept or by what is lost."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias import _decisions as shared
from itemforge.generators.bias._decisions import Picks
from itemforge.generators.bias._prospects import GAIN_AND_LOSS_AXES, GAIN_AND_LOSS_THEORY, Prospect, picks
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_FAMOUS = 600
_LEAST_SHARE = Fraction(1, 10)  # of each fate under the sure plan, or nobody would weigh it against the gamble
_OPTIONS = {
    "sure": Word("the plan with the certain result, named by what is done"),
    "risky": Word("the all-or-nothing plan, named by what is done"),
    "equal": shared.EQUAL,
}


def _frame(params: Params, role: Role) -> str:
    return "kept" if (params["frame"] == "kept") != (role == "twin") else "lost"


def _plans(params: Params, role: Role, frame: str) -> dict[str, Prospect]:
    """The two plans, as gains from having none or as losses from having all."""
    total, kept, chance, step = params["total"], params["kept"], params["chance"], params["step"]
    if role == "control":
        kept = shared.mirrored(kept, Prospect(total, chance).expected)
    if frame == "kept":
        return {"sure": Prospect(kept * step), "risky": Prospect(total * step, chance)}
    return {"sure": Prospect((kept - total) * step), "risky": Prospect(-total * step, 100 - chance)}


def _judge(params: Params, role: Role) -> Picks:
    by_frame = {frame: picks(_plans(params, role, frame), params) for frame in ("kept", "lost")}
    clear = by_frame["kept"].key == by_frame["lost"].key  # the gap must be wide however it is counted
    return by_frame[_frame(params, role)] if clear else Picks(None, None)


def _admits(params: Params, story: Story) -> bool:
    total = params["total"] * params["step"]
    least = max(2, total * _LEAST_SHARE)
    return (
        total != _FAMOUS
        and all(least <= _plans(params, role, "kept")["sure"].outcome <= total - least for role in ("trap", "control"))
        and shared.misleads_only_in_trap(_judge, params, shared.PAIRED)
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    frame, judged = _frame(params, role), _judge(params, role)
    told, kept = _plans(params, role, frame), _plans(params, role, "kept")
    total, count, chance = number_text(kept["risky"].outcome), abs(told["sure"].outcome), told["risky"].chance
    parts = {
        "count": f"exactly {number_text(count)}",
        "fate": story.words[frame],
        "all_chance": f"{chance}%",
        "none_chance": f"{100 - chance}%",
    }
    sure = number_text(kept["sure"].outcome)
    rationale = (
        f"Count the number {story.words['kept']}. The plan with a fixed result gives "
        f"{sure if frame == 'kept' else f'{total} - {number_text(count)} = {sure}'}. The all-or-nothing plan gives an "
        f"expected {kept['risky'].chance}% × {total} = {number_text(kept['risky'].expected)}. "
        f"So the {'plan with a fixed result' if judged.key == 'sure' else 'all-or-nothing plan'} is better."
    )
    return judged.version({"total": total, "plans": story.phrase("both_plans", parts)}, rationale, _OPTIONS)


FAMILY = PythonFamily(
    name="framing",
    title="Framing",
    norm=(
        "The stated aim is the highest expected number kept. Of N at stake, one plan keeps exactly k and the other "
        "keeps all with chance p, else none. Compare k with pN; they differ by at least 10%."
    ),
    heuristic=(
        f"{GAIN_AND_LOSS_THEORY} on the outcomes as worded: the sure plan where they are told as kept, the gamble "
        "where they are told as lost."
    ),
    control=(
        "The control keeps the wording and moves k across pN, so the wording favours the better plan. The twin keeps "
        "the trap's outcomes and key, and tells them in the other wording."
    ),
    measures=(
        "Risky-choice framing, as the shift between trap and twin. One item alone measures following a stated rule "
        "against a lure. Counts say 'exactly', so they cannot be read as 'at least'. The aim is worded by what is "
        "kept in both versions, which may weaken the loss wording. Attribute and goal framing are not covered."
    ),
    roles=shared.PAIRED,
    twin_slot="plans",
    axes={
        "frame": Axis("the trap's wording; 'kept' makes the gamble its key, 'lost' the sure plan", ("kept", "lost")),
        "step": shared.STEP,
        "total": Axis("how many are at stake, in steps", range(16, 49), (5, 1000), scale=1),
        "kept": Axis("how many the sure plan keeps, in steps", range(4, 37), (1, 1000), scale=1),
        "chance": Axis("per cent chance that the gamble keeps all", range(20, 81, 5), (5, 95), scale=1),
        **GAIN_AND_LOSS_AXES,
    },
    slots={
        "total": "how many are at stake: a bare number, such as '1,200'",
        "plans": "words.both_plans, filled in with one wording or the other",
    },
    words={
        "kept": Word("the good fate, as it follows 'will be', such as 'saved'", "saved"),
        "lost": Word("the bad fate, as it follows 'will be', such as 'lost'", "lost"),
        "both_plans": Word(
            "full sentences on both plans that read well with either fate, such as 'With nets, {count} will be {fate}. "
            "With spray, there is {a all_chance} chance that all will be {fate} and {a none_chance} chance that none "
            "will.' The count reads 'exactly 240' and the chances '60%'",
            slots=("count", "fate", "all_chance", "none_chance"),
        ),
    },
    options=_OPTIONS,
    rules=(
        "Say that each thing at stake meets one of the two fates, so that both wordings state the same outcomes.",
        "The things are of equal worth, the plans cost the same, and only one plan can be used.",
        "The objective is the highest expected number with the good fate. Use the word 'expected' or 'average'.",
        "Outside {plans}, say nothing of how well either plan works. Do not use a disease that threatens people.",
        shared.OPTION_RULE,
    ),
    admits=_admits,
    faults=shared.objective_faults,
    pose=_pose,
)
