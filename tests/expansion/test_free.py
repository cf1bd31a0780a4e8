"""Expansion in which the model writes whole items."""

import json
from pathlib import Path

import pytest

from tests.expansion.scripted import bank, logged, new_traps, solved
from tests.llm.server import in_turn, serving
from tests.making import items_of, write_bank

OWN_SEED = {
    "format": 1,
    "id": "s",
    "family": "riddles",
    "role": "trap",
    "set": "s",
    "question": "Which is heavier, a kilogram of iron or a kilogram of wool?",
    "options": ["The iron", "The wool", "They tie"],
    "key": {"text": "They tie"},
    "lure": {"text": "The iron"},
}
RIDDLE = {
    "situation": "a month's length",
    "question": "How many months of the year have a twenty-eighth day?",
    "options": ["A. One", "B. Twelve", "C. Eleven"],
    "rationale": "Every month has one.",
    "answer": "B",
    "tempting": "One",
}
SUM = {
    "situation": "a cap",
    "question": "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?",
    "rationale": "(26 - 20) / 2",
    "answer": "$3",
    "tempting": "$6",
}


def expand(run, *replies, args=(), status=0):
    with serving(in_turn(*replies)) as server:
        run("expand", "items", "--to", 2, "--base-url", server.url, *args, status=status)
    return server.asked, json.loads(run("validate", "items", "--strict", "--format", "json").stdout)


def test_a_users_family_is_written_whole_from_its_rules_and_stays_unproved(run):
    write_bank("items/own.jsonl", [OWN_SEED])
    Path("stories").mkdir()
    Path("stories/riddles.md").write_text("Every riddle turns on one {word}.")
    asked, report = expand(run, RIDDLE, solved("Twelve"))
    assert "turns on one {word}" in asked[0].prompt and OWN_SEED["question"] in asked[0].prompt
    (trap,) = new_traps()
    assert sorted(trap.options) == ["Eleven", "One", "Twelve"]
    assert (trap.options[trap.key.option], trap.options[trap.lure.option], trap.flags) == ("Twelve", "One", ())
    assert report["proved"] == 0


def test_a_flipped_key_that_nothing_can_derive_is_flagged(run):
    write_bank("items/own.jsonl", [OWN_SEED])
    expand(run, RIDDLE | {"answer": "One", "tempting": "Twelve"}, solved("Twelve"))
    assert new_traps()[0].key.text == "One" and "gave the lure" in new_traps()[0].flags[0]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"answer": "Thirteen"}, "key-not-an-option"),
        ({"options": ["One", "Twelve", "12"]}, "duplicate-option"),
        ({"question": "How many months have {{ days }} days?"}, "template-code"),
        ({"question": "How many months have {count} days?"}, "template-code"),
        ({"question": " "}, "schema"),
        ({"question": OWN_SEED["question"].replace("iron", "lead")}, "near-copy"),
    ],
)
def test_a_faulty_item_never_enters(run, change, reason):
    write_bank("items/own.jsonl", [OWN_SEED])
    expand(run, RIDDLE | change, args=["--retries", 0], status=1)
    assert [line["reason"] for line in logged("rejected")] == [reason] and len(bank()) == 1


def test_the_prose_reader_refutes_a_wrong_key_and_proves_a_right_one(run):
    write_bank("items/crt.jsonl", items_of("crt1", 1)[:1])
    _, report = expand(run, SUM | {"answer": "$6", "tempting": "$3"}, SUM, solved("3 dollars"), args=["--free"])
    assert [line["reason"] for line in logged("rejected")] == ["wrong-key"]
    assert report["proved"] == 2 and new_traps()[0].flags == ()


def test_a_new_illusion_comes_with_its_control_and_probe(run):
    write_bank("items/illusion.jsonl", items_of("illusion", 1))
    fact = {
        "situation": "tulips",
        "text.trap": "Which flower fills the striped fields near Amsterdam, the capital of {term}?",
        "words.false_term": "Belgium",
        "words.true_term": "the Netherlands",
        "words.answer": "tulips",
        "words.probe": "Of which country is Amsterdam the capital?",
        "lists.answer_aliases": ["tulip"],
        "lists.true_aliases": ["Holland"],
    }
    _, report = expand(run, fact, solved("Amsterdam is in Holland", "Untrue premise"), args=["--free"])
    assert [item.role for item in bank()[3:]] == ["trap", "control", "probe"]
    assert (report["proved"], new_traps()[0].flags, new_traps()[0].origin.source) == (0, (), "")


def test_offline_cannot_grow_a_users_family_and_says_so(run):
    write_bank("items/own.jsonl", [OWN_SEED])
    assert "no stories ship" in run("expand", "items", "--offline", status=1).stderr


def test_a_controls_key_is_solved_blind_too(run):
    write_bank("items/own.jsonl", [OWN_SEED, OWN_SEED | {"id": "c", "role": "control", "question": "Which is denser?"}])
    control = {"control_question": "How many months have thirty-two days?", "control_options": ["None", "One", "Two"]}
    expand(run, RIDDLE | control | {"control_answer": "Two"}, solved("Twelve"), solved("None"))
    assert [bool(item.flags) for item in bank()[2:]] == [False, True]
