"""Showing a question's options."""

from collections.abc import Sequence

from itemforge.bank.item import letter


def lettered(question: str, options: Sequence[str]) -> str:
    return "\n".join([question, *(f"({letter(place)}) {text}" for place, text in enumerate(options))])
