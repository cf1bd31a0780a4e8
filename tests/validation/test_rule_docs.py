"""Each rule's documentation is true: its bad example raises it, and its good example does not."""

import json
import re
from itertools import count

import pytest

from itemforge.authoring.validation.rule import all_rules
from itemforge.authoring.validation.run import validate_files
from itemforge.generators.library import Library
from tests.making import write_bank


def records(example):
    """JSON objects. `30 x {...}` repeats one, with a counter in place of each #."""
    counter = count(1)
    while example := example.strip():
        repeat = re.match(r"(\d+) x ", example)
        example = example[repeat.end() :] if repeat else example
        _, end = json.JSONDecoder().raw_decode(example)
        for _ in range(int(repeat[1]) if repeat else 1):
            yield json.loads(example[:end].replace("#", str(next(counter))) if repeat else example[:end])
        example = example[end:]


def completed(record, index):
    item = {"format": 1, "id": f"item-{index}", "family": "quiz", "role": "trap", "set": f"set-{index}"} | record
    if "question" not in item:
        script = Library().find(item["family"], item.get("story", ""))
        params = script.read_params(item["params"]) if script else None
        made = script.render(params, item["wording"], item["role"]) if params else None
        item["question"] = made.question if made else f"What comes in place {index}?"
    return item


def rules_raised(rule, example, folder):
    lines = [example.strip().encode()] if rule.scope == "line" else map(completed, records(example), count())
    return {finding.rule for finding in validate_files([write_bank(folder / "bank.jsonl", lines)]).report.findings}


@pytest.mark.parametrize("name", all_rules())
def test_examples(name, tmp_path):
    rule = all_rules()[name]
    prose, bad, good = re.split(r"^(?:Bad|Good):\n", rule.doc, flags=re.MULTILINE)
    assert len(prose.strip().split("\n\n")) >= 2, "say what, then why"
    assert name in rules_raised(rule, bad, tmp_path)
    assert not rules_raised(rule, good, tmp_path) & {name, "schema", "damaged-line"}
