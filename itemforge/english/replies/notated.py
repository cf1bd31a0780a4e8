"""Amounts in an item's own notation: "19 440 zł", "29.645 €", "3 Tage".

The rules read English numbers and units. So known answers and replies are first rewritten in those, and a number that
can be read in two ways gives two replies.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from itemforge.bank import locales
from itemforge.bank.item import Answer
from itemforge.bank.numbers import exact_text, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS
from itemforge.english.markup import plain
from itemforge.english.numbers import find_amounts, respelled, stated_amount
from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, Blank, Reading, words_of
from itemforge.english.replies.cleaning import visible
from itemforge.english.replies.language import is_english
from itemforge.english.replies.mentions import capital_letters
from itemforge.english.replies.reading import gives, parse
from itemforge.english.sameness import rounds_to
from itemforge.limits import MAX_DIGITS

_LONG, _OPENING = 40_000, 1_000  # characters; of a reply that long, the rules read only the ends
_NUMBER = r"\d++(?:[.,'’]\d++| \d{3}(?!\d))*+"
_WRITTEN = re.compile(rf"(\D*)({_NUMBER}(?:/\d++)?)(\D*)")
_NOTATIONS = {
    mark: re.compile(rf"(\d+|(?!0)\d{{1,3}}(?:{group}\d\d)*(?:{group}\d{{3}})+)(?:[{mark}](\d+))?")
    for mark, group in ((".", "[, '’]"), (",", "[. '’]"))
}
_MINUS = re.compile(r"[-−](?=\S{0,100}+$)(?<![^\W\d].)|[-−]$")
_VARIANTS = str.maketrans({"￥": "¥", "−": "-", "\u200e": None, "\u200f": None, "\u061c": None})
_ANNOUNCED = re.compile(r"(?s:.*)(?:####|answer(?: is:?|:))")


class Written(NamedTuple):
    """A known answer: its value, and its text in three parts."""

    value: Fraction
    before: str
    digits: str
    after: str


def written(text: str, value: str, language: str) -> Written | None:
    """`text` parted at its one number. None unless the language reads that as `value`, or in one way only."""
    parts = _WRITTEN.fullmatch(text)
    if parts is None:
        return None
    before, digits, after = parts.groups()
    sizes = _readings(digits, language) if "/" not in digits else list(filter(None, [parse_exact(digits)]))
    if not sizes or (len(sizes) > 1 and not value):
        return None
    found = -sizes[0] if _MINUS.search(before) else sizes[0]
    return Written(found, before, digits, after) if not value or parse_exact(value) == found else None


def own_values(answers: Sequence[Answer | None], language: str) -> tuple[str, ...]:
    """The exact value of each answer, where they are amounts in one unit that the rules cannot read as they stand."""
    given = [answer for answer in answers if answer]
    if locales.is_english(language) and all(map(_is_read_as_it_stands, given)):
        return ()
    found = [answer and written(answer.text, answer.value, language) for answer in answers]
    amounts = [each for each in found if each]
    if len(amounts) < len(given) or not _differ_only_in_value(given, amounts):
        return ()
    return tuple(exact_text(each.value) if each else "" for each in found)


def _differ_only_in_value(answers: Sequence[Answer], amounts: Sequence[Written]) -> bool:
    """Whether the answers' amounts tell them apart, and they have one unit: stored, or else in the same words."""
    if len({answer.unit for answer in answers}) != 1:
        return False
    if len({each.value for each in amounts}) < len({answer.text for answer in answers}):
        return False
    return all(answer.value for answer in answers) or len({(each.before, each.after) for each in amounts}) == 1


class OwnNotation:
    """One question's language and unit, and its known answers as (text, exact value)."""

    def __init__(self, language: str, unit: str, known: tuple[tuple[str, str], ...] = ()) -> None:
        self._language, self._unit = language, unit
        self._known = [found for text, value in known if (found := written(text, value, language))]

    def in_english(self, value: str) -> str:
        """A known answer as the rules read it."""
        if self._unit in UNITS or not self._unit:
            return f"{value} {self._unit}".strip()
        return f"{value} {self._unit if locales.is_currency(self._unit) else 'units'}"

    def readings(self, reply: str, asked: Asked) -> list[Reading]:
        """What each reading of `reply` answers, and at least one. `asked` has its known answers from `in_english`."""
        found = [parse(text, asked) for text in self.rewritten(reply, asked.question)] or [Blank.UNCLEAR]
        # Words that the rules cannot read, as in "etwa 2 %", may say that an answer is rounded.
        rough = [amount for _, _, amount in asked.amounts] if any(map(_has_more_words, self._known)) else []
        return [
            Blank.UNCLEAR if isinstance(each, Quantity) and any(rounds_to(each, one) for one in rough) else each
            for each in found
        ]

    def rewritten(self, reply: str, question: str = "") -> list[str]:
        """Each reading of `reply` in English notation. There is none where words in another language bear on it."""
        text = visible(reply, question).translate(_VARIANTS)
        if len(text) > _LONG:
            text = f"{text[:_OPENING]}\n{text[-_LONG:]}"
        readings = [self._amount.sub(partial(self._plainly, which=which), text) for which in (0, -1)]
        is_read = locales.is_english(self._language) or not re.search(r"\d", text) or _ends_in_amount(readings[0])
        return list(dict.fromkeys(readings)) if is_read or is_english(_announced(readings[0])) else []

    @cached_property
    def _names(self) -> dict[str, str]:
        """The words and signs that may stand beside a number, each with its unit."""
        around = [part for each in self._known for part in (_MINUS.sub("", each.before), each.after)]
        names = locales.unit_names(self._unit, self._language) | dict.fromkeys([*around, self._unit], self._unit)
        return {key: unit for name, unit in names.items() if (key := _spelling(name))}

    @cached_property
    def _amount(self) -> re.Pattern[str]:
        """A number with its unit. A long name may have an ending, as in "Tagen"."""
        name = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True))) or "(?!)"
        return re.compile(
            rf"(?:(?<!\w)(?P<before>{name}) ?(?P<minus>-)?|(?<![\d.,]))(?P<digits>{_NUMBER})"
            rf"(?: ?(?P<after>{name})(?:(?<=[^\W\d]{{4}})[^\W\d\u2e80-\uffff]{{1,2}})?(?!\w))?",
            re.IGNORECASE,
        )

    def _plainly(self, match: re.Match[str], which: int) -> str:
        values = self._possible(match["digits"])
        units = {self._names.get(_spelling(name), "") for name in match.group("before", "after") if name}
        if not values or len(units) > 1:
            return match[0]
        unit = "".join(units)
        return f"{match['minus'] or ''}{exact_text(values[which])}{f' {unit}' if unit in UNITS else ''}"

    def _possible(self, digits: str) -> list[Fraction]:
        """The digits of a known answer are that answer, and a sum of money is not written to three decimals."""
        values = _readings(digits, self._language)
        if len(values) < 2 or any(digits == each.digits for each in self._known):
            return values[:1]
        if locales.is_currency(self._unit):
            is_known = any(abs(each.value) == min(values) or each.value * 100 % 1 for each in self._known)
            if locales.currency_places(self._unit) < 3 and not is_known:
                return [max(values)]
        return values


