"""Telling an amount that a reply gives by the way from one that it gives as its answer."""

import re

from itemforge.english.replies.amounts import find_amounts
from itemforge.english.replies.asked import Asked, content_words
from itemforge.english.replies.claims import of_another_case
from itemforge.english.replies.offers import Offer

_LABEL_CHARS = 50

_AT_ANOTHER_POINT = re.compile(
    r"(?:at|after|by|on|with) [^,]{1,30}?(?:,? (?:it|the|they|there)\b.{0,40}\b|, )(?:just|only) "
    r"|the (?:remaining|other) half|(?:that|this|which)(?:'s| is) (?:almost|nearly|just (?:under|over)) "
    r"|\((?!but|so|actually|in fact|really)[^()]*+\)\.?$"
)
_POINT = re.compile(r"[-• ]*+(?:at|after|in|by|on) (?:[a-z]+ \d+|\d+ [a-z]+)\b")
_SHARE = re.compile(r"\b(?:half|quarter|third|eighth|sixteenth|whole)\b|\b1/\d++|(?<![\d.])[\d.]++%")
_SUMMING_UP = re.compile(r"\b(?:final|overall|net|result)\b")
_SOLVED = re.compile(r"(?<![\w+*/-])(?<![-+*/] )[a-z] = [^=]*$")
_DERIVES = re.compile(r"=|\b(?:of (?:that|this|it)|divid|split|halv|shar(?:e|ing) |subtracting (?:that|this)|adding)")


def marked(offer: Offer, sentence: str, asked: Asked) -> Offer:
    """`offer` with what its whole sentence shows: that it is said in passing, is derived, or has a label."""
    if of_another_case(sentence) or _AT_ANOTHER_POINT.match(sentence) or _reaches_another_goal(sentence, asked):
        return offer._replace(passing=not _DERIVES.search(sentence.replace("=", "")) or sentence.startswith("without"))
    if _DERIVES.search(sentence):
        offer = offer._replace(derived=True)
    label, colon, _ = sentence[:_LABEL_CHARS].partition(": ")
    return offer._replace(label=label) if colon and offer.clause.strip() == sentence[len(label) + 2 :] else offer


def _reaches_another_goal(sentence: str, asked: Asked) -> bool:
    """Such as "after 4 weeks it covers 1/16", where the question asks when it covers half."""
    point = _POINT.match(sentence)
    if point is None:
        return False
    rest, question = sentence[point.end() :], asked.question.lower()
    if shares := _SHARE.findall(rest):
        return not any(share in question or (share in ("1/2", "50%") and "half" in question) for share in shares)
    return "could" in rest and not asked.restated_by(find_amounts(rest, asked.unit))


def is_remark(later: Offer, earlier: Offer, asked: Asked) -> bool:
    """Whether `later` only adds to `earlier`: a premise again, or the price of the other thing."""
    if later.label and earlier.label:
        if earlier.known is not None and _SUMMING_UP.search(earlier.label) and not _SUMMING_UP.search(later.label):
            return later.label[-1].isdigit() or asked.bearing(later.label) <= 0
        above, below = ((asked.names_in_full(each.label), asked.bearing(each.label)) for each in (earlier, later))
        if above > below and above[1] > 0 and (below[1] or "total" in later.label):
            return True
    before = asked.bearing(earlier.clause)
    if earlier.known is None and (before <= 0 or asked.gives(earlier.quantity)):
        return False
    if asked.gives(later.quantity):
        return True
    after = asked.bearing(later.clause)
    if after or before:
        return (after < 0 <= before and (before > 0 or not is_a_step(earlier))) or (
            after == 0 < before and (not later.concludes or "total" in later.clause)
        )
    subject = content_words(earlier.clause) - {asked.unit}
    other = content_words(later.clause) - subject - {asked.unit}
    return bool(subject and ((other and not later.bare) or "+" in later.clause)) and "=" not in earlier.clause


def is_a_step(offer: Offer) -> bool:
    return "=" in offer.clause and not _SOLVED.search(offer.clause)
