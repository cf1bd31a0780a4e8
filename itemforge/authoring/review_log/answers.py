"""Holding a person's answer against an item's key and lure."""

from collections.abc import Collection
from functools import partial
from typing import Literal

from itemforge.authoring.review_log.assignment import Slot
from itemforge.bank.item import Answer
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
    for same in (
        (_is_word_for_word,) if slot.order else (_is_word_for_word, partial(gives_amount, language=slot.language))
    ):
        is_key, is_lure = (bool(known and same(answer, known)) for known in (slot.key, slot.lure))
        if is_key and (not is_lure or same is _is_word_for_word):
            return "key"
        if is_lure and not is_key:
            return "lure"
    return "other"


def _is_word_for_word(typed: str, known: Answer) -> bool:
    return typed.strip() == known.text.strip()


def _holds(text: str, phrase: str) -> bool:
    wanted = " ".join(key_words(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(key_words(text))} "
