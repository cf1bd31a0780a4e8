"""Pairs: what is proved, and what is reported, in generated and in typed ones."""

import json

import pytest
from msgspec.structs import replace

from itemforge.authoring.validation.run import validate_files
from itemforge.bank.files import read_items
from itemforge.bank.item import Answer, Difference, Item
from tests.making import write_bank

RISKY = (
    "A blight threatens 600 vines. With plan A, {}. With plan B, there is a 1/3 chance that {}, and a 2/3 chance "
    "that {}. From 0 to 100, how much do you prefer A?"
)
GAINS = RISKY.format("200 will be saved", "600 will be saved", "none will be saved")


def typed(first, second, slots=None, family="mine"):
    versions = zip(("trap", "twin"), (first, second), ("higher", "lower"), slots or ("", ""), strict=True)
    return [
        Item(
            format=1, id=role, family=family, role=role, set="s", question=text, pull=Answer(pull),
            difference=Difference("wording", slot) if slots else None,
        )
        for role, text, pull, slot in versions
    ]  # fmt: skip


def checked(items, folder):
    report = validate_files([write_bank(folder / "bank.jsonl", items)]).report
    return {finding.rule for finding in report.findings}, report.pairs_proved


@pytest.mark.parametrize(
    ("first", "second", "rules"),
    [
        ("78% of these operations succeed. Rate it.", "22% of these operations fail. Rate it.", ""),
        ("78% of these operations succeed. Rate it.", "32% of these operations fail. Rate it.", "not-complements"),
        ("78% of these operations succeed. Rate it.", "78% of these operations fail. Rate it.", "not-complements"),
        ("The success rate is 78%. Rate it.", "The failure rate is 32%. Rate it.", "not-complements"),
        ("Of its trains, 85% are punctual. Rate it.", "Of its trains, 25% are delayed. Rate it.", "not-complements"),
        ("200 of 600 are saved. Rate it.", "300 die. Rate it.", "not-complements"),
        ("200 of 600 are saved. Rate it.", "200 of 600 die. Rate it.", "not-complements"),
        ("200 of 600 are saved. Rate it.", "400 of 600 die. Rate it.", ""),
        ("9 in 10 pupils pass. Rate it.", "1 in 10 pupils fail. Rate it.", ""),
        ("9 in 10 pupils pass. Rate it.", "2 in 10 pupils fail. Rate it.", "not-complements"),
        ("You get $50, and keep $30. Rate it.", "You get $50, and lose $20. Rate it.", ""),
        (GAINS, RISKY.format("400 will die", "none will die", "600 will die"), ""),
        (GAINS, RISKY.format("300 will die", "none will die", "600 will die"), "not-complements"),
        (
            "There is a 1/3 chance that all of the vines survive.",
            "There is a 2/3 chance that all of the vines die.",
            "",
        ),
        ("A wheel stops at 65%. What share is forest?", "A wheel stops at 10%. What share is forest?", ""),
        ("The risk was 8%, and it succeeded. Rate it.", "The risk was 8%, and it failed. Rate it.", ""),
        ("You have an 80% chance to win $400. Rate it.", "You have an 80% chance to lose $400. Rate it.", ""),
        ("You drew 90. Is it over 90? Guess.", "You drew 12. Is it over 12? Guess.", ""),
        ("It costs $5 and 78% recover. Rate it.", "It costs $9 and 22% die. Rate it.", "second-difference"),
        ("Ann is 40. 78% succeed. Rate it.", "Ann is 60. 22% fail. Rate it.", "second-difference"),
    ],
)
def test_typed_pairs_without_a_declared_slot_are_checked_and_never_proved(first, second, rules, tmp_path):
    assert checked(typed(first, second), tmp_path) == (set(rules.split()), 0)


@pytest.mark.parametrize(
    ("first", "second", "slots", "rules"),
    [
        ("You drew 90. Guess 90 or less.", "You drew 12. Guess 90 or less.", ("90", "12"), ""),
        ("You drew 90. Is it over 90?", "You drew 12. Is it over 12?", ("90", "12"), ""),
        ("You have paid. Go on?", "Go on?", ("You have paid.", ""), ""),
        ("You drew 90 today. Guess.", "You drew 12 once. Guess.", ("90", "12"), "second-difference"),
        ("You drew 90. Guess.", "Guess. You drew 12.", ("You drew 90.", "You drew 12."), "second-difference"),
        ("You drew 90. Guess.", "You drew 12. Guess.", ("91", "12"), "second-difference broken-version"),
    ],
)
def test_a_declared_slot_is_proved_only_where_nothing_else_differs(first, second, slots, rules, tmp_path):
    assert checked(typed(first, second, slots), tmp_path) == (set(rules.split()), int(not rules))


@pytest.mark.parametrize("texts", [("How tall is Everest?", "When did Rome fall?"), ("You drew 9. Guess.",) * 2])
def test_a_slot_that_is_everything_or_changes_nothing_proves_nothing(texts, tmp_path):
    slots = ("9", "9") if texts[0] == texts[1] else texts
    assert checked(typed(*texts, slots), tmp_path)[1] == 0


def test_generated_pairs_are_counted_apart_and_tampering_is_found(run, tmp_path):
    run("families", "--new", "cost-pair")
    run("generate", "cost-pair", "-n", 3, "-o", "pairs.jsonl")
    run("generate", "crt1", "-n", 2, "-o", "keys.jsonl")
    said = run("validate", "pairs.jsonl", "keys.jsonl", "--strict").stdout
    assert "8 items: 2 keys proved, 0 unproved; 3 pairs proved, 0 unproved." in said
    report = json.loads(run("validate", "pairs.jsonl", "--format", "json", "--unproved").stdout)
    assert [report[name] for name in ("unproved", "pairs", "pairs_proved", "unproved_items")] == [0, 3, 3, []]
    assert "Pull:" in run("show", "pairs.jsonl").stdout

    trap, twin, *_ = (item for item, _, _ in read_items([tmp_path / "pairs.jsonl"]))
    for members, rule in [
        ([trap], "missing-version"),
        ([replace(trap, pull=twin.pull), replace(twin, pull=trap.pull)], "broken-version"),
        ([trap, replace(twin, key=Answer("5"))], "broken-version"),
        ([trap, replace(twin, formula="7")], "different-outcomes"),
        ([trap, replace(twin, question=f"{twin.question} Be generous.")], "second-difference"),
    ]:
        rules, proved = checked(members, tmp_path)
        assert rule in rules and not proved
