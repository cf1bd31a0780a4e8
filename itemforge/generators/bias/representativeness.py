"""Judging a group by how well a description fits it, whatever its size."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.generators.bias._comparison import larger
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_MARGIN = Fraction(3, 2)


def _sizes(params: Params, role: Role) -> tuple[int, int]:
    """Of the typical group, then the other."""
    small, large = params["size"], params["size"] * params["times"]
    if role == "trap":
        return small, large
    return (large, small) if params["control"] == "swapped" else (small, 2 * small)


def _fitting(params: Params, role: Role) -> tuple[Fraction, Fraction]:
    typical, other = _sizes(params, role)
    return Fraction(typical * params["typical_share"], 100), Fraction(other * params["other_share"], 100)


def _admits(params: Params, story: Story) -> bool:
    (typical, other), control = _fitting(params, "trap"), _fitting(params, "control")
    return (
        (other == typical if params["case"] == "level" else other >= _MARGIN * typical)
        and control[0] >= _MARGIN * control[1]
        and all(count.denominator == 1 and count > 1 for count in (typical, other, *control))
    )


def _norm(params: Params, role: Role) -> str:
    typical, other = _fitting(params, role)
    return larger(typical=typical, other=other)


def _pose(params: Params, role: Role, story: Story) -> Version:
    sizes, counts = _sizes(params, role), _fitting(params, role)
    slots: dict[str, str] = {}
    sums = []
    for group, size, count in zip(("typical", "other"), sizes, counts, strict=True):
        slots |= {f"{group}_size": number_text(size), f"{group}_share": f"{params[f'{group}_share']}%"}
        sums.append(f"{slots[f'{group}_share']} of {number_text(size)} = {number_text(count)}")
    key, guess = _norm(params, role), larger(typical=params["typical_share"], other=params["other_share"])
    picks = "the two are equally likely" if key == "same" else f"it is more likely to be {story.words[key]}"
    rationale = (
        f"Count those that fit the description in each group: {sums[0]}, against {sums[1]}. "
        f"The pick is equally likely to be any of these {number_text(sum(counts))}, so {picks}."
    )
    memorised = _norm(params, "trap") if role == "control" else None
    return Version(slots, key, rationale, None if guess == key else guess, memorised, ("typical", "other", "same"))


FAMILY = PythonFamily(
    name="representativeness",
    title="Representativeness",
    norm="A random pick that fits a description more likely comes from the group with the larger size × share fitting.",
    heuristic="Choose the group of which the description is more typical, ignoring the sizes of the groups.",
    control="The sizes are swapped, or brought close enough that the typical group wins while still the smaller.",
    measures=(
        "Base-rate neglect when sizes and shares are both stated. It does not measure the use of stereotypes "
        "where no figures are given."
    ),
    axes={
        "size": Axis("the size of the typical group in the trap", (20, 40, 60), (10, 5000), scale=1),
        "times": Axis("how many times as large the other group is in the trap", range(3, 21), (3, 100), scale=1),
        "typical_share": Axis("the percentage of the typical group that fits", range(60, 95, 5), (55, 95), scale=1),
        "other_share": Axis("the percentage of the other group that fits", range(5, 25, 5), (1, 30), scale=1),
        "case": Axis("whether the trap's other group has more that fit, or just as many", ("outnumbered", "level")),
        "control": Axis("whether the control swaps the sizes or makes the other twice as large", ("swapped", "near")),
    },
    slots={
        "typical_size": "how many are in the group that the description suits, such as '40'",
        "other_size": "how many are in the other group, such as '600'",
        "typical_share": "the share of the typical group that fits the description, such as '80%'",
        "other_share": "the share of the other group that fits it, such as '10%'",
    },
    words={
        "typical": Word("one member of the group that the description suits, with its article: 'a diver'"),
        "other": Word("one member of the other group, with its article: 'a cook'"),
    },
    options={
        "typical": Word("the pick is more likely from the typical group", "More likely {typical}"),
        "other": Word("the pick is more likely from the other group", "More likely {other}"),
        "same": Word("both are equally likely", "Both equally likely"),
    },
    rules=(
        "There are just two groups, and nothing belongs to both.",
        "One member is picked at random from both groups together, and all that is learnt is that it fits.",
        "The description is a vivid mark of the typical group, and both shares are for that very description.",
        "Ask which, if either, it is more likely to be.",
        "Both shares must be believable, and so must the control's sizes: pin `other_share` and `control` to suit.",
        "Never call a group large, small or rare: the control changes the sizes.",
    ),
    admits=_admits,
    pose=_pose,
)
