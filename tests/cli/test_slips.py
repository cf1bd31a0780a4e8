"""Mistakes that people make on the command line."""

import csv
import json
from pathlib import Path

import pytest

from tests.making import items_of, write_bank


@pytest.fixture(autouse=True)
def _study(run):
    write_bank("items/a.jsonl", items_of("crt3", 4) + items_of("sunk-cost", 4))


def perfect_replies(run, *options):
    rows = [json.loads(line) for line in run("export", "items", *options).stdout.splitlines()]
    write_bank("rows.jsonl", rows)
    write_bank("replies.jsonl", [{"id": row["id"], "response": row["target"]} for row in rows])
    return rows


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["generate", "crt1", "-o", "x.csv"], "cannot write .csv"),
        (["export", "items", "-o", "x.xlsx"], ".jsonl or .csv"),
        (["split", "items", "-o", "-"], "Name a folder"),
        (["validate", "typed.csv"], "itemforge import typed.csv"),
        (["run", "items", "-o", "r.jsonl", "--base-url", "http://127.0.0.1:9/v1"], "itemforge export items"),
    ],
)
def test_the_wrong_kind_of_file_is_refused_with_the_remedy(run, args, words):
    Path("typed.csv").write_text("question,answer\n")
    assert words in run(*args, status=2).stderr


def test_writing_into_the_bank_is_warned_of(run):
    run("generate", "crt3", "-n", 4, "-o", "items/c.jsonl")
    assert "holds 4 of these sets already" in run("generate", "crt3", "-n", 6, "-o", "items/b.jsonl").stderr
    assert "inside items/" in run("split", "items/a.jsonl", "-o", "items/parts").stderr


def test_names_may_be_given_with_commas(run):
    assert run("show", "items", "--family", "crt3,sunk-cost", "--role", "trap,control").stdout.count("Correct:") == 16


def test_replies_to_one_shuffle_are_not_scored_against_another(run):
    perfect_replies(run, "--condition", "shuffled")
    run("export", "items", "--condition", "shuffled", "--seed", 1, "-o", "other.jsonl")
    run("score", "other.jsonl", "replies.jsonl", status=2)


def test_scores_are_no_replies_come_as_a_table_and_are_not_pooled_in_silence(run):
    perfect_replies(run)
    run("score", "rows.jsonl", "replies.jsonl", "--label", "m", "-o", "scores.jsonl")
    assert "a score, not a reply" in run("score", "rows.jsonl", "scores.jsonl", status=2).stderr
    run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.csv")
    assert [row["outcome"] for row in csv.DictReader(Path("scores.csv").read_text().splitlines())] == ["correct"] * 24
    Path("copy.jsonl").write_bytes(Path("scores.jsonl").read_bytes())
    assert "Pooled: 24" in run("report", "scores.jsonl", "copy.jsonl").stdout


def test_a_form_tool_s_sheet_is_scored_by_its_questions(run):
    rows = perfect_replies(run, "--family", "crt3", "--role", "trap")
    with Path("form.csv").open("w", newline="") as sheet:
        answers = ["2026/01/05 10:00:00", *(row["intuitive"] for row in rows)]
        csv.writer(sheet).writerows([["Timestamp", *(row["question"] for row in rows)], answers])
    assert "4 intuitive" in run("score", "rows.jsonl", "form.csv").stderr


def test_a_new_form_avoids_the_workspace_and_other_forms(run):
    write_bank("items/a.jsonl", items_of("crt-handshakes", 24))
    run("generate", "crt-handshakes", "-n", 24, "--with-controls")
    run("refresh", "items/a.jsonl", "--seed", 1, "-o", "b")
    run("refresh", "items/a.jsonl", "--seed", 2, "-o", "c", "--against", "b")
    run("validate", "items", "b", "c", "--strict")


def test_a_bare_key_is_scored_in_the_unit_that_its_question_asks_for(run):
    question = "A pen and a pad cost $2.20. The pen costs $2 more than the pad. How much is the pad, in cents?"
    Path("typed.csv").write_text(f'Item no,question,answer\nq1,"{question}",10\n')
    run("import", "typed.csv", "-o", "typed.jsonl")
    run("export", "typed.jsonl", "-o", "rows.jsonl")
    write_bank("replies.jsonl", [{"id": "q1", "response": text} for text in ("$0.10", "10", "$0.20", "$10")])
    scores = run("score", "rows.jsonl", "replies.jsonl").stdout.splitlines()
    assert [json.loads(line)["outcome"] for line in scores] == ["correct", "correct", "intuitive", "atypical"]


def test_a_loop_of_links_and_a_huge_number_are_named(run):
    Path("loop").symlink_to("loop")
    assert "loop" in run("generate", "crt1", "-o", "loop/a.jsonl", status=2).stderr
    question = f"A cap and a pin cost ${'9' * 101}. The cap costs $20 more than the pin. What does the pin cost?"
    assert "limit of 100 digits" in run("solve", question, status=1).output