own_notation = lru_cache(maxsize=2048)(OwnNotation)  # a row has many replies


def gives_amount(reply: str, known: Answer, question: str = "", language: str = "") -> bool:
    """As `gives`, for an answer that may be in the notation of `language`."""
    values = own_values([known], language)
    if not values:
        return gives(reply, known, question)
    notation = own_notation(language, known.unit, ((known.text, values[0]),))
    asked = Asked(question, [[notation.in_english(values[0])]])
    return reply.strip() in known.aliases or set(notation.readings(reply, asked)) == {0}


def amount_chosen(reply: str, options: Sequence[str], language: str) -> int | None:
    """The option whose amount `reply` gives, where the options differ in nothing but their numbers."""
    found = [written(option, _own_value(option, language), language) for option in options]
    amounts = [each for each in found if each]
    if len(amounts) < len(options) or len({(each.before, each.after) for each in amounts}) > 1:
        return None
    values = [exact_text(each.value) for each in amounts]
    notation = own_notation(language, "", tuple(zip(options, values, strict=True)))
    place, *others = set(notation.readings(reply, Asked("", [[value] for value in values])))
    is_plain = not others and len(set(values)) == len(values) and not capital_letters(len(options)).search(reply[-200:])
    return place if isinstance(place, int) and is_plain else None


def has_unread_words(reply: str, question: str, answers: Iterable[str]) -> bool:
    """Whether words that are neither English nor of `answers` stand with a reply's answer. They may deny it."""
    said = _announced(visible(reply, question)).partition("\n")[0]
    known = words_of(plain(" ".join(answers)).lower()) | cues.ENGLISH | cues.NEUTRAL | cues.CHOOSING
    unread = (word for word in words_of(said) - known if len(word) > 1 or not word.isascii())
    return any(unread) and not is_english(said)


def _is_read_as_it_stands(answer: Answer) -> bool:
    is_rare_currency = locales.is_currency(answer.unit) and answer.unit not in UNITS
    return not answer.value or (not is_rare_currency and stated_amount(answer.text) is not None)


def _own_value(text: str, language: str) -> str:
    parts = _WRITTEN.fullmatch(text)
    return "".join(map(exact_text, _readings(parts[2], language)[:1])) if parts else ""


def _has_more_words(known: Written) -> bool:
    return len(f"{known.before} {known.after}".split()) > 1 or known.before.strip().isalpha()


def _readings(digits: str, language: str) -> list[Fraction]:
    """What `digits` may mean, the language's own reading first. Beside a decimal point, 1,250 is never 1.25."""
    if len(digits) > MAX_DIGITS:
        return []
    has_comma = locales.has_decimal_comma(language)
    found = [_NOTATIONS[mark].fullmatch(digits) for mark in (",." if has_comma else ".,")]
    if found[0] and not has_comma and "," in digits:
        del found[1]
    numbers = [(re.sub(r"\D", "", match[1]), match[2] or "") for match in found if match]
    return list(dict.fromkeys(Fraction(int(whole + part), 10 ** len(part)) for whole, part in numbers))


def _spelling(name: str) -> str:
    return plain(name).translate(_VARIANTS).strip(" .").lower()


def _announced(text: str) -> str:
    """What follows the last marker of an answer, or else all of `text`, in lower case."""
    lower = text.lower()
    lead = _ANNOUNCED.match(lower)
    return lower[lead.end() if lead else 0 :].strip()


def _ends_in_amount(text: str) -> bool:
    """Whether `text`, or what it announces last, is one amount and no more."""
    said = respelled(_announced(text).strip('"}').rstrip(".! "))
    amounts = find_amounts(said) if len(said) < 2 * MAX_DIGITS else []
    return len(amounts) == 1 and (amounts[0].start, amounts[0].end, amounts[0].noun) == (0, len(said), "")
