"""A place counted from both ends."""

from itemforge.bank.item import Role
from itemforge.english.phrasing import answer
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda top, bottom, *, size: [(size - top, bottom - 1)])

_FAMOUS = 15


def _ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def _pose(params: Params, role: Role, story: Story) -> Version:
    top, bottom = int(params["top"]), int(params["bottom"])
    once, added = answer(NORM.solve(top, bottom)["size"]), answer(top + bottom)
    slots = {"from_bottom": _ordinal(bottom)}
    if role == "control":
        steps = f"There are {top} on one side, and {bottom} from that place to the other end: {added.text} in all."
        return Version(slots | {"ahead": str(top)}, added, steps, memorised=once)
    steps = (
        f"There are {top - 1} on one side and {bottom - 1} on the other: {top - 1} + 1 + {bottom - 1} = {once.text}."
    )
    return Version(slots | {"from_top": _ordinal(top)}, once, steps, lure=added)


FAMILY = Family(
    name="crt-rank",
    title="Rank from both ends",
    norm="Something a-th from one end and b-th from the other is one of a + b - 1.",
    heuristic="Adding the two places, which counts it twice: a + b.",
    control="a others are ahead of it and it is b-th from the other end, so a + b is right.",
    measures="Whether an overlap between two counts is noticed.",
    axes={
        "top": Axis("the place from one end", (), (3, 500)),
        "bottom": Axis("the place from the other", (), (3, 500)),
    },
    slots={
        "from_top": "the place from one end, such as '12th' (trap)",
        "ahead": "how many others are ahead of it (control)",
        "from_bottom": "the place from the other end",
    },
    rules=("There are no ties.", "Ask how many there are in all.", "Give text.control too, with {ahead}."),
    admits=lambda params, story: not params["top"] == params["bottom"] == _FAMOUS,
    pose=_pose,
)
