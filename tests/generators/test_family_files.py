"""Families in a workspace's families/, used as a researcher would use them."""

import json
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import itemforge
from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.proof import Proof
from itemforge.authoring.proof.reasons import account_of
from itemforge.bank.workspace import Workspace
from itemforge.formula import solve
from itemforge.generators import registry
from itemforge.generators.bias import belief_bias
from itemforge.generators.library import Library
from tests.expansion.scripted import is_solve, solved
from tests.llm.server import serving

SAMPLES = Path(__file__).parent.parent / "formats" / "samples" / "format-1-families" / "families"
STARTERS = Path(registry.__file__).with_name("starters")
KEYED, PAIR = ((STARTERS / f"{name}.toml").read_text() for name in ("keyed", "pair"))
GERMAN, CLAIMS = ((SAMPLES / f"{name}.toml").read_text("utf-8") for name in ("rabatt", "larger-share"))

AMOUNTS = """
title = "A positive test"
about = { norm = "Bayes' rule.", heuristic = "The hit rate." }

[numbers]
rate = { values = [1, 2, 5], unit = "%" }
hits = { values = [80, 90], unit = "%" }
false_alarms = { values = [10, 20], unit = "%" }
asked = ["ill", "well"]

[slots]
state = { by = "asked", ill = "ill", well = "well" }

[options]
right = { amount = { by = "asked", ill = "P(ill | pos)", well = "P(not ill | pos)" }, text = "About {amount}" }
felt = { amount = { by = "asked", ill = "hits", well = "1 - hits" }, text = "About {amount}" }
filler = { amount = "50%", text = "About {amount}" }

[trap]
given = "P(ill) = rate; P(pos | ill) = hits; P(pos | not ill) = false_alarms"
key = { by = "asked", ill = "P(ill | pos)", well = "P(not ill | pos)" }
lure = "felt"
unit = "%"
places = 0
solution = "It is {key:%}."

[stories.clinic]
text.trap = "Of all people, {rate} are ill. A test flags {hits} of them, and {false_alarms} of the rest. How likely is a flagged person to be {state}?"

[[examples]]
numbers = { rate = 1, hits = 90, false_alarms = 10, asked = "ill" }
trap = { key = 8, lure = "felt" }
"""  # noqa: E501

GERMAN_STORY = """
family = "crt-rank"
language = "de"
units.ordinal = "#."

[stories.schlange]
text.trap = "In einer Schlange steht Ute an {from_top} Stelle von vorn und an {from_bottom} von hinten. Wie viele sind es?"
text.control = "Vor Ute stehen {ahead} Leute, und sie steht an {from_bottom} Stelle von hinten. Wie viele sind es?"
numbers = { top = [4], bottom = [9] }
"""  # noqa: E501


@pytest.fixture(autouse=True)
def _in_a_workspace(run):
    for folder in ("items", "families/retired", "stories"):
        Path(folder).mkdir(parents=True)


