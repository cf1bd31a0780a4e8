"""Items that are nearly the same."""

from collections.abc import Iterator
from itertools import chain

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import REPEATABLE_ROLES


@rule("warning", "bank")
def near_duplicate(bank: Bank) -> Iterator[tuple[Entry, Problem]]:
    """An item is a light edit of another: question and options are at least 90% the same, and no number is changed.

    The two are not independent evidence. One story with new numbers is no duplicate, nor are the members of a set,
    two items whose keys differ, two syllogisms whose claims differ, or two items that stories give word for word.

    Bad:
        {"question": "Which of the planets in the solar system is nearest to the Sun?"}
        {"question": "Which of the planets in our solar system is nearest the Sun?"}
    Good:
        {"question": "A train covers 120 km in 2 hours. What is its average speed?"}
        {"question": "A train covers 150 km in 3 hours. What is its average speed?"}
    """
    everything = chain(bank.entries, bank.against)
    if len(bank.entries) + len(bank.against) < 2 or all(e.as_made or e.role in REPEATABLE_ROLES for e in everything):
        return
    from itemforge.authoring.validation.near_copies import near_copies  # numpy is slow to import

    for entry, other, similarity in near_copies(bank):
        message = f"It is {int(similarity)}% the same as {other.id} at {other.place}."
        yield entry, Problem(message, "Remove one of them, or rewrite it.")
