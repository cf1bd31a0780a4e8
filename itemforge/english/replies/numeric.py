"""The amount that a reply gives as its final answer.

An announced answer wins, unless it is taken back. Otherwise sentences are read from the end, leaving aside the numbers
that are supposed, rejected, given by the question, steps in a sum, or about something else.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from itemforge.bank.numbers import decimal_places
from itemforge.bank.quantities import Quantity
from itemforge.english.replies.amounts import find_amounts, may_hold_amount, respelled
from itemforge.english.replies.asked import Asked
from itemforge.english.replies.blanks import Blank, declines
from itemforge.english.replies.claims import after_correction, sentence_at, sentences_backward
from itemforge.english.replies.cleaning import stressed, visible
from itemforge.english.replies.cues import cues_backward
from itemforge.english.replies.endings import breaks_off
from itemforge.english.replies.offers import Offer, best, fits, offers
from itemforge.english.replies.remarks import is_a_step, is_remark, marked

# Sentences with a number that are read from the end. An answer further back than this would be at the start.
_LOOK_BACK = 12
_SHORT_OPENING = 50
_BRIEF = 200

_CHECKING = re.compile(
    r"\W*+(?:wait,? )?(?:to |let's |let me |we can |quick )?(?:double-)?"
    r"(?:check|verif|proof|indeed|note|notice|sanity|why not|common (?:mistake|pitfall|error))"
)
_CONCLUDING = re.compile("so|then|therefore|thus|hence|mean|in (?:conclusion|short|summary|fact)|finally")
_LIST_NUMBER = re.compile(r"[# ]*+(\d{1,2})([.)])")
_SUMS_UP = re.compile(r"(?:\n|\. )(?:so|therefore|thus|hence)(?:,|,? the [a-z ]{1,50} is)$")
_PRONOUN = re.compile(r"(?:they|it)\b")
_OWN_HUNCH = re.compile(r"(?:intuitively|my (?:\w+ )?(?:gut|instinct|intuition|guess))\b")
_ROUGHLY = re.compile(r"\b(?:about|approx|roughly|around|nearly|almost|round)|[≈~]")
_ZERO = re.compile(r"\b(?:none|nothing|no (?:dirt|soil|earth|sand|time|profit)|there(?:'s| is| are) no|empty)\b")
_IN_WORDS = re.compile(
    r"\d|\b(?:same|(?:day|week|hour|minute) (?:before|earlier|less)|half (?:the time|as)|twice|free)\b"
)


def read_amount(reply: str, expected: Sequence[Quantity] = (), question: str = "") -> Quantity | Blank:
    """The final answer of `reply`. `expected` holds the key, the lure and the like, which are treated alike."""
    lower = visible(reply, question).lower()
    if (hunch := _OWN_HUNCH.match(lower)) and len(lower) < 60 and "but" not in lower:
        lower = lower[hunch.end() :]  # with nothing after it, a first impression is the answer
    asked = Asked(question, expected)
    offer = _announced(lower, asked)
    if offer is None:
        offer = _concluded(lower, asked)
        if offer is not None and not (offer.concludes or offer.vague or offer.derived):
            offer = _unless_a_remark(lower, offer, asked)
        if offer is not None and (offer.passing or offer.known is None) and not offer.derived and "**" in reply:
            offer = _in_bold(reply, lower, offer, asked)
        if offer and not offer.bare and offer.known is None and asked.gives(offer.quantity) and declines(lower):
            return Blank.NO_ANSWER
        if offer is not None and _is_cut_off(lower, offer, asked):
            return Blank.UNCLEAR
    if offer is None:
        return _without_offer(lower, asked)
    if offer.vague or (offer.known is None and _slipped_unit(offer.quantity, asked)):
        return Blank.UNCLEAR
    return offer.quantity if offer.known is not None else _unrounded(offer, asked)


def _announced(lower: str, asked: Asked) -> Offer | None:
    for cue in cues_backward(lower):
        sentence = sentence_at(lower, cue.end)
        found = offers(sentence, sentence_at(lower, cue.end + len(sentence) + 1), asked)
        direct = bool(found) and (found[0].bare or (sentence.startswith(found[0].clause) and not sentence[0].isalpha()))
        if not (direct or (found and cue.final)):
            continue  # "Answer:" may only open the working
        later = _concluded(rest, asked) if (rest := after_correction(lower, cue.end)) else None
        if later and _overrules(later, asked):
            return later
        if found[0].bare:
            return found[0]
        if cue.final:
            return best(found, asked)
    return None


def _concluded(lower: str, asked: Asked) -> Offer | None:
    opening = sentence_at(lower, 0)
    leads = len(opening) < min(_SHORT_OPENING, len(lower))
    first = _opening_offer(lower, opening, asked) if leads else None
    settled = first is not None and first.bare and (first.known is not None or not asked.gives(first.quantity))
    last: Offer | None = None
    last_checks = False
    for offer, checks in _closing_offers(lower, asked) if settled else _offers_backward(lower, asked, _LOOK_BACK):
        if last and last.passing and not (checks or last_checks or offer.passing or offer.known is None):
            last = _before_passing(last, offer, lower, asked)
            break
        if last is None or (not checks and (last_checks or is_remark(last, offer, asked))):
            last, last_checks = offer, checks
        if not (last_checks or last.passing) and _ends_search(last, asked):
            break
    concludes = last is not None and last.concludes and not (last_checks or last.passing)
    if last and concludes and (last.known is not None or (not settled and _is_to_the_point(last, asked))):
        return last
    if not leads and len(opening) < len(lower) and (last is None or last.known is None):
        first = _opening_offer(lower, opening, asked)
    if first is None:
        return last
    if rest := after_correction(lower, len(opening)):
        later = next((offer for offer, checks in _offers_backward(rest, asked, _LOOK_BACK) if not checks), None)
        if later and _overrules(later, asked):
            return last if last and _overrules(last, asked) and not last_checks else later
    return first if last is None else _first_or_last(first, last, asked)


def _before_passing(later: Offer, earlier: Offer, lower: str, asked: Asked) -> Offer:
    """An answer outranks what is then said by the way. A step of working may, or may not."""
    if later.known == earlier.known or after_correction(lower[-2 * _BRIEF :], 0):
        return later
    if asked.gives(earlier.quantity) and not (earlier.bare or earlier.concludes):  # it may only repeat a premise
        return later._replace(vague=True)
    return later._replace(vague=True) if "=" in earlier.clause and not earlier.concludes else earlier


def _unless_a_remark(lower: str, last: Offer, asked: Asked) -> Offer:
    """`last` draws no conclusion. Where an expected answer was stated just before it, that stands, or nothing does."""
    if last.clause.strip() not in lower[-_BRIEF:] or (last.known is not None and _is_to_the_point(last, asked)):
        return last
    recent = [offer for offer, checks in islice(_offers_backward(lower, asked, 3), 3) if not checks]
    if not recent or recent[0] != last:
        return last
    for earlier in recent[1:]:
        if earlier.known in (None, last.known) or earlier.passing or earlier.vague:
            continue
        stated = asked.bearing(earlier.clause) > 0 and ("=" not in earlier.clause or last.known is None)
        if asked.gives(earlier.quantity):
            stated = lower.startswith(earlier.clause) and _PRONOUN.match(lower) is not None and "would" in last.clause
        astray = last.known is not None and asked.bearing(last.clause) < 0 <= asked.bearing(earlier.clause)
        astray = astray and not asked.gives(earlier.quantity) and not is_a_step(earlier)
        if (stated or astray) and not after_correction(lower[-2 * _BRIEF :], 0):
            sure = stated and last.known is not None and asked.bearing(last.clause) <= 0
            return earlier if sure else last._replace(vague=True)
    return last


def _in_bold(reply: str, lower: str, last: Offer, asked: Asked) -> Offer:
    """The one amount that is set in bold, where what follows it is only a remark."""
    if (not last.passing and (last.vague or last.concludes or _is_to_the_point(last, asked))) or "<" in reply:
        return last
    bold = [offer for part in stressed(reply) for offer in offers(part.lower(), "", asked) if part.lower() in lower]
    if len({offer.known for offer in bold}) != 1 or bold[0].known is None or after_correction(lower, 0):
        return last
    said = (offer for offer, _ in _offers_backward(lower, asked, _LOOK_BACK))  # rather than quoted or rejected
    return next((offer for offer in said if offer.known == bold[0].known), last)


def _opening_offer(lower: str, opening: str, asked: Asked) -> Offer | None:
    listed = _LIST_NUMBER.fullmatch(opening)
    if not may_hold_amount(opening) or (
        listed and listed[1] == "1" and (f"2{listed[2]} " in lower or lower[3:4].isdigit())
    ):
        return None
    found = offers(opening, sentence_at(lower, len(opening) + 1), asked)
    return best(found, asked) if found else None


def _offers_backward(lower: str, asked: Asked, most: int) -> Iterator[tuple[Offer, bool]]:
    """The best offer of each of the last sentences, and whether that sentence only checks an answer."""
    numeric = (pair for pair in islice(sentences_backward(lower), 4 * most) if may_hold_amount(pair[0]))
    for sentence, following in islice(numeric, most):
        if not (following and _LIST_NUMBER.fullmatch(sentence)) and (found := offers(sentence, following, asked)):
            yield marked(best(found, asked), sentence, asked), _CHECKING.match(sentence) is not None


def _closing_offers(lower: str, asked: Asked) -> Iterator[tuple[Offer, bool]]:
    """Where a reply opens with its answer, only a conclusion at its very end can change that."""
    for sentence, following in islice(sentences_backward(lower[-_BRIEF:]), 2):
        if (len(sentence) < _SHORT_OPENING or _CONCLUDING.search(sentence)) and (
            found := offers(sentence, following, asked)
        ):
            yield marked(best(found, asked), sentence, asked), _CHECKING.match(sentence) is not None


def _overrules(later: Offer, asked: Asked) -> bool:
    """Whether an offer after a second thought is a new answer, rather than more working."""
    return later.known is not None or later.bare or _is_to_the_point(later, asked)


def _is_to_the_point(offer: Offer, asked: Asked) -> bool:
    return (offer.bare or asked.bearing(offer.clause) > 0) and not asked.gives(offer.quantity)


def _ends_search(offer: Offer, asked: Asked) -> bool:
    if offer.label and (offer.known is None or offer.label[-1].isdigit()):
        return False  # "cot: $344" may have "blanket: $34" above it
    return offer.known is not None or _is_to_the_point(offer, asked)


def _first_or_last(first: Offer, last: Offer, asked: Asked) -> Offer:
    """A reply that opens with its answer and then explains keeps that answer."""
    if first.bare and not (first.known is None and last.known is not None and asked.gives(first.quantity)):
        rival = (
            last.known not in (None, first.known)
            and "would" not in last.clause
            and not last.passing
            and _is_to_the_point(last, asked)
        )
        return first._replace(vague=True) if rival else first
    unsettled = last.known is None and not _is_to_the_point(last, asked)
    return first if unsettled and first.known is not None and is_remark(last, first, asked) else last


def _is_cut_off(lower: str, offer: Offer, asked: Asked) -> bool:
    """Whether working stops in mid-sentence, so that its last number is only a step."""
    if breaks_off(lower) and (offer.derived or offer.clause.strip() not in sentence_at(lower, 0)):
        if offer.known is not None and offer.derived and _SUMS_UP.search(lower, max(0, len(lower) - 80)):
            return False  # the working is done, and only its conclusion is missing
        step = offer.derived or offer.passing or (lower.endswith(offer.clause) and not offer.concludes)
        return offer.known is None or step or not _is_to_the_point(offer, asked)
    if offer.bare or offer.concludes or len(lower) <= _BRIEF or lower[-1] in ".!?)\"'":
        return False
    return not lower.endswith(offer.clause.strip()) and (offer.known is None or asked.gives(offer.quantity))


def _unrounded(offer: Offer, asked: Asked) -> Quantity | Blank:
    """58.8% is 58.75% to three figures. "About 59%" may be that too, or a guess."""
    given, places = offer.quantity, decimal_places(offer.quantity.value)
    for expected in asked.expected:
        if given.value * 1000 == expected.value and f"{int(expected.value):,}".replace(",", ".") in offer.clause:
            return expected if not expected.unit else Blank.UNCLEAR  # 1.520, as much of Europe writes 1,520
        if places is None or given.unit not in ("", expected.unit) or (decimal_places(expected.value) or 0) <= places:
            continue
        if 2 * abs(given.value - expected.value) * 10**places <= 1:
            if places and abs(given.value) * 10**places >= 100 and expected.unit == "%":
                return expected
            if _ROUGHLY.search(offer.clause):
                return Blank.UNCLEAR
    return given


def _slipped_unit(quantity: Quantity, asked: Asked) -> bool:
    """Such as "0.05 cents" for $0.05: wrong as written, and yet hardly another answer."""
    small_change = quantity.unit in ("cent", "penny") and quantity.value < 1
    return small_change and any(quantity.value == expected.value for expected in asked.expected)


def _without_offer(lower: str, asked: Asked) -> Quantity | Blank:
    if declines(lower):
        return Blank.NO_ANSWER
    ending = lower[-_BRIEF:]
    if _ZERO.search(ending) and any(expected.value == 0 for expected in asked.expected):
        return Quantity(Fraction(0))
    amounts = find_amounts(respelled(ending), asked.unit) if may_hold_amount(ending) else []
    measured = [amount for amount in amounts if amount.quantity.unit]
    if measured and not fits(measured[0], asked) and len(lower) - (measured[0].end - measured[0].start) < 16:
        return measured[0].quantity  # an answer, though in a unit that does not measure this
    foreign = any(char > "\u024f" and char.isalpha() for char in ending)  # it may spell a number in another script
    return Blank.UNCLEAR if measured or foreign or _IN_WORDS.search(ending) or len(lower) > _BRIEF else Blank.NO_ANSWER
