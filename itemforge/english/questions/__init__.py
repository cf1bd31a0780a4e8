"""Rule readers, which turn the words of a question into a formula."""

from collections.abc import Sequence

from itemforge.english.questions import crt
from itemforge.english.questions.reading import Reading

__all__ = ["Reading", "read"]


def read(question: str, options: Sequence[str] = ()) -> Reading:
    """What the rule readers make of `question`, whose stored options are `options`. It never raises."""
    return crt.read(question)
