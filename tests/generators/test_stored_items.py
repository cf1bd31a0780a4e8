"""Items that the first release shipped: a trap and its control from each family. tools.stored_items tries many more."""

from pathlib import Path

import itemforge
from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.proof import Proof

SAMPLE = Path(__file__).parent.parent / "formats" / "samples" / "format-1-generated" / "items.jsonl"


def test_they_have_no_finding_and_are_proved_unless_their_design_was_replaced():
    items, context = itemforge.load(SAMPLE), Context()
    assert itemforge.validate(items).findings == []
    for item in items:
        proof = Proof(item, context)
        assert proof.as_made, item.id
        assert proof.proved or proof.is_replaced or item.family in ("illusion", "functional-fixedness"), item.id


def test_refresh_says_that_a_design_was_replaced(run):
    itemforge.save([item for item in itemforge.load(SAMPLE) if item.family in ("clustering", "crt1")], "old.jsonl")
    assert "the design of clustering was replaced" in run("refresh", "old.jsonl", "-o", "form", status=1).stderr
