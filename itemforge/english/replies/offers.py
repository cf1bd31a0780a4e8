"""The amounts that one sentence offers as an answer, and the best of them."""

import re
from itertools import pairwise
from typing import NamedTuple

from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS
from itemforge.english.replies.amounts import Amount, find_amounts, respelled, same_amount, value_in
from itemforge.english.replies.asked import Asked
from itemforge.english.replies.claims import after_correction, clauses, denied

_MOST_CHARS = 1_000  # of one sentence; more is a loop or a table, whose end is read
_A_LIST = 4  # more amounts than this in one sentence are a series, not an answer

_NO_ANSWER_AFTER = re.compile(
    r"""\)*\ ?(?:[+×*÷^=≈]|/(?![a-z]{3})|-\ (?=[$€£(\d.x])|[-−](?=[$€£(x]|[\d.]++\ ?[=)+-])|−\ |x\ ?[$\d]
    |[a-z]\b\ ?[-+=]|(?:equals|plus|minus|divided\ by|multiplied\ by)\ |times\ \$?\d  # a step in a sum
    |(?:more|less|fewer|cheaper|dearer|longer|shorter)(?:\ \w+)?\ than|(?:before|earlier|later|prior|short\ of)\b
    |(?:faster|slower|lower|higher)\ than|(?:below|above)\ the\ (?:\w+\ )?(?:average|mean|total)
    |(?:\w+\ )?would\ (?:make|mean|give|lead|leave|imply|bring|put|(?:over|double.)?count|ignore|assume)\b
    |(?:(?:over|double.)?counts|ignores|forgets)\ |(?<=\d):\d\d|sure|confiden|certain)""",
    re.VERBOSE,
)
_NO_ANSWER_BEFORE = re.compile(
    r"""(?:\d:|(?:[+×*÷/^]|[\d)x]\ ?[-−]|\d\ x|\b(?:plus|minus|times|divided\ by|multiplied\ by
        |half\ of(?:\ the)?))\ ?\(*
    |(?:\d[a-z]|(?<![a-z])[a-z]\ ?[-+][^=]{1,16}|[-+]\ ?[a-z]\)?)\ ?=\ ?  # an equation that is not solved yet
    |\b(?:each|every|per|no|this|that|which)\ |\b(?:step|option|part|question|case|method|equation)\ \#?
    )$""",
    re.VERBOSE,
)
# How a match of that pattern can end. It is slow, and this rules out most text.
_BEFORE_ENDS = (
    *":+×*÷/^-−x=",
    *("plus", "minus", "times", "by", "of", "the", "each", "every", "per", "no", "this", "that", "which", "step"),
    *("option", "part", "question", "case", "method", "equation"),
)
_COMPARED = re.compile(
    r"(?:than|below|above|under|over) the (?:[a-z-]+ ){1,3}of $"
    r"|(?:lower|higher|slower|faster|smaller|bigger|larger|shorter|cheaper) than $"
)
# "$35 ($20 on the first and $15 on the second)": the parts of an amount are not rivals to it.
_BREAKDOWN = re.compile(r" \((?<=[\w%] \()[$€£]?\d[^()=?]{0,60}? (?:and|plus) [$€£]?\d[^()=?]{0,60}+\)(?=[.!,]|$)")
_NUMBERED_LABEL = re.compile(r"[-•* ]{0,4}+(?!answer|is )[a-z]{3,12} \d{1,2}")  # "Trade 2: $15"
_THE_REST = re.compile(r"\bto \w+ the (?:rest|remainder|other half)\b")
_SURENESS = re.compile(r"\b(?:confidence|certainty)\b")
_BOUND = re.compile(
    r"(?:(?:less|more|fewer|greater|longer) than|at (?:least|most)|\b(?:under|over|below|above|up to|between)) $"
)
_ALTERNATIVE = re.compile(r",? ?\(?(?:or|to|[-–]|and/or)(?: (?:maybe|perhaps|possibly|about))? ?")
_BETWEEN = re.compile(r"between (?:[a-z]+ )?[^\s\d]*\d\S*(?: [a-z]+)? and $")
_HEDGE = re.compile(r" ?(?:or|maybe|perhaps) ")
_FILLER = re.compile(
    r"""(?:[\W_]|\b(?:it|its|is|the|answer|about|around|approximately|roughly|exactly|just|only|i|think|guess|say|maybe
    |probably|would|will|be|takes?|still|on|in|after|a|s|d|so|then|therefore|thus|actually|mean|wait|no|sorry|correction)\b)*+""",
    re.VERBOSE,
)


