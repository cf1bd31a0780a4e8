"""Sets whose members do not belong together."""

from collections.abc import Iterator

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule


@rule("error", "bank")
def broken_set(bank: Bank) -> Iterator[tuple[Entry, Problem]]:
    """A set lacks its trap, has two, or mixes families, stories or parameters.

    A control or a twin means something only beside the trap that it was made from.

    Bad:
        {"set": "s", "role": "control", "question": "Who?"}
    Good:
        {"set": "s", "role": "trap", "question": "Where?"}
        {"set": "s", "role": "control", "question": "Who?"}
    """
    traps: dict[str, Entry] = {}
    for entry in bank.entries:
        # A repeated id has its own rule.
        if entry.role == "trap" and (first := traps.setdefault(entry.set, entry)).id != entry.id:
            message = f"The set {entry.set!r} has another trap, at {first.place}."
            yield entry, Problem(message, "Give each trap a set of its own.")
    for entry in bank.entries:
        if entry.role == "trap":
            continue
        if (trap := traps.get(entry.set)) is None:
            message = f"This {entry.role}'s set {entry.set!r} has no trap."
            yield entry, Problem(message, "Restore the trap, validate its file too, or remove the rest of the set.")
        elif differs := _difference(entry, trap):
            message = f"This {entry.role} and its trap at {trap.place} differ in their {differs}."
            yield entry, Problem(message, "Put it in the set that it was made for.")


def _difference(member: Entry, trap: Entry) -> str:
    if member.family != trap.family:
        return "family"
    if member.story and trap.story and member.story != trap.story:
        return "story"
    return "parameters" if member.params and trap.params and member.params != trap.params else ""
