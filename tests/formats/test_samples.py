"""Files that an earlier release wrote must open whole. The samples are a scripted study; never edit them."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import itemforge
from itemforge.authoring.review.session import Session
from itemforge.bank.workspace import shipped
from itemforge.llm.journal import Journal
from tools.schemas import FORMATS

SAMPLES = Path(__file__).parent / "samples" / "format-1"
SERVER = ["--base-url", "http://127.0.0.1:9/v1", "--max-requests", 0]
SCORE = ["score", "rows.jsonl", "replies.jsonl", "--codes", "scores.codes.jsonl"]

# For each format: its sample, and a command that reads it.
STORED = {
    "item": ("items/bias.jsonl", ["show", "items"]),
    "settings": ("itemforge.toml", ["validate", "items"]),
    "stories": ("stories/*/*.toml", ["generate", "sunk-cost"]),
    "family": ("families/*.toml", ["generate", "rabatt"]),
    "conditions": ("conditions.toml", ["export", "items", "--conditions-file", "conditions.toml"]),
    "packet": ("packets/reviewer-a.json", ["review", "model", "packets/reviewer-a.json", *SERVER]),
    "assignment": ("reviews/assignments/*", ["review", "status"]),
    "review-log": ("reviews/logs/*", ["review", "status"]),
    "rulings": ("reviews/rulings.ndjson", ["review", "status"]),
    "withdrawals": ("reviews/withdrawals.ndjson", ["review", "status"]),
    "drafts": ("runs/drafts.jsonl", ["release", "items", "-o", "again"]),
    "journal": ("runs/expand.jsonl", ["expand", "items/bias.jsonl", *SERVER]),
    "row": ("rows.jsonl", SCORE),
    "reply": ("replies.jsonl", SCORE),
    "score": ("scores.jsonl", ["report", "scores.jsonl"]),
    "code": ("scores.codes.jsonl", SCORE),
    "release": ("release/release.json", ["release", "verify", "release"]),
}


@pytest.fixture(autouse=True)
def _in_a_copy(run, tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copytree(SAMPLES.with_name("format-1-families"), tmp_path, dirs_exist_ok=True)


def records(path):
    text = path.read_text()
    if path.suffix == ".toml":
        return [tomllib.loads(text)]
    return [json.loads(text)] if path.suffix == ".json" else [json.loads(line) for line in text.splitlines()]


def test_every_stored_format_has_a_sample():
    assert STORED.keys() == FORMATS.keys() - {"validation-report", "review-status"}


@pytest.mark.parametrize("name", STORED)
def test_the_sample_fits_the_published_schema(name):
    schema = Draft202012Validator(json.loads((shipped("schemas") / f"{name}.schema.json").read_text()))
    found = [record for path in Path().glob(STORED[name][0]) for record in records(path)]
    assert found and all(map(schema.is_valid, found)) and not schema.is_valid([])


@pytest.mark.parametrize("name", STORED)
def test_a_newer_format_is_named_as_the_cause(run, name):
    pattern, command = STORED[name]
    for path in Path().glob(pattern):
        path.write_text(re.sub(r'(format"? ?[:=] ?)1\b', r"\g<1>2", path.read_text()))
    assert re.search("Upgrade itemforge|newer version", run(*command, status=2).stderr)


def test_banks_open_whole_and_keep_their_proofs(run):
    for path in Path("items").iterdir():
        itemforge.save(itemforge.load(path), "copy.jsonl", force=True)
        assert records(Path("copy.jsonl")) == records(path)
    report = itemforge.validate("items")
    assert (report.items, report.proved, report.checked, report.findings) == (12, 6, 2, [])  # 2 await a ruling


def test_reviews_give_the_same_decisions(run):
    run("review", "merge", *Path("packets").glob("*.jsonl"))
    status = json.loads(run("review", "status", "--format", "json").stdout)
    assert status["total"] == {"items": 12, "accepted": 5, "rejected": 1, "disputed": 0, "unreviewed": 6, "revised": 1}
    assert (status["voided_verdicts"], status["agreement"]["counts"]) == (2, {"accept": 8, "reject": 2, "edit": 2})
    session = Session.open(Path("packets/reviewer-a.json"))
    assert (session.done, session.total, session.progress.debrief.purpose) == (7, 7, "Arithmetic")


def test_replies_are_scored_as_before_with_their_codes(run):
    again = map(json.loads, run(*SCORE).stdout.splitlines())
    for new, old in zip(again, records(Path("scores.jsonl")), strict=True):
        assert old.items() <= new.items()
    run("report", "scores.jsonl", "-o", "report.html")
    assert "warned" in Path("report.html").read_text()


def test_conditions_journals_drafts_and_releases_open(run):
    assert (
        "Take care." in run("export", "items", "--conditions-file", "conditions.toml", "--condition", "warned").stdout
    )
    for entry in records(Path("runs/expand.jsonl")):
        assert Journal(Path("runs/expand.jsonl")).get(entry["request"]).text == entry["text"]
    run("release", "items", "-o", "again")
    assert "not-json (1)" in Path("again/METHODS.md").read_text()
    assert "intact: 2 items" in run("release", "verify", "release").stdout
