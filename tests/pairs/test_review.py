"""Pairs in review and in expansion."""

import json
from pathlib import Path

import pytest

from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.packet import JUDGEMENTS, read_packet
from itemforge.authoring.validation.run import validate_files
from itemforge.errors import ItemforgeError
from tests.expansion.scripted import bank
from tests.llm.server import in_turn, serving
from tests.making import items_of, write_bank
from tests.pairs.making import pair, pairs
from tests.review.study import Study


def test_nobody_gets_both_versions_of_a_story_in_any_round(tmp_path):
    study = Study(tmp_path, [item for n in range(6) for item in pair(n, story=f"story-{n % 3}")])
    by_question = {item.question: item for item in study.items}
    met = {}
    for names in (("ann", "bo"), ("ann", "bo", "cy", "di")):
        for packet in map(read_packet, study.assign(*names, per_item=2)):
            assert JUDGEMENTS in packet.instructions
            for item in (by_question[question.question] for question in packet.questions):
                met.setdefault((packet.reviewer, item.story), set()).add(item.role)
    assert len(met) == 4 * 3 and all(len(roles) == 1 for roles in met.values())
    for n in range(3):
        assert (
            met["ann", f"story-{n}"] != met["bo", f"story-{n}"] and met["cy", f"story-{n}"] != met["di", f"story-{n}"]
        )


def test_any_answer_serves_and_a_rejected_version_takes_the_other(tmp_path, run):
    study = Study(tmp_path, pairs(2))
    for packet in study.assign("ann", "bo", per_item=1):
        study.fill(packet, answer="37", remarks=["several-answers"])
    work = study.adjudication()
    assert study.statuses() == ["accepted"] * 4 and not work.search("to decide")
    work.rule(study.items[1], "reject", "unclear")
    rows = [json.loads(line) for line in run("export", study.file, "-o", "-").stdout.splitlines()]
    assert [row["id"] for row in rows] == ["own-pair-1-trap", "own-pair-1-twin"]


def test_an_edit_outside_the_slot_reaches_both_versions(tmp_path):
    study = Study(tmp_path, pair(1))
    work = study.adjudication()
    for old, new in (("say to", "think of"), ("red", "bright red")):
        trap = study.items[0]
        work.revise(trap, Edit.of(trap)._replace(question=trap.question.replace(old, new)), "clearer")
    assert [item.question[26:] for item in study.items] == [
        "bright red. What do you think of it?",
        "blue. What do you think of it?",
    ]
    assert validate_files([study.file]).report.pairs_proved == 1
    with pytest.raises(ItemforgeError, match="mend the error"):
        work.revise(study.items[0], Edit.of(study.items[0])._replace(question="Is it green?"), "shorter")


def test_a_paired_family_grows_by_stories_with_no_blind_solve(run):
    run("families", "--new", "cost-pair")
    run("generate", "cost-pair", "-n", 2, "-o", "items/cost.jsonl")
    story = {
        "situation": "a locker",
        "text.trap": "Storing skis in town for a year comes to {cost}. Rate that offer, from 0 (bad) to 100 (superb).",
    }
    with serving(in_turn(story)) as server:
        run("expand", "items", "--to", 3, "--base-url", server.url)
    assert len(server.asked) == 1 and "no right answer" in server.asked[0].prompt
    assert "Correct" not in server.asked[0].prompt
    assert "3 pairs proved" in run("validate", "items", "--strict").stdout


def test_typed_pairs_grow_from_one_text_with_a_gap(run):
    write_bank("items/own.jsonl", pair(1))
    draft = {
        "situation": "soup",
        "question": "A menu calls its soup [[ ]]. Rate it from 0 to 100.",
        **{"trap_gap": "homely", "twin_gap": "plain", "trap_pull": "higher", "twin_pull": "lower"},
    }
    with serving(in_turn(draft | {"twin_pull": "higher"}, draft)) as server:
        run("expand", "items", "--to", 2, "--base-url", server.url)
    assert "Both versions pull" in server.asked[1].prompt
    assert bank()[-1].question == "A menu calls its soup plain. Rate it from 0 to 100."
    assert "2 pairs proved" in run("validate", Path("items"), "--strict").stdout


def test_a_release_quotes_the_instructions_once_where_only_some_packets_held_pairs(tmp_path, run):
    study = Study(tmp_path, items_of("crt1", 2))
    study.fill(study.assign("ann", per_item=1)[0])
    write_bank(study.file, [*study.items, *pairs(2)])
    study.assign("bo", "cy", per_item=2)
    run("release", study.file, "-o", "v1")
    methods = Path("v1/METHODS.md").read_text()
    assert methods.count("You will see some questions") == methods.count("Work alone") == 1
    assert methods.count(JUDGEMENTS) == 1 and f"Some of their packets also said:\n\n> {JUDGEMENTS}" in methods
