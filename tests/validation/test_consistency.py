"""Marks, aliases, `noticed` and worked solutions against the key; and items that only look alike."""

import pytest

from itemforge.authoring.validation.checker import Checker
from itemforge.bank.item import Answer, Item
from tests.making import items_of

RULES = ["marked-option", "wrong-alias", "wrong-noticed", "wrong-rationale", "near-duplicate", "answer-became-date"]


def item(question="How much?", key="$3", aliases=(), **fields):
    name = f"item-{question}"
    key = Answer(key, aliases=aliases)
    return Item(format=1, id=name, family="quiz", role="trap", set=name, question=question, key=key, **fields)


def found(*items):
    return [finding.rule for finding in Checker(select=RULES).check_new(items)[0]]


@pytest.mark.parametrize("option", ["*$3", "$3 ✓", "$3 (correct)", "[x] $3"])
def test_marks(option):
    assert found(item(key=option, options=(option, "$6"))) == ["marked-option"]


@pytest.mark.parametrize(
    ("alias", "is_wrong"),
    [("B", True), ("(b)", True), ("six dollars", True), ("$9", True), ("A", False), ("300 cents", False), ("3", False)],
)
def test_aliases_on_a_choice(alias, is_wrong):
    assert found(item(aliases=(alias,), options=("$3", "$6"))) == ["wrong-alias"] * is_wrong


@pytest.mark.parametrize("edit", [lambda i: (i.lure.text,), lambda i: (), lambda i: (*i.noticed, "banana")])
def test_an_edited_noticed(edit):
    trap = next(each for each in items_of("illusion", 1) if each.noticed)
    assert found(trap) == []
    trap.noticed = edit(trap)
    assert found(trap) == ["wrong-noticed"]


@pytest.mark.parametrize(
    ("key", "rationale", "is_wrong"),
    [
        ("$3", "Take $20 from $26. So the pin costs $6.", True),
        ("$3", "The pin costs $6.", True),
        ("$3", "(26 - 20) / 2", False),
        ("$3", "26 - 20 = 6", True),
        ("$3", "Half of it is $3. The answer is $6.", True),
        ("No", "The classes need not meet. Answer: yes", True),
        ("$3", "2x = 6, so x = 3. Then the cap is 3 + 20 = 23.", False),
        ("$3", "The pin costs $3. The intuitive answer is $6.", False),
        ("$0.05", "So the ball costs 5 cents", False),
        ("50%", "So the chance is 1/2", False),
        ("$3", "Subtract, then halve.", False),
    ],
)
def test_worked_solutions(key, rationale, is_wrong):
    assert found(item(key=key, rationale=rationale)) == ["wrong-rationale"] * is_wrong


def test_a_worked_solution_of_a_choice_or_a_story():
    assert found(item(options=("$3", "$6"), rationale="It is half.\nAnswer: B")) == ["wrong-rationale"]
    assert found(item(options=("$3", "$6"), rationale="It is half.\nAnswer: A")) == []
    trap = items_of("crt1", 1)[0]
    trap.rationale = trap.rationale.removesuffix(f"{trap.key.text}.") + f"{trap.lure.text}."
    assert found(trap) == ["wrong-rationale"]


SHOP = "A shop by the harbour opens on every weekday of the year. Is it {} on Sundays?"
COOKS = "Some cooks are poets. All {} are {}. Does it follow that all cooks are swimmers?"


@pytest.mark.parametrize(
    ("one", "other", "are_copies"),
    [
        ((SHOP.format("open"), "No"), (SHOP.format("shut"), "Yes"), False),
        ((SHOP.format("open"), "No"), (SHOP.format("opened"), "no."), True),
        ((SHOP.format("open"), "$0.50"), (SHOP.format("opened"), "50 cents"), True),
        ((COOKS.format("poets", "pilots"), "No"), (COOKS.format("pilots", "poets"), "No"), False),
    ],
)
def test_items_that_ask_different_things_are_no_near_duplicates(one, other, are_copies):
    assert found(item(*one), item(*other)) == ["near-duplicate"] * are_copies
