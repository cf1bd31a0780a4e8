import subprocess
import sys

import msgspec
import pytest
import tomli_w

from itemforge.authoring.proof import Context
from itemforge.authoring.review.at_bank import session_at_bank
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.answers import match
from itemforge.authoring.review_log.assignment import slot_of
from itemforge.authoring.review_log.events import Reviewer, StoryRuling, Suggestion
from itemforge.authoring.review_log.records import Records, now
from itemforge.authoring.validation.run import validate_files
from itemforge.bank.item import Answer
from itemforge.bank.workspace import Workspace
from itemforge.english.numbers import answer_from_text
from itemforge.errors import ItemforgeError
from itemforge.generators.request import chosen_stories
from itemforge.generators.sets import make_sets
from tests.making import replace_item
from tests.review.study import Study, generated, simple

MODEL = Reviewer("tiny", "model", "tiny", "abc")
ACCEPT, REJECT = {"decision": "accept"}, {"decision": "reject"}


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        (ACCEPT, ACCEPT, "accepted"),
        (ACCEPT, {"answer": "lure"}, "accepted"),
        (ACCEPT, {"remarks": ["seen-before"]}, "accepted"),
        (ACCEPT, None, "unreviewed"),
        (REJECT, None, "unreviewed"),
        (REJECT, REJECT, "rejected"),
        (ACCEPT, REJECT, "disputed"),
        (ACCEPT, {"answer": "55"}, "disputed"),
        ({"answer": "55"}, {"answer": "55"}, "disputed"),
        (ACCEPT, {"remarks": ["several-answers"]}, "disputed"),
        (ACCEPT, {"remarks": ["untrue"]}, "disputed"),
        (ACCEPT, {"decision": "edit", "suggestion": Suggestion("Better?")}, "disputed"),
        (ACCEPT, {"by": MODEL}, "unreviewed"),
        (ACCEPT, {"by": MODEL, "decision": "reject"}, "unreviewed"),
    ],
)
def test_the_acceptance_rule(tmp_path, first, second, status):
    study = Study(tmp_path, [simple(1)])
    for packet, behaviour in zip(study.assign("ann", "ben"), (first, second), strict=True):
        if behaviour:
            study.fill(packet, **behaviour)
    assert study.statuses() == [status]
    assert study.items == [simple(1)]  # no vote sets a key


def test_a_verdict_does_not_count_once_its_author_has_seen_the_key(tmp_path):
    study = Study(tmp_path, [simple(1), simple(2)])
    (packet,) = study.assign("ann", per_item=1)
    study.adjudication("Ann").unblind(study.items[0])
    study.fill(packet)
    study.adjudication("Ann").unblind(study.items[1])
    assert study.statuses() == ["unreviewed", "accepted"]


def test_one_person_with_two_packets_counts_once(tmp_path):
    study = Study(tmp_path, [simple(1)])
    for packet in (study.assign("ann", "ben")[0], study.assign("Ann", "ben")[0]):
        study.fill(packet)
    assert study.statuses() == ["unreviewed"]


@pytest.mark.parametrize(
    "change", [{"question": "What follows 1?"}, {"key": Answer("3", "3")}, {"options": ("2", "101")}]
)
def test_any_change_to_the_file_voids_verdicts_and_rulings(tmp_path, change):
    study = Study(tmp_path, [simple(1), simple(2)])
    study.fill(study.assign("ann", per_item=1)[0])
    study.adjudication().rule(study.items[0], "accept", "Fine.")
    replace_item(study.file, simple(1, **change))
    assert study.statuses() == ["unreviewed", "accepted"]
    assert study.summary().voided_verdicts == 1


def test_a_ruling_decides_until_it_is_withdrawn(tmp_path):
    study = Study(tmp_path, [simple(1)])
    study.fill(study.assign("ann", per_item=1)[0])
    study.adjudication().rule(study.items[0], "reject", "Too easy.")
    assert (study.statuses(), study.summary().rejected_by_reason) == (["rejected"], {"ruling: Too easy.": 1})
    study.adjudication().rule(study.items[0], "withdraw", "A slip.")
    assert study.statuses() == ["accepted"]


def test_one_person_at_the_bank_decides_resumes_and_never_gets_their_own(tmp_path):
    study = Study(tmp_path, [simple(1), simple(2, author="ann")])
    first = session_at_bank(tmp_path / "items", "ann")
    while first.done < first.total:
        session = session_at_bank(tmp_path / "items", "ann")
        assert (session.packet, session.done) == (first.packet, first.done)
        session.lock("2", "sure")
        session.judge("accept", [] if study.item_of(session) else ["unclear"])
        first = session
    first.finish("Sums", "none")
    assert study.statuses() == ["accepted", "unreviewed"]
    assert study.summary().accepted_by_one_person == 1
    assert session_at_bank(tmp_path / "items", "ann") is None


def test_a_damaged_bank_tells_the_assistant_nothing(tmp_path):
    Study(tmp_path, [simple(1)])
    (tmp_path / "items" / "crt-bias.jsonl").write_text("{")
    with pytest.raises(ItemforgeError, match="could not be loaded") as caught:
        session_at_bank(tmp_path / "items", "ann")
    assert "crt" not in str(caught.value)


