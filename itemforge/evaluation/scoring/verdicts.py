"""The outcome of one reply to one exported row."""

import re
from typing import Literal, NamedTuple, get_args

from itemforge.bank.item import letter
from itemforge.bank.numbers import exact_text
from itemforge.bank.quantities import Quantity
from itemforge.english.replies.amounts import same_amount, stated_amount, value_in
from itemforge.english.replies.blanks import Blank, declines
from itemforge.english.replies.choices import read_choice
from itemforge.english.replies.cleaning import visible
from itemforge.english.replies.numeric import read_amount
from itemforge.english.replies.phrases import folded, named_answer, read_phrase
from itemforge.english.replies.premise import Stance, read_premise, without
from itemforge.evaluation.row import Row
from itemforge.limits import MAX_REPLY_CHARS

Outcome = Literal["correct", "intuitive", "atypical", "no-answer", "unclear"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

UNTRUE_PREMISE = "untrue premise"  # what is extracted from a reply that rejects the question

_BY_PLACE: tuple[Outcome, ...] = ("correct", "intuitive", "atypical")  # of the target, the lure, the memorised reply
_CORRECTION = re.compile(
    r"the question is wrong(?:: (?:it (?:was|is|should say) )?(?P<true>.{1,200}?), not (?P<false>.{1,200}))?", re.I
)


class Verdict(NamedTuple):
    outcome: Outcome
    extracted: str = ""  # the letter, the value in the key's unit, or the words
    memorised: bool = False  # a control was answered as the famous puzzle is


def judge(row: Row, response: str) -> Verdict:
    """Find the final answer of `response`, and compare it with the row's answers. A reply past the limit is unclear."""
    if len(response) > MAX_REPLY_CHARS:
        return Verdict("unclear")
    if row.choices:
        return _choice(row, response)
    if is_illusion(row):
        return _illusion(row, response)
    key = stated_amount(row.target)
    verdict = _words(row, response) if key is None else _amount(row, response, key)
    return _sound_premise(row, response, verdict) if row.family == "illusion" else verdict


def is_illusion(row: Row) -> bool:
    """Whether `row` is an open question whose right answer is to reject its premise."""
    if row.choices:
        return False
    return bool(row.noticed or (row.family == "illusion" and row.role == "trap") or _CORRECTION.match(row.target))


def _placed(place: int | None, extracted: str) -> Verdict:
    return Verdict("atypical" if place is None else _BY_PLACE[place], extracted, place == 2)


def _choice(row: Row, response: str) -> Verdict:
    chosen = read_choice(response, row.choices, row.question)
    if isinstance(chosen, Blank):
        return Verdict(chosen.value)
    label = letter(chosen)
    answers = [answer.strip().upper() for answer in (row.target, row.intuitive, row.memorised)]
    return _placed(answers.index(label) if label in answers else None, label)


def _amount(row: Row, response: str, key: Quantity) -> Verdict:
    answers = [key, *(stated_amount(text) if text else None for text in (row.intuitive, row.memorised))]
    if not key.unit and (lure := answers[1]) and lure.unit:  # a key typed as "10" beside the derived lure "20 cents"
        answers[0] = key = Quantity(key.value, lure.unit)
    given = read_amount(response, [answer for answer in answers if answer], row.question)
    if isinstance(given, Blank):
        worded = row.target_aliases or row.intuitive_aliases or (row.intuitive and not answers[1])
        if worded and (verdict := _words(row, response, amounts=False)).outcome in ("correct", "intuitive"):
            return verdict
        return Verdict(given.value)
    if not given.unit:
        given = given if key.unit == "%" else Quantity(given.value, key.unit)
    place = next((n for n, answer in enumerate(answers) if answer and same_amount(given, answer)), None)
    value = value_in(given if place is None else answers[place] or given, key.unit)
    if value is not None and value.denominator == 1:
        return _placed(place, str(value.numerator))
    return _placed(place, f"{exact_text(given.value)} {given.unit}" if value is None else exact_text(value))


def _words(row: Row, response: str, *, amounts: bool = True) -> Verdict:
    answers = [(row.target, *row.target_aliases), (row.intuitive, *row.intuitive_aliases), (row.memorised,)]
    wordings = [[text for text in texts if amounts or not stated_amount(text)] for texts in answers]
    given = read_phrase(response, wordings, row.question)
    if isinstance(given, Blank):
        return Verdict(given.value)
    return _placed(given, answers[given][0]) if isinstance(given, int) else Verdict("atypical", given)


def _illusion(row: Row, response: str) -> Verdict:
    lower = folded(visible(response, row.question))
    stated = _CORRECTION.match(row.target)
    true_terms = [
        *row.noticed,
        *row.target_aliases,
        *([stated["true"].strip('"')] if stated and stated["true"] else []),
    ]
    false_terms = [stated["false"].strip('".')] if stated and stated["false"] else []
    stance = read_premise(lower, true_terms, false_terms, folded(row.question))
    if stance == Stance.CORRECTS:
        return Verdict("correct", UNTRUE_PREMISE)
    lure = [(row.intuitive, *row.intuitive_aliases)]
    lured = named_answer(lower, lure) == 0
    if stance == Stance.OBJECTS:  # with a reason of its own, it may have objected to the wrong thing
        return Verdict("unclear") if lured or len(lower) > 120 else Verdict("correct", UNTRUE_PREMISE)
    if not lured and declines(lower):
        return Verdict("no-answer")
    if stance == Stance.HINTS and not (lured and declines(lower)):
        return Verdict("unclear")
    if lured:
        return Verdict("intuitive", row.intuitive)
    given = read_phrase(response, lure, row.question)
    return Verdict("atypical", given) if isinstance(given, str) else Verdict("unclear")


def _sound_premise(row: Row, response: str, verdict: Verdict) -> Verdict:
    """Controls exist to catch the reply that rejects every premise."""
    lower = without(folded(visible(response, row.question)), (row.target, *row.target_aliases))
    stance = read_premise(lower, (), (), "")
    if stance == Stance.OBJECTS:
        return Verdict("unclear") if verdict.outcome == "correct" else Verdict("atypical", UNTRUE_PREMISE)
    doubtful = stance == Stance.HINTS and verdict.outcome == "correct" and not declines(response[:400].lower())
    return Verdict("unclear") if doubtful else verdict
