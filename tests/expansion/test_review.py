"""Expansion and review together: who can make a story trusted, and what a rejection does."""

import json
from pathlib import Path

import pytest

from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.proving import rule_on_story, story_to_rule_on
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from tests.expansion.scripted import bank, capable, new_traps, seed_bank
from tests.generators.test_own_stories import STORY, save
from tests.llm.server import serving

SCREEN = {
    "working": "",
    "answer": "A",
    "confidence": "sure",
    "remarks": [],
    "decision": "accept",
    "reasons": [],
    "note": "",
}


def grown(run):
    seed_bank("sunk-cost")
    with serving(capable) as server:
        run("expand", "items", "--to", 5, "--base-url", server.url)


def unproved(run):
    return json.loads(run("validate", "items", "--format", "json").stdout)["unproved"]


def people_review(run, decision):
    trap = new_traps()[0]
    run("review", "assign", "items", "--reviewers", "ann,ben", "-o", "packets")
    for packet in Path("packets").glob("*.json"):
        session = Session.open(packet)
        session.position = [question.question for question in session.packet.questions].index(trap.question)
        session.lock(trap.key.text, "sure")
        session.judge(decision, ["unclear"] if decision == "reject" else [])
        run("review", "merge", session.log)


def rule_on_story_of(item, decision):
    work = Adjudication(list(Path("items").rglob("*.jsonl")), "sam")
    rule_on_story(work, story_to_rule_on(work.proof(item)), decision)


def test_a_story_proves_keys_once_a_ruling_trusts_it_and_until_it_is_edited(run):
    grown(run)
    assert unproved(run) == 3
    people_review(run, "accept")
    assert unproved(run) == 3
    rule_on_story_of(new_traps()[0], "trust")
    assert unproved(run) == 0
    (story,) = Path("stories").rglob("*.toml")
    story.write_text(story.read_text().replace('situation = "', 'situation = "now '))
    assert unproved(run) == 3


def test_a_rejected_item_stops_counting(run):
    grown(run)
    people_review(run, "reject")
    with serving(capable) as server:
        run("expand", "items", "--to", 5, "--base-url", server.url)
    assert len(new_traps()) == 2


def test_a_models_screen_is_recorded_and_never_counts_as_a_persons(run):
    grown(run)
    run("review", "assign", "items", "--reviewers", "ann,ben", "-o", "packets")
    with serving(lambda asked: "Hm." if asked.number == 1 else SCREEN) as server:
        for name in ("ann", "ben"):
            log = run(
                "review", "model", f"packets/{name}.json", "--base-url", server.url, "--model", name
            ).stdout.strip()
            assert {json.loads(line)["by"]["kind"] for line in Path(log).read_text().splitlines()} == {"model"}
            run("review", "merge", log)
        sent = len(server.asked)
        run("review", "model", "packets/ann.json", "--base-url", server.url, "--model", "ann")
        assert len(server.asked) == sent
    assert not any("sunk" in asked.prompt for asked in server.asked)
    assert {Decisions(Workspace.of(Path())).status(item) for item in bank()} == {"unreviewed"}
    assert unproved(run) == 3


def test_replies_that_do_not_fit_leave_their_questions_unjudged(run):
    seed_bank("sunk-cost")
    run("review", "assign", "items", "--reviewers", "ann,ben", "-o", "packets")
    with serving(lambda asked: SCREEN | {"decision": "maybe"}) as server:
        summary = run("review", "model", "packets/ann.json", "--base-url", server.url, status=1).stderr
    assert "judged 0 of" in summary and "does not fit the form" in summary
    with serving(lambda asked: SCREEN if asked.number > 3 else "Hm.") as server:
        command = ["review", "model", "packets/ann.json", "--base-url", server.url, "--concurrency", 1]
        run(*command, status=1)
        run(*command)


def test_accepting_items_trusts_no_story_and_rejecting_one_ends_the_trust(run):
    save(STORY)
    run("generate", "crt-handshakes", "--story", "pen-pals", "-n", 2, "--with-controls")
    trap, _, other_trap, _ = bank()

    def unproved_after(item, decision):
        Adjudication(list(Path("items").rglob("*.jsonl")), "sam").rule(item, decision, "checked")
        return unproved(run)

    assert unproved_after(trap, "accept") == 4
    for decision, left in (("trust", 0), ("withdraw", 4), ("trust", 0)):
        rule_on_story_of(trap, decision)
        assert unproved(run) == left
    assert unproved_after(other_trap, "reject") == 4
    with pytest.raises(ItemforgeError, match="items is rejected"):
        rule_on_story_of(trap, "trust")
    result = run("generate", "crt-handshakes", "-n", 18, "-o", "-")
    assert "pen-pals" in result.stderr and "pen-pals" not in result.stdout
