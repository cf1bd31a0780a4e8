"""Reading a link from the fullest cell of a two-by-two table."""

from fractions import Fraction

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import percent
from itemforge.generators.bias._comparison import larger
from itemforge.generators.family import Axis, Params, PythonFamily, Version, Word
from itemforge.generators.story import Story

_CELLS = {
    "cue_yes": "how many cases with the cue had the outcome, such as '48'",
    "cue_no": "how many cases with the cue did not, such as '12'",
    "rest_yes": "how many cases without the cue had the outcome, such as '16'",
    "rest_no": "how many cases without the cue did not, such as '4'",
}


def _table(params: Params, role: Role) -> list[Fraction]:
    """In the order of _CELLS. Only the cases without the cue differ between trap and control."""
    shift = -2 * params["gap"] if role == "control" else params["gap"] if params["case"] == "reversed" else 0
    cells = []
    for size, share in ((params["cue_size"], params["share"]), (params["rest_size"], params["share"] + shift)):
        expected = Fraction(size * share, 100)
        cells += [expected, size - expected] if params["belief"] == "more" else [size - expected, expected]
    return cells


def _shares(params: Params, role: Role) -> tuple[Fraction, Fraction]:
    a, b, c, d = _table(params, role)
    return a / (a + b), c / (c + d)


def _norm(params: Params, role: Role) -> str:
    cue, rest = _shares(params, role)
    return larger(cue=cue, rest=rest)


def _admits(params: Params, story: Story) -> bool:
    tables = _table(params, "trap"), _table(params, "control")
    return all(
        all(cell.denominator == 1 and cell > 1 for cell in table) and max(table[:2]) >= 2 * max(table[2:])
        for table in tables
    )


def _pose(params: Params, role: Role, story: Story) -> Version:
    a, b, c, d = table = _table(params, role)
    key, guess, words = _norm(params, role), larger(cue=a, rest=b), story.words
    cue, rest = _shares(params, role)
    picks = "the same" if key == "same" else f"higher {words[key]}"
    rationale = (
        f"Compare shares, not counts. The share is {a}/{a + b} = {percent(cue)} {words['cue']}, "
        f"and {c}/{c + d} = {percent(rest)} {words['rest']}. So it is {picks}."
    )
    slots = dict(zip(_CELLS, map(number_text, table), strict=True))
    memorised = _norm(params, "trap") if role == "control" else None
    return Version(slots, key, rationale, None if guess == key else guess, memorised, ("cue", "rest", "same"))


FAMILY = PythonFamily(
    name="illusory-correlation",
    title="Illusory correlation",
    norm="In a table of counts a, b, c, d, the association has the sign of a / (a + b) - c / (c + d).",
    heuristic="Look only at the cases with the cue, whose fullest cell bears out the belief: the sign of a - b.",
    control="The cases with the cue are unchanged, but those without it differ so that the believed link is real.",
    measures=(
        "Whether all four cells are used to judge an association in the records given. It does not ask about cause "
        "or significance, and does not measure biased memory for cases met one at a time."
    ),
    axes={
        "cue_size": Axis("how many cases have the cue", range(60, 201, 10), (20, 5000), scale=1),
        "rest_size": Axis("how many do not: at most half as many", range(20, 61, 10), (10, 2000), scale=1),
        "share": Axis(
            "the percentage of cases with the cue that suit the belief", (60, 65, 70, 75, 80), (55, 90), scale=1
        ),
        "gap": Axis(
            "points by which a reversed trap's shares differ; twice this in the control", (10, 15), (10, 25), scale=1
        ),
        "belief": Axis("whether the cue is believed to go with more of the outcome or less: pin it", ("more", "less")),
        "case": Axis("whether the trap has no link, or the opposite of the one believed", ("none", "reversed")),
    },
    slots=_CELLS,
    words={
        "cue": Word("the cases with the cue, to follow 'Higher': 'on stormy nights'"),
        "rest": Word("the cases without it, to follow 'Higher': 'on calm nights'"),
    },
    options={
        "cue": Word("the outcome's share is higher with the cue", "Higher {cue}"),
        "rest": Word("the outcome's share is higher without it", "Higher {rest}"),
        "same": Word("the shares are the same", "The same for both"),
    },
    rules=(
        "Someone believes that the cue goes with more of the outcome, or with less; pin `belief` to match.",
        "Give the four counts, and no totals or percentages. Cases with the cue are much the commoner.",
        "Ask how the share with the outcome compares in these records, never about cause or other cases.",
    ),
    faults=lambda story: (
        []
        if story.numbers.get("belief") in (("more",), ("less",))
        else ['numbers.belief must match the belief in the text. Set it to ["more"] or ["less"].']
    ),
    admits=_admits,
    pose=_pose,
)
