"""A file from another stage of a study, or a misspelt name, gets a short message that says what to give."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def stages(run):
    run("generate", "crt3", "-n", "2", "-o", "items/bank.jsonl")
    run("export", "items", "-o", "rows.jsonl")
    row = json.loads(Path("rows.jsonl").read_text().splitlines()[0])
    reply = {"format": 1, "id": row["id"], "response": row["target"], "settings": {"temperature": 0}}
    Path("replies.jsonl").write_text(json.dumps(reply) + "\n")
    return run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("report replies.jsonl", "Make scores with `itemforge score"),
        ("analyse rows.jsonl", "Make scores with `itemforge score"),
        ("report items", "is a folder. Name the files that `itemforge score` wrote"),
        ("show rows.jsonl", "an exported row or a score"),
        ("stats scores.jsonl", "an exported row or a score"),
        ("show replies.jsonl", "not a bank line"),
    ],
)
def test_a_file_of_another_stage(run, stages, command, said):
    assert said in run(*command.split(), status=2).stderr


def test_the_step_that_score_suggests_works(run, stages):
    command = stages.stderr.splitlines()[-1].partition("itemforge ")[2].split()
    assert "Overview" in run(*command).stdout
    assert Path("report.html").exists()


def test_a_suggestion_is_not_buried_in_a_long_list(run):
    said = run("generate", "sunkcost", status=2).stderr
    assert "Did you mean 'sunk-cost'?" in said
    assert "crt1" not in said
