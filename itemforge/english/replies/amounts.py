"""Amounts as replies write them, beyond what `quantities` reads, and when two of them are the same."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from itemforge.bank.numbers import decimal_places, exact_text
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import SPELLINGS, UNITS, convert
from itemforge.english.numbers import NUMBER_WORDS, find_quantities
from itemforge.english.replies.cleaning import plain

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12} | {
    f"{word[:-1]}ieth" if word.endswith("y") else f"{word}th": n for word, n in NUMBER_WORDS.items() if n > 3
}
_TENS = "|".join(word for word, n in NUMBER_WORDS.items() if n >= 20)
_PARTS = {"half": 2, "halve": 2, "quarter": 4} | {word: n for word, n in _ORDINALS.items() if 2 < n <= 10}
_PERIOD = r"(?:second|minute|hour|day|week|month|year|dollar)"
_IDIOMS = {
    "a nickel": "5 cents",
    "a dime": "10 cents",
    "a penny": "1 penny",
    "a buck": "1 dollar",
    "an hour and a half": "1.5 hours",
    **{f"a {period} and a half": f"1.5 {period}s" for period in ("second", "minute", "day", "week", "month", "year")},
    "a quarter of an hour": "15 minutes",
    "three quarters of an hour": "45 minutes",
}
_DIGIT_NAMES = "|".join(list(NUMBER_WORDS)[:10])
_WORDED = re.compile(
    rf"""\b(?:(?P<idiom>{"|".join(map(re.escape, _IDIOMS))})
    |(?:half\ an?|a\ half)[\ -](?P<halved>{_PERIOD})
    |(?:^|(?<=takes\ )|(?<=take\ )|(?<=is\ )|(?<=about\ )|(?<=just\ )|(?<=costs\ ))
        an?\ (?P<single>{_PERIOD})(?=\W*$|\ (?:to|and)\b)
    |(?P<count>{_DIGIT_NAMES})[\ -](?P<part>{"|".join(_PARTS)})s?
    |(?P<whole>{"|".join(NUMBER_WORDS)})\ point(?P<decimals>(?:\ (?:{_DIGIT_NAMES})){{1,6}})
    |(?:(?P<tens>{_TENS})[\ -])?(?P<ordinal>{"|".join(_ORDINALS)})
        (?=\ (?:day|week|month|year|hour|night|place|position)\b)
    |(?:^|(?<=\bin\ )|(?<=\bis\ )|(?<=\bare\ )|(?<='re\ )|(?<=\bbe\ )|(?<=now\ ))
        (?P<rank>{"|".join(_ORDINALS)})(?=[.!]?$)
    )\b""",
    re.VERBOSE,
)
# Whatever `_WORDED` matches has one of these words, or "a" before a period.
_HINTS = frozenset([*_ORDINALS, *_PARTS, *(f"{part}s" for part in _PARTS), "nickel", "dime", "penny", "buck", "point"])
_HINTS -= {"half"}
_A_PERIOD = re.compile(rf"a(?:n? (?:half[ -])?{_PERIOD}|lf(?<=one.half))")
_NUMERAL_WORDS = _HINTS | {*NUMBER_WORDS, "dozen", "hundred", "thousand", "million", "billion"}
_WORD = re.compile(r"[a-z]++")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")
_ODD_DIGITS = re.compile(r"\d(?:[a-z,]| [\dx×*oi]|[×*])")
_RESPELLED = re.compile(
    r"""(?=\d)(?<![\d.,])(?:(?P<nth>\d{1,9})(?:st|nd|rd|th)\b
    |(?P<units>\d{1,9}|\d{1,3}(?:[.\ ]\d{3}){1,5}),(?P<cents>\d\d?)(?!,?\d)
    |(?P<spaced>\d{1,3}(?:\ \d{3}){1,5})(?![\d/%])|(?P<hours>\d{1,3}h(?:rs?)?)(?=\d)
    |(?P<mantissa>\d{1,9}(?:\.\d{1,20})?)(?:(?:e\^?\+?|\ ?[x×*]\ ?10\^)(?P<power>-?\d\d?)(?!\d)|(?P<thousands>k)\b)
    |(?P<top>\d{1,9})\ (?:out\ of|in)\ (?P<bottom>[1-9]\d{0,8})(?=\W*$|\ chance))""",
    re.VERBOSE,
)
_PER = re.compile(r"(k?m)[ ·]{1,3}([hs])r?(?:\^?-1|⁻¹)")
_USUAL_KEY = re.compile(r"([$€£]?)([0-9]{1,30})(?:\.([0-9]{1,30}))?(?: ([a-z]+))?")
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
    _WORD.findall(
        """about after again ago all also altogether an and apiece approx approximately are as at because before but by
        can cheaper did do does each either equals even every exactly final for from gives had has have he here if in
        instead is it its just later left less lol made makes maybe means minus more must no not now obviously of off on
        only or over overall per perhaps please plus probably rather remain remaining right roughly seems she should
        since so still than that the then there they this though times to too total until was we were when which while
        will with would yes you assumes counts fewer forgets ignores longer overcounts shorter"""
    )
)


class Amount(NamedTuple):
    start: int
    end: int
    quantity: Quantity
    noun: str  # what is counted, where that is not a unit: "machines" in "5 machines"


def may_hold_amount(lower: str) -> bool:
    """A quick test that passes every text in which `find_amounts` finds something."""
    if _DIGIT.search(lower):
        return True
    return not _NUMERAL_WORDS.isdisjoint(_WORD.findall(lower)) or _A_PERIOD.search(lower) is not None


def respelled(lower: str) -> str:
    """`lower` with ordinals, idioms, decimal commas and powers of ten as plain numbers."""
    if "-1" in lower or "⁻¹" in lower:
        lower = _PER.sub(r"\1/\2", lower)
    if _A_PERIOD.search(lower) or not _HINTS.isdisjoint(_WORD.findall(lower)):
        lower = _WORDED.sub(_from_words, lower)
    return _RESPELLED.sub(_from_digits, lower) if _ODD_DIGITS.search(lower) else lower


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
        sign, whole, decimals, word = usual.groups("")
        if not word or (word in SPELLINGS and not sign):
            unit = SPELLINGS[sign or word].name if sign or word else ""
            value = Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else Fraction(int(whole))
            return Quantity(value, unit)
    if len(text) > 250:
        return None
    lower = respelled(plain(text).lower().strip().removesuffix("."))
    amounts = find_amounts(lower)
    if len(amounts) != 1:
        return None
    start, end, quantity, noun = amounts[0]
    if not _KEY_OPENING.fullmatch(lower, 0, start):
        return None
    named = noun and text[:1].isalpha() and not text.split()[-1].islower()  # "Three Musketeers"
    return (
        None
        if named or not re.fullmatch(r"(?: [a-z'-]+){0,3}", lower[end:])
        else Quantity(quantity.value, quantity.unit or noun)
    )


def value_in(amount: Quantity, unit: str) -> Fraction | None:
    """`amount` in `unit`, or None where it measures something else. A bare number takes the unit."""
    if amount.unit == unit or amount.unit not in UNITS or unit not in UNITS:
        return None if amount.unit in UNITS and unit and unit not in UNITS else amount.value
    return convert(amount.value, amount.unit, unit)


def same_amount(given: Quantity, expected: Quantity) -> bool:
    """Whether `given` is `expected`: exactly, as a proportion, or rounded where the decimals never end."""
    if given.unit == expected.unit:
        return _rounds_to(expected.value, given.value)
    if given.unit in UNITS and expected.unit in UNITS:
        wanted = convert(expected.value, expected.unit, given.unit)
        return wanted is not None and _rounds_to(wanted, given.value)
    if given.unit == "%" and not expected.unit and _rounds_to(expected.value * 100, given.value):
        return True
    if expected.unit == "%" and not given.unit and 0 < given.value < 1 and given.value * 100 == expected.value:
        return True
    return value_in(given, expected.unit) is not None and _rounds_to(expected.value, given.value)


def _rounds_to(exact: Fraction, given: Fraction) -> bool:
    wanted, found = exact.as_integer_ratio(), given.as_integer_ratio()  # many times quicker to compare
    if wanted == found:
        return True
    if wanted[1] == 1 or found[1] == 1 or decimal_places(exact) is not None:
        return False
    places = decimal_places(given)
    if places is None or (places < 2 and abs(given) < 10):
        return False
    return given in (round(exact, places), Fraction(int(exact * 10**places), 10**places))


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


def _from_words(match: re.Match[str]) -> str:
    if match["idiom"]:
        return _IDIOMS[match["idiom"]]
    if match["halved"] or match["single"]:
        return f"0.5 {match['halved']}" if match["halved"] else f"1 {match['single']}"
    if match["part"]:
        return f"{NUMBER_WORDS[match['count']]}/{_PARTS[match['part']]}"
    if match["whole"]:
        return f"{NUMBER_WORDS[match['whole']]}." + "".join(str(NUMBER_WORDS[d]) for d in match["decimals"].split())
    return str(NUMBER_WORDS.get(match["tens"], 0) + _ORDINALS[match["ordinal"] or match["rank"]])


def _from_digits(match: re.Match[str]) -> str:
    if match["nth"]:
        return match["nth"]
    if match["spaced"] or match["hours"]:
        return match[0].replace(" ", "") if match["spaced"] else f"{match[0]} "
    if match["units"]:
        return match["units"].replace(".", "").replace(" ", "") + "." + match["cents"]
    if match["top"]:
        return f"{match['top']}/{match['bottom']}"
    return exact_text(Fraction(match["mantissa"]) * Fraction(10) ** int(match["power"] or 3))
