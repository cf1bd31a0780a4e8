"""The keyed biases of choice, solved again from the numbers that their questions show, and tried against shortcuts."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library
from itemforge.generators.story_faults import story_faults
from tests.making import sets_of

PLACES = ("first", "second", "third")
SLOT = re.compile(r"\{(.+?)\}")


class Reading(NamedTuple):
    """Each option's worth under the stated aim, the option that the bias leans to, and the printed figures."""

    worth: dict
    lean: str | None
    figures: dict


def blanks(form, text, words):
    """What `text` has where `form` has slots that are not plain words; None if it is not of that form."""
    pattern = ""
    for index, part in enumerate(SLOT.split(form)):
        name = part.split()[-1].lower() if index % 2 else ""
        if not name:
            pattern += re.escape(part)
        elif "{" not in words.get(name, "{"):
            pattern += f"(?i:{re.escape(words[name])})"
        else:
            pattern += "an? " * (" " in part) + (f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)")
    found = re.fullmatch(pattern, text, re.DOTALL)
    return found and found.groupdict()


def numbers(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", text)]


def number(text):
    (only,) = numbers(text)
    return only


def lottery(chance, win, lose=0):
    """The total over a hundred equally likely tickets."""
    return sum(win if ticket < chance else lose for ticket in range(100))


def sign_of(story):
    return 1 if story.numbers["flow"] == ("received",) else -1


def sunk_cost(shown, story):
    cost, payoff, fallback = (number(shown[name]) for name in ("remaining", "payoff", "fallback"))
    spent, chance = numbers(shown["spent"]), number(shown.get("chance", "100"))
    assert payoff not in spent
    worth = {"continue": lottery(chance, payoff - cost, -cost), "stop": lottery(100, fallback)}
    return Reading(worth, "continue" if spent else None, {"continue": [payoff, cost], "stop": [fallback, fallback]})


def framing(shown, story):
    total, plans = number(shown["total"]), blanks(story.words["both_plans"], shown["plans"], {})
    count, every = number(plans["count"]), number(plans["all_chance"])
    assert every + number(plans["none_chance"]) == 100 and total <= 10 * count <= 9 * total
    figures = {"sure": [2 * count, 50], "risky": [total, every]}
    if plans["fate"] == story.words["kept"]:
        return Reading({"sure": lottery(100, count), "risky": lottery(every, total)}, "sure", figures)
    assert plans["fate"] == story.words["lost"]
    return Reading({"sure": lottery(100, total - count), "risky": lottery(every, 0, total)}, "risky", figures)


@cache
def chances_of_hits(plays, chance):
    """The chance of each number of hits, built up one play at a time."""
    chances, hit = [1.0], chance / 100
    for _ in range(plays):
        chances = [same * (1 - hit) + fewer * hit for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    return chances


def risk_aversion(shown, story):
    plays, sure, chance, high, low = (number(shown.get(n, "0")) for n in ("plays", "sure", "chance", "high", "low"))
    assert low < sure < high
    ahead = {"sure": 0.0, "risky": 0.0}
    for hits, likelihood in enumerate(chances_of_hits(plays, chance)):
        if lead := sign_of(story) * (hits * high + (plays - hits) * low - plays * sure):
            ahead["risky" if lead > 0 else "sure"] += likelihood
    assert max(ahead.values()) > 0.97
    return Reading(ahead, "sure", {"sure": [2 * sure], "risky": [high + low]})


def certainty_effect(shown, story):
    told = blanks(story.words["both_offers"], shown["offers"], {})
    offers = {label: [100, *numbers(text)][-2:] for label, text in told.items()}
    lean = "smaller" if "for certain" in shown["offers"] else "larger"
    return Reading({label: lottery(*offer) for label, offer in offers.items()}, lean, offers)


def reflection(shown, story):
    terms = blanks(story.words["both_terms"], shown["terms"], {})
    sign = 1 if terms["sure"].startswith(story.words["gain"]) else -1
    assert story.words["gain" if sign > 0 else "loss"] in terms["gamble"]
    (chance, stake, rest), sure = numbers(terms["gamble"]), number(terms["sure"])
    assert chance + rest == 100
    worth = {"sure": lottery(100, sign * sure), "risky": lottery(chance, sign * stake)}
    return Reading(worth, "sure" if sign > 0 else "risky", {"sure": [sure], "risky": [stake]})


def reference_dependence(shown, story):
    told, figures = blanks(story.words["comparison"], shown["terms"], {}), {}
    for side in PLACES[:2]:
        change = told.get(f"{side}_change") or told[f"{side}_moved"]
        direction = 1 if change.endswith("more") or change.startswith(story.words["raised"]) else -1
        figures[side] = [
            sign_of(story) * number(told[f"{side}_reference"]),
            sign_of(story) * direction * number(change),
        ]
    (lean,) = [side for side, (_, change) in figures.items() if change > 0]
    sizes = {side: [reference, abs(change)] for side, (reference, change) in figures.items()}
    return Reading({side: sum(parts) for side, parts in figures.items()}, lean, sizes)


def endowment(shown, story):
    worth, figures = {}, {}
    for thing in ("own", "rival"):
        money = number(shown[f"{thing}_sum"])
        (kind,) = [kind for kind in ("count", "chance", "entries") if f"{thing}_{kind}" in shown]
        size = number(shown[f"{thing}_{kind}"])
        worth[thing] = Fraction(money, size) if kind == "entries" else sum([money] * size)
        figures[thing] = [money, -size if kind == "entries" else size]
    assert shown["position"] in (story.words["owner"], story.words["neither"])
    return Reading(worth, "own" if shown["position"] == story.words["owner"] else None, figures)


def status_quo(shown, story):
    words = story.words
    held = blanks(words["incumbent"], shown["standing"], {})
    terms = held or blanks(words["neutral"], shown["standing"], {})
    (free,) = [label for label in PLACES if words[label] == terms["name"]]
    fees = {name: number(fee) for fee, name in (part.split(" for ") for part in terms["fees"].split(" or "))}
    figures = {label: [number(shown[f"{label}_cost"]), 0 if label == free else fees[words[label]]] for label in PLACES}
    paid = {label: sum([cost] * number(shown["horizon"]), fee) for label, (cost, fee) in figures.items()}
    assert sorted(PLACES, key=lambda label: figures[label][0]) == sorted(PLACES, key=lambda label: -figures[label][1])
    return Reading({label: -total for label, total in paid.items()}, free if held else None, figures)


def outcome_bias(shown, story):
    bets = {who: [number(shown[f"{who}_chance"]), number(shown[f"{who}_prize"])] for who in PLACES[:2]}
    winner = blanks(story.words["ending"], shown["result"], {})["winner"]
    (lucky,) = [who for who in bets if story.words[who] == winner]
    (_, larger), (_, smaller) = sorted(bets.values())
    assert larger >= 1.25 * smaller
    return Reading({who: lottery(*bet) for who, bet in bets.items()}, lucky, bets)


def money_illusion(shown, story):
    slots = SLOT.findall(story.text["trap"])
    change = {slot: number(shown[slot]) * (1 if shown[slot].startswith("rose") else -1) for slot in slots}
    figures = {place: [change[f"{place}_money"], change[f"{place}_prices"]] for place in PLACES[:2]}
    bought = {place: 10**6 * (100 + money) // (100 + prices) for place, (money, prices) in figures.items()}
    return Reading(bought, max(figures, key=figures.get), figures)


SOLVERS = {
    solver.__name__.replace("_", "-"): solver
    for solver in (
        *(sunk_cost, framing, risk_aversion, certainty_effect, reflection),
        *(reference_dependence, endowment, status_quo, outcome_bias, money_illusion),
    )
}


class Solved(NamedTuple):
    item: object
    reading: Reading
    labels: dict  # by each option's text; the option that calls it level is "equal"

    @property
    def key(self):
        return self.labels[self.item.key.text]


def solved(item):
    bound_story = Library().find(item.family, item.story)
    story = bound_story.story
    names = {name: word for name, word in story.words.items() if name in (*PLACES, "own", "rival")}
    reading = SOLVERS[item.family](blanks(story.text["trap"], item.question, names), story)
    labels = {}
    for label in bound_story.family.options:
        (text,) = [text for text in item.options if blanks(bound_story.option_text(label), text, names) is not None]
        labels[text] = label if label in reading.worth else "equal"
    return Solved(item, reading, labels)


@cache
def sets(family):
    return [{item.role: solved(item) for item in members} for members in sets_of(family, 48, seed=7)]


@pytest.mark.parametrize("family", SOLVERS)
def test_keys_and_lures_follow_from_the_question(family):
    for members in sets(family):
        for role, one in members.items():
            item, (worth, lean, _), labels = one
            best = [label for label in worth if worth[label] == max(worth.values())]
            assert one.key == (best[0] if len(best) == 1 else "equal"), item.question
            assert (item.lure and labels[item.lure.text]) == (None if lean == one.key else lean), item.question
            assert role == "twin" or (lean == one.key) == (role == "control"), item.question
            assert item.formula


def shortcuts(one):
    """The options that each rule picks without reasoning. Where it picks several, it guesses among them."""
    item, (_, lean, figures), labels = one
    picks = {f"always {label}": [label] for label in labels.values()} | {"follow the cue": [lean]}
    picks["go against the cue"] = [label for label in figures if label != lean]
    picks |= {f"position {place}": [labels[text]] for place, text in enumerate(item.options)}
    features = {"length": {label: len(text) for text, label in labels.items()}}
    for index, column in enumerate(zip(*figures.values(), strict=True)):
        features[f"figure {index}"] = dict(zip(figures, column, strict=True))
    for (name, sizes), extreme in product(features.items(), (min, max)):
        picks[f"{extreme.__name__} {name}"] = [label for label in sizes if sizes[label] == extreme(sizes.values())]
    return picks


@pytest.mark.parametrize("family", SOLVERS)
def test_every_option_is_right_somewhere_and_no_shortcut_wins(family):
    scored = [members[role] for members in sets(family) for role in ("trap", "control")]
    assert {one.key for one in scored} == set(scored[0].labels.values())
    wins = Counter()
    for one in scored:
        wins.update({rule: picks.count(one.key) / len(picks) for rule, picks in shortcuts(one).items()})
    chance = 1 / len(scored[0].labels)
    assert {rule: count / len(scored) for rule, count in wins.items() if count / len(scored) > chance + 0.2} == {}


@pytest.mark.parametrize(
    "family", ["framing", "reference-dependence", "outcome-bias", "sunk-cost", "endowment", "status-quo"]
)
def test_a_twin_changes_the_cue_and_no_outcome(family):
    for members in sets(family):
        trap, twin = members["trap"].reading, members["twin"].reading
        assert twin.worth == trap.worth and twin.lean != trap.lean


def test_the_certainty_twin_scales_both_chances_alike():
    for members in sets("certainty-effect"):
        trap, twin = members["trap"].reading.worth, members["twin"].reading.worth
        assert Fraction(twin["smaller"], trap["smaller"]) == Fraction(twin["larger"], trap["larger"]) < 1


def test_the_reflection_twin_is_the_mirror_image():
    for members in sets("reflection"):
        assert members["twin"].reading.worth == {label: -w for label, w in members["trap"].reading.worth.items()}


def test_a_framing_aim_names_neither_fate():
    for bound_story in Library().bound_stories("framing").values():
        text, words = bound_story.story.text["trap"], bound_story.story.words
        (aim,) = [sentence for sentence in re.split(r"[.?]", text) if re.search("expected|average", sentence)]
        assert words["kept"] not in aim and words["lost"] not in aim


def changed(family, name, **tables):
    good = Library().find(family, f"{family}/{name}")
    story = replace(good.story, **{table: getattr(good.story, table) | change for table, change in tables.items()})
    return BoundStory(good.family, "mine", story, shared={}, credit=good.credit, place="")


@pytest.mark.parametrize(
    ("family", "story", "tables", "fault"),
    [
        ("sunk-cost", "old-van", {"words": {"currency": "pounds"}}, "words.currency must be one of"),
        ("sunk-cost", "old-van", {"numbers": {"chance": (50, 100)}}, "lacks the word 'expected' or 'average'"),
        ("reflection", "car-lease", {"text": {"trap": "{terms} Which?"}}, "lacks the word 'expected' or 'average'"),
        ("reference-dependence", "oil-bills", {"numbers": {"flow": ("paid", "received")}}, "numbers.flow must"),
        ("framing", "beehives", {"words": {"both_plans": "{count} live, or {all_chance}, {none_chance}."}}, "{fate}"),
        ("endowment", "wine-lots", {"numbers": {"kind": ("draws",)}}, "lacks"),
        ("status-quo", "gym", {"words": {"first": "Ash", "third": "ash"}}, "Two options have the same text"),
        ("status-quo", "gym", {"words": {"incumbent": "I am at {name}. A move costs {fee}."}}, "lacks"),
        ("risk-aversion", "call-pay", {"numbers": {"plays": (20,), "margin": (5,)}}, "pass the family's guards"),
    ],
)
def test_a_faulty_story_is_refused(family, story, tables, fault):
    assert fault in " ".join(story_faults(changed(family, story, **tables)))


@pytest.mark.parametrize(("unit", "written"), [("sheep", "240 sheep"), ("boxes", "240 boxes"), ("EUR", "€240")])
def test_a_unit_is_a_currency_or_a_noun_as_the_story_gives_it(unit, written):
    drawn = {"case": ("apart",), "step": (10,), "smaller": (24,), "larger": (40,), "chance": (75,), "ratio": (20,)}
    bound_story = changed("certainty-effect", "honey-site", words={"unit": unit}, numbers=drawn)
    params = bound_story.read_params({name: str(value) for name, (value,) in drawn.items()})
    assert f"{written} for certain" in bound_story.render(params, "first-person", "trap").question
