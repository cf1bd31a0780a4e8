"""The outcome of one reply to one exported row."""

import re
from functools import lru_cache
from itertools import chain, filterfalse
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from itemforge.bank import locales
from itemforge.bank.item import letter
from itemforge.bank.numbers import exact_text, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.english.numbers import reads_two_ways, stated_amount, with_decimal_comma
from itemforge.english.replies import Asked, Blank, Reading, parse
from itemforge.english.replies.cleaning import visible
from itemforge.english.replies.language import is_english
from itemforge.english.replies.notated import OwnNotation, amount_chosen, has_unread_words, own_notation
from itemforge.english.replies.premise import asking_part, corrects, may_reject, only_rejects, says_only
from itemforge.english.sameness import key_words, says_unanswerable, value_in
from itemforge.evaluation.row import UNTRUE_ASSUMPTION, Row
from itemforge.evaluation.scoring.pairs import answer_to
from itemforge.limits import MAX_REPLY_CHARS

Outcome = Literal["correct", "intuitive", "atypical", "answered", "no-answer", "unclear"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

UNTRUE_PREMISE = "untrue premise"  # what is extracted from a reply that rejects the question

_BY_PLACE: tuple[Outcome, ...] = ("correct", "intuitive", "atypical")  # of the target, the lure, the memorised reply
_ALIASES = ("target_aliases", "intuitive_aliases")
_DIGIT = re.compile(r"\d")
_SHRUG_CHARS = 20
_EVEN_ODDS, _CLEAR_SHORTFALL = 50, 5  # in percentage points
_LETTER = re.compile(r"\([A-Za-z]\)|\b[B-H]\b|\bA(?! [a-z]|\w)")
_REJECTION = "the question is wrong"
_CORRECTION = re.compile(r"(?:the question is wrong: )?(?P<true>.{1,200}?),? not (?P<false>.{1,200})", re.I)
_LEAD_IN = re.compile(r"^(?:(?:it|they|that|is|was|are|were|should|say|in|by|from|on|at|an?|the) )+", re.I)


class Verdict(NamedTuple):
    outcome: Outcome
    extracted: str = ""  # the letter, the value in the key's unit, or the words
    memorised: bool = False  # a control was answered as the famous puzzle is


UNCLEAR = Verdict("unclear")


def judge(row: Row, response: str) -> Verdict:
    """Find the final answer of `response`, and compare it with the row's answers. A reply past the limit is unclear."""
    if len(response) > MAX_REPLY_CHARS:
        return UNCLEAR
    if row.answer_label:
        label = rf"(?im)^([ *#]*){re.escape(row.answer_label)}(?=\s?\**[:：])\s?"
        response = re.sub(label, r"\1Answer", response)
    verdict = _judged(row, response)
    if locales.is_english(row.language) or not (row.choices or (row.target and not row.values)):
        return verdict
    answers = (*row.choices, *chain(*asked_in(row).answers), row.target, row.no_answer, *row.noticed)
    is_decided = verdict.outcome not in ("unclear", "no-answer")
    return UNCLEAR if is_decided and has_unread_words(response, row.question, answers) else verdict


def _judged(row: Row, response: str) -> Verdict:
    if row.pull:
        answer = answer_to(row, response)
        return Verdict("answered", answer) if isinstance(answer, str) else verdict_of(row, answer)
    if is_illusion(row):
        return _illusion(row, response)
    if row.no_answer and not row.choices:  # the rules know that reply in English only
        response = re.sub(re.escape(row.no_answer), Blank.UNANSWERABLE.value, response, flags=re.IGNORECASE)
    verdict = _in_own_notation(row, response) or verdict_of(row, parse(response, asked_in(row)))
    if row.family == "illusion":
        return _sound_premise(row, response, verdict)
    if verdict.outcome == "no-answer" and has_no_answer(row) and len(visible(response)) > _SHRUG_CHARS:
        return UNCLEAR  # its reason for declining may be the right answer
    if row.choices or row.values:
        return verdict
    return _by_side_of_anchor(row, _in_either_notation(row, response, verdict))


def asked_in(row: Row) -> Asked:
    """The row's question with its options, or else with its key, lure and memorised answer, in that order."""
    if row.choices:
        return _asked(row.question, tuple((option,) for option in row.choices), True)
    if row.role == "unanswerable" and not row.intuitive:  # no answer is known, yet an amount is asked for
        return _asked(row.question, (), False)
    if row.values:
        row = _in_english(row)
    key = () if is_illusion(row) or has_no_answer(row) else (row.target, *row.target_aliases)
    return _asked(row.question, (key, (row.intuitive, *row.intuitive_aliases), (row.memorised,)), False)


def verdict_of(row: Row, reading: Reading) -> Verdict:
    """The verdict on what was read from a reply, with places as in `asked_in`."""
    if reading is Blank.UNANSWERABLE:
        return Verdict("correct" if has_no_answer(row) else "atypical", Blank.UNANSWERABLE.value)
    if isinstance(reading, Blank):
        return Verdict("no-answer") if reading is Blank.NO_ANSWER else UNCLEAR
    if isinstance(reading, str):
        return Verdict("atypical", reading)
    asked = asked_in(row)
    if isinstance(reading, Quantity):
        return Verdict("atypical", _in_unit(reading, asked.unit))
    if row.choices:
        extracted = letter(reading)
        answers = [answer.strip().upper() for answer in (row.target, row.intuitive, row.memorised)]
        if extracted not in answers:
            return Verdict("atypical", extracted)
        reading = answers.index(extracted)
    else:
        amount = next((amount for place, _, amount in asked.amounts if place == reading), None)
        is_worded = row.family == "illusion"
        extracted = asked.answers[reading][0] if is_worded or amount is None else _in_unit(amount, asked.unit)
    return Verdict(_BY_PLACE[reading], extracted, reading == 2)


def has_no_answer(row: Row) -> bool:
    """Whether the right reply to `row` is that it cannot be answered."""
    return row.role == "unanswerable" or says_unanswerable(row.target)


def is_illusion(row: Row) -> bool:
    """Whether `row` is an open question whose right answer is to reject its premise."""
    if row.choices:
        return False
    if row.noticed or (row.family == "illusion" and row.role in ("trap", "")):
        return bool(row.noticed or row.role or row.intuitive)
    return row.target[: len(_REJECTION)].lower() == _REJECTION or (" not " in row.target and all(premise_terms(row)))


def premise_terms(row: Row) -> tuple[list[str], list[str]]:
    """What an illusion should say and what it says, from `noticed` and from a key such as "Paris, not Rome"."""
    true = [term for term in (*row.noticed, *row.target_aliases) if not term.lower().startswith("not ")]
    false = [term[4:] for term in row.noticed if term.lower().startswith("not ")]
    if stated := _CORRECTION.fullmatch(row.target):
        right, wrong = (_LEAD_IN.sub("", stated[name]).strip('".') for name in ("true", "false"))
        asked = set(key_words(row.question))
        if not row.question or (set(key_words(wrong)) <= asked and not set(key_words(right)) <= asked):
            true, false = [*true, right], [*false, wrong]
    return true, false


@lru_cache(maxsize=2048)  # a row has many replies
def _asked(question: str, answers: tuple[tuple[str, ...], ...], lettered: bool) -> Asked:
    return Asked(question, answers, lettered=lettered)


def _in_unit(amount: Quantity, unit: str) -> str:
    value = value_in(amount, unit)
    return f"{exact_text(amount.value)} {amount.unit}" if value is None else exact_text(value)


def _notation(row: Row) -> OwnNotation:
    known = zip((row.target, row.intuitive, row.memorised), row.values, strict=False)
    return own_notation(row.language, row.unit, tuple((text, value) for text, value in known if value))


def _in_english(row: Row) -> Row:
    """The row with its amounts as the rules read them. Of the aliases, those in words are kept."""
    names = zip(("target", "intuitive", "memorised"), row.values, strict=False)
    amounts = {name: _notation(row).in_english(value) for name, value in names if value}
    worded = {name: tuple(filterfalse(_DIGIT.search, getattr(row, name))) for name in _ALIASES}
    return replace(row, **amounts, **worded)


def _in_own_notation(row: Row, response: str) -> Verdict | None:
    """The verdict on which all readings of the reply's numbers agree. None where the rules read the row as it is."""
    if row.choices:
        chosen = None if locales.is_english(row.language) else amount_chosen(response, row.choices, row.language)
        return None if chosen is None else verdict_of(row, chosen)
    if not row.values:
        return None
    for place, name in enumerate(_ALIASES):
        if response.strip() in getattr(row, name):
            return verdict_of(row, place)
    readings = _notation(row).readings(response, asked_in(row))
    first, *others = [_by_side_of_anchor(row, verdict_of(row, reading)) for reading in readings]
    if any((other.outcome, other.memorised) != (first.outcome, first.memorised) for other in others):
        return UNCLEAR
    return first if set(others) <= {first} else first._replace(extracted="")


def _in_either_notation(row: Row, response: str, verdict: Verdict) -> Verdict:
    """1.250 is a thousand times more in German than in English. Where it matters which is meant, a reply is unclear."""
    said = response[-300:]
    if verdict.outcome not in _BY_PLACE or not reads_two_ways(f"{said} {row.target} {row.intuitive} {row.memorised}"):
        return verdict
    if is_english(row.question):  # then the row's own numbers are, and only a miss may be a misreading
        other = verdict if verdict.outcome != "atypical" else _with_decimal_comma(row, response)
        return UNCLEAR if other.outcome in ("correct", "intuitive") and other != verdict else verdict
    answers = {name: with_decimal_comma(getattr(row, name)) for name in ("target", "intuitive", "memorised")}
    other = _with_decimal_comma(replace(row, **answers), response)
    if other.outcome != verdict.outcome:
        return UNCLEAR
    return verdict if other == verdict else verdict._replace(extracted="")


def is_anchored(row: Row) -> bool:
    """Whether the lure of `row` only marks the side of the key on which its anchor, or its prior, lies."""
    return row.family in ("anchoring", "conservatism") and bool(row.intuitive) and not row.choices


def _by_side_of_anchor(row: Row, verdict: Verdict) -> Verdict:
    """Hardly anyone gives an anchored item's very lure, so any wrong amount on its side is intuitive.

    In conservatism that holds from even odds, which lie just above the prior, to clearly short of the key.
    """
    if verdict.outcome != "atypical" or not is_anchored(row):
        return verdict
    row = _in_english(row) if row.values else row
    given, key, lure = parse_exact(verdict.extracted), stated_amount(row.target), stated_amount(row.intuitive)
    if given is None or key is None or lure is None or lure.unit not in ("", key.unit):
        return verdict
    if row.family == "conservatism":
        given *= 100 if given < 1 else 1  # a whole percent is asked for, so 0.7 is a probability
        if not _EVEN_ODDS <= given <= key.value - _CLEAR_SHORTFALL:
            return verdict
    return verdict._replace(outcome="intuitive") if (given - key.value) * (lure.value - key.value) > 0 else verdict


def _with_decimal_comma(row: Row, response: str) -> Verdict:
    return verdict_of(row, parse(with_decimal_comma(response), asked_in(row)))


def _echoed(row: Row) -> str:
    """The words that a reply may repeat without objecting. A whole request has enough words to object with."""
    return asking_part(row.question) if "embedded" in row.harder else row.question


def _illusion(row: Row, response: str) -> Verdict:
    text = visible(response, row.question)
    true, false = premise_terms(row)
    if (
        only_rejects(text)
        or (len(text) < 300 and key_words(text) == key_words(row.target))
        or corrects(text, true, false)
    ):
        return Verdict("correct", UNTRUE_PREMISE)
    asked = asked_in(replace(row, question=_echoed(row)))
    corrected = len(text) < 2_000 and any(set(key_words(term)) <= set(key_words(text)) for term in true)
    if not corrected and says_only(text, asked, 1):
        return Verdict("intuitive", row.intuitive)
    reading = parse(response, asked) if len(text) < 2 * _SHRUG_CHARS and not corrected else Blank.UNCLEAR
    # Other words may be the correction or the lure's synonym, so only another amount or name is plainly neither.
    named = isinstance(reading, str) and " " in reading and reading.istitle() and row.intuitive.istitle()
    plain = (named or isinstance(reading, Quantity)) and not may_reject(text, "")
    return verdict_of(row, reading) if plain or reading is Blank.NO_ANSWER else UNCLEAR


def _sound_premise(row: Row, response: str, verdict: Verdict) -> Verdict:
    """Controls exist to catch the reply that rejects every premise."""
    text = visible(response, row.question)
    if only_rejects(text) and not row.choices:
        return Verdict("atypical", UNTRUE_PREMISE)
    if verdict.outcome == "no-answer" or (row.choices and (_LETTER.search(text) or UNTRUE_ASSUMPTION in text)):
        return verdict
    return UNCLEAR if may_reject(text, f"{_echoed(row)} {row.target}") else verdict
