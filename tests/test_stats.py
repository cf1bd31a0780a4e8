import json

import pytest

from tests.making import items_of, write_bank


def line(name, key, options=(), family="quiz"):
    item = {"format": 1, "id": name, "family": family, "role": "trap", "set": name, "question": "Which?"}
    return item | {"options": options, "key": key and {"text": key}}


def test_scores_of_guessing(run):
    lines = [
        line("a", "100", ["100", "2", "30", "4"]),
        line("b", "yes", ["yes", "nay"]),
        line("c", "no such", ["x", "y"]),
        *(line(name, key, family="open") for name, key in zip("defg", ["7", "7", "8", None], strict=True)),
    ]
    stats = json.loads(run("stats", write_bank("bank.jsonl", lines), "--format", "json").stdout)
    whole = stats["all"]
    assert (whole["items"], whole["with_options"], whole["without_key"], whole["chance"]) == (7, 3, 2, 0.375)
    assert whole["key_positions"] == {"A": 2, "B": 0, "C": 0, "D": 0}
    assert {guess["name"]: guess["score"] for guess in whole["guesses"]} == {
        "always A": 1,
        "always B": 0,
        **dict.fromkeys(["longest option", "highest number"], 0.75),  # right on the first, a toss on the second
        **dict.fromkeys(["always C", "always D", "shortest option", "lowest number", "a middle number"], 0.25),
    }
    assert stats["families"]["open"]["commonest_answer"] == {
        "name": "always 7",
        "items": 3,
        "score": pytest.approx(2 / 3),
    }


def test_text(run):
    text = run("stats", write_bank("bank.jsonl", items_of("crt1", 4) + items_of("sunk-cost", 6))).stdout
    assert "in 10 sets: 2 families, 10 stories" in text
    assert "a random option" in text


def test_an_empty_bank(run):
    assert run("stats", write_bank("bank.jsonl", [])).stdout.startswith("0 items")
