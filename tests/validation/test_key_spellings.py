"""Keys as people write them: proved where plain, an error where surely wrong, and neither in between."""

import pytest
from msgspec.structs import replace

from itemforge.authoring.proof import Context, Proof
from itemforge.authoring.validation.checker import Checker
from itemforge.bank.item import Answer, Item
from itemforge.english.numbers import answer_from_text
from itemforge.english.sameness import compare
from itemforge.generators.bound_story import BoundStory
from tests.making import sets_of

PAIR = "A cap and a pin cost $2.10 together. The cap costs $2 more than the pin. "
PIN = PAIR + "What does the pin cost?"
CENTS = PAIR + "How many cents does the pin cost?"
ODD = "A cap and a pin cost $2.25 together. The cap costs $2 more than the pin. What does the pin cost?"
MOSS = "The area covered by moss doubles every day. It covers a wall in 22 days. When does it cover half of the wall?"
PROVED, UNPROVED, UNCLEAR, WRONG = ([], True), ([], False), (["unclear-key"], False), (["wrong-key"], False)


def check(question, key, options=()):
    key = answer_from_text(key) if isinstance(key, str) else key
    item = Item(format=1, id="a", family="quiz", role="trap", set="a", question=question, options=options, key=key)
    findings = []
    entry = Checker(select=["wrong-key", "unclear-key"]).check_item(item, "", 1, findings)
    return [finding.rule for finding in findings], entry.proved


@pytest.mark.parametrize(
    ("question", "keys", "expected"),
    [
        (PIN, "5 cents|$.05|0,05|0.05|a nickel|five cents", PROVED),
        (PIN, "5|5 pence|The pin costs 5 cents.|5 cents ($0.05)|0.10 / 2 = 0.05|more than 5 cents", UNCLEAR),
        (PIN, "10|0.05 cents|€0.05|a dime|10 cents, not 5 cents|not 5 cents|$0.1|it cannot be known", WRONG),
        (CENTS, "5|$0.05", PROVED),
        (CENTS, "0.05", WRONG),
        (ODD, "$0.13|$0.12", UNCLEAR),
        (ODD, "$0.14", WRONG),
        (MOSS, "21|day 21|On the 21st day|3 weeks|after 21 days", PROVED),
        (MOSS, "21 days (not 11)|11 or 21|21 walls|21 days or more", UNCLEAR),
        (MOSS, "day 11|11 days (not 21)|21 hours|week 21|-21", WRONG),
    ],
)
def test_spellings(question, keys, expected):
    assert {key: check(question, key) for key in keys.split("|")} == dict.fromkeys(keys.split("|"), expected)


@pytest.mark.parametrize(
    ("key", "derived", "question", "expected"),
    [
        ("23 years old", "23 years", "How old is Ana?", "same"),
        ("23 years old", "23", "Ana was born 23 years ago. How old is she?", "same"),
        ("23 years old", "23 years", "For how long has Ana worked?", "doubtful"),
        ("23 months old", "23 years", "How old is Ana?", "different"),
        ("3.5 m/s", "3.5", "What is its speed in m/s?", "same"),
        ("3.5 m/s", "3.5", "It slows from 7 m/s to half of that. How fast is it?", "same"),
        ("3.5 m/s", "12.6 km/h", "How fast is it?", "same"),
        ("3.5 m/s", "3.5", "It starts at 1 m/s. What is its speed in km/h?", "doubtful"),
        ("3.5 m/s", "3.5", "It starts at 1 m/s. What is its acceleration in m/s²?", "doubtful"),
        ("3.5 m/s", "3.5", "How fast is it?", "doubtful"),
        ("8 litres per minute", "8", "How many litres per minute flow out?", "same"),
        ("8 litres per hour", "8", "How many litres per minute flow out?", "doubtful"),
    ],
)
def test_an_age_or_a_rate_needs_the_question_s_support(key, derived, question, expected):
    assert compare(answer_from_text(key), answer_from_text(derived), question) == expected


def test_a_unit_that_is_only_stored_proves_nothing():
    assert check(MOSS, Answer("3", "3", "week")) == UNCLEAR
    assert check(PIN, Answer("0.05", "0.05", "cent")) == WRONG


@pytest.mark.parametrize(("alias", "expected"), [("5 cents", PROVED), ("$0.10", WRONG), ("very little", UNPROVED)])
def test_aliases_are_part_of_the_key(alias, expected):
    assert check(PIN, Answer("$0.05", aliases=(alias,))) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("5 cents|10 cents|None of the above|Cannot be determined", PROVED),
        ("None of the above|10 cents|$1", UNPROVED),
        ("None of the above|10 cents|$0.05", WRONG),
        ("10 cents|$1", WRONG),
        ("5 cents|a nickel", UNPROVED),
        ("5 cents|less than 10 cents", UNPROVED),
        ("5 cents|10 cents|All of the above", UNPROVED),
        ("It costs 5 cents|It costs 10 cents", UNCLEAR),
    ],
)
def test_options_whose_first_is_the_key(options, expected):
    options = tuple(options.split("|"))
    assert check(PIN, Answer(options[0]), options) == expected


@pytest.mark.parametrize(
    ("key", "expected"), [("6 eggs", "same"), ("6 hens", "doubtful"), ("$6", "doubtful"), ("7 eggs", "different")]
)
def test_a_count_may_name_what_is_counted(key, expected):
    assert compare(Answer(key), Answer("6", "6"), "How many eggs do the hens lay?") == expected


def test_line_endings_and_outer_spaces_are_no_edit():
    trap = sets_of("crt-snail", 1)[0][0]
    assert Proof(replace(trap, question=f" {trap.question}\r\n"), Context()).proved


def test_an_accepted_story_proves_no_key_that_its_text_refutes():
    trap = sets_of("crt1", 1)[0][0]
    context = Context()
    shipped = context.library.find("crt1", trap.story)
    bound_story = BoundStory(shipped.family, "own", shipped.story, shared={}, credit=shipped.credit, place="own.toml")
    bound_story.wordings = {trap.wording: {"trap": PIN}}
    context.library.add(bound_story)
    context.trusts = lambda bound_story: True
    proof = Proof(replace(trap, story=bound_story.id, question=PIN), context)
    assert proof.as_made and proof.agreement == "different" and not proof.proved
