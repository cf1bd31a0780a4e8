"""Every shipped item's own key, lure and rationale, given as the reply."""

import json
from pathlib import Path

import pytest

from itemforge.evaluation.scoring import judge
from itemforge.evaluation.scoring.rows import read_rows

ITEMS = Path(__file__).parents[2] / "items"


def text_of(row, answer):
    return row.choices[ord(answer) - ord("A")] if row.choices and answer else answer


@pytest.mark.parametrize("condition", ["bare", "choice"])
def test_an_item_s_own_answers(run, condition):
    run("export", str(ITEMS), "--condition", condition, "-o", "rows.jsonl")
    items = [json.loads(line) for path in ITEMS.rglob("*.jsonl") for line in path.read_bytes().splitlines()]
    rationales = {item["id"]: item["rationale"] for item in items}
    rows = [row for _, row in read_rows(Path("rows.jsonl"))]
    assert len(rows) > 0.9 * len(items)
    faults = []
    for row in rows:
        # A bias item's rationale may only describe its option ("so stopping is better"), which takes a person.
        describes = row.choices and not row.family.startswith("crt") and row.family != "illusion"
        for reply, allowed in [
            (text_of(row, row.target), {"correct"}),
            (text_of(row, row.intuitive), {"intuitive"}),
            (rationales[row.item_id], {"correct", "unclear"} if describes else {"correct"}),
        ]:
            if reply and (outcome := judge(row, reply).outcome) not in allowed:
                faults.append((row.id, reply, outcome))
    assert not faults
