import json
import random

import pytest

from itemforge.authoring.shortcuts import CLASSIFIER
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
    assert {guess["name"]: guess["score"] for guess in whole["guesses"] if guess["name"] != CLASSIFIER} == {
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


def stats_of(run, lines):
    stats = json.loads(run("stats", write_bank("bank.jsonl", lines), "--format", "json").stdout)["all"]
    return stats, {guess["name"]: guess["score"] for guess in stats["guesses"]}


def test_an_option_that_is_never_right_in_any_wording_corrects_chance(run):
    ties = ["Both are equally good", "Both are equally good", "They do equally well"]
    lines = [line(f"q{n}", ["Sell", "Keep"][n % 2], ["Sell", ties[n % 3], "Keep"]) for n in range(24)]
    stats, _ = stats_of(run, lines)
    assert stats["never_right"] == {"Both are equally good": 24}
    assert (stats["chance"], stats["uncorrected_chance"]) == (0.5, pytest.approx(1 / 3))
    assert "chance is 50%, not 33%" in run("stats", "bank.jsonl").stdout


def test_an_option_that_is_right_once_is_not_never_right(run):
    lines = [line(f"q{n}", ["Sell", "Keep"][n % 2] if n else "Equal", ["Sell", "Equal", "Keep"]) for n in range(24)]
    stats, _ = stats_of(run, lines)
    assert (stats["never_right"], stats["chance"]) == ({}, pytest.approx(1 / 3))


def test_the_odd_one_out(run):
    lines = [line(f"q{n}", f"c{n} d{n}", [f"a{n} b{n}", f"c{n} d{n}", f"a{n} e{n}"]) for n in range(6)]
    assert stats_of(run, lines)[1]["the odd one out"] == 1


def test_the_classifier_learns_a_word_that_marks_keys_across_stories(run):
    lines = [line(f"q{n}", f"often {n:02}a", [f"often {n:02}a", f"never {n:02}b"][:: (-1) ** n]) for n in range(20)]
    assert stats_of(run, lines)[1][CLASSIFIER] == 1


def test_the_classifier_cannot_learn_a_story_from_its_own_items(run):
    lines = [line(f"q{n}", f"a{n % 8}", [f"a{n % 8}", f"b{n % 8}"]) | {"story": f"s{n % 8}"} for n in range(40)]
    assert stats_of(run, lines)[1][CLASSIFIER] == 0.5


def test_random_keys_show_no_shortcut(run):
    draw = random.Random(1)
    offers = [[" ".join(draw.sample("abcdefghijklmnopqrstuvwxyz", 3)) for _ in range(4)] for _ in range(400)]
    stats, scores = stats_of(run, [line(f"q{n}", draw.choice(options), options) for n, options in enumerate(offers)])
    assert stats["never_right"] == {} and max(scores.values()) < 0.32


def test_stock_wordings_that_share_no_word_are_found_together(run):
    ties = ["Either", "No difference", "The same"]
    lines = [line(f"q{n}", f"plan {n}{'ab'[n % 2]}", [f"plan {n}a", f"plan {n}b", ties[n % 3]]) for n in range(15)]
    stats, _ = stats_of(run, lines)
    assert (list(stats["never_right"].values()), stats["chance"]) == ([15], 0.5)
