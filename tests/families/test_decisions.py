"""The families with a stated objective, solved again from the numbers that their questions show."""

import re
import tomllib
from fractions import Fraction
from functools import cache

import pytest
from msgspec.structs import replace

from itemforge.generators.bias._prospects import GAIN_AND_LOSS_AXES, Prospect, picks
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library
from itemforge.generators.registry import get_family, shipped_stories
from itemforge.generators.sets import make_sets
from itemforge.generators.story_faults import story_faults

THREE = ("first", "second", "third")
THEORY = {name: axis.values[0] for name, axis in GAIN_AND_LOSS_AXES.items()}


@cache
def stories(family):
    return tomllib.loads(shipped_stories(family).read_text(encoding="utf-8"))["stories"]


@cache
def sets(family):
    bound_stories = Library().bound_stories(family).values()
    made = [members for seed in range(6) for members in make_sets(bound_stories, 16, seed=seed, with_controls=True)]
    return [{item.role: item for item in members} for members in made]


def story_of(item):
    return stories(item.family)[item.story.split("/")[1]]


def blanks(form, text, words=None):
    """What `text` has where `form` has slots; None if it is not of that form."""
    pattern = ""
    for index, part in enumerate(re.split(r"\{(.+?)\}", form)):
        name = part.split()[-1].lower() if index % 2 else ""
        if not name:
            pattern += re.escape(part)
        elif name in (words or {}):
            pattern += f"(?i:{re.escape(words[name])})"
        else:
            pattern += "an? " * (" " in part) + (f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)")
    found = re.fullmatch(pattern, text, re.DOTALL)
    return found and found.groupdict()