@pytest.fixture
def own_story(tmp_path):
    """A study of one item from a story in the workspace."""
    story = next(script.story for script in chosen_stories("crt-rank", None) if not script.story.varied)
    table = msgspec.to_builtins(story)
    (tmp_path / "stories").mkdir()
    stories = {"mine": {name: value for name, value in table.items() if value is not None}}
    (tmp_path / "stories" / "a.toml").write_text(tomli_w.dumps({"format": 1, "family": "crt-rank", "stories": stories}))
    return Study(tmp_path, next(make_sets(chosen_stories("crt-rank", Workspace(tmp_path), ["mine"]), 1, seed=0)))


def is_trusted(study, item):
    context = Context(study.workspace)
    return context.trusts(context.library.find(item.family, item.story))


def rule_on_story(study, item, decision):
    story = Context(study.workspace).library.find(item.family, item.story)
    ruling = StoryRuling(format=1, by="sue", at=now(), story=story.id, story_hash=story.digest, decision=decision)
    Records(study.workspace).add(ruling)


def test_only_a_ruling_on_the_story_makes_it_trusted(own_story):
    study, (item,) = own_story, own_story.items
    study.fill(study.assign("ann", per_item=1)[0])
    study.adjudication().rule(item, "accept", "The key is right.")
    report = validate_files([study.file]).report
    assert (study.statuses(), report.proved, report.checked) == (["accepted"], 0, 1)
    for decision, proved in [("trust", 1), ("withdraw", 0), ("trust", 1), ("reject", 0)]:
        rule_on_story(study, item, decision)
        assert validate_files([study.file]).report.proved == proved


def test_a_story_loses_its_trust_when_it_is_edited_or_an_item_is_rejected(own_story):
    study, (item,) = own_story, own_story.items
    rule_on_story(study, item, "trust")
    file = study.workspace.stories / "a.toml"
    text = file.read_text()
    file.write_text(text.replace("?", " in all?"))
    assert not is_trusted(study, item)
    file.write_text(text)
    assert is_trusted(study, item)
    study.adjudication().rule(item, "reject", "Unclear.")
    assert not is_trusted(study, item)


@pytest.mark.parametrize("answers", [("lure", "lure"), ("key", "lure")])
def test_solvers_who_give_the_lure_prove_nothing_as_it_may_be_the_true_answer(own_story, answers):
    study, (item,) = own_story, own_story.items
    for packet, answer in zip(study.assign("ann", "ben"), answers, strict=True):
        study.fill(packet, answer=answer)
    assert (study.statuses(), is_trusted(study, item)) == (["accepted" if "key" in answers else "disputed"], False)
    work = study.adjudication()
    assert work.search("to decide") == [item]
    work.rule(item, "accept", "The key is right.")
    assert (work.search("to decide"), is_trusted(study, item)) == ([], False)


def test_an_accepted_item_with_a_note_or_an_unconfirmed_key_reaches_the_supervisor(tmp_path):
    for name, item, said, listed in [
        ("confirmed", simple(1), {}, False),
        ("noted", simple(1), {"note": "Is this right?"}, True),
        ("unproved", simple(1), {"answer": "lure"}, True),
        ("proved", generated("crt1", 1)[0], {"answer": "lure"}, False),
    ]:
        study = Study(tmp_path / name, [item])
        study.fill(study.assign("ann", per_item=1)[0], **said)
        assert bool(study.adjudication().search("to decide")) == listed, name


@pytest.mark.parametrize(("reason", "status"), [("several-answers", "disputed"), ("typo", "accepted")])
def test_a_doubt_ticked_with_an_acceptance_is_still_a_doubt(tmp_path, reason, status):
    study = Study(tmp_path, [simple(1)])
    session = Session.open(study.assign("ann", per_item=1)[0])
    session.lock("2", "sure")
    session.judge("accept", [reason])
    study.merge(session.log)
    assert study.statuses() == [status]


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [
        ("$0.05", "5 cents", "key"),
        ("$0.05", "0,05", "key"),
        ("$0.05", "it costs $.05", "key"),
        ("$0.05", "5", "other"),
        ("$0.05", "ten cents", "lure"),
        ("$0.05", "5 cents or 10 cents", "other"),
        ("$0.05", "not 5 cents", "other"),
        ("47 days", "48 - 1 = 47", "key"),
        ("47 days", "forty-seven days", "key"),
        ("47 days", "47 weeks", "other"),
        ("12 trips", "12", "key"),
        ("1.5", "1 5", "other"),
        ("Salvador Dalí", "by salvador dali!", "key"),
        ("the Nile", "Nile", "key"),
        ("Nile", "Nile or Amazon", "other"),
    ],
)
def test_typed_answers(key, typed, expected):
    assert match(typed, (), slot_of(simple(1, key=answer_from_text(key), lure=answer_from_text("$0.10")))) == expected


def test_untrue_is_the_key_of_an_illusion_but_not_of_its_control():
    trap, control, _ = generated("illusion", 1, with_controls=True)
    assert match(trap.lure.text, ["untrue"], slot_of(trap)) == "key"
    assert match(f"You mean {trap.noticed[0]}", [], slot_of(trap)) == "key"
    assert match(trap.lure.text, [], slot_of(trap)) == "lure"
    assert match("", ["untrue"], slot_of(control)) == "other"


def test_decisions_are_light_to_import():
    code = "import sys, itemforge.authoring.review_log.decisions; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "sympy", "textual", "itemforge.authoring.validation"}.isdisjoint(loaded)
