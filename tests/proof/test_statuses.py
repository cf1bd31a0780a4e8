"""The table of statuses, row by row."""

import json

import pytest
from msgspec.structs import replace

from itemforge.authoring.proof import Context, Proof
from itemforge.authoring.proof.numbers import numbers_not_in_formula
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.events import FormulaRuling
from itemforge.authoring.review_log.formulas import reading_of
from itemforge.authoring.review_log.records import Records, now
from itemforge.authoring.validation.checker import Checker
from itemforge.bank.item import Answer, Item, Origin
from itemforge.bank.workspace import Workspace
from itemforge.english.questions import crt
from tests.making import sets_of, write_bank

OF_PROOF = {"wrong-key", "disputed-key", "unclear-key", "ill-posed", "bad-formula", "formula-differs"}
OF_PROOF |= {"ambiguous-question", "changed-wording"}
PIN = "A cap and a pin cost $26 together. The cap costs $20 more than the pin. What does the pin cost?"
BAYES = "P(ill) = 1/1000; P(pos | ill) = 1; P(pos | not ill) = 5%; ask P(ill | pos)"
ROSES = "all(rose, flower); some(flower, fading); ask some(rose, fading)"
BARBARI = "all(a, b); all(b, c); ask some(a, c)"
BY_MODEL = Origin("imported", formula_model="some-model")


