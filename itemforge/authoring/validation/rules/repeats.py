"""Ids and items that come twice."""

from collections.abc import Iterator

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import REPEATABLE_ROLES


@rule("error", "bank")
def duplicate_id(bank: Bank) -> Iterator[tuple[Entry, Problem]]:
    """Two items have the same id.

    Replies, scores and reviews are matched to items by id.

    Bad:
        {"id": "a", "question": "Who?"}
        {"id": "a", "question": "Where?"}
    Good:
        {"id": "a", "question": "Who?"}
        {"id": "b", "question": "Where?"}
    """
    seen: dict[str, Entry] = {}
    for entry in bank.entries:
        if (first := seen.setdefault(entry.id, entry)) is not entry:
            yield entry, Problem(f"The id is also used at {first.place}.", "Remove one, or give it a new id.")


@rule("error", "bank")
def duplicate_item(bank: Bank) -> Iterator[tuple[Entry, Problem]]:
    """Two items ask the same, apart from case, spacing and the order of options.

    The item would count twice in every score. Bare arithmetic and knowledge probes may repeat.

    Bad:
        {"question": "Which planet is nearest to the Sun?"}
        {"question": "which planet is  nearest to the sun?"}
    Good:
        {"question": "Which planet is nearest to the Sun?"}
        {"question": "Which ocean is the deepest?"}
    """
    seen = {entry.fingerprint: entry for entry in bank.against if entry.role not in REPEATABLE_ROLES}
    for entry in bank.entries:
        if entry.role not in REPEATABLE_ROLES and (first := seen.setdefault(entry.fingerprint, entry)) is not entry:
            yield entry, Problem(f"The same item stands at {first.place}.", "Remove one of them, with its set.")
