"""The amount that a reply gives as its final answer.

An announced answer wins, unless it is taken back. Otherwise sentences are read from the end, leaving aside the numbers
that are supposed, rejected, given by the question, steps in a sum, or about something else.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.answers.amounts import Amount, find_amounts, may_hold_amount, respelled, value_in
from itemforge.bank.answers.asked import Asked, content_words
from itemforge.bank.answers.blanks import Blank, declines
from itemforge.bank.answers.claims import after_correction, clauses, denied, sentence_at, sentences_backward
from itemforge.bank.answers.cleaning import visible
from itemforge.bank.answers.cues import cues_backward
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS

_LOOK_BACK = 6  # sentences with a usable amount; an answer further from the end than this would be at the start
_MOST_CHARS = 2_000  # of one sentence; more is a loop or a table, whose end is read

_OPERAND_AFTER = re.compile(
    r"\)* ?(?:[+×*÷/^]|[-−–] ?(?=[$€£(\d.x])|x ?[$\d]|[a-z]\b ?[-+=]|(?:plus|minus|divided by|multiplied by|times \$?\d))"
)
_OPERAND_BEFORE = re.compile(
    r"(?:[+×*÷/^]|[\d)x] ?[-−–]|\d x|\b(?:plus|minus|times|divided by|multiplied by|half of)) ?\(*$"
)
_EQUALS = re.compile(r"\)* ?(?:=|≈|equals )")
_LABEL = re.compile(
    r"\b(?:step|option|part|question|case|method|equation|confidence|certainty|confident)\b[a-z ]{0,10}[:=]? ?#?$"
)
_SURENESS = re.compile(r" ?(?:sure|confiden|certain)")
_RELATIVE = re.compile(
    r" ?(?:(?:more|less|fewer|cheaper|dearer|longer|shorter)(?: \w+)? than|before|earlier|prior|short of)\b"
)
_BOUND = re.compile(
    r"\b(?:(?:less|more|fewer|greater|longer) than|at (?:least|most)|under|over|up to|between) $|[<>≤≥] ?$"
)
_ALTERNATIVE = re.compile(r",? ?\(?(?:or|to|[-–]|and/or)(?: (?:maybe|perhaps|possibly|about))? ?")
_CHECKING = re.compile(
    r"\W*+(?:to |let's |let me |we can |quick )?(?:double-)?(?:check|verif|proof|indeed|note|confiden|sanity)"
)
_LIST_NUMBER = re.compile(r"\d{1,2}[.)]")
_FILLER = re.compile(
    r"\b(?:it|it's|its|is|the|answer|about|around|exactly|just|only|i|think|guess|say|maybe|probably|would|will|be|take|takes|still|on|in|a|s|d)\b|[\W_]"
)
_ZERO = re.compile(r"\b(?:none|nothing|no (?:dirt|soil|earth|sand|time|profit)|there(?:'s| is| are) no|empty)\b")
_IN_WORDS = re.compile(
    r"\b(?:same|(?:day|week|hour|minute) (?:before|earlier|less)|half (?:the time|as)|twice|free|never)\b"
)


class _Claim(NamedTuple):
    quantity: Quantity
    clause: str
    known: int | None  # its place among the expected amounts
    concludes: bool
    vague: bool  # a bound, a range, or one of several


def read_amount(reply: str, expected: Sequence[Quantity] = (), question: str = "") -> Quantity | Blank:
    """The final answer of `reply`. `expected` holds the key, the lure and the like, which are treated alike."""
    lower = visible(reply, question).lower()
    asked = Asked(question, expected)
    claim = _announced(lower, asked) or _concluded(lower, asked)
    if claim is None:
        return _without_claim(lower, asked)
    if claim.vague or (claim.known is None and _slipped_unit(claim.quantity, asked)):
        return Blank.UNCLEAR
    return claim.quantity


def _announced(lower: str, asked: Asked) -> _Claim | None:
    for cue in cues_backward(lower):
        sentence = sentence_at(lower, cue.end)
        end = cue.end + len(sentence)
        claims = _claims(sentence, "" if cue.final else sentence_at(lower, end + 1), asked)
        if not claims:
            continue
        direct = _is_bare(claims[0].clause, asked)
        if not (direct or cue.final):
            continue  # "Answer:" may only open the working
        if (rest := after_correction(lower, cue.end)) and (later := _concluded(rest, asked)):
            if later.known is not None or later.concludes or _is_bare(later.clause, asked):
                return later
        return claims[0] if direct else _best(claims, asked)
    return None


def _concluded(lower: str, asked: Asked) -> _Claim | None:
    last: _Claim | None = None
    seen = 0
    for sentence, following in sentences_backward(lower):
        if not may_hold_amount(sentence) or (
            following and _LIST_NUMBER.fullmatch(sentence) and sentence not in lower[:3]
        ):
            continue
        if not (claims := _claims(sentence, following, asked)):
            continue
        claim = _best(claims, asked)
        checking = _CHECKING.match(sentence) is not None
        if claim.known is not None and not checking and (last is None or _is_remark(last, claim, asked)):
            last = claim
            break
        if last is None or (asked.bearing(last.clause) < 0 < asked.bearing(claim.clause)):
            last = claim._replace(clause=f"check {claim.clause}") if checking else claim
            if not checking and asked.bearing(claim.clause) > 0 and not asked.gives(claim.quantity):
                break
        if (seen := seen + 1) == _LOOK_BACK:
            break
    return _against_opening(lower, last, asked)


def _against_opening(lower: str, last: _Claim | None, asked: Asked) -> _Claim | None:
    """A reply that opens with its answer and then explains keeps that answer, unless it goes on to conclude otherwise."""
    if last is not None and last.concludes and last.known is not None:
        return last
    opening = sentence_at(lower, 0)
    if len(opening) == len(lower) or not may_hold_amount(opening):
        return last
    following = sentence_at(lower, len(opening) + 1)
    if _LIST_NUMBER.fullmatch(opening) and f"\n{int(opening[:-1]) + 1}{opening[-1]} " in lower:
        return last
    claims = _claims(opening, following, asked)
    if not claims or (last is not None and after_correction(lower, len(opening))):
        return last
    first = _best(claims, asked)
    if last is None:
        return first
    if _is_bare(first.clause, asked):
        rival = last.known is not None and last.known != first.known and _is_bare(last.clause, asked)
        return first._replace(vague=True) if rival else first
    return first if first.known is not None and last.known is None and _is_remark(last, first, asked) else last


def _is_remark(later: _Claim, earlier: _Claim, asked: Asked) -> bool:
    """Whether `later` only adds to `earlier`: a check, a premise again, or the price of the other thing."""
    if later.clause.startswith("check ") or asked.gives(later.quantity):
        return True
    if _is_bare(later.clause, asked):
        return False
    after, before = asked.bearing(later.clause), asked.bearing(earlier.clause)
    if after or before:
        return after < 0 or (after == 0 and not later.concludes and before > 0)
    own = content_words(later.clause) - content_words(earlier.clause) - {"therefore", "thu", "hence", asked.unit}
    return bool(own) and "=" not in earlier.clause


def _claims(sentence: str, following: str, asked: Asked) -> list[_Claim]:
    """The amounts of the right kind that a sentence asserts."""
    claims: list[_Claim] = []
    supposing = False
    for text, stance, concludes in clauses(respelled(sentence[-_MOST_CHARS:]), following):
        if stance == "aside":
            continue
        amounts = find_amounts(text, asked.unit)
        usable = [amount for amount in amounts if _fits(amount, asked) and _stands_alone(text, amount)]
        if stance == "supposed":
            supposing |= any(asked.which(a.quantity) is not None and not asked.gives(a.quantity) for a in usable)
            continue
        if len(amounts) > 1 and not concludes and _restates(amounts, asked):
            continue
        for amount in usable:
            known = asked.which(amount.quantity)
            if known is not None or not supposing or " or if " in sentence:
                claims.append(_Claim(amount.quantity, text, known, concludes, _is_vague(text, amount, amounts, asked)))
    if len(claims) > 1 and (" or" in sentence or "maybe" in sentence) and not after_correction(sentence, 0):
        hedged = (
            any(re.match(r" ?(?:or|maybe|perhaps) ", claim.clause) for claim in claims[1:]) or " or if " in sentence
        )
        if hedged and not _agree(claims[0].quantity, claims[-1].quantity, asked):
            return [claim._replace(vague=True) for claim in claims]
    return claims


def _best(claims: list[_Claim], asked: Asked) -> _Claim:
    """The one among a sentence's claims that answers the question."""
    if len(claims) == 1:
        return claims[0]
    if asked.unit in UNITS:
        claims = [claim for claim in claims if claim.quantity.unit or claim.known is not None] or claims
    claims = [claim for claim in claims if claim.known is not None or not asked.gives(claim.quantity)] or claims
    bearings = [asked.bearing(claim.clause) for claim in claims]
    if min(bearings) < 0 <= max(bearings):
        claims = [claim for claim, bearing in zip(claims, bearings, strict=True) if bearing >= 0]
    final = claims[-1]
    if final.concludes and (max(bearings) > 0 or _is_bare(final.clause, asked)):
        claims = [claim for claim in claims if claim.concludes]
    known = [claim for claim in claims if claim.known is not None]
    if known and known[0].known != known[-1].known and known[0].clause == known[-1].clause:
        return known[-1]._replace(vague=True)
    if known and not (final.known is None and after_correction(final.clause, 0)):
        return known[-1]
    if len(claims) > 4:
        return final._replace(vague=True)
    return next(claim for claim in claims if _agree(claim.quantity, claims[-1].quantity, asked))


