"""Showing a question's options."""

import re
from collections.abc import Sequence

from itemforge.bank.item import letter

_BY_LETTER = re.compile(r"\b[A-H]\)?,? (?:and|or|nor|&) \(?[A-H]\b|\b(?i:options?|answers?|choices?) \(?[A-H]\b")


def lettered(question: str, options: Sequence[str]) -> str:
    return "\n".join([question, *(f"({letter(place)}) {text}" for place, text in enumerate(options))])


def needs_letters(question: str, options: Sequence[str]) -> bool:
    """Whether the text names options by letter, as in "both A and B"."""
    return bool(options) and any(map(_BY_LETTER.search, (question, *options)))


def labels(question: str, options: Sequence[str]) -> Sequence[str]:
    """Options for a screen that numbers them. They get their letters too where they need them."""
    if not needs_letters(question, options):
        return options
    return [f"({letter(place)}) {text}" for place, text in enumerate(options)]
