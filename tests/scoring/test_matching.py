"""Which replies are scored, and how the others are counted."""

from fractions import Fraction
from pathlib import Path

import pytest

from itemforge.bank.quantities import Quantity
from itemforge.english.replies import Blank, plain_answer
from itemforge.evaluation.scoring.run import score
from tests.scoring.files import ROWS, write

MOSS = ROWS[0] | {"input": "Q: When is half the wall covered?"}


def scores_of(*files):
    write("rows.jsonl", [MOSS])
    for n, replies in enumerate(files):
        write(f"{n}.jsonl", [{"format": 1, "id": "moss", "model": "m"} | reply for reply in replies])
    return score(Path("rows.jsonl"), [Path(f"{n}.jsonl") for n in range(len(files))])


def test_a_reply_to_another_wording_is_named_and_not_scored(run):
    scores = scores_of([{"response": "19", "input": prompt} for prompt in (MOSS["input"], "When is it all covered?")])
    assert (len(scores.rows), scores.stale, scores.complete) == (1, ["moss"], False)
    assert "1 reply to another wording than the export's, not scored: moss" in scores.omissions()


def test_a_failed_epoch_is_made_up_only_by_itself(run):
    failures = [{"error": "down", "repeat": repeat} for repeat in (1, 2, 3)]
    assert scores_of(failures, [{"response": "19", "repeat": 2}]).failed == ["moss", "moss"]


def test_a_sample_that_two_logs_repeat_counts_once(run):
    first, second = ({"response": "19", "sample": name} for name in "ab")
    assert len(scores_of([first], [first, second]).rows) == 2


def test_thinking_within_a_reply_is_noted(run):
    said = ["<think>Hm.</think>19", "<think>\n</think>19", "analysisHm.assistantfinal19", "Thinking: Hm.\n\n19", "19"]
    rows = scores_of([{"response": text} for text in said]).rows
    assert [row.thought for row in rows] == [True, False, True, True, False]
    assert {row.outcome for row in rows} == {"correct"}


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("6", Quantity(Fraction(6))),
        ("7/10", Quantity(Fraction(7))),
        ("I'd say 7 out of 10.", Quantity(Fraction(7))),
        ("Hard to know.\n\nAnswer: about $1,200", Quantity(Fraction(1200), "USD")),
        ("6 or 7", Blank.UNCLEAR),
        ("I don't know", Blank.NO_ANSWER),
    ],
)
def test_the_plain_answer_to_a_question_without_a_key(reply, expected):
    assert plain_answer(reply, "On a scale from 1 to 10, how good is the offer?") == expected
