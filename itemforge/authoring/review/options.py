"""Showing a question's options."""

import re
from collections.abc import Sequence

from itemforge.bank.item import letter

# The review page uses this pattern too, so it must mean the same in JavaScript.
NAMES_BY_LETTER = re.compile(
    r"\b[A-H]\)?,? (?:and|or|nor|&) \(?[A-H]\b|\b(?:[Oo]ption|[Aa]nswer|[Cc]hoice|OPTION|ANSWER|CHOICE)[sS]? \(?[A-H]\b"
)


def lettered(question: str, options: Sequence[str]) -> str:
    return "\n".join([question, *(f"({letter(place)}) {text}" for place, text in enumerate(options))])


def labels(question: str, options: Sequence[str]) -> Sequence[str]:
    """Options for a screen that numbers them. They get their letters too where the text says "both A and B"."""
    if not any(map(NAMES_BY_LETTER.search, (question, *options))):
        return options
    return [f"({letter(place)}) {text}" for place, text in enumerate(options)]
