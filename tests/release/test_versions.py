"""`diff`, and a release that follows another."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import itemforge
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.editing import Edit
from itemforge.bank.item import Answer
from tests.making import items_of, write_bank
from tests.review.study import simple

BANK = Path("items/a.jsonl")


def edit(name, **fields):
    write_bank(BANK, [replace(item, **fields) if item.id == name else item for item in itemforge.load(BANK)])


def text(path):
    return Path(path).read_text()


@pytest.fixture(autouse=True)
def _first_release(run):
    write_bank(BANK, [simple(n, author="Ann") for n in range(1, 7)] + items_of("framing", 1))
    run("release", "items", "-o", "v1", "--licence", "CC0-1.0")


def test_diff_tells_each_change_and_what_becomes_of_earlier_scores(run):
    assert json.loads(run("diff", "v1", "items", "--format", "json").stdout) == {
        "added": [],
        "removed": [],
        "changed": [],
    }
    edit("q1", question="What comes after 1?")
    edit("q2", key=Answer("3", "3", aliases=("three",)))
    edit("q3", rationale="Count on.")
    edit("q4", id="q9")
    found = json.loads(run("diff", "v1", "items", "--format", "json").stdout)
    assert [[entry["id"] for entry in found[part]] for part in found] == [["q9"], ["q4"], ["q1", "q2", "q3"]]
    assert [change["scores"] for change in found["changed"]] == ["ask-again", "score-again", "hold"]
    assert found["changed"][2]["fields"] == {"rationale": {"old": "", "new": "Count on."}}
    words = run("diff", "v1", "items").stdout
    assert "was: What is the number after 1?\n    is:  What comes after 1?" in words and "three" in words
    assert words.endswith("1 added, 1 removed, 3 changed, 5 unchanged. Earlier scores no longer hold for 3 items.\n")


def test_diff_refuses_an_id_that_stands_twice(run):
    edit("q2", id="q1")
    assert "a.jsonl:2" in run("diff", "v1", "items", status=2).stderr


@pytest.mark.parametrize("options", [(), ("--previous", "v1")])
def test_one_edit_changes_one_line(run, options):
    edit("q1", question="What comes after 1?")
    run("release", "items", "-o", "v2", "--version", "1.1", *options)
    for name in ("items/bank.jsonl", "rows.jsonl"):
        pairs = zip(text(f"v1/{name}").splitlines(), text(f"v2/{name}").splitlines(), strict=True)
        assert sum(old != new for old, new in pairs) == 1


def test_errata_grow_and_edits_by_hand_are_counted(run):
    edit("q1", question="What comes after 1?")
    reviewed = itemforge.load(BANK)[1]
    Adjudication([BANK], "sam").revise(reviewed, Edit.of(reviewed)._replace(question="What follows 2?"), "Shorter.")
    assert (
        "no longer hold for 2 items" in run("release", "items", "-o", "v2", "--version", 2, "--previous", "v1").stderr
    )
    assert "| Revised | 2 |\n| Of those, edited by hand since an earlier release | 1 |" in text("v2/METHODS.md")
    assert "### q1\n\nEdited by hand. Earlier replies and scores no longer hold" in text("v2/ERRATA.md")
    assert "### q2\n\nEarlier replies" in text("v2/ERRATA.md")
    assert text("v2/errata.json") == run("diff", "v1", "v2", "--format", "json").stdout

    edit("q6", id="q7")
    shutil.copytree("v2", "v3")
    run("release", "items", "-o", "v3", "--version", 3, "--previous", "v3", "--force")
    run("release", "verify", "v3")
    errata, manifest = text("v3/ERRATA.md"), json.loads(text("v3/release.json"))
    assert errata.index("## 2 to 3") < errata.index("- q6 (own trap)") < errata.index("## 1.0.0 to 2")
    assert (manifest["name"], manifest["licence"], manifest["earlier_versions"]) == ("v1", "CC0-1.0", ["1.0.0", "2"])
    assert len(set(text("v3/items/bank.jsonl").splitlines()) - set(text("v2/items/bank.jsonl").splitlines())) == 1
    assert "| Revised | 2 |" in text("v3/METHODS.md")
    assert "released already" in run("release", "items", "-o", "v4", "--previous", "v3", status=2).stderr


def test_changed_items_are_refused_under_the_same_version(run):
    run("release", "items", "-o", "same", "--previous", "v1", "--author", "Bo")
    edit("q1", rationale="Count on.")
    assert "new --version" in run("release", "items", "-o", "v2", "--previous", "v1", status=2).stderr
    assert not Path("v2").exists()


def test_the_previous_release_must_be_intact(run):
    Path("v1/items/bank.jsonl").write_text("")
    assert "bank.jsonl: changed" in run("release", "items", "-o", "v2", "--previous", "v1", status=2).stderr