def _fits(amount: Amount, asked: Asked) -> bool:
    if not amount.noun:
        return value_in(amount.quantity, asked.unit) is not None
    if asked.unit in UNITS:
        return amount.noun in ("profit", "loss", "gain", "net") or amount.noun.endswith("ly")
    # A count may go by another name (pupils for students), unless the question uses that name for something else.
    return not asked.unit or amount.noun[:4] == asked.unit[:4] or asked.bearing(amount.noun) >= 0


def _stands_alone(text: str, amount: Amount) -> bool:
    start, end = amount.start, amount.end
    if (
        text.startswith("one", start)
        and not amount.quantity.unit
        and text[end:].strip(" .!")
        and amount.quantity.value == 1
    ):
        return False  # the pronoun
    before = text[max(0, start - 24) : start]
    if before.endswith(("each ", "every ", "per ", "no ", "this ", "that ", "which ")):
        return False
    if _OPERAND_AFTER.match(text, end) and not re.match(
        r"[-–]\d{1,9}(?: [a-z]|\W*$)|/(?:[a-z]{3})", text[end : end + 14]
    ):
        return False
    if _EQUALS.match(text, end) or _RELATIVE.match(text, end) or _SURENESS.match(text, end) or amount.noun == "x":
        return False
    return not (before and (_OPERAND_BEFORE.search(before) or _LABEL.search(before))) and not denied(text, start, end)


