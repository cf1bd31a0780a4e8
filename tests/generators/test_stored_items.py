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


def test_a_story_written_for_the_first_release_still_makes_items_when_it_is_named(run):
    Path("items").mkdir()
    Path("stories").mkdir()
    Path("stories/mine.toml").write_text(
        'family = "gamblers-fallacy"\n'
        "[stories.sweets]\n"
        'text.trap = "A jar has {count} mints and {others} toffees. {rule} The first {streak} picks are all mints. '
        'Which is closest to the probability that the next is {outcome}?"\n'
        'words = { restored = "Each goes back.", removed = "Each is eaten.", again = "a mint", change = "a toffee" }\n'
    )
    assert "--story" in run("generate", "gamblers-fallacy", "-n", 2).stderr
    made = run("generate", "gamblers-fallacy", "--story", "sweets", "-n", 3, "-o", "items/mine.jsonl")
    assert "earlier design" in made.stderr and Path("items/mine.jsonl").read_text().count("A jar has") == 3
    assert "(3 checked). 0 errors, 0 warnings" in run("validate", "items/mine.jsonl").stdout
