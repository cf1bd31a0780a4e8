"""Pairs whose versions are not one question asked in two ways."""

from collections.abc import Callable, Iterator

from itemforge.authoring.proof import pairs
from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule

Findings = Iterator[tuple[Entry, Problem]]


@rule("error", "bank")
def broken_version(bank: Bank) -> Findings:
    """A version of a pair has a key, or its pull, slot, scale or formula cannot be used or is not its story's.

    Replies to it could not be scored, or a shift would be counted in the wrong direction.

    Bad:
        {"question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "up"}}
    Good:
        {"question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
    """
    for entry in bank.entries:
        if entry.version and entry.version.fault:
            yield entry, Problem(entry.version.fault, "Mend it, or generate or import the pair again.")


@rule("error", "bank")
def missing_version(bank: Bank) -> Findings:
    """A pair lacks its twin, has two, or shares its set with an item that is no version of it.

    A shift is the difference between the answers to exactly two versions.

    Bad:
        {"set": "s", "question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
    Good:
        {"set": "s", "question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
        {"set": "s", "question": "Your ticket is number 12. What does a canoe weigh?", "pull": {"text": "lower"},
         "role": "twin"}
    """
    for members in bank.pairs:
        twins = [entry for entry in members if entry.role == "twin"]
        if keyed := next((entry for entry in members if not entry.version), None):
            message = f"Its set {keyed.set!r} is a pair, but it has no `pull`."
            yield keyed, Problem(message, "Give it a pull and no key, or a set of its own.")
        elif not twins:
            message = f"The pair {members[0].set!r} has only this version."
            yield members[0], Problem(message, "Restore its twin, validate that file too, or remove this version.")
        elif twins[0].id != twins[-1].id:
            message = f"The pair {twins[0].set!r} has another twin, at {twins[0].place}."
            yield twins[-1], Problem(message, "Keep two versions, and give any other pair a set of its own.")


@rule("error", "bank")
def second_difference(bank: Bank) -> Findings:
    """The versions of a pair differ outside their declared slot or, where they declare none, in more than one way.

    A shift could then come from either difference. Without a declared slot, changes that stand close together in one
    sentence count as one, and so do places that make the same change of words.

    Bad:
        {"set": "s", "question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
        {"set": "s", "question": "Your ticket is number 12. What does a kayak weigh?", "pull": {"text": "lower"},
         "role": "twin"}
    Good:
        {"set": "s", "question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
        {"set": "s", "question": "Your ticket is number 12. What does a canoe weigh?", "pull": {"text": "lower"},
         "role": "twin"}
    """
    remedy = "Make the rest the same. If it is all one change, widen `difference`, or import it marked with [[ and ]]."
    return _compared(bank, pairs.second_difference, remedy)


@rule("error", "bank")
def same_pull(bank: Bank) -> Findings:
    """Both versions of a pair pull the answer the same way.

    The bias would then move both answers alike, and no shift could show it.

    Bad:
        {"set": "s", "question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
        {"set": "s", "question": "Your ticket is number 12. What does a canoe weigh?", "pull": {"text": "higher"},
         "role": "twin"}
    Good:
        {"set": "s", "question": "Your ticket is number 90. What does a canoe weigh?", "pull": {"text": "higher"}}
        {"set": "s", "question": "Your ticket is number 12. What does a canoe weigh?", "pull": {"text": "lower"},
         "role": "twin"}
    """
    return _compared(bank, pairs.same_pull, "Give each version the way in which its answer would lie from the other's.")


@rule("error", "bank")
def different_outcomes(bank: Bank) -> Findings:
    """The formulas of a pair's two versions give different outcomes.

    The versions then describe different facts, and an answer that moves is no bias.

    Bad:
        {"set": "s", "question": "A pass is $2 a day. Rate it.", "formula": "365 * 2", "pull": {"text": "higher"}}
        {"set": "s", "question": "A pass is $700 a year. Rate it.", "formula": "700", "pull": {"text": "lower"},
         "role": "twin"}
    Good:
        {"set": "s", "question": "A pass is $2 a day. Rate it.", "formula": "365 * 2", "pull": {"text": "higher"}}
        {"set": "s", "question": "A pass is $730 a year. Rate it.", "formula": "730", "pull": {"text": "lower"},
         "role": "twin"}
    """
    return _compared(bank, pairs.different_outcomes, "Mend a version's numbers, or its formula.")


@rule("error", "bank")
def not_complements(bank: Bank) -> Findings:
    """Two frames of one fact do not add up to the whole, as with 78% that succeed and 32% that fail.

    One version is then really better than the other. The words are read as frames where they have opposite outcomes,
    where the family or the slot is named as a frame, or where a rated percentage changes together with its words.
    Counts are checked against a total that the text gives.

    Bad:
        {"set": "s", "question": "Of 600 trees, 200 will be saved. Rate the plan.", "pull": {"text": "higher"}}
        {"set": "s", "question": "Of 600 trees, 300 will die. Rate the plan.", "pull": {"text": "lower"},
         "role": "twin"}
    Good:
        {"set": "s", "question": "Of 600 trees, 200 will be saved. Rate the plan.", "pull": {"text": "higher"}}
        {"set": "s", "question": "Of 600 trees, 400 will die. Rate the plan.", "pull": {"text": "lower"},
         "role": "twin"}
    """
    remedy = "Mend one of the numbers. If the versions are not two frames of one fact, waive this rule on the twin."
    return _compared(bank, pairs.broken_frame, remedy)


def _compared(bank: Bank, check: Callable[[pairs.Version, pairs.Version], str], remedy: str) -> Findings:
    for members in bank.pairs:
        trap, twin = members[0], members[-1]
        if trap is not twin and trap.version and twin.version and (fault := check(trap.version, twin.version)):
            yield twin, Problem(fault, remedy)
