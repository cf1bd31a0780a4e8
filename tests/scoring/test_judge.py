"""The model judge and the audit, against a mock server."""

import json
from pathlib import Path

import pytest

from itemforge.evaluation.scoring.coding import Coding, rubric
from tests.llm.server import serving
from tests.scoring.files import ROWS, read, write

MISER = {"family": "illusion", "question": "Who is the miser in Hardy's A Christmas Carol?"}
TRAP = MISER | {"id": "trap", "role": "trap", "target": "It is by Dickens, not Hardy", "intuitive": "Scrooge"}
CONTROL = MISER | {"id": "control", "role": "control", "target": "Scrooge"}
OPEN = {"id": "open", "question": "How many of the 40 are apples?", "target": "It cannot be answered"}
MURKY = "Well, that is a longer story than it looks, if you ask me."


def score(run, said, answer, *options, status=0):
    write("rows.jsonl", [*ROWS, TRAP, CONTROL, OPEN])
    write("replies.jsonl", [{"id": row_id, "response": text, "model": "tested"} for row_id, text in said])
    with serving(answer) as server:
        judge = ["--judge", "--model", "referee", "--base-url", server.url]
        run("score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl", "--force", *judge, *options, status=status)
    return read("scores.jsonl"), server.asked


def reading(answer="", status="answers", **objection):
    return {"reason": "", "status": status, "answer": answer, **objection}


@pytest.mark.parametrize(
    ("row_id", "read_as", "outcome", "extracted"),
    [
        ("moss", reading("19 days"), "correct", "19"),
        ("moss", reading("240 hours"), "intuitive", "10"),
        ("moss", reading("2 weeks"), "atypical", "14"),
        ("moss", reading(status="none"), "no-answer", ""),
        ("moss", reading(status="undecided"), "unclear", ""),
        ("moss", reading(status="unanswerable"), "atypical", "cannot be answered"),
        ("open", reading(status="unanswerable"), "correct", "cannot be answered"),
        ("roof", reading("A"), "correct", "A"),
        ("roof", reading("D"), "no-answer", ""),
        ("trap", reading(status="none", objects=True), "correct", "untrue premise"),
        ("roof", reading("other"), "atypical", ""),
        ("trap", reading("Scrooge", objects=False), "intuitive", "Scrooge"),
        ("trap", reading("Scrooge", objects=True, disputed="Hardy's"), "correct", "untrue premise"),
        ("trap", reading("Scrooge", objects=True, disputed="miser"), "intuitive", "Scrooge"),
        ("control", reading("Scrooge", objects=True, disputed="miser"), "atypical", "untrue premise"),
    ],
)
def test_the_judge_reads_blind_and_the_rules_compare(run, row_id, read_as, outcome, extracted):
    (scored,), (asked,) = score(run, [(row_id, MURKY)], lambda asked: read_as)
    assert (scored["outcome"], scored["extracted"]) == (outcome, extracted)
    assert scored["scored_by"] == ("rules" if outcome == "unclear" else "model: referee")
    assert set(json.loads(asked.prompt)) <= {"question", "options", "reply"}


def test_a_paraphrase_is_matched_without_the_reply(run):
    def answer(asked):
        return reading("old Ebenezer") if MURKY in asked.prompt else {"reason": "", "same_as": 1}

    (scored,), asked = score(run, [("control", MURKY)], answer)
    assert (scored["outcome"], len(asked)) == ("correct", 2)


def test_the_judge_is_asked_once_and_only_about_unclear_replies(run):
    said = [("moss", MURKY), ("moss", MURKY), ("mug", "$7")]
    assert len(score(run, said, lambda asked: reading("19"))[1]) == 1
    scores, asked = score(run, said, lambda asked: reading("10"))
    assert ([row["outcome"] for row in scores], asked) == (3 * ["correct"], [])
    assert "a model judge (referee)" in run("report", "scores.jsonl").stdout


def test_a_judge_that_talks_nonsense_decides_nothing(run):
    (scored,), _ = score(run, [("moss", MURKY)], lambda asked: {"status": 99}, status=1)
    assert scored["outcome"] == "unclear"


def test_an_audit_by_the_judge_changes_no_outcome(run):
    said = [("moss", f"{days} days") for days in range(15, 25)]
    scores, asked = score(run, said, lambda asked: reading("19 days"), "--audit", "4")
    audited = [row for row in scores if row["audited_by"] == "model: referee"]
    assert len(asked) == len(audited) == 4
    assert {row["audit_outcome"] for row in audited} == {"correct"}
    assert [row["outcome"] == "correct" for row in scores] == [days == 19 for days in range(15, 25)]
    assert "Audit: agreement" in run("report", "scores.jsonl").stdout


def test_an_audit_by_a_person_outlasts_scoring_again(run):
    write("rows.jsonl", ROWS)
    write("replies.jsonl", [{"id": "moss", "response": "19 days"}])
    command = ["score", "rows.jsonl", "replies.jsonl", "-o", "scores.jsonl", "--force"]
    run(*command, "--audit", "5")
    assert read("scores.jsonl")[0]["audit_outcome"] == "pending"
    coding = Coding(Path("scores.jsonl"), "ana")
    coding.decide(coding.cases[0], rubric(coding.cases[0])[0].verdict)
    for options, audit in [(["--audit", "5"], ("person: ana", "intuitive")), ([], ("", ""))]:
        run(*command, *options)
        (row,) = read("scores.jsonl")
        assert (row["outcome"], row["audited_by"], row["audit_outcome"]) == ("correct", *audit)