def save(name, text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    Path(f"{name}.toml" if "/" in name else f"families/{name}.toml").write_text(text, "utf-8")


def made(name, n=6):
    return itemforge.generate(name, n, seed=1, with_controls=True, workspace=".")


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def stored(name):
    itemforge.save(made(name), "items/bank.jsonl")


def findings():
    return {finding.rule for finding in itemforge.validate("items").findings}


def test_a_new_family_works_and_its_keys_are_checked(run):
    run("families", "--new", "cuts")
    assert re.search(r"^cuts +2 +computed", run("families").stdout, re.MULTILINE)
    run("generate", "cuts", "-n", 8, "--with-controls")
    for item in itemforge.load("items"):
        pieces, each = int(item.params["pieces"]), int(item.params["each"])
        assert {pieces, each} == set(numbers(item.question)) == set(numbers(item.formula)) - {1}
        assert int(item.key.value) == solve(item.formula).value == each * (pieces - (item.role == "trap"))
    report = itemforge.validate("items")
    assert (report.proved, report.checked, report.findings) == (0, 16, [])
    assert "already" in run("families", "--new", "cuts", status=2).stderr
    assert "already" in run("families", "--new", "crt1", status=2).stderr
    assert "cannot name" in run("families", "--new", "../cuts", status=2).stderr


def test_a_pair_always_comes_whole_and_differs_in_its_slot(run):
    run("families", "--new", "cost-pair")
    run("generate", "cost-pair", "-n", 4)
    items = itemforge.load("items")
    assert [item.role for item in items] == ["trap", "twin"] * 4
    for trap, twin in zip(items[::2], items[1::2], strict=True):
        assert (trap.key, twin.key, trap.pull.text, twin.pull.text) == (None, None, "higher", "lower")
        assert trap.question.replace(trap.difference.text, twin.difference.text) == twin.question != trap.question
        assert solve(trap.formula).value == solve(twin.formula).value == 365 * Fraction(trap.params["daily"])
        assert (trap.response.kind, trap.response.low, trap.response.high) == ("rating", "0", "100")


def test_claims_give_the_key_in_the_order_of_the_options():
    save("shares", CLAIMS)
    items = made("shares", 12)
    for item in items:
        size, few, large_size, many = numbers(item.question)
        lead = few * large_size - many * size
        assert item.key.text == ("The jar" if lead > 0 else "The drum" if lead else "They are equal")
        assert solve(item.formula).option == item.key.option
    assert len({item.key.option for item in items}) == len({item.key.text for item in items}) == 3


def test_options_that_are_amounts_are_rounded_and_picked_by_the_key():
    save("test", AMOUNTS)
    stored("test")
    for item in itemforge.load("items"):
        rate, hits, false_alarms = numbers(item.question)
        ill, well = rate * hits, (100 - rate) * false_alarms
        share = 100 * (ill if item.question.endswith("ill?") else well) / (ill + well)
        assert item.key.text == f"About {round(share)}%" == f"About {item.key.value}{item.key.unit}"
    report = itemforge.validate("items")
    assert (report.checked, report.errors) == (6, [])


def test_a_german_family_writes_german_numbers():
    save("rabatt", GERMAN, ("from = 1050, to = 1950, step = 100", "values = [1450]"), ("[10, 20, 25]", "[10]"))
    trap, control = next(
        pair for pair in zip(*[iter(made("rabatt", 3))] * 2, strict=True) if "1 Tag " in pair[0].question
    )
    assert "um 10 % billiger. Jetzt kostet es 1.305 €." in trap.question
    assert (trap.key.text, control.key.text, control.key.value, trap.language) == (
        "1.450 €",
        "1.435,50 €",
        "1435.5",
        "de",
    )


def test_a_story_in_another_language_gets_no_english(run):
    save("stories/de", GERMAN_STORY)
    trap = json.loads(run("generate", "crt-rank", "--story", "schlange", "-n", 1, "-o", "-").stdout)
    assert "an 4. Stelle" in trap["question"] and trap["key"]["text"] == "12" and "rationale" not in trap
    save("stories/de", GERMAN_STORY, ('units.ordinal = "#."', ""))
    assert "units.ordinal is missing" in run("generate", "crt-rank", status=2).stderr
    text = 'text = { trap = "{age_then}, {share}, {age_now}?", control = "{share}, {age_now}?" }'
    save(
        "stories/de",
        f'family = "crt-age-gap"\nlanguage = "de"\n[stories.a]\n{text}\nnumbers = {{ then = [8], now = [40] }}',
    )
    assert "slots.share is in the family's language" in run("generate", "crt-age-gap", status=2).stderr


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (KEYED, '"cuts * each"', '"cutts * each"', "trap.key: 'cutts' is in neither [numbers] nor [derived]. Did you"),
        (KEYED, '"cuts * each"', '"{cuts} * each"', "Write names without braces"),
        (KEYED, '"cuts * each"', '"cuts + each"', "[[examples]] 1: trap.key should be 12, but the family gives 7"),
        (KEYED, 'lure = "pieces * each"', "", "trap.lure is missing"),
        (KEYED, "solution =", "solutoin =", "[trap]: Unknown entry 'solutoin'. Did you mean 'solution'?"),
        (KEYED, 'trap = "pieces - 1"', 'trap = "cuts - 1"', "derived.cuts: It depends on itself"),
        (KEYED, 'trap = "pieces - 1"', 'trpa = "pieces - 1"', "Did you mean 'trap'?"),
        (KEYED, '"pieces != each"', '"pieces > 99"', "or mend: guards.numbers_differ"),
        (KEYED, '"pieces != each"', '"pieces - each"', "guards.numbers_differ: It gives a number"),
        (KEYED, "bar takes {each}", "bar is slow", "[stories.steel-bar]: text.trap lacks the slot {each}"),
        (
            KEYED,
            "take {cuts} cuts",
            "take {cut} cuts",
            "trap.solution has the unknown slot {cut}. Did you mean {cuts}?",
        ),
        (KEYED, "from = 4, to = 12", "from = 4", "numbers.pieces: Give both"),
        (KEYED, '"en"', '"xx-nowhere"', "is not a known tag"),
        (KEYED, '"en"', '"de"', "units.minute is missing"),
        (KEYED, "[trap]", '[slots]\neach = "{each}"\n[trap]', "holds itself"),
        (KEYED, KEYED[KEYED.index("[[examples]]") :], "", "no worked example"),
        (AMOUNTS, '"50%"', '"if(asked = ill, 1, 0)"', "is a label, which no formula can hold"),
        (AMOUNTS, "be {state}", "be ill", "lacks the slot"),
        (PAIR, 'formula = "yearly"', 'formula = "yearly + 1"', "The outcomes of a pair must be the same"),
        (PAIR, '"lower"', '"higher"', "The two must differ"),
        (PAIR, '"lower"', '"down"', "twin.pull must be one of higher, lower"),
        (PAIR, "at {cost}.", "at {cost}, yes, {cost}.", "must hold {cost} exactly once"),
        (PAIR, "[0, 100]", "[100, 0]", "pair.scale"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_file_and_entry(run, text, old, new, message):
    name = "mine-pair" if text is PAIR else "mine"
    save(name, text, (old, new))
    error = run("generate", name, status=2).stderr
    assert f"{name}.toml" in error and message in error.replace("does not show the label", "lacks the slot")


def test_a_pair_may_not_differ_outside_its_slot(run):
    second = ("[slots]\n", '[slots]\nplace = { trap = "pool", twin = "spa" }\n'), ("A pool", "A {place}")
    save("mine-pair", PAIR, *second)
    assert "{place} differs too" in run("generate", "mine-pair", status=2).stderr


def test_a_faulty_family_blocks_no_other(run):
    save("cuts", KEYED)
    stored("cuts")
    save("cuts", "title = [")
    run("generate", "crt-rank", "-n", 2)
    listing = run("families")
    assert "crt-rank" in listing.stdout and "cuts.toml is not valid TOML" in listing.stderr
    report = itemforge.validate("items")
    assert report.proved == 2 and all("cuts.toml" in finding.message for finding in report.findings) and report.findings


def test_a_family_is_found_by_its_common_name(run):
    assert "`crt1`" in run("families", "Bat and ball").stdout
    assert {item.family for item in made("lily-pads")} == {"crt3"}
    stored("crt3")
    assert "crt3 trap" in run("show", "items", "--family", "lily-pads").stdout
    save("cuts", f'aliases = ["lily-pads"]\n{KEYED}')
    assert "a name for crt3 and cuts" in run("generate", "lily-pads", status=2).stderr


def test_a_ruling_covers_the_formulas_but_not_the_descriptions():
    def digest(*changes):
        save("cuts", KEYED, *changes)
        return Library(Workspace(Path.cwd())).find("cuts", "cuts/cable").digest

    assert digest() == digest(("One cut for each piece.", "Counting pieces.")) != digest(("cuts * each", "each * cuts"))


def test_a_retired_file_keeps_stored_items_as_they_were(run):
    save("cuts", KEYED)
    stored("cuts")
    save("cuts", KEYED, ("steel bar", "brass rod"), ("stories.cable", "stories.rope"), ("from = 4", "from = 11"))
    assert "unknown-story" in findings()
    save("families/retired/cuts.1", KEYED)
    assert findings() == set()
    assert not any("steel" in item.question or "cable" in item.story for item in made("cuts", 12))
    run("refresh", "items", "-o", "fresh")
    assert not any("steel" in item.question for item in itemforge.load("fresh"))


def test_a_replaced_design_leaves_its_items_unproved_and_its_stories_aside(run):
    save("cuts", KEYED)
    items = made("cuts")
    for item in items:
        item.formula = ""
    itemforge.save(items, "items/bank.jsonl")
    save(
        "stories/old", 'family = "cuts"\n[stories.log]\ntext.trap = "{pieces} logs, {each} a cut?"\nnumbers.each = [3]'
    )
    save("cuts", CLAIMS)
    save("families/retired/cuts.1", '[replaced]\nreason = "it was too easy"\nnumbers = ["pieces", "each"]')
    proof = Proof(items[0], Context(Workspace(Path.cwd())))
    assert findings() == set() and proof.status == "unchecked" and "too easy" in account_of(proof).reason
    assert "[stories.log] is not drawn from" in run("generate", "cuts", "-n", 2).stderr
    assert "too easy" in run("generate", "cuts", "--story", "log", status=2).stderr


def test_a_release_carries_the_family_with_only_the_stories_that_it_uses(run):
    save("cuts", KEYED)
    run("generate", "cuts", "--story", "cable", "-n", 3, "--with-controls")
    run("release", "items", "-o", "out")
    text = Path("out/families/cuts.toml").read_text()
    assert "diver" in text and "steel" not in text and "#" not in text
    shutil.rmtree("families")
    report = itemforge.validate("out/items")
    assert (report.checked, report.findings) == (6, [])


def test_expand_grows_a_family_from_its_own_file(run):
    save("cuts", KEYED)
    stored("cuts")
    run("expand", "items", "--to", 9, "--offline")
    assert sum(item.role == "trap" for item in itemforge.load("items")) == 9


def test_expand_has_a_model_write_stories_for_it(run):
    save("cuts", KEYED)
    stored("cuts")
    text = "Slicing a {shape} takes a baker {each} a slice, one at a time. When has she got {pieces} portions of it?"
    story = {"situation": "a baker's stollen", "numbers.each": ""}
    story |= {"text.trap": text.replace("{shape}", "long stollen"), "text.control": text.replace("{shape}", "wreath")}
    with serving(lambda asked: solved("1") if is_solve(asked) else story) as server:
        run("expand", "items", "--to", 7, "--base-url", server.url, "--model", "m")
    assert "One cut for each piece" in server.asked[0].prompt
    assert [item.family for item in itemforge.load("items") if "stollen" in item.question] == ["cuts"]
    assert len(list(Path("stories/cuts").glob("*.toml"))) == 1 and itemforge.validate("items").checked == 14


def test_another_package_offers_families_by_entry_point(tmp_path, monkeypatch, run):
    site = tmp_path / "site"
    (site / "extra-1.dist-info").mkdir(parents=True)
    (site / "extra-1.dist-info" / "METADATA").write_text("Name: extra\nVersion: 1\n")
    points = "[itemforge.families]\nsawing = extra_families:FILE\nbroken = extra_families:NOTHING\n"
    points += "syllogisms-again = extra_python:FAMILY\n"
    (site / "extra-1.dist-info" / "entry_points.txt").write_text(points)
    (site / "extra_families.py").write_text(f"import pathlib\nFILE = pathlib.Path({str(STARTERS / 'keyed.toml')!r})\n")
    stories = Path(belief_bias.__file__).with_name("stories") / "belief-bias.toml"
    (site / "extra_python.py").write_text(
        f"import dataclasses, pathlib, {belief_bias.__name__} as shipped\n"
        f"FAMILY = dataclasses.replace(shipped.FAMILY, name='syllogisms-again', stories=pathlib.Path({str(stories)!r}))"
    )
    monkeypatch.syspath_prepend(site)
    registry._offered.cache_clear()
    try:
        stored("sawing")
        report = itemforge.validate("items")
        assert (report.proved, report.checked) == (0, 12)
        assert itemforge.validate(itemforge.generate("syllogisms-again", 3)).checked == 3
        assert "broken (extra_families:NOTHING) does not load" in run("families").stderr
    finally:
        registry._offered.cache_clear()
        registry.installed_edition.cache_clear()


def test_a_new_family_can_be_written_to_a_subfolder_or_outside_its_workspace(run, monkeypatch):
    Path("study").mkdir()
    monkeypatch.chdir("study")
    run("families", "--new", "cuts")
    run("generate", "cuts", "-n", 2, "-o", "out/bank.jsonl")
    run("generate", "cuts", "-n", 2, "-o", "../bank.jsonl")
    assert Path("out/bank.jsonl").read_text() == Path("../bank.jsonl").read_text()
    assert not itemforge.validate("out/bank.jsonl").findings
