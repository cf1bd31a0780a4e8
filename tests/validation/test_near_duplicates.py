import json
import random
import string
from itertools import combinations

import pytest
from msgspec.structs import replace

from itemforge.authoring.validation.checker import Checker
from itemforge.authoring.validation.similarity import nearest, similar_pairs, similarity
from itemforge.bank.item import Item
from tests.making import items_of, write_bank

TRAIN = "A train covers 120 km in 2 hours without a stop. What is its average speed over the whole journey?"


def free(question, name, **fields):
    return Item(**{"format": 1, "id": name, "family": "quiz", "role": "trap", "set": name} | fields, question=question)


def copies(items):
    return [finding.id for finding in Checker(select=["near-duplicate"]).check_new(items)[0]]


def test_the_search_finds_what_comparing_all_pairs_does():
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 8))) for _ in range(400)]
    texts = [" ".join(chance.choices(words, k=chance.randint(6, 25))) for _ in range(450)]
    texts += ["".join("é" if chance.random() < 0.07 else char for char in text).upper() for text in texts[:250]]
    truth = {(a, b) for a, b in combinations(range(len(texts)), 2) if similarity(texts[a], texts[b]) >= 90}
    found = [pair[:2] for pair in similar_pairs([*texts, "", "x"])]
    assert len(truth) > 150
    assert len(found) == len(set(found)) >= 0.99 * len(truth)
    assert set(found) <= truth


def test_nearest():
    assert nearest("abcdefghij", ["zzz", "ABCDEFGHIx"]) == (1, pytest.approx(90))
    assert nearest("abcdefghij", ["zzz"]) is None


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("covers", "travels"), ["b"]),
        (("2 hours", "two hours"), ["b"]),
        (("in 2 hours", "in hours"), ["b"]),
        (("120", "150"), []),
        (("2 hours", "three hours"), []),
        (("120 km in 2", "2 km in 120"), []),
        (("train", "TRAIN"), []),  # an exact repeat, which is an error of its own
    ],
)
def test_an_edit_is_a_copy_unless_it_changes_a_number(edit, expected):
    assert copies([free(TRAIN, "a"), free(TRAIN.replace(*edit), "b")]) == expected


def test_members_of_a_set_and_one_stem_with_other_options_are_no_copies():
    assert not copies([free(TRAIN, "a"), free(TRAIN.replace("whole", "full"), "b", set="a", role="control")])
    stem = "Which of these is true?"
    assert not copies(
        [free(stem, "a", options=("Ice floats", "Lead floats")), free(stem, "b", options=("Owls hunt", "Cows fly"))]
    )


@pytest.mark.parametrize("size", [5, 400])
def test_an_edit_of_a_generated_item_is_reported_on_the_edit(size):
    made = items_of("crt3", size)
    edit = free(made[3].question.replace(" the ", " this ", 1), "edit")
    assert copies([edit, *made]) == ["edit"]


def test_against_works_both_ways(run):
    made = items_of("sunk-cost", 5)
    edit = replace(made[0], id="edit", set="edit", story="", wording="", params={}, formula="")
    edit.question = f"So. {edit.question}"
    files = write_bank("made.jsonl", made), write_bank("edit.jsonl", [edit])
    for (checked, other), expected in zip((files, files[::-1]), (made[0].id, "edit"), strict=True):
        findings = json.loads(run("validate", checked, "--against", other, "--format", "json").stdout)["findings"]
        assert [(finding["id"], finding["rule"]) for finding in findings] == [(expected, "near-duplicate")]


def test_one_copy_is_found_in_a_crowd_of_one_story_with_new_numbers():
    crowd = [free(TRAIN.replace("120", str(n)), str(n)) for n in range(3_000)]
    assert copies([*crowd, free(TRAIN.replace("whole", "entire"), "edit")]) == ["edit"]


def test_a_crowd_of_copies_gives_one_finding_each():
    names = ["".join(letters) for letters in combinations(string.ascii_lowercase, 3)]
    assert sorted(copies([free(f"{TRAIN} ({name})", name) for name in names])) == names[1:]
