"""The reader of CRT prose.

screen → tokens → lexicon → clauses and entities → one reader a family (sums, work, growth) → solutions
"""

import re

from itemforge.english.questions.crt.screen import possible_families
from itemforge.english.questions.reading import Reading
from itemforge.limits import MAX_DIGITS, MAX_QUESTION_CHARS

__all__ = ["Reading", "read"]

_WRAPPED = re.compile(r"\s[(\[]?[Bb][).:\]]|\A\W{0,4}(?:[Qq]|[Pp]roblem)\w{0,7} ?#?\d")
_TOO_LONG = re.compile(rf"(?<!\d)\d{{{MAX_DIGITS + 1}}}")
_OTHER = Reading("unread", reason="This is not one of the three kinds of CRT problem that the reader knows.")


def read(question: str) -> Reading:
    """Solve `question` if it is a sum-and-difference, parallel-work or growth problem, or one of their controls."""
    if len(question) > MAX_QUESTION_CHARS:
        return Reading("unread", reason=f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters.")
    if _TOO_LONG.search(question):
        return Reading("unread", reason=f"A number is over the limit of {MAX_DIGITS} digits.")
    families = possible_families(question)
    if not families and _WRAPPED.search(question):  # the numbers of a label or of options may hide the outline
        from itemforge.english.questions.crt.wrapping import unwrapped

        families = possible_families(unwrapped(question)[0])
    if not families:
        return _OTHER
    from itemforge.english.questions.crt.reader import read_closely

    return read_closely(question, families) or _OTHER
