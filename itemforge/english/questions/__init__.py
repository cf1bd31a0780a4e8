"""Rule readers, which turn the words of a question into a formula."""

import re
from collections.abc import Sequence

from itemforge.english.questions import crt
from itemforge.english.questions.reading import Reading
from itemforge.limits import MAX_DIGITS, MAX_QUESTION_CHARS

__all__ = ["Reading", "read"]

_TOO_LONG = re.compile(rf"(?<!\d)\d{{{MAX_DIGITS + 1}}}")
_OTHER = Reading("unread", reason="This is none of the kinds of question that the rule readers know.")


def read(question: str, options: Sequence[str] = ()) -> Reading:
    """What the rule readers make of `question`, whose stored options are `options`. It never raises."""
    if len(question) > MAX_QUESTION_CHARS:
        return Reading("unread", reason=f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters.")
    if _TOO_LONG.search(question):
        return Reading("unread", reason=f"A number is over the limit of {MAX_DIGITS} digits.")
    return crt.read(question) or _OTHER
