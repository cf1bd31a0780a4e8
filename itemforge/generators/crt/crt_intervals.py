"""The gaps between evenly spaced things."""

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import amount, answer
from itemforge.generators.family import Axis, Family, Params, Version, Word
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda things, gap, *, gaps, span: [(gaps + 1, things), (span, gaps * gap)])


def _pose(params: Params, role: Role, story: Story) -> Version:
    things, gap, unit = params["things"], params["gap"], story.words["unit"]
    between, one_each = answer(NORM.solve(things, gap)["span"], unit), answer(things * gap, unit)
    slots = {"count": number_text(things), "spacing": amount(gap, unit)}
    if role == "control":
        steps = f"Here each of the {things} has an interval of its own: {things} * {gap} = {one_each.text}."
        return Version(slots, one_each, steps, memorised=between)
    steps = f"A row of {things} has only {things - 1} intervals within it: {things - 1} * {gap} = {between.text}."
    return Version(slots, between, steps, lure=one_each)


FAMILY = Family(
    name="crt-intervals",
    title="Intervals",
    norm="n things in a row have n - 1 intervals between them, so the span is (n - 1)g.",
    heuristic="One interval for each thing: ng.",
    control="A closed loop, or a wait before the first, gives each thing its own interval.",
    measures=(
        "Whether things are told from the gaps between them. The puzzle's form is well known, so its method may "
        "simply be recalled."
    ),
    axes={"things": Axis("how many there are", (), (3, 500)), "gap": Axis("one interval", (), (2, 1_000))},
    slots={"count": "how many there are", "spacing": "one interval, with its unit"},
    words={"unit": Word("such as 'minute' or 'metre'")},
    rules=("The things themselves take no time or room.", "Give text.control too, with as many intervals as things."),
    admits=lambda params, story: (params["things"], params["gap"]) != (3, 30),
    pose=_pose,
)
