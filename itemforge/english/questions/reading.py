"""What a rule reader makes of a question."""

import re
from typing import Literal

from msgspec import Struct

from itemforge.bank.item import Answer
from itemforge.limits import MAX_DIGITS, MAX_QUESTION_CHARS

Support = Literal["every word", "scenery passed over", "assumption", "none"]


class Reading(Struct, frozen=True):
    """A question as a formula (`solved`), the reason why it is ill-posed (`flawed`), or why it was not read."""

    status: Literal["solved", "flawed", "unread"]
    family: str = ""
    reader: str = ""  # "crt", "syllogism", "conjunction" or "arithmetic"
    formula: str = ""  # in the language of `itemforge.formula`; an amount is in the unit of `key`
    key: Answer | None = None  # what the formula gives; like the lure, in the unit that the question asks for
    lure: Answer | None = None
    memorised: Answer | None = None
    is_control: bool = False
    assumption: str = ""  # what the key rests on and the text does not say, in sentences that start "Assumes"
    is_only_wording: bool = False  # all that is assumed is that words beyond the grammar mean what they usually do
    passed_over: tuple[str, ...] = ()  # the phrases that were taken for scenery
    reason: str = ""  # for people: the flaw, what was not read, or the assumption and any remark on the answers
    steps: tuple[str, ...] = ()
    rounded: bool = False  # the key is irrational, and given to six decimals
    growth: float = 0.0  # how many doublings a growth question implies from start to full
    numbers: tuple[str, ...] = ()  # the givens of a CRT question, as exact text
    unit: str = ""  # of the question's own total or time

    @property
    def assumed(self) -> bool:
        return bool(self.assumption)

    @property
    def support(self) -> Support:
        """How far the words bear the formula out. Only "every word" can prove a key, and "assumption" refutes none."""
        if self.status != "solved":
            return "none"
        return "assumption" if self.assumption else "scenery passed over" if self.passed_over else "every word"


UNKNOWN_KIND = Reading("unread", reason="This is none of the kinds of question that the rule readers know.")
_TOO_LONG = re.compile(rf"\d(?<!\d\d)\d{{{MAX_DIGITS}}}")


def over_limit(question: str) -> Reading | None:
    """The refusal of a question that is too long to read, or has a number that is."""
    if len(question) > MAX_QUESTION_CHARS:
        return Reading("unread", reason=f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters.")
    if _TOO_LONG.search(question):
        return Reading("unread", reason=f"A number is over the limit of {MAX_DIGITS} digits.")
    return None


class Unread(Exception):
    """Something in the text is not accounted for. The message says what."""


class Unlike(Unread):
    """The text lacks the outline of the kind of question that was tried."""


class Flawed(Exception):
    """The text is one of the puzzles, and is ill-posed. The message says why."""
