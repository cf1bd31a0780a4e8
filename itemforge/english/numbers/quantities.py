"""Numbers with their units, as English text writes them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from itemforge.bank.item import Answer
from itemforge.bank.numbers import exact_text, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import CURRENCY_SIGNS, SPELLINGS
from itemforge.limits import MAX_DIGITS

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 10**6, "billion": 10**9}


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of `words`. It branches letter by letter, which is far quicker than a flat list."""
    branches = []
    listed = sorted(words)
    for first, group in groupby(filter(None, listed), key=lambda word: word[0]):
        branches.append(re.escape(first) + _any_of(word[1:] for word in group))
    return f"(?:{'|'.join(branches)}){'?' if '' in listed else ''}" if branches else ""


_SMALL = (
    rf"(?:(?:{_TENS.replace(' ', '|')})[- ](?:one|two|three|four|five|six|seven|eight|nine)|{_any_of(NUMBER_WORDS)})\b"
)
_SCALE = rf"(?:{_any_of(_SCALES)})\b"
_RUN = rf"\d{{1,{MAX_DIGITS}}}"
_SIGNS = "".join(CURRENCY_SIGNS.values())
# Looking at these first rules out most words at once.
_OPENINGS = _any_of({word[:3] for word in NUMBER_WORDS} | {"a ", "us", "eur", "gbp", "chf", "inr", "jpy"})
_QUANTITY = rf"""(?<![\w.])(?=[-−{_SIGNS}\d.¼-¾⅐-⅞]|\ [¼-¾⅐-⅞]|{_OPENINGS})(?P<minus>[-−](?=[{_SIGNS}\d.]))?
    (?:(?P<before>(?:US)?[{_SIGNS}]|(?:USD|EUR|GBP|CHF|INR|JPY))\ ?(?P<minus_after>[-−])?)?
    (?:
        (?:(?P<whole>{_RUN})\ )?(?P<top>{_RUN})/(?P<bottom>[1-9]\d{{0,{MAX_DIGITS}}})(?![\d/])
      | (?P<before_glyph>{_RUN})?\ ?(?P<glyph>[¼-¾⅐-⅞])
      | (?P<digits>(?:\d{{1,3}}(?:,\d{{3}}){{1,33}}(?!\d)|{_RUN})(?:\.{_RUN})?|\.{_RUN})(?!\d)
        (?:\ (?P<scale>{_SCALE}))?
      | (?P<words>(?:{_SMALL}|a(?=\ {_SCALE}))(?:(?:\ {_SCALE}){{1,2}}(?:(?:\ and)?\ {_SMALL})?){{0,6}})
    )
    (?P<half>\ and\ a\ half\b)?
    (?:[\ \xa0-]?(?P<after>{_any_of(SPELLINGS)})(?![^\W\d]|(?<=[{_SIGNS}])\d))?"""
_FACTORS = {
    **dict.fromkeys(["twice", "double", "doubles", "doubled", "doubling", "twofold"], "×2"),
    **dict.fromkeys(["thrice", "triple", "triples", "tripled", "tripling", "threefold"], "×3"),
    **dict.fromkeys(["quadruple", "quadruples", "quadrupled", "fourfold"], "×4"),
    **{word: word for word in ("half", "third", "quarter", "fourth", "fifth", "eighth", "ninth", "tenth")},
    **{word: str(size) for word, size in _SCALES.items()},
}
_NUMERAL = re.compile(rf"[0-9]+(?:[.,][0-9]+)*|\b(?:{_SMALL}|{_any_of(_FACTORS)}\b)")


class Mention(NamedTuple):
    start: int
    end: int
    quantity: Quantity


@cache
def _quantity_pattern() -> re.Pattern[str]:
    return re.compile(_QUANTITY, re.IGNORECASE | re.VERBOSE)  # slow, and many commands never need it


def find_quantities(text: str) -> Iterator[Mention]:
    """Every number in `text`, in digits or words, with the unit that stands beside it."""
    for match in _quantity_pattern().finditer(text):
        value = value_of_digits(match["digits"]) if match["digits"] and not match["scale"] else _value(match)
        value = value + Fraction(1, 2) if match["half"] else value
        spelling = match["before"] or match["after"]
        unit = SPELLINGS.get(spelling.casefold()) if spelling else None
        negative = match["minus"] or match["minus_after"]
        yield Mention(match.start(), match.end(), Quantity(-value if negative else value, unit.name if unit else ""))


def parse_quantity(text: str) -> Quantity | None:
    """The quantity that is the whole of `text`, or None where it holds anything else."""
    text = text.strip().removesuffix(".")
    first = next(find_quantities(text), None)
    return first.quantity if first and (first.start, first.end) == (0, len(text)) else None


def answer_from_text(text: str) -> Answer:
    """`text` as typed, with its exact value and unit where it is a quantity."""
    quantity = parse_quantity(text)
    return Answer(text, exact_text(quantity.value), quantity.unit) if quantity else Answer(text)


def quantity_of(answer: Answer) -> Quantity | None:
    """The amount that `answer` states, or None where it is no number."""
    value = parse_exact(answer.value)
    return parse_quantity(answer.text) if value is None else Quantity(value, answer.unit)


def numerals(text: str) -> tuple[str, ...]:
    """The numbers and factors of `text` without units, spelt one way: enough to tell one puzzle from another, quickly.

    1,000.50 is "1000.5", twenty-five is "25" and doubles is "×2".
    """
    return tuple(map(_numeral, _NUMERAL.findall(text.lower())))


@lru_cache(maxsize=16_384)
def _numeral(token: str) -> str:
    if token.isdigit():
        return token
    quantity = None if token in _FACTORS else parse_quantity(token)
    return exact_text(quantity.value) if quantity else _FACTORS.get(token, token)


@lru_cache(maxsize=4096)  # a fraction is slow to make, and a text repeats its numbers
def value_of_digits(digits: str) -> Fraction:
    whole, _, decimals = digits.replace(",", "").partition(".")
    return Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else Fraction(int(whole))


def _value(match: re.Match[str]) -> Fraction:
    if match["top"]:
        return int(match["whole"] or 0) + Fraction(int(match["top"]), int(match["bottom"]))
    if match["glyph"]:
        return int(match["before_glyph"] or 0) + Fraction(unicodedata.numeric(match["glyph"])).limit_denominator(10)
    if match["digits"]:
        return value_of_digits(match["digits"]) * _SCALES.get(match["scale"].casefold(), 1)
    total = group = 0
    for word in match["words"].casefold().replace("-", " ").split():
        if word in ("dozen", "hundred"):
            group *= _SCALES[word]
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            group += 1 if word == "a" else NUMBER_WORDS.get(word, 0)
    return Fraction(total + group)
