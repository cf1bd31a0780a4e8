"""Traps that do not trap. These rules look only at the traps of known families."""

from collections.abc import Iterator

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.numbers import number_text, parse_exact
from itemforge.english.numbers import quantity_of
from itemforge.english.sameness import compare


@rule("warning", "text")
def missing_lure(proof: Proof) -> Iterator[Problem]:
    """A trap of a known family has no lure.

    Its wrong replies cannot be told apart: none counts as intuitive. Some questions have no defined lure at all.

    Bad:
        {"family": "crt1", "key": {"text": "$3"}}
    Good:
        {"family": "crt1", "key": {"text": "$3"}, "lure": {"text": "$6"}}
    """
    if proof.item.lure or proof.as_made or proof.item.is_paired or not _is_known_trap(proof):
        return
    reading = proof.reading
    if reading.status == "flawed":  # it has its own rule
        return
    if reading.lure:
        yield Problem("The trap has no lure.", f"Set the lure to {reading.lure.text}.")
    elif reading.is_control:
        remedy = "Give it the role `control` and the set of its trap."
        yield Problem("This reads as a control: the quick answer is the right one, so there is no lure.", remedy)
    elif reading.status == "solved":
        remedy = "Change the numbers so that one wrong answer tempts, or give the lure that you expect."
        yield Problem("The lure is undefined: the family's heuristic gives no single answer here.", remedy)
    else:
        yield Problem("The trap has no lure.", "Add the wrong answer that it is meant to draw.")


@rule("error", "item")
def lure_equals_key(proof: Proof) -> Iterator[Problem]:
    """A trap's lure is the same as its key.

    Intuition and reflection then give one answer, and the item cannot tell them apart.

    Bad:
        {"family": "crt1", "key": {"text": "$0.50"}, "lure": {"text": "50 cents"}}
    Good:
        {"family": "crt1", "key": {"text": "$0.50"}, "lure": {"text": "$1"}}
    """
    item = proof.item
    key, lure = item.key, item.lure
    if key is None or lure is None or (proof.as_made and key.text != lure.text) or not _is_known_trap(proof):
        return
    same = key.text == lure.text
    if not same and not item.options:  # equal options have their own rule
        one, other = quantity_of(key), quantity_of(lure)
        same = one.equals(other) if one and other else key.text.casefold().split() == lure.text.casefold().split()
    if same:
        yield Problem(f"The lure and the key are both {key.text}.", "Mend the wrong one, or change the numbers.")
    elif shared := {key.text, *key.aliases} & {lure.text, *lure.aliases}:
        yield Problem(f"{min(shared)} counts as both the lure and the key.", "Remove the alias.")


@rule("warning", "text")
def unexpected_lure(proof: Proof) -> Iterator[Problem]:
    """The lure differs from the one that the family's heuristic gives for the question.

    It may be a slip. If you expect another mistake than the usual one, waive the rule and say which.

    Bad:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "family": "crt1", "key": {"text": "$3"}, "lure": {"text": "$16"}}
    Good:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "family": "crt1", "key": {"text": "$3"}, "lure": {"text": "$6"}}
    """
    lure = proof.item.lure
    if proof.as_made or lure is None or not _is_known_trap(proof):
        return
    reading = proof.reading
    if (
        reading.status == "solved"
        and reading.lure
        and not reading.assumed
        and compare(lure, reading.lure) == "different"
    ):
        yield Problem(
            f"The lure is {lure.text}, but the usual mistake gives {reading.lure.text}.",
            f"Set the lure to {reading.lure.text}.",
        )


@rule("warning", "text")
def weak_lure(proof: Proof) -> Iterator[Problem]:
    """In a sum-and-difference trap, the difference is no more than half of the total.

    The lure then makes the smaller thing at least as large as the other, which people notice.

    Bad:
        {"question": "A cap and a pin cost $26 together. The cap costs $4 more than the pin. What does the pin cost?",
         "family": "crt1", "key": {"text": "$11"}, "lure": {"text": "$22"}}
    Good:
        {"question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
         "family": "crt1", "key": {"text": "$3"}, "lure": {"text": "$6"}}
    """
    if proof.as_made or proof.item.family != "crt1" or proof.item.role != "trap":
        return
    reading = proof.reading
    if reading.family != "crt1" or reading.lure is None or len(reading.numbers) < 2:
        return
    total, gap = map(parse_exact, reading.numbers[:2])
    if total and gap and 2 * gap <= total and parse_exact(reading.lure.value) == total - gap:
        yield Problem(
            f"The difference, {number_text(gap)}, is no more than half of the total, {number_text(total)}.",
            "Make the difference at least two thirds of the total.",
        )


def _is_known_trap(proof: Proof) -> bool:
    return proof.item.role == "trap" and proof.context.library.knows(proof.item.family)