def typed(formula, key, options=(), question="What is the answer?", **more):
    answer = Answer(key) if isinstance(key, str) else key
    fields = {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a"}
    return Item(**fields, question=question, options=tuple(options), key=answer, formula=formula, **more)


def outcome(item, workspace=None, rules=OF_PROOF):
    """The status, then the rules that fire."""
    findings, (entry,) = Checker(workspace).check_new([item])
    return " ".join([entry.status, *sorted({finding.rule for finding in findings} & rules)])


CHECKED, WRONG, UNCLEAR = "checked", "unchecked wrong-key", "unchecked unclear-key"


@pytest.mark.parametrize(
    ("formula", "key", "expected"),
    [
        *[("(60 + 30) / 2", key, CHECKED) for key in ("45", "45.0", "$45", "45 km/h", "forty-five", "45 apples")],
        *[("(60 + 30) / 2", key, WRONG) for key in ("40", "45%", "-45", "cannot be answered", "about 90")],
        ("(60 + 30) / 2", "Emily", UNCLEAR),
        ("(60 + 30) / 2", Answer("40", "45"), WRONG),
        ("(60 + 30) / 2", Answer("Emily", "45"), UNCLEAR),
        ("(60 + 30) / 2", Answer("45 hours", "45", "minute"), WRONG),
        ("(60 + 30) / 2", Answer("45 apples", "45", "apple"), CHECKED),
        ("0.44", "44%", CHECKED),
        ("0.05", "5 cents", WRONG),
        *[(BAYES, key, CHECKED) for key in ("20/1019", "about 2%", "≈ 2%", "2%", "1.96%", "0.0196", "roughly 0.02")],
        *[(BAYES, key, WRONG) for key in ("95%", "about 3%", "1.90%", "0%", "1/50")],
        *[("1/3", key, expected) for key, expected in (("0.33", CHECKED), ("0.3", UNCLEAR), ("0.30", WRONG))],
        *[("7.2", key, expected) for key, expected in (("7 days", WRONG), ("about 7 days", CHECKED))],
        ("1234", "about 1,200", CHECKED),
        ("sqrt(2)", "1.41", CHECKED),
        ("9^999", "1", WRONG),
        *[(ROSES, key, CHECKED) for key in ("No", "invalid", "False.", "No, it does not", "It does not follow")],
        *[(ROSES, key, WRONG) for key in ("Yes", "valid")],
        (ROSES, "Perhaps", UNCLEAR),
        (BARBARI, "No", CHECKED),
        (BARBARI, "Yes", "checked ambiguous-question"),
        (f"some(a); {BARBARI}", "Yes", CHECKED),
        ("a + b = 1.10; ask b", "$0.05", "unchecked ill-posed"),
        ("a = 1; a = 2; ask a", "1", "unchecked ill-posed"),
        ("a + b = 1.10; ask b", "It cannot be answered.", CHECKED),
        ("ask which(1 > 2, 1 < 2)", "(b)", CHECKED),
        ("ask which(1 > 2, 1 < 2)", "A", WRONG),
        ("(60 + 30", "45", "unchecked bad-formula"),
        ("", "45", "unchecked"),
        ("45", None, "unchecked"),
    ],
)
def test_an_authors_formula_against_an_open_key(formula, key, expected):
    assert outcome(typed(formula, key)) == expected


@pytest.mark.parametrize(
    ("formula", "options", "right"),
    [
        (BAYES, ("About 2%", "About 50%", "About 95%"), 0),
        ("0.05", ("$0.10", "$0.05", "$1.05"), 1),
        ("7", ("5", "6", "None of the above"), 2),
        ("7", ("7", "6", "None of the above", "Cannot be determined"), 0),
        ("a + b = 7; ask a", ("7", "Cannot tell"), 1),
        ("ask which(400 > 50% * 1000, 400 < 50% * 1000)", ("The sure sum", "The gamble"), 1),
        ("ask which(P(a) > P(b), P(a) < P(b), otherwise)", ("One", "The other", "Cannot tell"), 2),
        (ROSES, ("Valid", "Invalid"), 1),
        (ROSES, ("True", "False", "Uncertain"), 2),
        ("no(a, b); ask some(a, b)", ("True", "False", "Uncertain"), 1),
    ],
)
def test_just_one_option_passes(formula, options, right):
    found = [outcome(typed(formula, key, options)) for key in options]
    assert [place for place, each in enumerate(found) if each.startswith("checked")] == [right]
    assert all(each in (WRONG, "unchecked ill-posed") for place, each in enumerate(found) if place != right)


def test_another_language_is_checked_by_the_keys_stored_value():
    item = typed("1200 + 0.5", Answer("1.200,50 €", "1200.5", "EUR"), question="1.200 € und 0,50 €?", language="de")
    assert outcome(item, rules={*OF_PROOF, "number-not-in-question"}) == CHECKED


def test_options_that_cannot_be_told_apart_or_counted():
    assert outcome(typed("1/2", "0.5", ("0.5", "50%"))) == UNCLEAR
    assert outcome(typed("ask which(1 < 2, 1 > 2)", "x", "xyz")) == "unchecked bad-formula"


@pytest.mark.parametrize(
    ("formula", "key", "origin", "expected"),
    [
        ("", "$3", None, "proved"),
        ("(26 - 20) / 2", "$3", None, "proved"),
        ("26 - 20", "$6", None, "checked formula-differs"),
        ("26 - 20", "$3", None, "unchecked formula-differs wrong-key"),
        ("26 - 20", "$6", BY_MODEL, "unchecked formula-differs wrong-key"),
        ("26 - 20", "$3", BY_MODEL, "proved formula-differs"),
    ],
)
def test_a_rule_reader_ranks_below_the_author_and_above_a_model(formula, key, origin, expected):
    assert outcome(typed(formula, key, question=PIN, origin=origin)) == expected


@pytest.mark.parametrize("origin", [BY_MODEL, Origin("expanded", model="some-model")])
def test_a_models_formula_checks_and_never_refutes(origin):
    found = [outcome(typed(formula, "9", origin=origin)) for formula in ("9", "17 - 9", "a + b = 17; ask a")]
    assert found == [CHECKED, "unchecked disputed-key", "unchecked disputed-key"]


def rule_on(workspace, item, by, decision="confirm"):
    about = {"item": item.id, "version": version_of(item), "reading": reading_of(item, item.formula)}
    Records(workspace).add(FormulaRuling(format=1, by=by, at=now(), formula=item.formula, decision=decision, **about))


def test_a_ruling_by_someone_else_proves_a_formula_for_that_text(tmp_path):
    workspace, item = Workspace(tmp_path), typed("60 / 12", "5 minutes", origin=Origin("written", author="Ann Lee"))
    rule_on(workspace, item, " ann  LEE")
    assert outcome(item, workspace) == CHECKED
    rule_on(workspace, item, "Sue")
    assert outcome(item, workspace) == "proved"
    assert outcome(replace(item, key=Answer("6 minutes")), workspace) == WRONG
    for change in ({"question": "What else?"}, {"formula": "10 / 2"}, {"key": Answer("5 hours")}, {"id": "b"}):
        assert outcome(replace(item, **change), workspace) == CHECKED
    for decision, expected in (("withdraw", CHECKED), ("reject", "unchecked")):
        rule_on(workspace, item, "Sue", decision)
        assert outcome(item, workspace) == expected


def test_a_confirmed_formula_proves_no_key_beside_an_option_that_may_be_right_too(tmp_path):
    for options, expected in ((("5", "6"), "proved"), (("5", "Less than 6"), CHECKED)):
        item = typed("60 / 12", "5", options, origin=BY_MODEL)
        rule_on(Workspace(tmp_path), item, "Sue")
        assert outcome(item, Workspace(tmp_path)) == expected


@pytest.mark.parametrize(
    ("question", "formula", "expected"),
    [
        ("Ann has 60, gets thirty and loses a third. What is left?", "(60 + 30) * (1 - 1/3)", ""),
        ("A price of $1,200 falls by 15%. What is it then?", "1200 * 0.85", ""),
        ("How many minutes are 3 hours and 3/4 of an hour?", "(3 + 3/4) * 60", ""),
        ("Ann has 60 and gets 30. How many has she?", "60 + 35", "number-not-in-formula number-not-in-question"),
        ("Ann, who is 9, has 60 and gets 30. How many has she?", "60 + 30", "number-not-in-formula"),
        ("Three pipes fill a vat in 4, 6 and 12 hours. How long do all three take?", "1 / (1/4 + 1/6 + 1/12)", ""),
        ("Three boys each have 4 pens, 6 caps and 12 pins. How many things?", "4 + 6 + 12", "number-not-in-formula"),
        ("Five boys have 4 pens and 6 caps. How many things is that a boy?", "4 + 6", "number-not-in-formula"),
        ("How many diagonals has an octagon?", "choose(8, 2) - 8", ""),
        ("How many diagonals has a hexagon?", "choose(8, 2) - 8", "number-not-in-question"),
        ("How many PINs have 4 places?", "10^4", ""),
        ("In how many ways can the letters of BANANA be ordered?", "factorial(6) / factorial(3) / factorial(2)", ""),
    ],
)
def test_numbers_that_only_one_of_formula_and_question_has(question, formula, expected):
    rules = {"number-not-in-formula", "number-not-in-question"}
    assert outcome(typed(formula, None, question=question), rules=rules) == f"unchecked {expected}".strip()


def test_an_unused_number_is_named_once():
    item = typed("60 + 30", None, question="Five girls meet five boys. Ann has 60 and gets 30. How many has she?")
    assert numbers_not_in_formula(item) == ["Five"]


def test_the_unproved_are_listed_counted_shown_and_exported(run, tmp_path):
    items = [typed("", "$3", question=PIN), typed("1 + 1", "2", question="Guess."), typed("", "Oslo")]
    write_bank(tmp_path / "a.jsonl", [replace(item, id=f"i{n}", set=f"i{n}") for n, item in enumerate(items)])
    report = json.loads(run("validate", "a.jsonl", "--unproved", "--format", "json").stdout)
    assert (report["proved"], report["unproved"], report["checked"]) == (1, 2, 1)
    listed = [(entry["line"], entry["key_status"], bool(entry["remedy"])) for entry in report["unproved_items"]]
    assert listed == [(2, "checked", True), (3, "unchecked", True)]
    assert "a.jsonl:3: unchecked [i2] It has no formula" in run("validate", "a.jsonl", "--unproved").stdout
    shown = run("show", "a.jsonl", "--id", "i1").stdout
    assert "Formula:   1 + 1" in shown and "[checked" in shown and "1 + 1 = 2." in shown
    rows = [json.loads(line) for line in run("export", "a.jsonl", "-o", "-").stdout.splitlines()]
    assert [(row["proved"], row["key_status"]) for row in rows] == [
        (True, "proved"),
        (False, "checked"),
        (False, "unchecked"),
    ]


def test_a_generated_item_needs_its_story_and_its_formula_to_agree():
    item = sets_of("crt1", 1)[0][0]
    assert item.formula and outcome(item) == outcome(replace(item, formula="")) == "proved"
    assert outcome(replace(item, formula="123456")) == WRONG
    assert outcome(replace(item, formula="123456", key=Answer("123456", "123456", item.key.unit))) == WRONG
    assert outcome(replace(item, formula=item.key.value)) == CHECKED
    assert outcome(replace(item, formula="a + b = 1; ask a")) == "unchecked ill-posed"
    assert outcome(replace(item, formula="1 +")) == "unchecked bad-formula"


def test_a_generated_item_is_checked_without_its_generator():
    item = replace(sets_of("crt1", 1)[0][0], family="gone", story="gone/story", question="Was kostet es?")
    assert outcome(item) == CHECKED
    assert outcome(replace(item, key=item.lure)) == WRONG


def test_an_edited_generated_item_is_always_reported():
    item = sets_of("crt1", 1)[0][0]
    for question in (f"Question: {item.question}", item.question.replace(" less ", " more "), PIN):
        assert question != item.question and "changed-wording" in outcome(replace(item, question=question))
    assert not Proof(replace(item, question=f"{item.question} Give twice that."), Context()).proved


@pytest.mark.parametrize("command", ["validate a.jsonl --unproved", "export a.jsonl -o -", "show a.jsonl"])
def test_a_command_reads_each_question_once(run, tmp_path, monkeypatch, command):
    questions, read, real = [PIN, "What is the capital of Norway?"], [], crt.read
    monkeypatch.setattr(crt, "read", lambda question: read.append(question) or real(question))
    items = [replace(typed("", "$3", question=text), id=f"i{n}", set=f"i{n}") for n, text in enumerate(questions)]
    write_bank(tmp_path / "a.jsonl", items)
    run(*command.split())
    assert read == questions


def test_a_key_whose_alias_is_another_options_letter_is_not_proved():
    ((item, *_),) = sets_of("conjunction", 1)
    own, other = ("ABCDE"[(item.key.option + step) % len(item.options)] for step in (0, 1))
    statuses = [outcome(replace(item, key=replace(item.key, aliases=(alias,)))) for alias in (own, other)]
    assert statuses == ["proved", "unchecked"]
