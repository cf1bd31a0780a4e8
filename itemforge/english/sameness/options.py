"""Whether two options say the same. Where in doubt they differ, because a repeated option is an error."""

import re
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from itemforge.bank.quantities import Quantity
from itemforge.bank.units import convert
from itemforge.english.markup import plain
from itemforge.english.numbers import find_quantities, parse_quantity, respelled
from itemforge.english.sameness.answers import is_none_of_them

_LONGEST_PARSED = 300  # characters; a longer option is compared as text

# Questions about how a thing is written offer one value in several forms on purpose.
_ABOUT_FORM = re.compile(
    r"\b(?:simplest|simplified|lowest terms|reduced form|significant (?:fig|dig)|sig figs|precis|notation|decimal place"
    r"|standard form|improper|mixed number|written|spel[lt]|capitali[sz]|capital letter|(?:upper|lower).?case|punctuat"
    r"|gramma|correct(?:ly)? (?:sentence|form|way)|format|syntax|keyword|print|code\b|program|python|java|string"
    r"|time signature|predicate logic|symboli[sz]|abbreviat|uncertaint|best (?:way|unit)|balanced|genotype"
    r"|version|converse|odd one|not (?:equal|equivalent|the same)|except\b)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_GENOTYPE = re.compile(r"(?:(.)\1)+")
_FORMULA = re.compile(r"[A-Z][a-z]?[\d₂-₉]|[A-Z][a-z]?[A-Z]")
_ROUGHLY = frozenset({"", "about", "around", "roughly", "approximately", "exactly", "only", "rs", "rs."})
_CHANCE = re.compile(r"(\d{1,9}) (?:in|out of) ([1-9]\d{0,8})")

_SIGNS = {"≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "==": "=", "≠": "!="}
_MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!="}
_SIGN = re.compile(r" ?(>=|<=|!=|==|[<>=≥≤⩾⩽≠]) ?")
_PHRASES = {
    "greater than or equal to": ">=",
    "less than or equal to": "<=",
    "no less than": ">=",
    "not less than": ">=",
    "at least": ">=",
    "no more than": "<=",
    "no greater than": "<=",
    "not greater than": "<=",
    "at most": "<=",
    "equal to": "=",
    **dict.fromkeys(["greater than", "more than", "larger than", "bigger than", "higher than"], ">"),
    **dict.fromkeys(["less than", "smaller than", "lower than", "fewer than"], "<"),
}
_PHRASE = re.compile(rf" (?:is|are) ({'|'.join(_PHRASES)}) (?!as )")
_OPPOSITES = {"younger": "older", "slower": "faster", "lighter": "heavier", "later": "earlier", "shorter": "taller"}
_COMPARATIVE = re.compile(rf" (?:is|are) (?:(more|less) (\w+)|({'|'.join([*_OPPOSITES, *_OPPOSITES.values()])})) than ")
_UNORDERED = re.compile(r"(both|either|neither) (.+?) (?:and|or|nor) (.+)|(no|some) (\w+) are (\w+)", re.IGNORECASE)

_LONGEST_RESPELLED = 80  # characters of an option that may be an amount or a list
_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Other notations are left alone: in an option, "1,2" may be a list, "2k" algebra and "1st" a name.
_OTHER_NOTATION = re.compile(r"[A-Za-z]{1,5}[ -][A-Za-z]{4,8}|\d(?:\.\d+)?e[-+]?\d\d?|\$?\\[dt]?frac.*|\$[-\d.]+\$")
_BOUND = re.compile(r"([$€£]?\d[\d.,]*%?) or (?:(more|over|above)|less|fewer|under|below)")
_LABELS = re.compile(r"(?:[Bb]oth |[Oo]nly )?((?:(?:[IV]{1,3}|[A-H]),? )+and (?:[IV]{1,3}|[A-H]))(?: only)?")
_SUM = re.compile(r"(\d*[a-z]|\d+) ?\+ ?(\d*[a-z]|\d+)")
_ORDER_MATTERS = re.compile(r"\b(?:respective|order|sequence|first|then|commut)|__|\.\.\.|…", re.IGNORECASE)


class Repeat(NamedTuple):
    first: int
    second: int
    how: str  # finishes "Options A and B ..."


class _Meaning(NamedTuple):
    how: str
    form: Hashable
    amount: Quantity | None = None


def repeats(options: Sequence[str], question: str = "", *, typed: bool = True) -> Iterator[Repeat]:
    """Each option that says what an earlier one does. Options that are not `typed` by a person are spelt one way."""
    meanings = [_meaning(_one_spelling(option, question) if typed else option) for option in options]
    if len({meaning.form for meaning in meanings}) == len(options):
        return
    about_form = bool(_ABOUT_FORM.search(question))
    units: list[str] = []
    texts: dict[str, int] = {}
    seen: dict[Hashable, int] = {}
    for index, (option, meaning) in enumerate(zip(options, meanings, strict=True)):
        same_text = texts.setdefault(option.strip(), index)
        same_meaning = seen.setdefault((meaning.form, meaning.amount and _in_common(meaning.amount, units)), index)
        if same_text != index:
            yield Repeat(same_text, index, "are the same")
        elif same_meaning != index and not about_form:
            respelt = _meaning(option).form != _meaning(options[same_meaning]).form
            yield Repeat(same_meaning, index, "say the same" if respelt and not meaning.amount else meaning.how)


def _one_spelling(option: str, question: str) -> str:
    """The several ways in which people type one option, brought to one."""
    text = option.translate(_QUOTES).strip().removesuffix(".")
    if len(text) > _LONGEST_RESPELLED:
        return text
    if _OTHER_NOTATION.fullmatch(text) and parse_quantity(number := respelled(plain(text).lower().strip())):
        return number
    if match := _BOUND.fullmatch(text):
        return f"at {'least' if match[2] else 'most'} {match[1]}"
    if text.lower().startswith("none of") and is_none_of_them(text):
        return "none of the above"
    if (match := _LABELS.fullmatch(text)) and not _ORDER_MATTERS.search(question):
        only = " only" if "only" in text.lower() else ""  # "I and II" leaves III open
        return " & ".join(sorted(re.findall("[A-Z]+", match[1]))) + only
    if (match := _SUM.fullmatch(text)) and not _ORDER_MATTERS.search(question):
        return " + ".join(sorted(match.groups())) if re.search("[a-z]", text) else text
    return text


def _in_common(amount: Quantity, units: list[str]) -> Quantity:
    """`amount` in the first of `units` that it converts to. Its own unit is added where there is none."""
    for unit in units:
        if (value := convert(amount.value, amount.unit, unit)) is not None:
            return Quantity(value, unit)
    units.append(amount.unit)
    return amount


@lru_cache(maxsize=16_384)  # generated banks use the same options again and again
def _meaning(option: str) -> _Meaning:
    text = " ".join(option.split()).removesuffix(".")
    if len(text) <= _LONGEST_PARSED and (value := _value(text)):
        return value
    text = _WORD.sub(_folded, text)
    relation = _relation(text) if len(text) <= _LONGEST_PARSED else None
    if relation:
        return _Meaning("are logically the same", relation)
    return _Meaning("differ only in case, spacing or a full stop", text)


def _folded(match: re.Match[str]) -> str:
    """A word in lower case, unless its case may carry meaning, as in Bb, CO or mM."""
    word = match[0]
    if word.islower():
        return word
    ordinary = (len(word) >= 3 and word.istitle()) or (len(word) >= 5 and word.isupper()) or word in ("No", "It")
    return word.lower() if ordinary and not _GENOTYPE.fullmatch(word.lower()) else word


def _value(text: str) -> _Meaning | None:
    """An option that is one amount, perhaps among plain words."""
    if chance := _CHANCE.fullmatch(text):
        return _Meaning("are equal in value", ("", ""), Quantity(Fraction(int(chance[1]), int(chance[2]))))
    mention = next(find_quantities(text), None)
    if mention is None:
        return None
    start, end, amount = mention
    before, written, after = text[:start].strip().lower(), text[start:end], text[end:]
    if re.match(r"0\d", written) or re.search(r"(?<![A-Za-z])(?:[CGHMPS]|mM|M[Mm])$", written):
        return None  # a code such as 007, or a symbol that only looks like a unit: 1 M is not a metre
    if before not in _ROUGHLY and not (amount.unit and before.replace(" ", "").isalpha()):
        return None
    if after and not (after[0] == " " and after.replace(" ", "").isalpha()):
        return None
    if amount.unit == "%":
        amount = Quantity(amount.value / 100)
    return _Meaning("are equal in value", (before, _WORD.sub(_folded, after)), amount)


def _relation(text: str) -> tuple[str, ...] | None:
    """A comparison or a symmetrical claim, turned to face one way."""
    if match := _UNORDERED.fullmatch(text):
        kind, *terms = (part for part in match.groups() if part)
        return (kind.lower(), *sorted(terms))
    if match := _COMPARATIVE.search(text):
        left, right = text[: match.start()], text[match.end() :]
        quality = match[2] or _OPPOSITES.get(match[3], match[3])
        return (right, quality, left) if match[1] == "less" or match[3] in _OPPOSITES else (left, quality, right)
    parts = _SIGN.split(_PHRASE.sub(lambda phrase: _PHRASES[phrase[1]], text))
    if len(parts) == 1 or not all(parts):
        return None
    parts[1::2] = [_SIGNS.get(sign, sign) for sign in parts[1::2]]
    if parts[1::2] == ["="] and _FORMULA.search(text):  # a reaction has a direction
        return None
    flipped = parts[::-1]
    mirror = _MIRRORED | {right: left for left, right in _MIRRORED.items()}
    flipped[1::2] = [mirror[sign] for sign in flipped[1::2]]
    return tuple(min(parts, flipped))
