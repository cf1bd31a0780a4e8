"""Rulings on formulas and stories, referrals, and formulas that editors and writers give."""

import pytest
from msgspec.structs import replace

from itemforge.authoring.review.editing import Edit
from itemforge.authoring.review.proposals import Proposal, with_proposals
from itemforge.authoring.review.proving import candidates, rule_on_formula
from itemforge.authoring.review.recipes import get_recipe
from itemforge.authoring.review_log.referrals import refer
from itemforge.authoring.writing.writer import BankWriter
from itemforge.bank.item import Answer, Origin
from itemforge.errors import ItemforgeError
from itemforge.generators.library import Library
from itemforge.generators.range_ends import sets_at_ends
from tests.review.study import Study, simple
from tests.review.test_writing import KITE

CUTS = "A rope is cut into 8 pieces. Each cut takes 3 seconds. How long does the cutting take?"
RIGHT, WRONG = "(8 - 1) * 3", "8 * 3"


def rope(**fields):
    return replace(simple(1, "ann", question=CUTS, key=Answer("21 seconds"), lure=None), **fields)


def disagreed():
    return with_proposals(rope(), [Proposal("one", WRONG), Proposal("two", RIGHT)])


def status(study):
    return study.adjudication().proof(study.items[0]).status


def test_a_confirmed_proposal_becomes_the_formula_and_proves_the_key(tmp_path):
    study = Study(tmp_path, [disagreed()])
    work = study.adjudication()
    (item,) = work.search("to decide")
    assert [(one.formula, one.agrees) for one in candidates(work, item)] == [(WRONG, False), (RIGHT, True)]
    rule_on_formula(work, item, RIGHT, "confirm")
    (saved,) = study.items
    assert (saved.formula, saved.flags, saved.origin.formula_model, saved.key) == (RIGHT, (), "two", item.key)
    assert status(study) == "proved" and not work.search("to decide")


def test_a_key_that_a_confirmed_formula_refutes_waits_until_it_is_mended(tmp_path):
    origin = Origin("imported", formula_model="one")
    study = Study(tmp_path, [rope(key=Answer("24 seconds"), formula=RIGHT, origin=origin)])
    work = study.adjudication()
    (item,) = work.search("to decide")
    rule_on_formula(work, item, RIGHT, "confirm")
    assert [finding.rule for finding in work.findings[item.id]] == ["wrong-key"] and work.search("to decide")
    work.revise(item, Edit.of(item)._replace(key="21 seconds"), "It counted pieces")
    assert status(study) == "proved" and not work.search("to decide")


def test_a_readers_assumption_is_shown_and_can_be_confirmed(tmp_path):
    question = "2 pilots fly 2 planes in 2 hours. How many hours do 9 pilots take to fly 9 planes?"
    study = Study(tmp_path, [rope(question=question, key=Answer("120 minutes"))])
    work, (item,) = study.adjudication(), study.items
    (one,) = candidates(work, item)
    assert one.agrees and one.remarks and status(study) == "checked"
    rule_on_formula(work, item, one.formula, "confirm")
    assert status(study) == "proved"


def test_rejected_proposals_are_settled_and_check_nothing(tmp_path):
    study = Study(tmp_path, [disagreed()])
    work = study.adjudication()
    for formula in (WRONG, RIGHT):
        rule_on_formula(work, work.search("to decide")[0], formula, "reject", "Misread")
    assert status(study) == "unchecked" and not work.search("to decide")


@pytest.mark.parametrize("change", [{"question": CUTS.replace("rope", "ring")}, {"formula": "3 * (8 - 1)"}])
def test_a_ruling_does_not_outlast_an_edit_and_nobody_confirms_their_own(tmp_path, change):
    study = Study(tmp_path, [rope(formula=RIGHT)])

    def confirm(name):
        rule_on_formula(study.adjudication(name), study.items[0], study.items[0].formula, "confirm")

    with pytest.raises(ItemforgeError, match="someone else"):
        confirm("Ann")
    confirm("sam")
    assert status(study) == "proved"
    work, (item,) = study.adjudication(), study.items
    work.revise(item, Edit.of(item)._replace(**change), "Clearer")
    assert status(study) == "checked" and work.search("to prove")
    with pytest.raises(ItemforgeError, match="someone else"):
        confirm("sam")
    confirm("tom")
    assert status(study) == "proved"


def test_a_new_formula_leaves_verdicts_standing_and_a_wrong_one_is_not_saved(tmp_path):
    study = Study(tmp_path, [rope()])
    for packet in study.assign("ben", "cy"):
        study.fill(packet)
    work, (item,) = study.adjudication(), study.items
    with pytest.raises(ItemforgeError, match="wrong-key"):
        work.revise(item, Edit.of(item)._replace(formula=WRONG), "")
    findings = work.preview(item, Edit.of(item)._replace(formula="7 * 3")).findings
    assert {finding.rule for finding in findings} == {"number-not-in-question", "number-not-in-formula"}
    work.revise(item, Edit.of(item)._replace(formula=RIGHT), "")
    assert (study.statuses(), status(study), study.items[0].origin.formula_by) == (["accepted"], "checked", "sam")


def test_a_referral_waits_for_a_later_ruling_and_returns_only_for_a_new_reason(tmp_path):
    study = Study(tmp_path, [simple(1)])

    def waiting(reason):
        count = refer(study.workspace, "analyse", {"q1": reason})
        assert count == len(study.adjudication().search("to decide"))
        return count

    study.adjudication().rule(simple(1), "accept", "Fine")
    assert waiting("The key looks wrong.") == 1
    assert study.adjudication().open_flags(simple(1)) == ["analyse: The key looks wrong."]
    study.adjudication().rule(simple(1), "accept", "It is right")
    assert [waiting(reason) for reason in ("The key looks wrong.", "Nobody solves it.", "")] == [0, 1, 0]


def test_a_story_is_shown_at_both_ends_of_each_range_and_in_each_wording():
    story = next(iter(Library().bound_stories("crt-rank").values()))
    traps = [members[0] for members in sets_at_ends(story)]
    for name, values in story.grid(False).items():
        shown = [int(trap.params[name]) for trap in traps]
        assert min(shown) <= min(map(int, values)) and max(shown) >= max(map(int, values))
    assert {trap.wording for trap in traps} == set(story.wordings)


@pytest.mark.parametrize(
    ("formula", "words", "ready"),
    [
        ("k + r = 46\nk - r = 40\nask r", "Your formula gives your answer", True),
        ("46 - 40", "not your answer", False),
        ("(46 - 40 / 2", "cannot be used", False),
        ("k + r = 46; ask r", "no single answer", False),
        ("6 / 2", "has 6, which the question does not give", True),
        ("6 / 2", "gives $46, $40, which the formula does not use", True),
    ],
)
def test_a_writers_formula_is_checked_against_their_answer_and_numbers(tmp_path, formula, words, ready):
    writer = BankWriter(Study(tmp_path, [simple(1)]).workspace, "dee")
    examined = writer.check(get_recipe("two-amounts"), {"question": KITE, "answer": "$3", "formula": formula})
    assert any(words in check.text for check in examined.checks) and examined.ready == ready
    assert not ready or examined.items[0].formula == formula.replace("\n", "; ")
