"""The edges of the rules for single items, and of those for balance. Their plain cases are in their docstrings."""

import random

import pytest

from itemforge.authoring.validation.checker import Checker
from itemforge.bank.item import Answer, Item
from itemforge.english.sameness import repeats
from tests.making import items_of


def item(question="Which is it?", options=(), key=0, name="a", **fields):
    answer = Answer(options[key]) if options else Answer("x")
    fields = {"family": "quiz", "role": "trap", "set": name} | fields
    return Item(format=1, id=name, question=question, options=tuple(options), key=answer, **fields)


def raised(rule, items):
    return [finding.message for finding in Checker(select=[rule]).check_new(items)[0]]


@pytest.mark.parametrize(
    "pair",
    [
        "Paris|paris.",
        "the  red one|The red one",
        "0.5|1/2",
        "50%|0.50",
        "1 in 4|25%",
        "1,000|1000",
        "five apples|5 apples",
        "90 minutes|1.5 hours",
        "€0.50|50 cents",
        "about 1 km|About 1,000 m",
        "X ≥ Y|Y<=X",
        "a < b < c|c > b > a",
        "X is at least Y|Y is less than or equal to X",
        "Rain is more likely than snow|Snow is less likely than rain",
        "Ann is older than Bob|Bob is younger than Ann",
        "Both I and II|Both II and I",
        "No cats are dogs|No dogs are cats",
    ],
)
def test_options_that_say_the_same(pair):
    assert [repeat[:2] for repeat in repeats(["other", *pair.split("|")])] == [(1, 2)]


@pytest.mark.parametrize(
    "pair",
    [
        "Bb|bb",
        "Aabb|aabb",
        "CO|Co",
        "5|-5",
        "5|5%",
        "50|50 cents",
        "1 mm|1 mM",
        "100 cm|1 M",
        "0101|101",
        "4 weeks|1 month",
        "$5|€5",
        "5 apples|5 pears",
        "1:30|2:60",
        "Section 1.1|Section 1.10",
        "X > Y|Y > X",
        "X > Y|X >= Y",
        "x + 1|x - 1",
        "N2O4 = 2NO2|2NO2 = N2O4",
        "rises and falls|falls and rises",
        "All cats are pets|All pets are cats",
        "Ann is older than Bob|Ann is younger than Bob",
    ],
)
def test_options_that_differ(pair):
    assert not list(repeats(pair.split("|")))


def test_a_question_about_form_may_offer_one_value_twice_but_not_one_text():
    question = "Which fraction is in its lowest terms?"
    assert [repeat[:2] for repeat in repeats(["1/2", "2/4", "1/2"], question)] == [(0, 2)]


@pytest.mark.parametrize(
    ("question", "options", "expected"),
    [
        ("What share is left?", ["1/2", "2026-03-04", "7/16"], 1),
        ("What share is left?", ["2-Jan", "4-Mar"], 1),
        ("When is the fair?", ["2-Jan", "4-Mar"], 0),
        ("What follows?", ["01/02/2020", "02/02/2020"], 0),
    ],
)
def test_dates(question, options, expected):
    assert len(raised("option-became-date", [item(question, options)])) == expected


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("giveaway-hedge", ["It may rise", "It may fall"]),
        ("giveaway-hedge", ["In May", "In June"]),
        ("giveaway-reason", ["Yes, because it is hot", "No, since it is cold"]),
        ("giveaway-reason", ["Since 1990", "Never"]),
        ("giveaway-length", ["Mississippi", "Nile"]),
    ],
)
def test_no_giveaway(rule, options):
    assert not raised(rule, [item(options=options)])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Five elves wrap five gifts in five hours. How long do 100 elves need for 100 gifts?", 1),
        ("Ivy doubles daily and covers a wall in forty-eight days. When does it cover half?", 1),
        ("A tea and a bun cost 110 cents, the tea 100 cents more. What is the bun?", 1),
        ("A tap gives 5 litres a minute. How long do 100 litres take?", 0),
        ("Half of 48 pupils walk. How many walk?", 0),
        ("A pen costs $1.10. How much more do two cost?", 0),
    ],
)
def test_famous_numbers(question, expected):
    assert len(raised("famous-original", [item(question)])) == expected


