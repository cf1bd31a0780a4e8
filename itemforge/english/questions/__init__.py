"""Rule readers, which turn the words of a question into a formula.

Each accepts what it can account for and passes on all else. They are imported on first use, since compiling a grammar
takes some milliseconds.
"""

import re
from collections.abc import Iterator, Sequence

from itemforge.english.questions import crt
from itemforge.english.questions.cues import Cues
from itemforge.english.questions.reading import UNKNOWN_KIND, Reading, over_limit

__all__ = ["Reading", "read"]

_MAY_BE_A_SUM = re.compile(r"[\d)%] ?(?:[-+*/x×÷·^−–]|of \d)|plus|minus|times|divided|multiplied")
_CUES = Cues(
    operator=r"[-+*/x×÷·^−–]|^of$|\dof|%of|plus|minus|times|divided|multiplied",
    quantifier=r"\b(?:all|no|some|every|none|each|any|only|least)(?:\b|thing|one|body)",
    argues=r"valid|follow|conclu|therefore|infer|deduc|entail|impl[yi]|true|must|hence|thus|logic|premise|certain"
    r"|definite|necessar|correct|argument|∴",
    chance=r"probab|likel|chance",
)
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


def _argues(lower: str) -> bool:
    return "the case" in lower or "argues" in _CUES.found_in(lower)


def _readings(question: str, options: Sequence[str]) -> Iterator[Reading | None]:
    """The reading of each reader whose words the question has."""
    lower = question.lower()
    cues = _CUES.found_in(lower)
    if "operator" in cues and len(lower) <= _LONGEST_SUM and _MAY_BE_A_SUM.search(lower):
        from itemforge.english.questions import arithmetic

        yield arithmetic.read(question)
    if "chance" in cues:
        from itemforge.english.questions import conjunctions

        yield conjunctions.read(question, options)
    if "quantifier" in cues and _argues(" ".join([lower, *options]).lower()):
        from itemforge.english.questions import syllogisms

        yield syllogisms.read(question, options)
    yield crt.read(question)
