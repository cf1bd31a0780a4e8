"""Growth by a constant factor."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.english.phrasing import amount, answer
from itemforge.generators.crt._shared import SHARES, TIME_UNIT, time_unit_faults
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.model import Model
from itemforge.generators.story import Span, Story

# As a share of the full amount, the stock at time t is factor^((t - full) / period).
NORM = Model(lambda factor, period, full, back, *, time: [(factor ** ((time - full) / period), factor**-back)])
# Taking the stock to be proportional to the time. In the control that is what the text says.
STEADY = Model(lambda full, share, *, time: [(time, full * share)])

_FAMOUS = 48
_VERBS = {2: "doubles", 3: "triples"}
_MIN_STEPS = 6


def _admits(params: Params, story: Story) -> bool:
    steps, factor, back = params["steps"], params["factor"], params["back"]
    full, parts = steps * params["period"], factor**back
    own = story.numbers["steps"]
    most_doublings = int(own.last) if isinstance(own, Span) else max(map(int, own))
    key = full - back * params["period"]
    return bool(
        full != _FAMOUS
        and full % parts == 0  # a whole lure is a tempting one
        and factor**steps <= 2**most_doublings  # tripling must not outgrow the story's plausible range
        and str(full // parts) not in str(key)  # or a harness that matches text would take the key for the lure
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    factor, period, back, unit = params["factor"], params["period"], params["back"], story.words["unit"]
    full, parts = params["steps"] * period, factor**back
    exponential = NORM.solve(Fraction(factor), Fraction(period), Fraction(full), Fraction(back))["time"]
    if role == "arithmetic":
        calculation = f"{full} - {period}" if back == 1 else f"{full} - {back} * {period}"
        return Version({"calculation": calculation}, answer(exponential), f"{calculation} = {exponential}.")
    late, early = answer(exponential, unit), answer(STEADY.solve(full, Fraction(1, parts))["time"], unit)
    every, end, share = unit if period == 1 else amount(period, unit), amount(full, unit), SHARES[parts]
    slots = {"period": every, "full_time": end, "share": share}
    if role == "control":
        steps = f"Steady growth from nothing reaches {share} of the amount in {share} of the {end}: {early.text}."
        return Version(slots, early, steps, memorised=late)
    earlier = amount(back * period, unit)
    steps = (
        f"The amount {_VERBS[factor]} every {every}, so it was {share} of its final size {earlier} before the end: "
        f"{end} - {earlier} = {late.text}."
    )
    return Version(slots | {"multiplies": _VERBS[factor]}, late, steps, lure=early)


FAMILY = Family(
    name="crt3",
    title="Growth",
    norm="A stock multiplies by r every period p and is full at T, so it is 1/r^j full at T - jp.",
    heuristic="Linear thinking: a share of the amount takes the same share of the time, T / r^j.",
    control="The stock grows steadily from nothing, so T / r^j is right and the memorised step back is wrong.",
    measures=(
        "Whether exponential growth is told from linear growth. It does not test estimating large powers. "
        "The form is famous: compare with the control."
    ),
    roles=("trap", "control", "arithmetic"),
    axes={
        "steps": Axis("how many doublings are plausible before it is full", (), (_MIN_STEPS, 30), scale=1),
        "period": Axis("time units between two steps", (1,), varied=(1, 2, 3, 4, 5), scale=1),
        "factor": Axis("what the stock is multiplied by", (2,), varied=(2, 3), scale=1),
        "back": Axis("how many steps before the end the question asks about", (1,), varied=(1, 2), scale=1),
    },
    slots={
        "multiplies": "'doubles' or 'triples' (trap)",
        "period": "what follows 'every', such as 'day' or '3 days'",
        "full_time": "the time until it is full, with its unit",
        "share": "the share asked about, such as 'half' or 'a quarter'",
        "calculation": "the bare calculation",
    },
    words={
        "scene": Word("an opening sentence that names the thing and the place"),
        "thing": Word("what grows: singular or mass noun, with 'the'"),
        "stock": Word("the total that grows, such as 'the area covered by the moss'"),
        "place": Word("what it comes to fill: singular, no article"),
        "fill": Word("the verb, as in 'to cover'", "cover"),
        "fills": Word("the verb, as in 'it covers'", "covers"),
        "unit": TIME_UNIT,
    },
    texts={"arithmetic": "What is {calculation}?"},
    rules=("A total grows, never a speed or an amount per period.", "One thing fills one place throughout."),
    admits=_admits,
    faults=time_unit_faults,
    pose=_pose,
)
