"""The numbers of a formula against those of its question."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

from itemforge.bank.item import Item
from itemforge.bank.locales import is_english
from itemforge.bank.units import SPELLINGS, UNITS, convert
from itemforge.english.numbers import NUMBER_WORDS, find_quantities, numerals
from itemforge.formula import FormulaError, numbers_in, write_number

_UNSPOKEN = frozenset({0, Fraction(1, 2), 1, 2, 100})  # as in 1 - p, a coin, a square, a percentage
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "ninth": 9, "tenth": 10}
_PARTS |= {"sixth": 6, "seventh": 7, "eleventh": 11, "twelfth": 12, "twentieth": 20, "hundredth": 100}
_MADE_OF = {
    **dict.fromkeys(("die", "dice"), (3, 4, 5, 6, 36)),
    **dict.fromkeys(("deck", "cards"), (3, 4, 12, 13, 26, 52)),
    **dict.fromkeys(("digit", "digits"), (9, 10)),
    **dict.fromkeys(("letter", "letters", "alphabet"), (26,)),
    **dict.fromkeys(("cube", "cubes"), (3, 6, 8, 12)),
}
_SHAPES = "triangle quadrilateral pentagon hexagon heptagon octagon nonagon decagon hendecagon dodecagon"
_SIDES = {shape: sides for sides, shape in enumerate(_SHAPES.split(), 3)} | {"square": 4, "rectangle": 4}
_MADE_OF |= {shape + ending: (sides,) for shape, sides in _SIDES.items() for ending in ("", "s", "al")}
_SPELT_WORD = re.compile(r"\b[A-Z]{3,40}\b|(?<=[\"'“‘])[A-Za-z]{3,40}(?=[\"'”’])|(?<=\bword )[A-Za-z]{3,40}\b")
_WORD = re.compile(r"[a-z]{3,}|[$€£¢]")


def numbers_not_in_question(item: Item) -> list[str]:
    """The numbers of the item's formula that neither the question nor an option gives, nor their units explain."""
    text = "\n".join([item.question, *item.options])
    if not is_english(item.language or "en"):
        text += "\n" + text.translate(str.maketrans(",.", ".,"))  # many languages write 1.000,5
    given = _UNSPOKEN | {form for _, forms in _mentions(text) for form in forms} | _implied(item, text)
    return [write_number(number).strip("()") for number in dict.fromkeys(_used(item)) if number not in given]


def numbers_not_in_formula(item: Item) -> list[str]:
    """The numbers of the question that its formula does not use, each once and as it is first written."""
    used = set(_used(item))
    used |= (
        {top / bottom for top, bottom in permutations(list(used)[:50], 2) if bottom} if "/" in item.question else set()
    )
    mentions = _mentions(item.question)
    listed = sum(not used.isdisjoint(forms) for _, forms in mentions)
    unused: dict[frozenset[Fraction], str] = {}
    for written, forms in mentions:
        if used.isdisjoint(forms) and 1 not in forms and not _announces_a_list(written, item.question, listed):
            unused.setdefault(frozenset(forms), written)
    return list(unused.values()) if used else []


def _announces_a_list(written: str, question: str, listed: int) -> bool:
    """Whether a count in words, as in "Three pipes", may only announce things whose own numbers the formula has."""
    count = NUMBER_WORDS.get(written.lower())
    return count == 2 or (count is not None and count <= listed and not re.search(r"\beach\b", question, re.IGNORECASE))


def uses_a_number_of_question(item: Item) -> bool:
    """Whether the formula has a number that the question or an option gives, in digits or in a word."""
    text = "\n".join([item.question, *item.options])
    return not (_implied(item, text).union(*(forms for _, forms in _mentions(text)))).isdisjoint(_used(item))


def _used(item: Item) -> tuple[Fraction, ...]:
    try:
        return numbers_in(item.formula)
    except FormulaError:
        return ()


def _mentions(text: str) -> list[tuple[str, set[Fraction]]]:
    """Each number as it is written, with the values by which a formula might stand for it."""
    mentions = []
    for start, end, (value, unit) in find_quantities(text):
        written, value = text[start:end].strip(), abs(value)
        forms = {value, *(Fraction(digits) for digits in re.findall(r"\d{1,100}", written) if "/" in written)}
        if unit == "%":
            share = value / 100
            forms |= {share, 1 - share, 1 + share, 100 - value, 100 + value}
        elif unit:
            forms |= {found for other in UNITS if (found := convert(value, unit, other))}
        mentions.append((written, forms))
    return mentions


def _implied(item: Item, text: str) -> set[Fraction]:
    """Numbers that words stand for: "triples", "a quarter", the 6 of a die, the 60 between hours and minutes."""
    implied: set[Fraction] = set()
    for numeral in numerals(text):
        size = _PARTS.get(numeral) or (
            int(digits) if (digits := numeral.lstrip("×")).isdigit() and len(digits) < 20 else 0
        )
        implied |= {Fraction(size), Fraction(1, size)} if size else set()
    words = _WORD.findall(f"{text} {item.key.text if item.key else ''}".replace("PIN", "digit").lower())
    implied |= {Fraction(number) for word in words for number in _MADE_OF.get(word, ())}
    for spelt in _SPELT_WORD.findall(text) if {"letter", "letters", "word"}.intersection(words) else ():
        letters = Counter(spelt.lower())
        implied |= set(map(Fraction, (len(spelt), len(letters), *letters.values())))
    units = {SPELLINGS[word].name for word in words if word in SPELLINGS}
    return implied | {rate for one, other in permutations(units, 2) if (rate := convert(1, one, other))}
