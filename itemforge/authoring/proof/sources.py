"""Where a derived key can come from, and what agreeing or disagreeing with each source shows."""

from typing import Literal, NamedTuple

from msgspec import Struct

from itemforge.bank.item import Answer
from itemforge.english.sameness import Agreement

KeyStatus = Literal["proved", "checked", "unchecked", "paired"]  # a version of a pair has no key to prove


class Source(NamedTuple):
    basis: str  # finishes "..., but {basis} gives"
    status: KeyStatus  # of a key that agrees
    refutes: bool  # whether a key that differs is an error, and not a warning
    reason: str  # for the status
    remedy: str = ""  # what would prove the key


_RULE_ON_IT = "Have someone other than its author confirm the formula in `review adjudicate`."
GIVE_A_FORMULA = "Give it a formula, and have someone else confirm that in `review adjudicate`."

TRUSTED_STORY = Source("its story", "proved", True, "A trusted story gives this text word for word.")
READER = Source("solving the question", "proved", True, "A rule reader accounts for every word.")
RULING = Source("its confirmed formula", "proved", True, "A ruling confirms that the formula is what the text says.")
AUTHOR = Source("its formula", "checked", True, "Only its author vouches for the formula.", _RULE_ON_IT)
UNTRUSTED_STORY = Source(
    "its story", "checked", True, "No ruling trusts its story.", "Rule on the story in `review adjudicate`."
)
DETACHED = Source(
    "its formula",
    "checked",
    True,
    "No story at hand gives this text with this formula.",
    "Restore the item or its story, or confirm the formula in `review adjudicate`.",
)
SCENERY = Source(
    "solving the question",
    "checked",
    True,
    "A rule reader passed over some words as scenery.",
    "Take them out, or confirm the formula in `review adjudicate`.",
)
MODEL = Source("a model's formula", "checked", False, "The formula is a model's reading.", _RULE_ON_IT)
ASSUMPTION = Source(
    "solving it under an assumption",
    "checked",
    False,
    "The key rests on an assumption.",
    "State the assumption in the question, and in its formula if it has one.",
)
PARAMETERS = Source(
    "its story", "unchecked", True, "It differs from what its story gives.", f"Restore the text. Or: {GIVE_A_FORMULA}"
)
FACT = Source(
    "its story", "unchecked", True, "The key rests on a fact about the world.", "No formula can. Check the fact."
)


class Derived(Struct, frozen=True, gc=False):
    """The answers that an item should have, and how its key compares with them."""

    source: Source
    key: Answer
    agreement: Agreement | None  # None where the item has no key
    formula: str = ""
    lure: Answer | None = None
    memorised: Answer | None = None
    flaw: str = ""  # why the formula has no answer or several, if so
    assumption: str = ""

    @property
    def basis(self) -> str:
        return self.source.basis

    @property
    def proves(self) -> bool:
        return self.source.status == "proved"