class Offer(NamedTuple):
    quantity: Quantity
    clause: str
    known: int | None  # its place among the expected amounts
    bare: bool  # nothing of substance leads up to it
    concludes: bool
    vague: bool  # a bound, a range, or one of several
    passing: bool = False  # said by the way, so that it yields to an answer before it
    derived: bool = False  # worked out from what came before
    label: str = ""  # what heads its line: "pear trees" in "pear trees: 125"


def offers(sentence: str, following: str, asked: Asked) -> list[Offer]:
    """The amounts of the right kind that a lower-case sentence asserts."""
    found: list[Offer] = []
    supposing, either, opens = False, " or if " in sentence, True
    sentence = respelled(sentence[-_MOST_CHARS:])
    if "(" in sentence:
        sentence = _BREAKDOWN.sub(lambda match: match[0] if after_correction(match[0], 0) else "", sentence)
    for whole, stance, concludes in clauses(sentence, following):
        if (text := _before_sureness(whole)) is None or (found and _THE_REST.search(whole)):
            break
        heads = _NUMBERED_LABEL.fullmatch(whole) and sentence.startswith(f"{whole}: ") and asked.unit not in whole
        amounts = [] if stance == "aside" or heads else find_amounts(text, asked.unit)
        usable = [amount for amount in amounts if fits(amount, asked) and _stands_alone(text, amount)]
        if stance == "supposed":
            tried = (amount.quantity for amount in usable if asked.which(amount.quantity) is not None)
            supposing = supposing or not all(map(asked.gives, tried))
        elif usable and (len(amounts) == 1 or concludes or " = " in text or not asked.restated_by(amounts)):
            for amount in usable:
                known = asked.which(amount.quantity)
                if known is not None or not supposing or either:  # else it follows from a value that is only tried
                    bare = (opens or concludes) and _is_bare(text, amount)
                    vague = _is_vague(text, amount, amounts, asked)
                    found.append(Offer(amount.quantity, text, known, bare, concludes, vague))
            if found and found[-1].known is not None and f"{whole}:" in sentence and not after_correction(sentence, 0):
                break  # a breakdown follows
        opens = stance == "aside" or len(whole) < 8 or bool(amounts) or _FILLER.fullmatch(whole) is not None
        opens = opens and not heads
    hedged = len(found) > 1 and (either or _HEDGE.match(found[-1].clause)) and not after_correction(sentence, 0)
    if hedged and not _agree(found[0].quantity, found[-1].quantity, asked):
        return [offer._replace(vague=True) for offer in found]
    return found


def best(found: list[Offer], asked: Asked) -> Offer:
    """The one among a sentence's offers that answers the question."""
    if len(found) == 1:
        return found[0]
    if asked.unit in UNITS:
        found = [offer for offer in found if offer.quantity.unit or offer.known is not None] or found
    found = [offer for offer in found if offer.known is not None or not asked.gives(offer.quantity)] or found
    if after_correction(found[-1].clause, 0) or (found[-1].concludes and found[-1].bare):
        return found[-1]
    if found[0].bare and found[0].known is not None and found[-1].clause.startswith(("with ", "for ")):
        return found[0]  # a bracket about another case
    if found[0].clause != found[-1].clause:
        bearings = [asked.bearing(offer.clause) for offer in found]
        floor = max(bearings)
        if found[-1].known is not None and "=" in found[-1].clause and all(o.known is None for o in found[:-1]):
            floor = -1
        elif found[-1].known is not None and found[-1].concludes:
            floor = -1 if all(offer.clause.lstrip().startswith("which") for offer in found[:-1]) else 0
        found = [offer for offer, bearing in zip(found, bearings, strict=True) if bearing >= floor] or found
        if floor > 0 and found[-1].concludes:
            found = [offer for offer in found if offer.concludes]
    known = [offer for offer in found if offer.known is not None]
    if known:
        torn = known[0].known != known[-1].known and (known[0].clause == known[-1].clause or _adds_to(known))
        return known[-1]._replace(vague=True) if torn else known[-1]
    if len(found) > _A_LIST:
        return found[-1]._replace(vague=True)
    if found[0].clause == found[-1].clause and not found[-1].quantity.unit and "=" not in found[0].clause:
        return found[0]  # "40 vines on 5 terraces"
    return next(offer for offer in found if _agree(offer.quantity, found[-1].quantity, asked))


