"""Holding a person's answer against an item's key and lure."""

from collections.abc import Collection
from typing import Literal

from itemforge.authoring.review_log.assignment import Slot
from itemforge.english.replies.notated import gives_amount
from itemforge.english.sameness import key_words, says_unanswerable

Match = Literal["key", "lure", "other", "answered"]  # any answer to a version of a pair is only that
ABOUT_THE_ANSWER = frozenset({"unanswerable", "several-answers"})


def match(answer: str, remarks: Collection[str], slot: Slot) -> Match:
    """Which of the item's answers this is. When in doubt it is `other`, which sends the item to the supervisor."""
    if slot.paired:
        return "answered" if answer.strip() else "other"
    if slot.untrue and ("untrue" in remarks or any(_holds(answer, phrase) for phrase in slot.noticed)):
        return "key"
    if slot.unanswerable and (ABOUT_THE_ANSWER.intersection(remarks) or says_unanswerable(answer)):
        return "key"
    return _key_or_lure(answer, slot)


def _key_or_lure(answer: str, slot: Slot) -> Match:
    """Word for word; failing that, and where no option was chosen, as an amount that is only one of the two."""
    if slot.key and answer.strip() == slot.key.text.strip():
        return "key"
    if slot.lure and answer.strip() == slot.lure.text.strip():
        return "lure"
    if slot.order:
        return "other"
    is_key, is_lure = (
        bool(known and gives_amount(answer, known, language=slot.language)) for known in (slot.key, slot.lure)
    )
    return "other" if is_key == is_lure else "key" if is_key else "lure"


def _holds(text: str, phrase: str) -> bool:
    wanted = " ".join(key_words(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(key_words(text))} "
