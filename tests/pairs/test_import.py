"""Pairs in a spreadsheet, as researchers lay them out."""

import json
from pathlib import Path

import pytest

from itemforge.bank.files import read_items

GOOD = "Of its parcels, 78% arrive on time. From 0 (poor) to 100 (excellent), how do you rate the courier?"
BAD = GOOD.replace("78% arrive on time", "22% arrive late")
SPENT = "You have paid $900 for a course that bores you. What do you do?"
FREE = SPENT.replace("$900", "nothing")


def imported(run, table, *flags, status=0):
    Path("pairs.tsv").write_text("".join("\t".join(row) + "\n" for row in table))
    said = run("import", "pairs.tsv", "-o", "bank.jsonl", *flags, status=status).stderr
    return [item for item, _, _ in read_items([Path("bank.jsonl")])] if Path("bank.jsonl").exists() else [], said


@pytest.mark.parametrize(
    "table",
    [
        [["ID", "Version A", "Version B", "Pull", "Kind"], ["p1", GOOD, BAD, "higher", "rating"]],
        [["id", "gain", "loss", "pull_gain", "pull_loss"], ["p1", GOOD, BAD, "up", "down"]],
        [["pair", "trap", "twin", "twin pull", "answer"], ["p1", GOOD, BAD, "Lower", "rating (0-100)"]],
        [["id", "Question 1", "Question 2", "Pull 1", "Pull 2"], ["p1", GOOD, BAD, "higher", "lower"]],
        [["Pair ID", "Question", "Direction"], ["p1", GOOD, "higher"], ["p1", BAD, "lower"]],
        [["pair", "question", "pull", "scale"], ["p1", GOOD, "higher", "0 to 100"], ["", BAD, "", ""]],
        [["item", "scenario", "direction"], ["p1", GOOD, "higher"], ["p1", BAD, "lower"]],
        [["Version B", "Version A", "id", "Pull"], [BAD, GOOD, "p1", "Higher."]],
        [["set", "role", "text", "pull"], ["p1", "twin", BAD, "lower"], ["p1", "trap", GOOD, "higher"]],
        [
            ["id", "question", "version_a", "version_b", "pull"],
            ["p1", GOOD.replace("78% arrive on time", "{frame}"), "78% arrive on time", "22% arrive late", "higher"],
        ],
    ],
)
def test_every_layout_gives_the_same_proved_pair(run, table):
    items, _ = imported(run, table)
    assert [(i.id, i.set, i.role, i.question, i.pull.text, i.difference.text, i.key) for i in items] == [
        ("p1", "p1", "trap", GOOD, "higher", "78% arrive on time", None),
        ("p1-twin", "p1", "twin", BAD, "lower", "22% arrive late", None),
    ]
    assert {(i.family, i.response.kind, i.response.low, i.response.high) for i in items} == {
        ("imported-pair", "rating", "0", "100")
    }
    assert "1 pair proved" in run("validate", "bank.jsonl", "--strict").stdout


def test_a_choice_survives_a_shuffled_export_and_its_import(run):
    table = [["Version A", "Version B", "Option A", "Option B", "Pull"], [SPENT, FREE, "Stop", "Go on", "B"]]
    items, _ = imported(run, table, "--family", "sunk cost")
    assert [(i.family, i.pull.text, i.response.kind) for i in items] == [
        ("sunk-cost-pair", "Go on", "choice"),
        ("sunk-cost-pair", "Stop", "choice"),
    ]
    run("export", "bank.jsonl", "--condition", "choice-all-orders", "-o", "rows.csv")
    again = [json.loads(line) for line in run("import", "rows.csv").stdout.splitlines()]
    assert [(item["pull"]["text"], item.get("extra")) for item in again] == [("Go on", None), ("Stop", None)]


def test_pairs_imported_from_their_export_are_still_proved(run):
    run("generate", "mental-accounting-pair", "endowment-pair", "-n", 4, "-o", "made.jsonl")
    run("export", "made.jsonl", "-o", "rows.csv")
    run("import", "rows.csv", "-o", "again.jsonl")
    assert "8 pairs proved, 0 unproved. 0 errors" in run("validate", "again.jsonl").stdout


def test_two_amounts_that_change_side_by_side_are_not_taken_for_one_slot(run):
    drug, risk = "A {} drug cures {}. Rate it.", "It kills {} in {}. Rate it."
    table = [
        ["id", "version A", "version B", "pull"],
        ["drug", drug.format("$5", "78%"), drug.format("$9", "60%"), "higher"],
        ["risk", risk.format("1,200", "100,000"), risk.format("1.2", "100"), "higher"],
    ]
    items, _ = imported(run, table)
    assert [item.difference and item.difference.text for item in items[::2]] == [None, "1,200 in 100,000"]


def test_faulty_pairs_are_imported_for_validate_to_report(run):
    table = [
        ["pair", "question", "pull"],
        *(["a", GOOD, "higher"], ["b", SPENT.replace("$900", "[[$900]]"), "higher"], ["c", "Rate 7 owls.", "lower"]),
        *(["a", BAD.replace("22", "32"), "lower"], ["b", FREE.replace("nothing for a", "[[nothing]] for one"), ""]),
    ]
    imported(run, table)
    report = json.loads(run("validate", "bank.jsonl", "--format", "json", status=1).stdout)
    assert {(f["id"], f["rule"]) for f in report["findings"]} == {
        ("a-twin", "not-complements"),
        ("b-twin", "second-difference"),
        ("c", "missing-version"),
    }


def test_a_pair_that_cannot_be_read_is_named_and_left_out_whole(run):
    table = [["pair", "question", "pull"], ["a", GOOD, "higher"], ["a", BAD, "lower"], ["b", SPENT, "sideways"]]
    items, said = imported(run, [*table, ["b", FREE, "lower"]], status=1)
    assert len(items) == 2 and "pairs.tsv:4" in said and "pairs.tsv:5" in said and "higher or lower" in said


def test_pairs_without_a_pull_stop_the_import_but_keyed_pairs_are_items(run):
    assert "--map pull=COLUMN" in imported(run, [["Version A", "Version B"], [GOOD, BAD]], status=2)[1]
    items, _ = imported(run, [["pair_id", "question", "answer"], ["a", GOOD, "5"], ["a", BAD, "5"]])
    assert [item.is_paired for item in items] == [False, False]
