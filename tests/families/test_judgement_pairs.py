"""What each pair promises where the reason for an unmoved answer is a judgement, and no formula."""

import re
from collections import Counter
from functools import cache

import pytest

from itemforge.generators.library import Library
from tests.making import sets_of

FAMILIES = (
    "anchoring",
    "attentional",
    "availability",
    "curse-of-knowledge",
    "endowment",
    "hindsight",
    "illusion-of-control",
    "outcome-bias",
    "reference-dependence",
    "status-quo",
)
GIVEAWAYS = re.compile(
    r"\b(bias|anchor|hindsight|endow|status quo|illusion|curse|vivid|rational|expected value|maximi"
    r"|wheel|mug|jacket|calculator|bypass)",
    re.IGNORECASE,
)
BY_CHANCE = re.compile(r"random|\blot\b|ballot|coin|the hat|drawing names|shuffled|happened to|draught|chance decides")


@cache
def pairs(family):
    return sets_of(f"{family}-pair", 320, seed=3)


def around_slot(trap, twin):
    """The words before and after the slot. Its text may also stand elsewhere, as the name of an option does."""
    (found,) = [
        (before, after)
        for match in re.finditer(re.escape(trap.difference.text), trap.question)
        for before, after in [(trap.question[: match.start()], trap.question[match.end() :])]
        if before + twin.difference.text + after == twin.question
    ]
    return found


def fillings(family):
    """Each pair's shared text, then what the trap and the twin have in the slot."""
    for trap, twin in pairs(family):
        yield "_".join(around_slot(trap, twin)), trap.difference.text, twin.difference.text


