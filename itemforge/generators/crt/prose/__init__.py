"""The reader of CRT prose.

screen → tokens → lexicon → clauses and entities → one reader a family (sums, work, growth) → solutions
"""

from itemforge.bank.limits import MAX_QUESTION_CHARS
from itemforge.generators.crt.prose.reading import Reading
from itemforge.generators.crt.prose.screen import possible_families

__all__ = ["Reading", "read"]

_OTHER = Reading("unread", reason="This is not one of the three kinds of CRT problem that the reader knows.")


def read(question: str) -> Reading:
    """Solve `question` if it is a sum-and-difference, parallel-work or growth problem, or one of their controls."""
    if len(question) > MAX_QUESTION_CHARS:
        return Reading("unread", reason=f"The question is over the limit of {MAX_QUESTION_CHARS:,} characters.")
    families = possible_families(question)
    if not families:
        return _OTHER
    from itemforge.generators.crt.prose.reader import read_closely

    return read_closely(question, families) or _OTHER
