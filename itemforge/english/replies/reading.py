"""The answer that a reply plainly gives: alone, announced with nothing after to disturb it, or the only one stated."""

import re
from collections.abc import Iterator, Sequence

from itemforge.bank.item import Answer
from itemforge.bank.quantities import Quantity
from itemforge.english.numbers import quantity_of
from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked, Blank, Reading
from itemforge.english.replies.bare import (
    bare_answer,
    closes_unanswerable,
    closing_answer,
    opening_letter,
    without_answer,
)
from itemforge.english.replies.claims import Claim, Strength, may_set_aside
from itemforge.english.replies.cleaning import stressed, tidied, visible
from itemforge.english.replies.endings import breaks_off
from itemforge.english.replies.language import is_foreign
from itemforge.english.replies.weighing import Passage

_SHORT = 300  # characters; a longer reply is read from its end, if that is firm
_ENDING = 450
_BARE_OPENING = 30
_SHORT_OPENING = 80  # a longer first sentence is working, which a conclusion outranks
_MOST_READ = 30_000  # a longer reply must end in its answer
_BREAK = re.compile(r"[\n.!?](?:(?<=\n)\n*|(?<!\b[A-Z]\.)(?<!\.[a-z]\.) +)")
_OUT_OF = re.compile(r" ?(?:/|out of) ?(\d{1,3})\b")


def parse(reply: str, asked: Asked) -> Reading:
    """What `reply` answers: the place of one of the known answers, another amount, other words, or why nothing."""
    text = visible(reply, asked.question, [texts[0] for texts in asked.answers if texts] if asked.lettered else ())
    if (bare := bare_answer(text, asked)) is not None:
        return bare
    for find in (opening_letter, closing_answer):  # the usual replies, found quickly
        if (place := find(text, asked)) is not None:
            return place
    if closes_unanswerable(text, asked):
        return Blank.UNANSWERABLE
    passage = _read(text, asked, stressed(reply) if "**" in reply else [])
    chosen = passage.answer()
    if is_foreign(text, asked) and not (chosen and _stands_in_any_language(chosen, passage)):
        return Blank.UNCLEAR
    if chosen is None:
        return without_answer(tidied(text), passage.claims, asked)
    if passage.is_disturbed(chosen) or (asked.lettered and not chosen.known):
        return Blank.UNCLEAR
    return Blank.UNCLEAR if _may_be_a_step(chosen, passage) and breaks_off(text[-200:].lower()) else chosen.value


def read_choice(reply: str, options: Sequence[str], question: str = "") -> int | Blank:
    """The place in `options` of the one that `reply` chooses."""
    reading = parse(reply, Asked(question, [[option] for option in options], lettered=True))
    return reading if isinstance(reading, int | Blank) else Blank.UNCLEAR


def plain_answer(reply: str, question: str, options: Sequence[str] = ()) -> int | Quantity | Blank:
    """The answer to a question that has no key: the place of the option chosen, or else the amount or rating.

    "7/10" and "7 out of 10" are the rating 7 where the question has a 10.
    """
    if options:
        return read_choice(reply, options, question)
    asked = Asked(question, opinion=True)
    tops = {str(given.value) for given in asked.givens}
    reading = parse(_OUT_OF.sub(lambda match: "" if match[1] in tops else match[0], reply), asked)
    return reading if isinstance(reading, Quantity | Blank) else Blank.UNCLEAR


def gives(reply: str, known: Answer, question: str = "") -> bool:
    """Whether `reply` plainly gives the answer `known`, in any unit or spelling."""
    asked = Asked(question, [[known.text, *known.aliases]])
    if known.value and (stored := quantity_of(known)) and stored.unit and not asked.unit:
        asked = Asked(question, [[f"{known.value} {known.unit}", *known.aliases]])
    return parse(reply, asked) == 0


def _read(text: str, asked: Asked, bold: list[str]) -> Passage:
    """The opening and the end of a long reply where the end holds a firm claim, and otherwise all of it."""
    if len(text) > 2 * _ENDING and (outline := _opening_and_end(text, asked, bold)):
        return outline
    for ending in _endings(text) if len(text) > _SHORT else ():
        passage = Passage(tidied("\n" + ending if "\n" in ending else ending), asked, bold)
        best = max((claim.strength for claim in passage.claims), default=Strength.ASIDE)
        if best == Strength.FINAL:
            return passage
        if best >= Strength.ANNOUNCED or (best == Strength.CONCLUDED and "nswer" not in text[: -len(ending)]):
            first = _BREAK.search(text, 0, _SHORT_OPENING)
            opening = Passage(text[: first.end()], asked, bold).claims if first else []
            if all(claim.strength < Strength.STATED or claim.value == passage.claims[-1].value for claim in opening):
                return passage
            break
    return Passage(tidied(text) if len(text) <= _MOST_READ else "", asked, bold)


def _opening_and_end(text: str, asked: Asked, bold: list[str]) -> Passage | None:
    """The two ends of a reply that opens with a bare answer, where nothing between concludes or takes anything back."""
    first = _BREAK.search(text, 0, _BARE_OPENING)
    if first is None or bold or not isinstance(bare_answer(text[: first.start()], asked), int):
        return None
    second = _BREAK.search(text, first.end())
    last = [*_BREAK.finditer(text, len(text) - _ENDING, len(text) - 1)][-1:]
    if second is None or not last or second.end() > last[0].end():
        return None
    middle = tidied(text[second.start() : last[0].end()]).lower()
    if "answer" in middle or "####" in middle or cues.GOES_FURTHER.search(middle):
        return None
    return Passage(tidied(text[: second.end()] + text[last[0].end() :]), asked, bold)


def _endings(text: str) -> Iterator[str]:
    """The last sentence, unless the one before may make it a what-if; then the last few."""
    starts = [match.end() for match in _BREAK.finditer(text, max(0, len(text) - _ENDING), len(text) - 1)]
    if len(starts) > 1 and not may_set_aside(text[starts[-2] : starts[-1]].lower()):
        yield text[starts[-1] :]
    if starts and len(text) > 2 * _ENDING:
        yield text[starts[0] :]


def _stands_in_any_language(chosen: Claim, passage: Passage) -> bool:
    """Whether a claim is announced at the very end, or is the lettered line that opens the reply and its only one."""
    closes = chosen.strength >= Strength.ANNOUNCED and not passage.between(chosen).strip(' .}"\n')
    return closes or (chosen.heading and len(passage.claims) == 1 and passage.texts[0].startswith(("§.", "§)")))


def _may_be_a_step(chosen: Claim, passage: Passage) -> bool:
    """Whether a claim stands amid working, or at the head of a survey of the options."""
    if chosen.strength >= Strength.ANNOUNCED or (chosen.sentence == 0 and chosen.strength != Strength.CONCLUDED):
        return False
    return not chosen.by_letter or (chosen.value == 0 and not passage.texts[chosen.sentence - 1].endswith(":"))
