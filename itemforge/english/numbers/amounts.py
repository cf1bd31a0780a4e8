"""Amounts as answers state them: with a sign, a counted noun, or in two units, as in "1 hour 40 minutes"."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from itemforge.bank.quantities import Quantity
from itemforge.bank.units import SPELLINGS, UNITS, convert
from itemforge.english.markup import plain
from itemforge.english.numbers.notation import may_hold_amount, respelled
from itemforge.english.numbers.quantities import NUMBER_WORDS, find_quantities, value_of_digits

_USUAL_KEY = re.compile(r"([$€£]?)([0-9]{1,30}(?:\.[0-9]{1,30})?)(?: ([a-z]+))?")
_KEY_OPENING = re.compile(r"(?:(?:about|approximately|roughly|around|on|in|at|after|the|≈|~) ?)*+")
_NUMBERED = re.compile(r"\b(day|week|month|year|hour|minute) $")
# A sign only where an amount opens: elsewhere these are sums, ranges and "tests negative 9 times".
_SIGNS = ("+", "–", "plus ", "minus ", "negative ")
_SIGN = re.compile(rf"(?:^|\b(?:is|was|be|of|to) |[:=] )({'|'.join(map(re.escape, _SIGNS))})$")
_HOW_OFTEN = re.compile(r" (?:of|out|times)\b")
_NOUN = re.compile(r"[ -]?(?:(?:more|whole|full|total|extra|additional) )?([a-z]{2,})")
_SMALLER_PART = re.compile(r"[ :,]{0,2}(?:and )?")
_NEXT_SMALLER = {"hour": "minute", "minute": "second", "USD": "cent", "EUR": "cent", "GBP": "penny"}
_TWO_FIGURES = re.compile(r"(?<=[a-z]) ?(?:\d\d|[a-z -]{3,13})[.!]?$")
_NOT_NOUNS = frozenset(NUMBER_WORDS).union(
    re.findall(
        "[a-z]+",
        """about after again ago all also altogether an and apiece approx approximately are as at because before but by
        can cheaper did do does each either equals even every exactly final for from gives had has have he here if in
        instead is it its just later left less lol made makes maybe means minus more must no not now obviously of off on
        only or over overall per perhaps please plus probably rather remain remaining right roughly seems she should
        since so still than that the then there they this though times to too total until was we were when which while
        will with would yes you assumes counts fewer forgets ignores longer overcounts shorter""",
    )
)


class Amount(NamedTuple):
    start: int
    end: int
    quantity: Quantity
    noun: str  # what is counted, where that is not a unit: "machines" in "5 machines"


def find_amounts(lower: str, unit: str = "") -> list[Amount]:
    """The amounts in a respelled text. "1 hour 40 minutes" is one. `unit` is the one expected, which settles "5m"."""
    found: list[Amount] = []
    timed = unit in ("second", "minute", "hour")
    for start, end, quantity in find_quantities(lower):
        noun = ""
        if lower.endswith(_SIGNS, 0, start):
            start, quantity = _signed(lower, start, end, quantity)
        if timed and quantity.unit == "metre" and lower[end - 1] == "m":
            quantity = Quantity(quantity.value, "minute")
        elif quantity.unit and lower.startswith(" and a half", end):
            end, quantity = end + len(" and a half"), Quantity(quantity.value + Fraction(1, 2), quantity.unit)
        elif not quantity.unit and found and _is_remainder(lower, found[-1], start, end):
            quantity = Quantity(quantity.value, _NEXT_SMALLER[found[-1].quantity.unit])
        elif not quantity.unit:
            if numbered := _NUMBERED.search(lower, max(0, start - 7), start):
                start, quantity = numbered.start(), Quantity(quantity.value, numbered[1])
            elif (word := _NOUN.match(lower, end)) and word[1] not in _NOT_NOUNS:
                named = _unit_named(word[1], unit)
                end, quantity, noun = word.end(), Quantity(quantity.value, named), "" if named else word[1]
        if (
            found
            and _SMALLER_PART.fullmatch(lower, found[-1].end, start)
            and (whole := _sum(found[-1].quantity, quantity))
        ):
            found[-1] = Amount(found[-1].start, end, whole, "")
        else:
            found.append(Amount(start, end, quantity, noun))
    return found


@lru_cache(maxsize=4096)
def stated_amount(text: str) -> Quantity | None:
    """The amount that a key such as "$7.50", "12 trips" or "on the 8th day" states; None where it is other text."""
    if usual := _USUAL_KEY.fullmatch(text):  # most keys, at a tenth of the cost
        sign, digits, word = usual.groups("")
        if not word or (word in SPELLINGS and not sign):
            return Quantity(value_of_digits(digits), SPELLINGS[sign or word].name if sign or word else "")
    return _amount_among_words(text)


def _amount_among_words(text: str) -> Quantity | None:
    """The one amount of a short text whose other words only lead up to it, or say what it counts."""
    if len(text) > 250 or text.count(" ") > 9:
        return None
    lower = respelled(plain(text).lower().strip().removesuffix("."))
    amounts = find_amounts(lower) if may_hold_amount(lower) else []
    if len(amounts) != 1:
        return None
    start, end, quantity, noun = amounts[0]
    if not _KEY_OPENING.fullmatch(lower, 0, start):
        return None
    named = noun and text[:1].isalpha() and not text.split()[-1].islower()  # "Three Musketeers"
    pronoun = not quantity.unit and lower.startswith("one ", start) and end < len(lower)  # "one whose luck holds"
    if named or pronoun or not re.fullmatch(r"(?: [a-z'-]+){0,3}", lower[end:]):
        return None
    return Quantity(quantity.value, quantity.unit or noun)


def _signed(lower: str, start: int, end: int, quantity: Quantity) -> tuple[int, Quantity]:
    """The start and the value of an amount such as "+3" or "minus three", with its sign."""
    sign = _SIGN.search(lower, max(0, start - 14), start)
    if sign is None or _HOW_OFTEN.match(lower, end):
        return start, quantity
    return sign.start(1), quantity if sign[1] in ("+", "plus ") else Quantity(-quantity.value, quantity.unit)


def _is_remainder(lower: str, large: Amount, start: int, end: int) -> bool:
    """Whether a closing bare number is in the next smaller unit: "2h10", "three dollars fifty"."""
    adjoins = large.quantity.unit in _NEXT_SMALLER and start - large.end < 2 and len(lower) - end < 2
    return adjoins and _TWO_FIGURES.match(lower, large.end) is not None


def _unit_named(word: str, expected: str) -> str:
    """The unit that `word` spells, or misspells where it starts like the one expected."""
    if word in SPELLINGS:
        return SPELLINGS[word].name
    if expected == "tonne" and word in ("ton", "tons"):
        return expected
    if expected in UNITS and any(len(name) > 3 and name[:4] == word[:4] for name in UNITS[expected].spellings):
        return expected
    return ""


def _sum(large: Quantity, small: Quantity) -> Quantity | None:
    if large.unit == small.unit or not (large.unit and small.unit) or large.value.denominator != 1:
        return None
    part = convert(small.value, small.unit, large.unit)
    if part is None or not 0 < part < 1:
        return None
    return Quantity(small.value * (large.value + part) / part, small.unit)
