"""What the reader makes of a question."""

from typing import Literal

from msgspec import Struct

from itemforge.bank.item import Answer


class Reading(Struct, frozen=True):
    """`solved` only where every number and relation is accounted for; `flawed` where the question is ill-posed."""

    status: Literal["solved", "flawed", "unread"]
    family: str = ""
    key: Answer | None = None  # like the lure, in the unit that the question asks for
    lure: Answer | None = None
    memorised: Answer | None = None
    is_control: bool = False
    reason: str = ""
    steps: tuple[str, ...] = ()
    assumed: bool = False  # solved under the assumption in `reason`, so it neither proves nor refutes a key
    rounded: bool = False  # the key is irrational, and given to six decimals
    growth: float = 0.0  # how many doublings a growth question implies from start to full
    numbers: tuple[str, ...] = ()  # the model's givens, in its order, as exact text
    unit: str = ""  # of the question's own total or time


class Unread(Exception):
    """Something in the text is not accounted for. The message says what."""


class Unlike(Unread):
    """The text lacks the outline of the family that was tried."""


class Flawed(Exception):
    """The text is one of the puzzles, and is ill-posed. The message says why."""
