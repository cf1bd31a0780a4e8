"""Model-written, model-labelled replies in the styles of chat, reasoning and base models, and of people in a survey.

ordinary.jsonl holds chat models' replies to the shipped items, and hard.jsonl replies written to mislead the rules.
A line with a `row` is followed by the replies to it.
`may_be_unclear` marks those that the rules may leave to a judge or a person.
No reply may get a wrong outcome.
"""

import json
from pathlib import Path

import msgspec
import pytest

from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge


def replies():
    for name in ("styles", "ordinary", "hard"):
        lines = Path(__file__).with_name(f"{name}.jsonl").read_bytes().splitlines()
        for number, line in enumerate(map(json.loads, lines), 1):
            if "row" in line:
                row = msgspec.convert({"id": "x", **line["row"]}, Row)
            else:
                yield pytest.param(row, line, id=f"{name} line {number}")


@pytest.mark.parametrize(("row", "case"), list(replies()))
def test_a_reply(row, case):
    allowed = {case["outcome"], "unclear"} if case.get("may_be_unclear") else {case["outcome"]}
    verdict = judge(row, case["reply"])
    assert verdict.outcome in allowed
    assert verdict.outcome != "answered" or verdict.extracted == case["extracted"]
