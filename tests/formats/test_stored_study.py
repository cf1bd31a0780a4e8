"""A whole study as the release that wrote format 1 stored it, and that release's tutorial.

The study has every family of that release, typed items, stories of its own, a scripted review and a scripted model.
The counts here are what that release said of it.
"""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import itemforge
from itemforge.authoring.review.session import Session
from itemforge.bank.workspace import ModelSettings
from itemforge.evaluation.run import journal_path, requests_for
from itemforge.llm.client import saved_reply
from itemforge.llm.journal import Journal
from itemforge.llm.server import Server
from tests.llm.server import serving

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "samples" / "format-1-study"
FINGERPRINT = "6c3a95d6826a2c5c20dc42d5d63e66948aec2014a2f94f8135d73df451122739"


@pytest.fixture
def study(run, tmp_path, monkeypatch):
    with tarfile.open(STORED / "study.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path / "study")


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_the_bank_opens_whole_and_keeps_its_proofs(run, study):
    for file in Path("items").rglob("*.jsonl"):
        itemforge.save(itemforge.load(file), "copy.jsonl", force=True)
        assert records("copy.jsonl") == records(file)
    report = itemforge.validate("items")
    assert (report.items, report.findings) == (363, [])
    # Of the 343 that were proved, 72 are of designs since replaced. The others stay proved, but for those from stories
    # of its own, which are checked until someone rules on the story.
    assert report.proved + report.checked >= 343 - 72
    own = {item.id for item in itemforge.load("items") if item.origin.story_hash}
    unproved = json.loads(run("validate", "items", "--unproved", "--format", "json").stdout)["unproved_items"]
    assert {each["id"] for each in unproved if each["key_status"] == "checked"} <= own
    assert len(own) == 16


def test_its_stories_give_more_items(run, study):
    run("generate", "crt-handshakes", "--story", "pen-pals", "-n", 2, "--with-controls")
    run("generate", "crt3", "--story", "thyme", "-n", 2)
    run("refresh", "items/bias/sunk-cost.jsonl", "-o", "items/form.jsonl")
    run("validate", "items")


def test_its_packets_and_reviews_give_the_same_decisions(run, study):
    run("review", "merge", *Path("packets").glob("*.jsonl"))
    total = json.loads(run("review", "status", "--format", "json").stdout)["total"]
    assert total.items() >= {"items": 363, "accepted": 16, "rejected": 1, "unreviewed": 346, "revised": 1}.items()
    session = Session.open(Path("packets/reviewer-a.json"))
    assert session.done == session.total > 16


def test_its_journal_answers_a_run_and_its_scores_stand(run, study):
    # A journal files a reply under its server's address. No request is made here.
    server, journal = Server("scripted", "http://127.0.0.1:42797/v1"), Journal(journal_path(Path("replies.jsonl")))
    saved = [saved_reply(journal, server, one) for one in requests_for(Path("prompts.jsonl"), ModelSettings()).values()]
    assert [entry.text for entry in saved] == [one["response"] for one in records("replies.jsonl")]
    again = map(json.loads, run("score", "prompts.jsonl", "replies.jsonl").stdout.splitlines())
    assert [one["outcome"] for one in again] == [one["outcome"] for one in records("scores.jsonl")]
    run("report", "scores.jsonl", "-o", "report.html")
    assert "40 replies" in Path("report.html").read_text()


def test_its_release_verifies_and_can_be_followed(run, study):
    assert f"360 items. Fingerprint: {FINGERPRINT}" in run("release", "verify", "traps-v1").stdout
    run("validate", "traps-v1")
    said = run("release", "items", "-o", "traps-v2", "--previous", "traps-v1").stderr
    assert "0 added, 0 removed, 0 changed, 360 unchanged" in said


def test_that_releases_tutorial_runs(tmp_path):
    with serving(lambda asked: "The answer is A.") as server:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        settings = os.environ | {"PATH": path, "OPENAI_BASE_URL": server.url}
        command = ["bash", "-eux", STORED / "tutorial.sh"]
        done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    assert "validate found an error" in done.stdout and "is intact" in done.stdout
