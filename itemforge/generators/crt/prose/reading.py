"""What the reader makes of a question."""

from typing import Literal

from msgspec import Struct

from itemforge.bank.item import Answer


class Reading(Struct, frozen=True):
    """`solved` only where every number and relation is accounted for; `flawed` where the question is ill-posed."""

    status: Literal["solved", "flawed", "unread"]
    family: str = ""
    key: Answer | None = None
    lure: Answer | None = None
    memorised: Answer | None = None
    is_control: bool = False
    reason: str = ""
    steps: tuple[str, ...] = ()
    assumed: bool = False  # solved under the assumption in `reason`, so it neither proves nor refutes a key
    rounded: bool = False  # the key is irrational, and given to six decimals
    growth: float = 0.0  # how many doublings a growth question implies from start to full
    numbers: tuple[str, ...] = ()  # the model's givens, in its order, as exact text
