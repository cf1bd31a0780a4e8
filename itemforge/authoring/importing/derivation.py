"""Filling in what a CRT item lacks from what its question says.

Nothing that the source gives is replaced, and no key is filled in from a reading that rests on an assumption.
"""

from typing import Literal

from msgspec.structs import replace

from itemforge.bank.item import Answer, Item
from itemforge.english.questions import crt as prose
from itemforge.english.sameness import compare, is_none_of_them
from itemforge.generators.registry import CLASSIC_CRT, is_known

NO_FAMILY = "imported"
_Field = Literal["key", "lure", "memorised", "family"]


def complete(item: Item, hint: str = "") -> bool:
    """Give `item` the family and answers that it lacks, and say whether it changed.

    `hint` is its family if the question cannot be read.
    """
    if item.role == "arithmetic" or item.is_paired or (is_known(item.family) and item.family not in CLASSIC_CRT):
        return False
    reading, family = prose.read(item.question), item.family
    derived = _fill_answers(item, reading)
    if family == NO_FAMILY and reading.family:
        # A control has no place in a bank without its trap, and must not count among the family's traps.
        item.family = f"{reading.family}-control" if reading.is_control and item.role == "trap" else reading.family
        derived.append("family")
    elif family == NO_FAMILY and hint:
        item.family = hint
    if derived and item.origin:
        item.origin = replace(item.origin, derived=tuple(derived))
    return bool(derived) or item.family != family


def _fill_answers(item: Item, reading: prose.Reading) -> list[_Field]:
    """The answers that were filled in. The author's formula outranks the reader, so it leaves the key alone."""
    if reading.key is None or (item.key is None and (reading.assumed or item.formula)):
        return []
    derived: list[_Field] = []
    if item.key is None:
        item.key = _among_options(item, reading.key) or _none_of_them(item) or reading.key
        derived.append("key")
    if compare(item.key, reading.key) == "different" and item.key != _none_of_them(item):
        return derived  # beside a key that is in doubt, a derived lure would only add to the confusion
    if item.lure is None and (lure := _among_options(item, reading.lure)):
        item.lure = lure
        derived.append("lure")
    if item.memorised is None and (memorised := _among_options(item, reading.memorised)):
        item.memorised = memorised
        derived.append("memorised")
    return derived


def _among_options(item: Item, answer: Answer | None) -> Answer | None:
    if answer is None or not item.options:
        return answer
    found = [compare(Answer(text), answer, item.question) for text in item.options]
    if "same" not in found and found.count("doubtful") != 1:
        return None
    place = found.index("same" if "same" in found else "doubtful")
    return Answer(item.options[place], option=place)


def _none_of_them(item: Item) -> Answer | None:
    return next((Answer(text, option=n) for n, text in enumerate(item.options) if is_none_of_them(text)), None)
