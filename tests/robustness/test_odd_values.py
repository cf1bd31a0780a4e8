"""Every odd value in every field, as far as the schema admits it, all in one file and through each of its commands."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import pytest

from fuzz.mutation import ESCAPE, odd_versions
from fuzz.sample import run, sample
from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.english.questions import crt as prose
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.scored import Scored
from tests.making import write_bank

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("workspace")]


def odd_records(lines, kind, *distinct):
    """The fields `distinct` get a number, unless they hold the odd value."""
    records = []
    for line in lines:
        plain = json.loads(line)
        for version in odd_versions(line, "line.json"):
            with suppress(msgspec.DecodeError):
                record = msgspec.to_builtins(msgspec.json.decode(version, type=kind))
                records.append(record | {n: f"{plain[n]}-{len(records)}" for n in distinct if record[n] == plain[n]})
    return list({record["id"]: record for record in records}.values())


def ran(*commands):
    for command in commands:
        result = run(command)
        assert result.exception is None or isinstance(result.exception, SystemExit), (command, result.exception)
        assert result.exit_code in (0, 1) and ESCAPE not in result.output, command
    return result


def test_in_a_bank(monkeypatch):
    monkeypatch.setattr(prose, "read", cache(prose.read))  # most versions keep their question
    monkeypatch.setattr("itemforge.files.parallel.MAX_WORKERS", 1)  # or each worker fills a cache of its own
    lines = [data.splitlines()[0] for name, data in sample().items() if name.startswith("items/")]
    items = odd_records(lines, Item, "id", "set")
    assert len(items) > 2_000
    write_bank("odd/all.jsonl", items)
    Path("itemforge.toml").write_text("validate.ignore = ['duplicate-item', 'near-duplicate']")
    ran("validate odd", "validate odd --format github", "show odd", "stats odd", "split odd -o parts")
    ran("refresh odd --seed 1 -o form", "import odd/all.jsonl -o again.jsonl")
    ran("export odd --allow-errors --condition cot,choice-all-orders -o all.csv")
    ran("export odd --allow-errors --to survey -o survey", "export odd --allow-errors --to promptfoo -o promptfoo")
    findings = json.loads(ran("validate odd --format json").stdout)["findings"]
    faulty = {finding["line"] for finding in findings if finding["severity"] == "error"}
    write_bank("odd/all.jsonl", [item for line, item in enumerate(items, 1) if line not in faulty])
    assert ran("release odd -o out", "release verify out").exit_code == 0
    ran("review assign odd --reviewers ben,cy -o round", "review status odd")
    ran("expand odd --to 700 --offline --family crt1 --family crt3 --family sunk-cost")
    assert list(read_items([*Path("form").iterdir(), Path("odd/all.jsonl")]))


def test_in_an_export():
    rows = odd_records(sample()["rows.jsonl"].splitlines()[::2], Row, "id")
    rows = [row for row in rows if row["format"] == 1 and (not row["choices"] or row["target"] == "A")]
    rows = [row for row in rows if not row.get("pull")]  # an odd one is refused, with the whole file
    assert len(rows) > 1_000
    write_bank("odd.jsonl", rows)
    write_bank("said.jsonl", [{"id": row["id"], "response": text} for row in rows for text in ("A", row["target"])])
    ran("score odd.jsonl said.jsonl -o out.jsonl", "report out.jsonl --tables tables")


def test_in_scores():
    scores = odd_records(sample()["scores.jsonl"].splitlines()[:3], Scored, "id")
    assert len(scores) > 1_000
    write_bank("odd.jsonl", scores)
    ran("report odd.jsonl --tables tables -o report.html")
