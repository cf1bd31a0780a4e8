"""Rule readers, which turn the words of a question into a formula.

Each accepts what it can account for and passes on all else. They are imported on first use, since compiling a grammar
takes some milliseconds.
"""

import re
from collections.abc import Iterator, Sequence

from itemforge.english.questions import crt
from itemforge.english.questions.reading import UNKNOWN_KIND, Reading, over_limit

__all__ = ["Reading", "read"]

_MAY_BE_A_SUM = re.compile(r"[\d)%] ?(?:[-+*/x×÷·^−–]|of \d)|plus|minus|times|divided|multiplied")
_MAY_BE_A_SYLLOGISM = re.compile(r"\b(?:all|no|some|every|none|each|any|only|at least)(?:\b|thing|one|body)")
_ARGUES = re.compile(
    r"valid|follow|conclu|therefore|infer|deduc|entail|impl[yi]|true|must|hence|thus|logic|premise|certain|definite"
    r"|necessar|correct|the case|argument|∴"
)
_MAY_BE_A_CONJUNCTION = re.compile(r"probab|likel|chance")
_LONGEST_SUM = 200  # characters


def read(question: str, options: Sequence[str] = ()) -> Reading:
    """What the rule readers make of `question`, whose stored options are `options`. It never raises."""
    best = over_limit(question)
    if best:
        return best
    for reading in _readings(question, options):
        if reading and reading.status != "unread":
            return reading
        best = best or reading
    return best or UNKNOWN_KIND


def _readings(question: str, options: Sequence[str]) -> Iterator[Reading | None]:
    """The reading of each reader whose words the question has."""
    lower = question.lower()
    if len(lower) <= _LONGEST_SUM and _MAY_BE_A_SUM.search(lower):
        from itemforge.english.questions import arithmetic

        yield arithmetic.read(question)
    if _MAY_BE_A_CONJUNCTION.search(lower):
        from itemforge.english.questions import conjunctions

        yield conjunctions.read(question, options)
    if _ARGUES.search(" ".join([lower, *options]).lower()) and _MAY_BE_A_SYLLOGISM.search(lower):
        from itemforge.english.questions import syllogisms

        yield syllogisms.read(question, options)
    yield crt.read(question)
