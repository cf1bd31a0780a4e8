"""Holding a person's answer against an item's key and lure."""

import re
import unicodedata
from collections.abc import Collection
from typing import Literal

from itemforge.authoring.review_log.assignment import Slot
from itemforge.bank.item import Answer
from itemforge.bank.quantities import Quantity
from itemforge.english.numbers import find_quantities, quantity_of

Match = Literal["key", "lure", "other"]

_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}(?!\d))")
_HEDGES = frozenset({"not", "no", "never", "or", "t"})  # "t" is what is left of "isn't"


def match(answer: str, remarks: Collection[str], slot: Slot) -> Match:
    """Which of the item's answers this is. When in doubt it is `other`, which sends the item to the supervisor."""
    if slot.untrue and ("untrue" in remarks or any(_holds(answer, phrase) for phrase in slot.noticed)):
        return "key"
    for same in (_is_word_for_word,) if slot.order else (_is_word_for_word, gives):
        is_key, is_lure = (bool(known and same(answer, known)) for known in (slot.key, slot.lure))
        if is_key and (not is_lure or same is _is_word_for_word):
            return "key"
        if is_lure and not is_key:
            return "lure"
    return "other"


def gives(typed: str, known: Answer) -> bool:
    """Whether `typed` states `known`, in any unit or spelling, and nothing else."""
    if any(_words(typed) == _words(text) != [] for text in (known.text, *known.aliases) if not _has_digit(text)):
        return True
    if not _HEDGES.isdisjoint(_words(typed)):
        return False
    if expected := quantity_of(known) or _only_quantity(known.text if _has_digit(known.text) else ""):
        stated = _only_quantity(typed)
        if stated:
            return stated.equals(expected)
    return any(_holds(typed, text) for text in (known.text, *known.aliases) if not _has_digit(text))


def _is_word_for_word(typed: str, known: Answer) -> bool:
    return typed.strip() == known.text.strip()


def _only_quantity(text: str) -> Quantity | None:
    """The one amount in `text`; in working such as '48 - 1 = 47', the result."""
    found = {mention.quantity for mention in find_quantities(_DECIMAL_COMMA.sub(".", text.rpartition("=")[2]))}
    return found.pop() if len(found) == 1 else None


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"\w+", plain)
    return [word for word in words if word not in ("a", "an", "the")] or words


def _holds(text: str, phrase: str) -> bool:
    wanted = " ".join(_words(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(_words(text))} "
