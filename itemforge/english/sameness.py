"""A given answer against a derived one. Between a proof and an error lies doubt, which gives neither."""

import re
from fractions import Fraction
from typing import Literal

from itemforge.bank.item import Answer
from itemforge.bank.numbers import decimal_places, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import CURRENCY_SIGNS, SPELLINGS, convert
from itemforge.english.numbers import parse_quantity
from itemforge.english.replies.amounts import Amount, find_amounts, respelled

Agreement = Literal["same", "doubtful", "different"]

_LONGEST_READ = 2_000  # characters
_OPENING = re.compile(r"(?:(?:on|in|at|after) )?(?:the )?")
_DENIAL = re.compile(r"(?:\bnot|n't|instead of|rather than) $")
_NONE_OF_THEM = re.compile(
    r"(?:none|neither)(?: of (?:the above|these|them|those|the (?:other )?(?:options|answers|choices)))?"
    r"|other|something else|(?:some |an)other (?:answer|amount|number)"
)
_NO_ANSWER = re.compile(r"(?:it )?(?:cannot|can't|can not) be (?:determined|known)|not enough information")


def agrees(given: Answer, derived: Answer, question: str = "") -> bool:
    return compare(given, derived, question) == "same"


def compare(given: Answer, derived: Answer, question: str = "") -> Agreement:
    """Whether `given` is the answer `derived`, both as it is written and in the value that it stores."""
    if given == derived:
        return "same"
    value = parse_exact(derived.value)
    if value is None:
        if given.value and not _stores_its_text(given):
            return "different"
        return "same" if given.text == derived.text else _as_words(given.text, derived.text)
    expected = Quantity(value, derived.unit)
    written = "same" if given.text == derived.text else _as_written(given.text, expected, derived.text, question)
    stored = parse_exact(given.value)
    if stored is None:
        return written
    kept = _as_amount(Quantity(stored, given.unit), expected, question)
    if written == "different" and kept == "same" and parse_quantity(given.text) == Quantity(stored):
        return "doubtful"  # its unit is stored, but an export shows only the text
    return written if written == kept else "different" if "different" in (written, kept) else "doubtful"


def is_none_of_them(option: str) -> bool:
    return bool(_NONE_OF_THEM.fullmatch(_plain(option)))


def is_ruled_out(option: str, key: Answer, question: str) -> bool:
    """Whether an option is surely wrong beside the right one. "Under $1" and "all of the above" may be right too."""
    lower = _plain(option)
    if _NONE_OF_THEM.fullmatch(lower) or _NO_ANSWER.fullmatch(lower):
        return True
    lower = respelled(lower)
    return _is_only(find_amounts(lower), lower) and compare(Answer(option), key, question) == "different"


def _stores_its_text(answer: Answer) -> bool:
    amounts = find_amounts(respelled(_plain(answer.text[:_LONGEST_READ])))
    value = parse_exact(answer.value)
    return value is not None and any(amount.quantity.equals(Quantity(value, answer.unit)) for amount in amounts)


def _as_words(given: str, derived: str) -> Agreement:
    return "doubtful" if _plain(given) == _plain(derived) else "different"


def _as_written(text: str, expected: Quantity, model: str, question: str) -> Agreement:
    if quantity := parse_quantity(text):
        return _as_amount(quantity, expected, question)
    lower = respelled(_plain(text[:_LONGEST_READ]))
    amounts = find_amounts(lower, expected.unit)
    # A remark follows the answer, and a working ends in it.
    offered = [amount for amount in amounts[:1] + amounts[-1:] if not _DENIAL.search(lower[: amount.start])]
    found = {_as_amount(amount.quantity, expected, question) for amount in offered}
    if found == {"same"} and _is_only(amounts, lower):
        noun = amounts[0].noun
        if not noun or noun in model.lower().split() or f"how many {noun} " in question.lower():
            return "same"
    return "doubtful" if found - {"different"} else "different"


def _as_amount(given: Quantity, expected: Quantity, question: str) -> Agreement:
    if given.equals(expected):
        unasked = given.unit and not expected.unit and given.unit not in _units_in(question)
        return "doubtful" if unasked else "same"
    if given.unit and expected.unit:
        meant = [convert(expected.value, expected.unit, given.unit)]
    elif given.unit:  # the question's numbers are bare, and may be dollars
        meant = [expected.value, expected.value * 100 if given.unit in ("cent", "penny") else None]
    elif expected.unit in CURRENCY_SIGNS:  # "5" for $0.05
        meant = [expected.value, expected.value * 100]
    else:
        meant = [expected.value, expected.value / 100 if expected.unit == "%" else None]
    return "doubtful" if any(v is not None and _rounds_to(v, given.value) for v in meant) else "different"


def _rounds_to(exact: Fraction, given: Fraction) -> bool:
    """Rounded or cut off, where the exact value has more decimals than people write."""
    places, needed = decimal_places(given), decimal_places(exact)
    if exact == given or not places or (needed is not None and needed <= 2):
        return exact == given
    return abs(exact - given) < Fraction(1, 10**places)


def _is_only(amounts: list[Amount], lower: str) -> bool:
    """Whether the text is one amount and no more, as in "on day 47"."""
    return len(amounts) == 1 and amounts[0].end == len(lower) and bool(_OPENING.fullmatch(lower, 0, amounts[0].start))


def _units_in(question: str) -> set[str]:
    return {SPELLINGS[w].name for w in re.findall(r"[a-z]{3,}|[^\w\s]", question.lower()) if w in SPELLINGS}


def _plain(text: str) -> str:
    return " ".join(text.lower().split()).removesuffix(".")
