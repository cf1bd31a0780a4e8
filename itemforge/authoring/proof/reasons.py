"""Why a key has its status, and what would prove it."""

from typing import NamedTuple

from msgspec import Struct

from itemforge.authoring.proof import sources
from itemforge.authoring.proof.proof import Proof
from itemforge.files.printable import excerpt
from itemforge.formula import explain

LABELS = {"proved": "proved", "checked": "checked, unproved", "unchecked": "unchecked, unproved", "paired": "a pair"}


class Account(NamedTuple):
    reason: str
    remedy: str = ""  # empty for a key that is proved


class Unproved(Struct, frozen=True):
    """An item that is not proved, with the reason and what would prove it."""

    file: str
    line: int
    id: str
    key_status: sources.KeyStatus
    formula: str
    reason: str
    remedy: str


def account_of(proof: Proof) -> Account:
    item, derived = proof.item, proof.derived
    if item.is_paired:
        return Account("It is one version of a pair, and has no right answer.")
    if proof.formula_error is not None:
        return Account(f"Its formula cannot be used. {proof.formula_error}", "Mend the formula.")
    if item.key is None:
        return Account("It has no key.", "Add the correct answer as `key`.")
    if proof.is_replaced:
        return Account(proof.why_no_story, "Generate the family's items afresh.")
    if derived is None:
        if item.formula:
            return Account(
                "A ruling rejects its formula.", "Write the formula again, and have someone else confirm it."
            )
        detail = f" {proof.reading.reason}" if proof.reading.status == "flawed" else ""
        return Account(f"It has no formula, and no rule reader solves it.{detail}", sources.GIVE_A_FORMULA)
    if derived.agreement != "same":
        if derived.flaw:
            return Account(f"Its formula {derived.flaw}.", "Mend the question or the formula.")
        how = "differs from" if derived.agreement == "different" else "does not plainly state"
        return Account(
            f"The key {how} what {derived.basis} gives: {derived.key.text}.", "Mend the key or the question."
        )
    if proof.status != derived.source.status:
        reason = "The key agrees, but another option or an alias of the key may give a second answer."
        return Account(reason, "Make each option and alias a plain amount, or give a formula that asks which(...).")
    detail = derived.assumption
    if derived.source is sources.SCENERY:
        detail = f"They are: {excerpt('; '.join(proof.reading.passed_over), 120)}"
    return Account(f"{derived.source.reason} {detail}".strip(), derived.source.remedy)


def working_of(proof: Proof) -> str:
    """The steps to the derived key, from a rule reader or the solver; empty if there are none."""
    if proof.formula_error is not None or proof.item.is_paired:
        return ""
    own = proof.formula and (proof.formula == proof.item.formula or not proof.reading.steps)
    return " ".join(explain(proof.formula) if own else proof.reading.steps)
