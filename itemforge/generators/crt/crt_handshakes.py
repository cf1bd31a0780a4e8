"""Counting pairs."""

from itemforge.bank.item import Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import answer
from itemforge.generators.family import Axis, Family, Params, Version
from itemforge.generators.model import Model
from itemforge.generators.story import Story

NORM = Model(lambda members, *, pairs: [(2 * pairs, members * (members - 1))])


def _pose(params: Params, role: Role, story: Story) -> Version:
    members = params["members"]
    pairs, directed = answer(NORM.solve(members)["pairs"]), answer(members * (members - 1))
    slots = {"count": number_text(members)}
    product = f"{members} * {members - 1}"
    if role == "control":
        return Version(slots, directed, f"Each direction counts: {product} = {directed.text}.", memorised=pairs)
    return Version(slots, pairs, f"{product} counts each pair twice, so there are {pairs.text}.", lure=directed)


FAMILY = Family(
    name="crt-handshakes",
    title="Handshakes",
    norm="n members form n(n - 1) / 2 pairs.",
    heuristic="Each of n meets n - 1 others, which counts every pair twice: n(n - 1).",
    control="Each member sends something to every other, so both directions count.",
    measures="Whether double counting is noticed. The formula is widely taught, so it may simply be recalled.",
    axes={"members": Axis("how many members there are", (), (4, 200))},
    slots={"count": "how many members there are"},
    rules=("Each pair shares exactly one thing.", "Give text.control too: there each sends one to every other."),
    pose=_pose,
)
