"""The smaller part of a total, given a ratio."""

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import answer
from itemforge.generators.crt._shared import SHARES
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda total, times, *, smaller, larger: [(smaller + larger, total), (larger, times * smaller)])

_TIMES = {2: "twice", 3: "three times", 4: "four times", 5: "five times", 6: "six times"}
_FAMOUS = (60, 3)


def _admits(params: Params, story: Story) -> bool:
    total, times = params["total"], params["times"]
    return total % (times * (times + 1)) == 0 and (total, times) != _FAMOUS


def _pose(params: Params, role: Role, story: Story) -> Version:
    total, times = params["total"], params["times"]
    part, divided = answer(NORM.solve(total, times)["smaller"]), answer(total / times)
    slots = {"whole": number_text(total)}
    if role == "control":
        steps = f"{slots['whole']} / {times} = {divided.text}."
        return Version(slots | {"share": SHARES[times]}, divided, steps, memorised=part)
    steps = f"The groups make 1 + {times} = {times + 1} equal parts, and {slots['whole']} / {times + 1} = {part.text}."
    return Version(slots | {"ratio": _TIMES[times]}, part, steps, lure=divided)


FAMILY = Family(
    name="crt-ratio-share",
    title="Ratio and share",
    norm="Where one group is k times the other, the smaller is N / (k + 1).",
    heuristic="Dividing by the number in the text: N / k.",
    control="The group is stated to be one k-th of the total.",
    measures="Whether a ratio of parts is told from a share of the whole.",
    axes={
        "total": Axis("the total", (), (6, 10**5)),
        "times": Axis("the ratio; at 2 the lure makes the groups equal, which hardly tempts", range(3, 7), (2, 6)),
    },
    slots={
        "whole": "the total",
        "ratio": "such as 'three times' (trap)",
        "share": "such as 'a third' (control)",
    },
    rules=(
        "Everything counted is in exactly one of two groups. Ask for the size of the smaller.",
        "Give text.control too: there that group is {share} of the total.",
    ),
    admits=_admits,
    pose=_pose,
)
