"""Waivers that waive nothing."""

from collections.abc import Iterator
from difflib import get_close_matches

from itemforge.authoring.proof import Proof
from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import all_rules, rule
from itemforge.files.printable import excerpt


@rule("warning", "item")
def void_waiver(proof: Proof) -> Iterator[Problem]:
    """A waiver gives no reason, or names no rule.

    Such a waiver has no effect. The reason tells the next reader why the finding is acceptable.

    Bad:
        {"waivers": {"famous-original": ""}}
    Good:
        {"waivers": {"famous-original": "Kept to compare with the published results."}}
    """
    for name, reason in proof.item.waivers.items():
        if name not in all_rules():
            shown = excerpt(name, 60)
            nearest = get_close_matches(shown, all_rules(), n=1)
            remedy = f"Did you mean {nearest[0]!r}?" if nearest else "`itemforge explain` lists the rules."
            yield Problem(f"The waiver names {shown!r}, which is no rule.", remedy)
        elif not reason.strip():
            yield Problem(f"The waiver of {name} gives no reason.", "Say why the finding is acceptable.")
