"""Telling English from prose that the rules cannot read."""

import re

from itemforge.bank.units import SPELLINGS
from itemforge.english.numbers import NUMBER_WORDS
from itemforge.english.replies import cues
from itemforge.english.replies.asked import Asked
from itemforge.english.sameness import stem

_SAMPLE = 200  # characters at each end
_OTHER_SCRIPT = re.compile(r"[\u0400-\u1cff\u3040-\ud7ff]{2}|[α-ω]{3}")
_WORD = re.compile(r"[^\W\d_]{2,}")


def is_english(question: str) -> bool:
    """Whether a question shows that it is in English. An empty one is taken to be."""
    return not question or (len(cues.ENGLISH.intersection(question.lower().split())) > 1 and not is_foreign(question))


def is_foreign(text: str, asked: Asked | None = None) -> bool:
    """Whether either end of `text` is prose in another language, or in words that show no English at all."""
    return any(_is_foreign(part, asked) for part in {text[:_SAMPLE], text[-_SAMPLE:]})


def _is_foreign(part: str, asked: Asked | None) -> bool:
    if not part.isascii() and _OTHER_SCRIPT.search(part):
        return True
    if " the " in part:
        return False
    words = set(_WORD.findall(part.lower()))
    english = len(words & cues.ENGLISH)
    if english < 3 and len(words & cues.NOT_ENGLISH) > english:
        return True
    if english or len(words) < 2 or asked is None or not asked.question:
        return False
    known = asked.harmless_words | asked.question_words if is_english(asked.question) else cues.NEUTRAL
    return len(set(map(stem, words)).difference(known, SPELLINGS, NUMBER_WORDS)) > 1
