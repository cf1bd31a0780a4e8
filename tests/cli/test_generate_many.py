"""Several families, a described bank, secret seeds, and the items that are public already."""

from collections import Counter
from pathlib import Path

import pytest

import itemforge
from itemforge.bank.workspace import shipped
from itemforge.generators.registry import family_names

TULIPS = """
family = "illusion"
[stories.tulips]
text.trap = "Which spring flower fills the striped fields near Amsterdam, the capital of {term}?"
lists = { true_aliases = ["Netherlands", "Holland"], answer_aliases = ["tulip"] }
[stories.tulips.words]
false_term = "Belgium"
true_term = "the Netherlands"
answer = "tulips"
filler = "roses"
probe = "Of which country is Amsterdam the capital?"
"""
DESCRIPTION = """
[[bank]]
file = "items/a.jsonl"
families = ["crt3", "sunk-cost"]
n = 4
with_controls = true

[[bank]]
file = "items/b.jsonl"
families = ["crt3"]
n = 6
"""


def questions(path):
    return [item.question for item in itemforge.load(path)]


def test_groups_and_several_families(run):
    run("generate", "crt", "sunk-cost,crt1", "-n", 2, "-o", "a.jsonl")
    made = Counter(item.family for item in itemforge.load("a.jsonl"))
    assert made == dict.fromkeys([*family_names("crt"), "sunk-cost"], 2)
    run("generate", "crt", "framing", "--type", 2, "-n", 1, "--seed", 4)
    assert {file.name for file in Path("items/generated").iterdir()} == {"crt2-seed4.jsonl", "framing-seed4.jsonl"}


def test_a_family_that_cannot_be_made_stops_the_others(run):
    assert "illusion" in run("generate", "crt1", "illusion", "-n", 5000, status=2).stderr
    assert not Path("items").exists()


def test_the_seed_is_secret_unless_a_file_is_named(run):
    said = run("generate", "crt1", "-n", 1).stderr + run("generate", "crt1", "--seed", "secret", "-o", "s.jsonl").stderr
    seeds = {item.origin.seed for item in itemforge.load(["items/generated/crt1.jsonl", "s.jsonl"])}
    assert len(seeds) == 2 and all(seed >= 2**62 and str(seed) not in said for seed in seeds)
    assert run("generate", "crt1", "-o", "-").stdout == run("generate", "crt1", "--seed", 0, "-o", "-").stdout


@pytest.mark.parametrize(("family", "kind"), [("crt3", "crt"), ("sunk-cost", "bias")])
def test_the_shipped_items_are_left_out(run, family, kind):
    said = run("generate", family, "-n", 50, "--seed", 0, "--with-controls", "-o", "a.jsonl").stderr
    made = {item.fingerprint() for item in itemforge.load("a.jsonl") if item.role != "arithmetic"}
    assert not made & {item.fingerprint() for item in itemforge.load(shipped("items") / kind / f"{family}.jsonl")}
    assert "public" not in said


def test_shipped_items_come_last_and_are_counted(run):
    Path("stories").mkdir()
    Path("stories/mine.toml").write_text(TULIPS)
    assert "public bank holds 4 of these" in run("generate", "illusion", "-n", 5, "-o", "a.jsonl").stderr
    assert "Amsterdam" in questions("a.jsonl")[0] and len(set(questions("a.jsonl"))) == 5


def test_a_described_bank_is_made_again_and_edits_are_not_lost(run):
    Path("itemforge.toml").write_text(DESCRIPTION)
    run("generate")
    first = questions("items")
    assert len(first) == 4 * 3 + 4 * 3 + 6
    run("validate", "items", "--strict")
    Path("items/b.jsonl").unlink()
    assert "a.jsonl is up to date" in run("generate").stderr and questions("items") == first
    Path("items/b.jsonl").unlink()
    Path("items/a.jsonl").write_text("edited")
    assert "--force" in run("generate", status=2).stderr
    assert Path("items/a.jsonl").read_text() == "edited" and not Path("items/b.jsonl").exists()
    run("generate", "--force")
    assert questions("items") == first
    assert "Name a family" in run("generate", "-n", 3, status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("items/b", "../b", "[[bank]] 2"), ("items/b", "items/a", "[[bank]] 2"), ('"sunk-cost"', '"sunk"', "[[bank]] 1")],
)
def test_a_faulty_description_names_its_entry(run, old, new, words):
    Path("itemforge.toml").write_text(DESCRIPTION.replace(old, new))
    assert words in run("generate", status=2).stderr
    assert not Path("items").exists()
