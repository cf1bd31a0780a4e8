"""What anyone can have without being given it: the shipped bank, and the items of a seed that can be guessed."""

import secrets
from functools import cache

from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.bank.workspace import shipped
from itemforge.generators.registry import family_names, kind_of
from itemforge.generators.sets import marks_of

_LEAST_SECRET = 2**48  # above the numbers that people choose: counts, dates, times, telephone numbers


def secret_seed() -> int:
    return 2**62 + secrets.randbits(62)


def is_guessable(seed: int) -> bool:
    return seed < _LEAST_SECRET


@cache
def shipped_items(family: str) -> tuple[Item, ...]:
    """The family's items in the shipped bank; none if it does not ship."""
    if family not in family_names():
        return ()
    file = shipped("items") / kind_of(family) / f"{family}.jsonl"
    return tuple(placed.item for placed in read_items([file])) if file.is_file() else ()


def public_marks(family: str) -> frozenset[bytes | str]:
    """The ids of the family's shipped sets, and the fingerprints of their questions."""
    return frozenset(mark for item in shipped_items(family) for mark in marks_of([item]))
