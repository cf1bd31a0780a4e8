"""Whatever is changed in a generated item, it is never still called proved with a wrong key."""

import re

import pytest
from msgspec.structs import replace

from itemforge.authoring.validation.checker import Checker
from itemforge.bank.item import Answer
from itemforge.generators.registry import family_names, get_family
from tests.making import items_of, sets_of

COMPUTED = [name for name in family_names() if get_family(name).provable]


def check(item):
    findings = []
    entry = Checker().check_item(item, "bank.jsonl", 1, findings)
    return {finding.rule for finding in findings if finding.severity == "error"}, entry.proved


@pytest.mark.parametrize("family", COMPUTED)
def test_changing_any_one_number_is_an_error(family):
    for item in items_of(family, 6, seed=8, varied=True):
        for digits in re.finditer(r"\d+", item.question):
            question = f"{item.question[: digits.start()]}{int(digits[0]) + 1}{item.question[digits.end() :]}"
            assert "changed-number" in check(replace(item, question=question))[0], question
        assert check(item) == (set(), True)


@pytest.mark.parametrize("family", COMPUTED)
def test_changing_the_key_is_an_error(family):
    for trap, *_ in sets_of(family, 4, seed=8):
        errors, proved = check(replace(trap, key=trap.lure, lure=trap.key))
        assert "wrong-key" in errors and not proved


@pytest.mark.parametrize("change", [{"text": "$987"}, {"value": "987"}, {"unit": "EUR"}, {"text": "about right"}])
def test_changing_one_part_of_a_key_is_an_error(change):
    trap = sets_of("crt1", 1)[0][0]
    assert check(replace(trap, key=replace(trap.key, **change))) == ({"wrong-key"}, False)


def test_the_same_key_in_another_spelling_is_proved():
    trap = sets_of("crt2", 1)[0][0]
    assert check(replace(trap, key=Answer(trap.key.value))) == (set(), True)


@pytest.mark.parametrize(("old", "new"), [("doubles", "triples"), ("half", "a quarter")])
def test_changing_a_number_in_words_is_an_error(old, new):
    trap = sets_of("crt3", 1)[0][0]
    errors, proved = check(replace(trap, question=trap.question.replace(old, new)))
    assert "changed-number" in errors and not proved


def test_swapping_two_numbers_is_an_error():
    trap = next(members[0] for members in sets_of("crt-rank", 8) if "bookshelf" in members[0].story)
    one, other = re.findall(r"\d+\w\w", trap.question)
    swapped = trap.question.replace(one, "@").replace(other, one).replace("@", other)
    assert one != other and "changed-number" in check(replace(trap, question=swapped))[0]


def test_new_words_with_the_old_numbers_prove_nothing():
    trap = sets_of("crt-snail", 1)[0][0]
    assert check(replace(trap, question=trap.question + " Assume the opposite.")) == (set(), False)


def test_a_control_cannot_pass_as_its_trap():
    trap, control = sets_of("crt-handshakes", 1)[0]
    assert not check(replace(trap, question=control.question))[1]


def test_parameters_outside_the_story_prove_nothing():
    trap = sets_of("crt-handshakes", 1)[0][0]
    assert not check(replace(trap, params={"members": "9" * 90}))[1]


def findings_of(item):
    findings = []
    entry = Checker().check_item(item, "bank.jsonl", 1, findings)
    return {finding.rule: finding.message for finding in findings}, entry.proved


@pytest.mark.parametrize("family", family_names())
def test_no_change_of_words_passes_in_silence(family):
    for item in sets_of(family, 1, seed=8)[0]:
        found, proved = findings_of(replace(item, question=f"{item.question} Give the opposite."))
        assert found and not proved


def test_a_changed_word_is_named_unless_the_edit_is_on_record():
    trap = sets_of("crt-snail", 1)[0][0]
    first, rest = trap.question.split(" ", 1)
    edited = replace(trap, question=f"No {rest}")
    assert findings_of(edited)[0] == {"changed-wording": f"Beside its story's words, the item has 'No' for {first!r}."}
    assert findings_of(replace(edited, origin=replace(trap.origin, edited_by=("sam",)))) == ({}, False)


def test_an_added_option_does_not_hide_a_wrong_key():
    trap = sets_of("sunk-cost", 1)[0][0]
    for formula, findings in (("", set()), (trap.formula, {"bad-formula"})):
        edited = replace(trap, options=(*trap.options, "I do not know"), formula=formula)
        assert check(edited) == (findings, False)
        assert check(replace(edited, key=trap.lure, lure=trap.key)) == (findings | {"wrong-key"}, False)


@pytest.mark.parametrize("family", ["crt1", "sunk-cost", "illusion"])
def test_key_and_lure_are_not_each_others_aliases(family):
    trap = sets_of(family, 1)[0][0]
    errors, proved = check(replace(trap, key=replace(trap.key, aliases=(trap.lure.text,))))
    assert "wrong-key" in errors and not proved
    assert "wrong-lure" in check(replace(trap, lure=replace(trap.lure, aliases=(trap.key.text,))))[0]


def test_a_key_in_words_stores_no_other_value():
    trap = sets_of("sunk-cost", 1)[0][0]
    assert check(replace(trap, key=replace(trap.key, value="777"))) == ({"wrong-key"}, False)


def test_lost_options_are_an_error():
    trap = sets_of("belief-bias", 1)[0][0]
    assert check(replace(trap, options=())) == ({"missing-option"}, False)
    assert check(replace(trap, options=(*trap.options, " "))) == ({"missing-option", "bad-formula"}, False)


def test_parameters_without_their_wording_are_reported():
    trap = sets_of("crt-snail", 1)[0][0]
    assert set(findings_of(replace(trap, wording=""))[0]) == {"unknown-story"}