def numbers(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", text)]


def number(text):
    (only,) = [0] if text == "nothing" else numbers(text)
    return only


def lottery(chance, win, lose=0):
    """The total over a hundred equally likely tickets."""
    return sum(win if ticket < chance else lose for ticket in range(100))


# Each solver gives every option's worth under the stated objective, and the option that the bias leans to.


def sunk_cost(shown, words):
    cost = number(shown["remaining"])
    going_on = lottery(number(shown.get("chance", "100")), number(shown["payoff"]) - cost, -cost)
    return {"continue": going_on, "stop": lottery(100, number(shown["fallback"]))}, "continue"


def framing(shown, words):
    total, plans = number(shown["total"]), blanks(words["both_plans"], shown["plans"])
    count, every = number(plans["count"]), number(plans["all_chance"])
    assert every + number(plans["none_chance"]) == 100
    if plans["fate"] == words.get("kept", "saved"):
        return {"sure": lottery(100, count), "risky": lottery(every, total)}, "sure"
    assert plans["fate"] == words.get("lost", "lost")
    return {"sure": lottery(100, total - count), "risky": lottery(every, 0, total)}, "risky"


def risk_aversion(shown, words):
    sure, chance, high, low = (number(shown[name]) for name in ("sure", "chance", "high", "low"))
    assert low < sure < high
    return {"sure": lottery(100, sure), "risky": lottery(chance, high, low)}, "sure"


def certainty_effect(shown, words):
    offers = {
        label: [100, *numbers(text)][-2:] for label, text in blanks(words["both_offers"], shown["offers"]).items()
    }
    lean = "smaller" if "for certain" in shown["offers"] else "larger"
    return {label: lottery(chance, amount) for label, (chance, amount) in offers.items()}, lean


def reflection(shown, words):
    terms = blanks(words["both_terms"], shown["terms"])
    sign = 1 if terms["sure"].startswith(words.get("gain", "a gain")) else -1
    assert (
        words.get("gain", "a gain") in terms["gamble"] if sign > 0 else words.get("loss", "a loss") in terms["gamble"]
    )
    chance, stake, rest = numbers(terms["gamble"])
    assert chance + rest == 100
    worth = {"sure": lottery(100, sign * number(terms["sure"])), "risky": lottery(chance, sign * stake)}
    return worth, "sure" if sign > 0 else "risky"


def reference_dependence(shown, words):
    sign = 1 if shown["story"]["numbers"]["flow"] == ["received"] else -1
    references = blanks(words["comparison"], shown["references"])
    worth = {side: sign * number(shown[side]) for side in THREE[:2]}
    return worth, max(worth, key=lambda side: worth[side] - sign * number(references[f"{side}_reference"]))


def endowment(shown, words):
    lot = sum(number(shown["worth"]) for _ in range(number(shown.get("count", "1"))))
    if owner := blanks(words["owner"], shown["position"]):
        return {"goods": lot, "cash": number(owner["price"])}, "goods"
    return {"goods": lot - number(blanks(words["buyer"], shown["position"])["price"]), "cash": 0}, "cash"


def status_quo(shown, words):
    held = blanks(words["incumbent"], shown["standing"])
    terms = held or blanks(words.get("neutral", get_family("status-quo").words["neutral"].default), shown["standing"])
    (free,) = [label for label in THREE if words[label] == terms["name"]]
    purse = {label: 0 if label == free else -number(terms["fee"]) for label in THREE}
    for _ in range(number(shown["horizon"])):
        for label in THREE:
            purse[label] -= number(shown[f"{label}_cost"])
    return purse, free if held else max(purse, key=purse.get)


def outcome_bias(shown, words):
    worth = {who: lottery(number(shown[f"{who}_chance"]), number(shown[f"{who}_prize"])) for who in THREE[:2]}
    (lucky,) = [who for who in worth if words[who] == blanks(words["ending"], shown["result"])["winner"]]
    return worth, lucky


def attentional(shown, words):
    question, worth = shown["question"], {}
    weights = {
        words[name]: number(re.search(rf"\d+% for {words[name]}", question)[0]) for name in ("vivid", "plain", "other")
    }
    assert sum(weights.values()) == 100
    for label in THREE:
        row = re.search(rf"{words[label]}(?::| scores) (\d[^.\n]+)", question, re.IGNORECASE)[1]
        worth[label] = sum(weight * number(re.search(rf"\d+ for {name}", row)[0]) for name, weight in weights.items())
    (praised,) = [label for label in THREE if words["spotlight"].replace("{name}", words[label]) in question]
    return worth, praised


SOLVERS = {
    solver.__name__.replace("_", "-"): solver
    for solver in (
        *(sunk_cost, framing, risk_aversion, certainty_effect, reflection),
        *(reference_dependence, endowment, status_quo, outcome_bias, attentional),
    )
}


def solved(item):
    story = story_of(item)
    words = story.get("words", {})
    shown = blanks(story["text"]["trap"], item.question, words)
    return SOLVERS[item.family]({**shown, "story": story, "question": item.question}, words)


def names(item, answer, label):
    story = story_of(item)
    return answer.text.lower().startswith((story.get("options", {}).get(label) or story["words"][label]).lower())


@pytest.mark.parametrize("family", SOLVERS)
def test_keys_and_lures_follow_from_the_question(family):
    for members in sets(family):
        for role, item in members.items():
            worth, lean = solved(item)
            best, second = sorted(worth, key=worth.get, reverse=True)[:2]
            assert worth[best] > worth[second]
            assert names(item, item.key, best), item.question
            assert (lean != best) == (role == "trap" or (family, role) == ("reflection", "twin")), item.question
            assert names(item, item.lure, lean) if lean != best else item.lure is None


@pytest.mark.parametrize("family", ["framing", "reference-dependence", "outcome-bias"])
def test_a_twin_changes_no_outcome(family):
    for members in sets(family):
        assert solved(members["twin"])[0] == solved(members["trap"])[0]


def test_the_certainty_twin_scales_both_chances_alike():
    for members in sets("certainty-effect"):
        trap, twin = solved(members["trap"])[0], solved(members["twin"])[0]
        assert Fraction(twin["smaller"], trap["smaller"]) == Fraction(twin["larger"], trap["larger"]) < 1


def test_the_reflection_twin_is_the_mirror_image():
    for members in sets("reflection"):
        assert solved(members["twin"])[0] == {label: -worth for label, worth in solved(members["trap"])[0].items()}


def test_no_payoff_just_repays_what_was_spent():
    for members in sets("sunk-cost"):
        for item in members.values():
            shown = blanks(story_of(item)["text"]["trap"], item.question)
            assert shown["payoff"] != shown["spent"]


def test_the_sure_plan_is_neither_futile_nor_nearly_perfect():
    for members in sets("framing"):
        for item in members.values():
            total = number(blanks(story_of(item)["text"]["trap"], item.question)["total"])
            assert total <= 10 * solved(item)[0]["sure"] / 100 <= 9 * total


def test_the_long_shot_has_a_clearly_larger_prize():
    for members in sets("outcome-bias"):
        story = story_of(members["trap"])
        shown = blanks(story["text"]["trap"], members["trap"].question, story["words"])
        small, large = sorted(number(shown[f"{who}_prize"]) for who in THREE[:2])
        assert large >= 1.25 * small


def test_the_neutral_twin_keeps_every_total():
    neutral = [members for members in sets("status-quo") if members["trap"].params["twin"] == "neutral"]
    assert len(neutral) == len(sets("status-quo")) / 2
    for members in neutral:
        assert solved(members["twin"])[0] == solved(members["trap"])[0]


@pytest.mark.parametrize(
    ("small", "large", "key", "felt"),
    [
        (Prospect(3000), Prospect(4000, 80), "large", "small"),
        (Prospect(3000, 25), Prospect(4000, 20), "large", "large"),
        (Prospect(-3000), Prospect(-4000, 80), "small", "large"),
    ],
)
def test_prospect_theory_gives_the_classic_reversals(small, large, key, felt):
    assert (large.expected > small.expected) == (key == "large")
    assert (large.felt(THEORY) > small.felt(THEORY)) == (felt == "large")


def test_prospect_values():
    assert Prospect(1, 80).felt(THEORY) == pytest.approx(0.607, abs=0.001)
    assert Prospect(-1, 80).felt(THEORY) == pytest.approx(-0.669, abs=0.001)
    assert Prospect(100).felt(THEORY) == pytest.approx(57.54, abs=0.01)
    assert Prospect(900, 40, 100).felt(dict.fromkeys(THEORY, 1)) == pytest.approx(420)


def test_a_narrow_lead_gives_no_key():
    assert picks({"sure": Prospect(91), "risky": Prospect(200, 50)}, THEORY).key is None
    assert picks({"sure": Prospect(90), "risky": Prospect(200, 50)}, THEORY).key == "risky"


@pytest.mark.parametrize(
    ("family", "table", "change", "fault"),
    [
        ("sunk-cost", "words", {"currency": "pounds"}, "words.currency must be one of"),
        ("sunk-cost", "numbers", {"chance": (50, 100)}, "mixes 100 with other values"),
        ("endowment", "numbers", {"count": (1, 6)}, "mixes 1 with other values"),
        ("reference-dependence", "numbers", {"flow": ("paid", "received")}, "numbers.flow must be"),
        ("status-quo", "words", {"first": "Ash", "third": "ash"}, "are the same"),
        (
            "risk-aversion",
            "text",
            {"trap": "Take {sure}, or {high} at {chance} and else {low}?"},
            "states no objective",
        ),
        ("risk-aversion", "numbers", {"value_exponent": (1,), "gain_weighting": (1,)}, "pass the family's guards"),
    ],
)
def test_a_faulty_story_is_refused(family, table, change, fault, monkeypatch):
    monkeypatch.setattr("itemforge.generators.draws.MAX_REFUSALS", 2000)
    good = next(iter(Library().bound_stories(family).values()))
    story = replace(good.story, **{table: getattr(good.story, table) | change})
    assert fault in " ".join(
        story_faults(BoundStory(good.family, "mine", story, shared={}, credit=good.credit, place=""))
    )
