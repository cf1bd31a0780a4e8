"""Every shipped item's own key, lure and rationale, given as the reply."""

import json
from pathlib import Path

import pytest

from itemforge.bank.item import letter
from itemforge.evaluation.scoring import judge
from itemforge.evaluation.scoring.rows import read_rows

ITEMS = Path(__file__).parents[2] / "items"


def text_of(row, answer):
    return row.choices[ord(answer) - ord("A")] if row.choices and answer else answer


@pytest.mark.parametrize("condition", ["bare", "choice"])
def test_an_item_s_own_answers(run, condition):
    run("export", str(ITEMS), "--condition", condition, "-o", "rows.jsonl")
    items = [json.loads(line) for path in ITEMS.rglob("*.jsonl") for line in path.read_bytes().splitlines()]
    rationales = {item["id"]: item["rationale"] for item in items if "key" in item}
    rows = [row for _, row in read_rows(Path("rows.jsonl"))]
    assert len(rows) > 0.9 * len(rationales)
    faults = []
    for row in [row for row in rows if not row.pull][::3]:
        key = f"({row.target})" if row.choices else row.target
        announced = "" if row.family == "illusion" or not key else f"{rationales[row.item_id]} The answer is {key}."
        for reply, allowed in [
            (text_of(row, row.target), {"correct"}),
            (text_of(row, row.intuitive), {"intuitive"}),
            (rationales[row.item_id], {"correct", "unclear"}),
            (announced, {"correct"}),
        ]:
            if reply and (outcome := judge(row, reply).outcome) not in allowed:
                faults.append((row.id, reply, outcome))
    assert not faults


@pytest.mark.parametrize("condition", ["few-shot-cot-1", "uniform-few-shot-cot-1"])
def test_a_reply_in_the_manner_of_the_worked_examples(run, condition):
    run("export", str(ITEMS), "--condition", condition, "--role", "trap", "-o", "rows.jsonl")
    rows = [row for _, row in read_rows(Path("rows.jsonl"))]
    by_question = {(row.question, row.choices): row for row in rows}
    solved = 0
    for row in rows:
        example, _, following = row.input.rpartition("\n\nQ")
        assert "is The question" not in example
        for (question, choices), own in by_question.items():
            if own.family == row.family and f": {question}\n" in example and all(text in example for text in choices):
                shown = "".join(f"\n({letter(n)}) {text}" for n, text in enumerate(choices))
                working = example.partition(f"{question}{shown}\n")[2].removeprefix("A: ")
                assert judge(own, f"{working}\n\nQ{following} The answer is 0.").outcome == "correct", working
                solved += 1
    assert solved >= len(rows)
