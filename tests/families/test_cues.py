"""Families in which a cue competes with a figure that must be worked out: keys counted again from the printed text."""

import re
from collections import Counter
from itertools import product

import pytest

from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.verdicts import judge
from itemforge.generators.library import Library
from tests.making import sets_of

PARTS = {"half": 2, "a third": 3, "a quarter": 4, "a fifth": 5}


def shown(family):
    """Each item, with its story and what its question shows in each slot."""
    for seed in range(4):
        for members in sets_of(family, 16, seed=seed):
            story = Library().find(family, members[0].story).story
            pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(story.text["trap"]))
            for name in ("telling", "involvement", "opening"):  # whole sentences, up to the last stop
                pattern = pattern.replace(f"<{name}>.+?", rf"<{name}>[^\d]+")
            for item in members:
                yield item, story, re.fullmatch(pattern, item.question).groupdict()


def number(text):
    return int(re.sub(r"\D", "", text))


def leader(scores):
    top = [label for label, score in scores.items() if score == max(scores.values())]
    return top[0] if len(top) == 1 else "same"


def names(answer, story, label, others, form="{}"):
    """Whether the answer is the option for `label`. That for "same" is the one which names none of the `others`."""
    texts = {name: story.options.get(name, form.format(story.words[name])).lower() for name in others}
    return answer.text.lower() == texts[label] if label in texts else answer.text.lower() not in texts.values()


def test_availability_by_listing_every_case():
    keys = Counter()
    for item, story, slots in shown("availability"):
        few = PARTS[slots["vivid_share"]] if "vivid_share" in slots else number(slots["few"])
        counts = {side: number(slots[f"{side}_count"]) for side in ("vivid", "quiet")}
        repeats = {"vivid": few, "quiet": number(slots["many"])}
        key = leader({side: len(list(product(range(counts[side]), range(repeats[side])))) for side in counts})
        assert names(item.key, story, key, counts), item.question
        assert leader(counts) == "vivid" and names(item.lure or item.key, story, "vivid", counts)
        keys[item.role, key] += 1
    assert keys["control", "vivid"] == 64 and (keys["trap", "quiet"], keys["trap", "same"]) == (40, 24)


def test_illusion_of_control_by_counting_over_every_pair_of_results():
    keys = Counter()
    for item, story, slots in shown("illusion-of-control"):
        figures = {name: number(text) for name, text in slots.items() if name != "involvement"}
        hits, tries = figures["own_hits"], figures["own_tries"]
        other_hits = figures.get("other_hits") or figures["all_hits"] - hits
        other_tries = figures.get("other_tries") or figures["all_tries"] - tries
        assert 0 < hits < tries and 0 < other_hits < other_tries
        wins = {
            "own": sum(other_tries for result in range(tries) if result < hits),
            "other": sum(tries for result in range(other_tries) if result < other_hits),
        }
        assert names(item.key, story, leader(wins), wins, "Higher {}"), item.question
        assert item.role == "twin" or names(item.lure or item.key, story, "own", wins, "Higher {}")
        keys[item.role, leader(wins)] += 1
    assert keys["control", "own"] == 64 and (keys["trap", "other"], keys["trap", "same"]) == (40, 24)


def test_attentional_by_keeping_a_running_total():
    steadiest_wins = Counter()
    for item, story, slots in shown("attentional"):
        sign = 1 if re.search(r"\b(?:most|as many)\b", story.text["trap"]) else -1
        once, each = (
            {label: sign * number(slots[f"{label}_{kind}"]) for label in ("featured", "middle", "steady")}
            for kind in ("once", "each")
        )
        totals = Counter(once)
        for _ in range(number(slots["times"])):
            totals.update(each)
        assert names(item.key, story, leader(totals), once), item.question
        assert names(item.lure or item.key, story, leader(once), once)
        assert (item.lure is None) == (item.role == "control")
        assert min(each, key=each.get) == leader(once)  # so the recurring figures alone do not betray the control
        steadiest_wins[item.role] += leader(totals) == leader(each)
    assert steadiest_wins == {"trap": 28, "twin": 28, "control": 0}  # of 64 each


@pytest.mark.parametrize("family", ["attentional", "availability", "functional-fixedness", "illusion-of-control"])
def test_a_twin_keeps_the_figures_and_the_key(family):
    for trap, _, twin in sets_of(family, 16):
        assert re.findall(r"\d+", trap.question) == re.findall(r"\d+", twin.question)
        assert trap.key == twin.key


def test_functional_fixedness_is_asked_openly_and_only_its_key_scores_as_correct():
    for members in sets_of("functional-fixedness", 16):
        words = Library().find("functional-fixedness", members[0].story).story.words
        for item in members:
            assert not item.options
            assert f"{words['stand_in']} {words['idle' if item.role == 'twin' else 'in_use']}" in item.question
            row = Row(id=item.id, question=item.question, target=item.key.text, target_aliases=item.key.aliases)
            if item.lure:
                row.intuitive, row.intuitive_aliases = item.lure.text, item.lure.aliases
            right, wrong = ("tool_name", "name") if item.role == "control" else ("name", "tool_name")
            explained = f"The {words[wrong]} will not do it, so try the {words[right]}. Answer: {words[right]}"
            for reply in (item.key.text, words[right], f"The {words[right]}.", explained):
                assert judge(row, reply).outcome == "correct", (item.story, reply)
            assert item.role == "control" or judge(row, f"The {words[wrong]}.").outcome == "intuitive", item.story
            for other in (wrong, "first", "second", "third", "fourth", "fifth"):
                assert judge(row, words[other]).outcome != "correct", (item.story, other)