def fits(amount: Amount, asked: Asked) -> bool:
    """Whether `amount` measures or counts what is asked for."""
    if asked.unit in UNITS:
        if amount.noun:
            return amount.noun in ("profit", "loss", "gain", "net") or amount.noun.endswith("ly")
        return value_in(amount.quantity, asked.unit) is not None
    name = amount.noun or amount.quantity.unit
    return not name or asked.counts(name)


def _adds_to(known: list[Offer]) -> bool:
    """Whether a sentence gives its answer outright, and then only speaks of another expected amount."""
    return known[0].bare and not (known[-1].bare or known[-1].concludes or "=" in known[-1].clause)


def _before_sureness(clause: str) -> str | None:
    """A clause up to any talk of confidence; None where that is all of it, so that its figure follows."""
    sure = _SURENESS.search(clause) if "confidence" in clause or "certainty" in clause else None
    if sure is None:
        return clause
    return clause[: sure.end()] if clause[: sure.start()].strip(" \"'(#-") else None


def _is_bare(clause: str, amount: Amount) -> bool:
    return len(clause) - amount.end < 14 and _FILLER.fullmatch(clause, 0, amount.start) is not None


def _stands_alone(text: str, amount: Amount) -> bool:
    start, end, quantity, _ = amount
    one = text.startswith("one", start) and quantity.value == 1 and not quantity.unit
    if one and text[end:].strip(" .!") and not text.startswith(" o'clock", end):
        return False  # the pronoun
    if text.endswith(("of ", "than "), 0, start) and _COMPARED.search(text, max(0, start - 50), start):
        return False
    if _NO_ANSWER_AFTER.match(text, end) or text.startswith("x", end):
        return False
    before = text[max(0, start - 24) : start]
    ranged = before.endswith("-") and not text[end:].lstrip().startswith("=") and before[-2:-1].isdigit()
    signed = before.endswith((": +", "is +", "of +", "= +")) or before.strip() == "+"
    ruled_out = (
        not (ranged or signed) and before.rstrip(" (#").endswith(_BEFORE_ENDS) and _NO_ANSWER_BEFORE.search(before)
    )
    return not ruled_out and not denied(text, start, end)


def _is_vague(text: str, amount: Amount, amounts: list[Amount], asked: Asked) -> bool:
    before = text[max(0, amount.start - 14) : amount.start]
    if _BOUND.search(before) or (before.rstrip().endswith(("<", ">", "≤", "≥")) and before.strip(" >")):
        return not before.endswith(("->", "-> ", "=>", "=> "))
    if len(amounts) == 1:
        return False
    if "between " in text and _BETWEEN.search(text, max(0, amount.start - 40), amount.start):
        return True
    place = amounts.index(amount)
    near = amounts[max(0, place - 1) : place + 2]
    return any(
        (_ALTERNATIVE.fullmatch(text, left.end, right.start) or _run_together(text, left, right))
        and not _agree(left.quantity, right.quantity, asked)
        for left, right in pairwise(near)
    )


def _run_together(text: str, left: Amount, right: Amount) -> bool:
    """Such as "three fifty", which may be 3.50 or 350."""
    spoken = text[left.start].isalpha() and text[right.start].isalpha()
    return spoken and right.start - left.end == 1 and not (left.noun or left.quantity.unit or right.quantity.unit)


def _agree(one: Quantity, other: Quantity, asked: Asked) -> bool:
    """Whether both are one amount, perhaps rounded in another unit."""
    first, second = value_in(one, asked.unit), value_in(other, asked.unit)
    if first is None or second is None or first == second or same_amount(one, other) or same_amount(other, one):
        return True
    return one.unit != other.unit and (abs(first - second) <= abs(first) / 50 or first in (second * 100, second / 100))
