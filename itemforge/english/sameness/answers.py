"""A given answer against a derived one. A doubtful match neither proves a key nor shows it to be wrong."""

import re

from itemforge.bank.item import Answer
from itemforge.bank.numbers import parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import SPELLINGS
from itemforge.english.numbers import Amount, find_amounts, parse_quantity, respelled
from itemforge.english.sameness.amounts import FOR_PROOF, Agreement, likeness
from itemforge.english.sameness.words import says_unanswerable

_LONGEST_READ = 2_000  # characters
_OPENING = re.compile(r"(?:(?:on|in|at|after) )?(?:the )?")
_DENIAL = re.compile(r"(?:\bnot|n't|instead of|rather than) $")
_AGE = re.compile(r"(.{1,30} (?:year|month|week|day)s?) (?:old|of age)\.?")
_ASKS_AGE = re.compile(r"\b(?:how old|age)\b[^.?]{0,300}\?", re.IGNORECASE)
_RATE = re.compile(r"([\d.,]{1,30}) ([A-Za-z]+(?:/| per )[A-Za-z]+[²³]?)\.?")
_ANY_RATE = re.compile(r"(?<![a-z])[a-z]+(?:/| per )[a-z]+[²^]?|\b(?:mph|kph)\b")
_NONE_OF_THEM = re.compile(
    r"(?:none|neither)(?: of (?:the above|these|them|those|the (?:other )?(?:options|answers|choices)))?"
    r"|other|something else|(?:some |an)other (?:answer|amount|number)"
)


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
    if _NONE_OF_THEM.fullmatch(lower) or says_unanswerable(lower):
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
    if quantity := parse_quantity(_without_asked_words(text, expected, question)):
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


def _without_asked_words(text: str, expected: Quantity, question: str) -> str:
    """`text` less the "old" of an age, or the very rate that the question asks for where `expected` has no unit."""
    if (age := _AGE.fullmatch(text)) and _ASKS_AGE.search(question):
        return age[1]
    rate = None if expected.unit else _RATE.fullmatch(text)
    asked = rate and re.search(rf"\b(?:in|[Hh]ow many) {re.escape(rate[2])}(?![\w/^]| per| squared)[^.?]*\?", question)
    return rate[1] if rate and asked else text


def _as_amount(given: Quantity, expected: Quantity, question: str) -> Agreement:
    found = FOR_PROOF[likeness(given, expected)]
    unasked = found == "same" and given.unit and not expected.unit and given.unit not in _units_in(question)
    return "doubtful" if unasked else found


def _is_only(amounts: list[Amount], lower: str) -> bool:
    """Whether the text is one amount and no more, as in "on day 47"."""
    return len(amounts) == 1 and amounts[0].end == len(lower) and bool(_OPENING.fullmatch(lower, 0, amounts[0].start))


def _units_in(question: str) -> set[str]:
    """The units that a question names. A speed's counts only where the question has no other rate."""
    lower = question.lower()
    rates = {SPELLINGS[rate].name if rate in SPELLINGS else "" for rate in _ANY_RATE.findall(lower)}
    named = {SPELLINGS[w].name for w in re.findall(r"[a-z]{3,}|[^\w\s]", lower) if w in SPELLINGS}
    return named | rates if len(rates) == 1 else named


def _plain(text: str) -> str:
    return " ".join(text.lower().split()).removesuffix(".")
