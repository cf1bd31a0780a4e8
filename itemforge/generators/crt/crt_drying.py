"""A mass that loses only water."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import amount, answer, percent
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda mass, wet, dry, *, solids, left: [(solids, mass * (1 - wet)), (solids, left * (1 - dry))])


def _admits(params: Params, story: Story) -> bool:
    mass, wet, dry = params["mass"], params["wet"], params["dry"]
    whole = dry < wet and mass * (100 - wet) % (100 - dry) == 0 and mass * (wet - dry) % 10 == 0
    return bool(whole and (wet, dry) != (99, 98))


def _pose(params: Params, role: Role, story: Story) -> Version:
    mass, wet, dry, unit = params["mass"], params["wet"] / 100, params["dry"] / 100, story.words["unit"]
    solution = NORM.solve(mass, wet, dry)
    left, subtracted = answer(solution["left"], unit), answer(mass * (1 - (wet - dry)), unit)
    slots = {"weight": amount(mass, unit), "before": percent(wet)}
    if role == "control":
        steps = f"Losing {percent(wet - dry)} of {slots['weight']} leaves {subtracted.text}."
        return Version(slots | {"lost": percent(wet - dry)}, subtracted, steps)
    steps = (
        f"What is not water weighs {amount(solution['solids'], unit)} and does not change. "
        f"It is now {percent(1 - dry)} of the whole, so the whole weighs {left.text}."
    )
    return Version(slots | {"after": percent(dry)}, left, steps, lure=subtracted)


FAMILY = Family(
    name="crt-drying",
    title="Drying",
    norm="The solids stay, so a mass M whose water share falls from a to b becomes M(1 - a) / (1 - b).",
    heuristic="Taking the fall in percentage points for the loss of mass: M(1 - (a - b)).",
    control="It is stated to lose that share of its whole mass.",
    measures=(
        "Whether a share is tracked while its base changes. It is harder than most of these families. The puzzle's "
        "form is well known, so its method may simply be recalled."
    ),
    axes={
        "mass": Axis("the mass at first", (), (1, 10**6)),
        "wet": Axis("the water share at first, in per cent", (), (10, 99)),
        "dry": Axis("the water share afterwards", (), (1, 98)),
    },
    slots={
        "weight": "the mass at first, with its unit",
        "before": "the water share at first",
        "after": "the water share afterwards (trap)",
        "lost": "the share of the whole mass that is lost (control)",
    },
    words={"unit": Word("such as 'gram', 'kilogram' or 'tonne'")},
    rules=("Only water is lost, and shares are by weight.", "Give text.control too, with {lost} in place of {after}."),
    admits=_admits,
    pose=_pose,
)