def test_lure_rules_leave_other_families_and_roles_alone():
    assert not raised("missing-lure", [item(), item(family="crt1", role="control")])
    assert not raised("lure-equals-key", [item(lure=Answer("x"))])


def test_a_waiver_needs_a_known_rule_and_a_reason():
    def twice(**waivers):
        return [item(options=["a", "a"], waivers={name.replace("_", "-"): why for name, why in waivers.items()})]

    assert not raised("duplicate-option", twice(duplicate_option="As published."))
    assert raised("duplicate-option", twice(duplicate_option=" "))
    assert "no rule" in raised("void-waiver", twice(duplicate_options="As published."))[0]


def keyed_at(places):
    return [item(options=["one", "two", "six"], key=place, name=str(n)) for n, place in enumerate(places)]


def test_a_lean_is_found_with_its_figures():
    (message,) = raised("position-bias", keyed_at([1] * 20 + [0] * 4 + [2] * 3))
    assert "option B in 20 of 27 items, where chance gives 9" in message


def test_small_files_slight_leans_and_chance_are_no_finding():
    assert not raised("position-bias", keyed_at([0] * 11))
    assert not raised("position-bias", keyed_at([0] * 1_200 + [1] * 900 + [2] * 900))
    for seed in range(40):
        assert not raised("position-bias", keyed_at(random.Random(seed).choices(range(3), k=12 + seed)))


def test_a_generated_bank_leans_once_its_options_are_sorted():
    items = items_of("sunk-cost", 30)
    assert not raised("position-bias", items)
    for each in items:
        each.options = tuple(sorted(each.options, key=each.key.text.__ne__))
        each.key = Answer(each.key.text)
    assert raised("position-bias", items)


@pytest.mark.parametrize(
    "pair",
    [
        "50%|one half",
        "three quarters|0.75",
        "1e3|1,000",
        "$\\frac{1}{2}$|0.5",
        "don’t go|don't go",
        "at least 5|5 or more",
        "None of the above|None of these",
        "I and II only|Only II and I",
        "A and B|Both B and A",
        "x + 1|1+x",
    ],
)
def test_typed_options_that_say_the_same(pair):
    assert [repeat[:2] for repeat in repeats(["other", *pair.split("|")])] == [(1, 2)]


@pytest.mark.parametrize(
    ("question", "pair"),
    [
        ("Which are the cause and the effect, respectively?", "A and B|B and A"),
        ("Which hold?", "I and II|I and II only"),
        ("How many?", "more than 5|5 or more"),
        ("How many?", "5 or less|5 or more"),
        ("Which is it?", "None|None of the above"),
        ("Which is it?", "x - 1|1 - x"),
    ],
)
def test_typed_options_that_only_look_alike(question, pair):
    assert not list(repeats(pair.split("|"), question))


@pytest.mark.parametrize(
    ("question", "options", "found"),
    [
        ("Which is a flower?", ["rose", "#NAME?"], True),
        ("What does Excel show for 1/0?", ["#DIV/0!", "#NAME?"], False),
        ("Which mark ends a question?", ["?", "!"], False),
        ("What is the cafÃ©â€™s bill?", [], True),
        ("Onde fica SÃO PAULO, e a maçã?", [], False),
        ("TBD", [], True),
    ],
)
def test_broken_text(question, options, found):
    assert bool(raised("broken-text", [item(question, options)])) == found


@pytest.mark.parametrize(("last", "found"), [("Both (A) and (E)", 1), ("Both (A) and (B)", 0), ("Both A and E", 0)])
def test_an_option_that_names_a_missing_one(last, found):
    assert len(raised("missing-option", [item("Which vitamins?", ["C", "D", last])])) == found


@pytest.mark.parametrize(("options", "found"), [("1-2|46085", 1), ("1-2|4-Mrz", 1), ("46085|46086", 0)])
def test_dates_as_day_numbers_and_in_other_languages(options, found):
    assert len(raised("option-became-date", [item("How many?", options.split("|"))])) == found