def _is_vague(text: str, amount: Amount, amounts: list[Amount], asked: Asked) -> bool:
    if _BOUND.search(text, max(0, amount.start - 14), amount.start):
        return True
    place = amounts.index(amount)
    return any(
        _ALTERNATIVE.fullmatch(text, left.end, right.start) and not _agree(left.quantity, right.quantity, asked)
        for left, right in zip(amounts[max(0, place - 1) : place + 1], amounts[max(1, place) : place + 2], strict=False)
    )


def _agree(one: Quantity, other: Quantity, asked: Asked) -> bool:
    """Whether both are one amount, perhaps rounded in another unit."""
    first, second = value_in(one, asked.unit), value_in(other, asked.unit)
    if first is None or second is None or first == second:
        return True
    return one.unit != other.unit and (abs(first - second) <= abs(first) / 50 or first in (second * 100, second / 100))


def _restates(amounts: list[Amount], asked: Asked) -> bool:
    return bool(asked.question) and all(asked.gives(Quantity(amount.quantity.value)) for amount in amounts)


def _is_bare(clause: str, asked: Asked) -> bool:
    """Whether a clause is an amount and little else."""
    amounts = find_amounts(clause, asked.unit) if len(clause) < 60 else []
    return bool(amounts) and not _FILLER.sub("", clause[: amounts[0].start]) and len(clause) - amounts[-1].end < 14


def _slipped_unit(quantity: Quantity, asked: Asked) -> bool:
    """Such as "0.05 cents" for $0.05: wrong as written, and yet hardly another answer."""
    small_change = quantity.unit in ("cent", "penny") and quantity.value < 1
    return small_change and any(quantity.value == expected.value for expected in asked.expected)


def _without_claim(lower: str, asked: Asked) -> Quantity | Blank:
    if declines(lower):
        return Blank.NO_ANSWER
    ending = lower[-300:]
    if _ZERO.search(ending) and any(expected.value == 0 for expected in asked.expected):
        return Quantity(Fraction(0))
    amounts = find_amounts(respelled(ending), asked.unit)
    if len(amounts) == 1 and amounts[0].quantity.unit and not _fits(amounts[0], asked) and _is_bare(ending, asked):
        return amounts[0].quantity  # an answer, though in a unit that does not measure this
    doubtful = (
        any(char.isdigit() for char in ending) or _IN_WORDS.search(ending) or any(a.quantity.unit for a in amounts)
    )
    return Blank.UNCLEAR if doubtful else Blank.NO_ANSWER