def numbers(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", text)]


def words(text):
    return re.findall(r"[\w']+", text.lower())


@pytest.mark.parametrize("family", FAMILIES)
def test_sixteen_situations_give_hundreds_of_sets(family):
    stories = [bound.story for bound in Library().bound_stories(f"{family}-pair").values()]
    assert len({story.situation for story in stories}) == 16
    assert len({story.build for story in stories if story.seed}) == sum(story.seed for story in stories) == 4
    assert len({trap.question for trap, _ in pairs(family)}) == 320
    assert min(Counter(trap.story for trap, _ in pairs(family)).values()) >= 15


@pytest.mark.parametrize("family", FAMILIES)
def test_versions_ask_for_one_number_and_differ_in_one_place(family):
    for trap, twin in pairs(family):
        assert all(around_slot(trap, twin))
        assert (trap.pull.text, twin.pull.text) == ("higher", "lower")
        assert re.search(r"one (number|amount|percentage)|your estimate alone", trap.question), trap.story
        assert not GIVEAWAYS.search(trap.question + twin.question), trap.story
        if trap.response.kind == "rating":
            assert re.search(r"from 0 \(.+\) to 100 \(.+\)\.$", trap.question), trap.story


def test_anchors_are_bare_numbers_far_apart():
    for _, high, low in fillings("anchoring"):
        assert re.sub(r"[\d,]", "", high) == re.sub(r"[\d,]", "", low)
        assert numbers(high)[0] >= 3 * numbers(low)[0]


def test_anchors_that_may_inform_are_few_tagged_and_no_seeds():
    stories = [bound.story for bound in Library().bound_stories("anchoring-pair").values()]
    demands = [story for story in stories if re.search(r"(asks for|is asking) \{anchor", story.text["trap"])]
    assert demands == [story for story in stories if story.tag == "asking-price"]
    assert len(demands) == 2 and not any(story.seed for story in demands)


def test_both_starts_are_shown_and_the_readers_lies_just_beyond_the_option_that_it_pulls_towards():
    for shared, one, other in fillings("reference-dependence"):
        assert BY_CHANCE.search(shared) and not numbers(one + other), shared
        bottom, top = re.search(r"0 \(certainly (.+)\) to 100 \(certainly (.+)\)", shared).groups()
        profiles = [numbers(shared.split(name[0].upper() + name[1:])[1])[:2] for name in (one, top, bottom, other)]
        for levels in zip(*profiles, strict=True):
            assert sorted(set(levels)) in (list(levels), list(levels)[::-1]), shared
            assert abs(levels[0] - levels[1]) == abs(levels[2] - levels[3]) < abs(levels[1] - levels[2])


def test_owners_sell_and_the_others_pay_or_choose_at_a_fixed_price():
    asked = {}
    for (trap, _), (shared, owning, lacking) in zip(pairs("endowment"), fillings("endowment"), strict=True):
        assert re.search(r"fixed|already (set|decided|sealed)|set price|written the sum", shared), trap.story
        assert "$" not in shared and not numbers(owning + lacking)
        assert re.search(r"give (it|them) up|(give|hand) it back|move back", owning), trap.story
        asked[trap.story] = re.search(r"you would (pay|choose)", lacking)[1]
    assert Counter(asked.values()) == {"pay": 8, "choose": 8}


def test_chance_assigns_the_held_option_and_the_trap_holds_the_top_of_the_scale():
    for shared, held_in_trap, held_in_twin in fillings("status-quo"):
        assert BY_CHANCE.search(shared), shared
        bottom, top = re.search(r"0 \(certainly (.+)\) to 100 \(certainly (.+)\)", shared).groups()
        for end, held, other in ((top, held_in_trap, held_in_twin), (bottom, held_in_twin, held_in_trap)):
            name = words(end.removeprefix("the "))[0].removesuffix("s")
            assert name in words(held) and name not in words(other), shared


def test_rated_decisions_are_close_calls_on_figures_that_both_versions_give():
    for shared, _, _ in fillings("outcome-bias"):
        (risk,) = re.findall(r"(\d+)%", shared)
        cost, loss = sorted(numbers(" ".join(re.findall(r"\$[\d,]+", shared))))
        assert 70 * cost <= int(risk) * loss <= 130 * cost


@pytest.mark.parametrize("family", ["outcome-bias", "hindsight", "curse-of-knowledge"])
def test_the_slot_adds_no_figure_and_is_as_long_in_both_versions(family):
    for _, one, other in fillings(family):
        assert not numbers(one + other)
        assert abs(len(words(one)) - len(words(other))) <= 3, one


def test_an_outcome_is_told_bare_beside_a_middling_rate():
    for (trap, _), (shared, happened, did_not) in zip(pairs("hindsight"), fillings("hindsight"), strict=True):
        assert len(set(words(happened)) ^ set(words(did_not))) <= 4, happened
        assert f"{trap.params['rate']}%" in shared and 30 <= int(trap.params["rate"]) <= 65


def test_a_picked_or_dealt_entry_is_one_of_a_list_whose_odds_are_not_printed():
    for shared, by_you, by_device in fillings("illusion-of-control"):
        entries = shared.split("\n\n")[1].split(" | ")
        assert len(set(entries)) in numbers(shared) and "%" not in shared, shared
        named = [sum(entry.lower() in words(text) for entry in entries) for text in (by_you, by_device)]
        assert named == [0, 1] and re.search("random|machine", by_device), by_device
        assert abs(len(words(by_you)) - len(words(by_device))) <= 3, by_you


def test_chance_parts_a_private_fact_from_what_the_other_person_sees():
    for shared, _, _ in fillings("curse-of-knowledge"):
        assert BY_CHANCE.search(shared) or re.search("(drew|drawn) lots", shared), shared


def test_both_tellings_give_the_same_figure_and_leave_the_counts_alone():
    for (trap, _), (shared, vivid, dry) in zip(pairs("availability"), fillings("availability"), strict=True):
        assert numbers(vivid) == numbers(dry) == [int(trap.params["detail"])]
        assert 0.8 <= len(words(vivid)) / len(words(dry)) <= 1.25, vivid
        assert re.search(r"[Oo]ne of (those|them)", shared), trap.story
        cases, total, wider = (int(trap.params[name]) for name in ("cases", "total", "wider"))
        assert sorted(numbers(shared)) == sorted([cases, total, wider, 0, 100])
        assert (wider + 15) * total <= 100 * cases <= 50 * total


def test_stress_moves_the_same_words_and_is_put_down_to_chance():
    for (trap, _), (shared, one, other) in zip(pairs("attentional"), fillings("attentional"), strict=True):
        assert sorted(words(one)) == sorted(words(other))
        assert numbers(one) == numbers(other)[::-1] == [int(trap.params["plus"]), int(trap.params["minus"])]
        assert BY_CHANCE.search(trap.question), shared
        assert trap.question.count('"') % 2 == 0
