from pathlib import Path

import pytest

from itemforge.evaluation.scoring.coding import Coding, rubric
from itemforge.tui.coding import CodingApp
from tests.scoring.files import ROWS, read, write
from tests.tui.driving import drive

SCORES = Path("scores.jsonl")
HEDGE = "[bold]10 or 19[/] \x1b[2J"


@pytest.fixture
def rescore(run):
    """Scores one clear reply and two equal unclear ones, and gives their outcomes."""
    write("rows.jsonl", [row | {"condition": "secret-condition", "family": "secret-family"} for row in ROWS])

    def again(said=HEDGE):
        texts = ["19 days", said, said]
        write("replies.jsonl", [{"id": "moss", "response": text, "model": "secret-model"} for text in texts])
        run("score", "rows.jsonl", "replies.jsonl", "-o", SCORES, "--force")
        return [row["outcome"] for row in read(SCORES)]

    assert again() == ["correct", "unclear", "unclear"]
    return again


def press(coder, *steps):
    """Codes with `steps`, each a key or a burst of them, and returns what the screen showed at first."""
    coding = Coding(SCORES, coder)

    async def script(user):
        for step in steps:
            await user.press(*([step] if isinstance(step, str) else step))

    screen = drive(CodingApp(coding), script).seen[0]
    coding.save()
    return screen


def test_an_answer_typed_without_t_is_that_answer_and_chooses_no_option(rescore):
    press("ana", [*"12 days", "enter"])
    assert [(row["outcome"], row["extracted"]) for row in read(SCORES)[1:]] == 2 * [("atypical", "12")]


def test_the_screen_is_blind_and_a_decision_survives_scoring_again(rescore):
    screen = press("ana", "1")
    assert "Reply 1 of 1" in screen
    assert "[bold]10 or 19[/]" in screen
    assert not any(word in screen for word in ("secret", "correct", "intuitive", "\x1b"))
    assert [(row["outcome"], row["extracted"], row["scored_by"]) for row in read(SCORES)[1:]] == 2 * [
        ("intuitive", "10", "person: ana")
    ]
    assert rescore() == ["correct", "intuitive", "intuitive"]
    assert rescore("19 or 10") == ["correct", "unclear", "unclear"]


def test_undo_takes_a_decision_back_without_rewriting_the_log(rescore):
    press("ana", "2", "u")
    assert [code["outcome"] for code in read("scores.codes.jsonl")] == ["correct", "unclear"]
    assert rescore() == ["correct", "unclear", "unclear"]


def test_a_typed_answer_is_scored_by_value(rescore):
    press("ana", "t", *"2 weeks", "enter")
    assert (read(SCORES)[1]["outcome"], read(SCORES)[1]["extracted"]) == ("atypical", "14")


def test_coders_who_disagree_leave_the_reply_unclear(rescore, run):
    for coder, place, outcome in [("ana", 1, "correct"), ("bo", 1, "correct"), ("cy", 0, "unclear")]:
        coding = Coding(SCORES, coder)
        (case,) = coding.cases
        coding.decide(case, rubric(case)[place].verdict)
        assert rescore()[1] == outcome
    assert "nothing left" in run("code", SCORES, "--as", "ana").stderr


def test_a_line_torn_by_a_crash_loses_only_itself(rescore):
    Path("scores.codes.jsonl").write_text('{"format":1,"case":"ab')
    coding = Coding(SCORES, "ana")
    coding.decide(coding.cases[0], rubric(coding.cases[0])[-1].verdict)
    assert len(coding.log.damaged) == 1
    assert rescore()[1] == "no-answer"


def test_coding_needs_a_terminal(rescore, run):
    assert "needs a terminal" in run("code", SCORES, "--as", "ana", status=2).stderr
