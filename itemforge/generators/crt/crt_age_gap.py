"""A ratio of ages that does not last."""

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import answer
from itemforge.generators.crt._shared import SHARES
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda then, parts, now, *, gap, younger: [(parts * (then - gap), then), (younger + gap, now)])


def _admits(params: Params, story: Story) -> bool:
    then, parts, now = params["then"], params["parts"], params["now"]
    return bool(then < now and then % parts == 0 and now % parts == 0 and (then, parts, now) != (6, 2, 70))


def _pose(params: Params, role: Role, story: Story) -> Version:
    then, parts, now = params["then"], params["parts"], params["now"]
    solution = NORM.solve(then, parts, now)
    kept_gap, kept_ratio = answer(solution["younger"], "year"), answer(now / parts, "year")
    slots = {"age_then": number_text(then), "share": SHARES[parts], "age_now": number_text(now)}
    if role == "control":
        steps = f"The ratio is given for the present: {now} / {parts} = {kept_ratio.text}."
        return Version(slots, kept_ratio, steps, memorised=kept_gap)
    steps = f"The ages were {then} and {then / parts}. Their gap stays: {now} - {solution['gap']} = {kept_gap.text}."
    return Version(slots, kept_gap, steps, lure=kept_ratio)


FAMILY = Family(
    name="crt-age-gap",
    title="Age gap",
    norm="The gap between two ages stays. If the younger was a/k when the older was a, it is A - a + a/k at A.",
    heuristic="Keeping the ratio: A / k.",
    control="The ratio is stated for the present.",
    measures=(
        "Whether a constant difference is told from a constant ratio. The control keeps the earlier age as an idle "
        "number, so it also tests whether that is ignored."
    ),
    axes={
        "then": Axis("the older one's age in years at the earlier time", (), (2, 2_000)),
        "parts": Axis("how many times older it was then", (2, 3, 4), (2, 6)),
        "now": Axis("the older one's age now", (), (4, 5_000)),
    },
    slots={"age_then": "the older one's age then", "share": "such as 'half'", "age_now": "the older one's age now"},
    rules=("Ask for the younger one's age now.", "Give text.control too: there {share} holds for the present."),
    admits=_admits,
    pose=_pose,
)
