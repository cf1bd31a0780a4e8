"""The families of items/further, solved again by counting cases, from the text that a reader sees."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from itemforge.generators.library import Library
from tests.making import sets_of

# Which of a diagnostic test's printed numbers are its base rate, hit rate and false alarms, or the twin's two counts.
RATES_AT = {"base-first": (0, 1, 2), "test-first": (2, 0, 1), "base-between": (1, 0, 2), "list": (0, 1, 2)}
COUNTS_AT = {"base-first": (3, 5), "test-first": (1, 3), "base-between": (0, 5), "list": (2, 4)}


def told(family):
    """Each item, with its story's words."""
    stories = Library().bound_stories(family)
    for seed in range(2):
        for members in sets_of(family, 16, seed):
            for item in members:
                yield item, stories[item.story].story.words


def numbers(text):
    return [int(found.replace(",", "")) for found in re.findall(r"\d+(?:,\d{3})*", text)]


def percent(answer):
    return numbers(answer.text)[0]


def is_option(answer, words):
    return answer.text.lower().removeprefix("among ") == words.lower()


def test_a_posterior_is_the_share_of_the_flagged():
    for item, _ in told("diagnostic-test"):
        shown = numbers(item.question)
        if item.role == "twin":
            true, false = (shown[place] for place in COUNTS_AT[item.params["layout"]])
        else:
            base, hits, alarms = RATES_AT[item.params["layout"]]
            cases = [(kind < shown[base], luck) for kind, luck in product(range(100), repeat=2)]
            flagged = [has for has, luck in cases if luck < shown[hits if has else alarms]]
            true, false = flagged.count(True), flagged.count(False)
            assert percent(item.lure or item.key) == shown[hits]
        assert percent(item.key) == round(100 * true / (true + false)), item.question


def test_the_host_s_rule_is_played_out():
    keys = Counter()
    for item, _ in told("monty-hall"):
        count, opened = [*numbers(item.question), 1][:2]
        is_blind = re.search(r"happens|this time|today it|stays locked|no star has", item.question, re.I)
        games = {}  # by where the prize is, the chance that 0 is picked and just the last ones are opened, all empty
        for prize in range(count - opened):
            ways = [way for way in combinations(range(1, count), opened) if is_blind or prize not in way]
            games[prize] = Fraction(ways.count(tuple(range(count - opened, count))), len(ways))
        asks_other = re.search(r"other cup|did not (mark|choose|point)|one of the two other", item.question)
        assert percent(item.key) == round(100 * games[1 if asks_other else 0] / sum(games.values())), item.question
        assert percent(item.lure or item.key) == round(100 / len(games))
        keys[item.key.text] += 1
    assert max(keys.values()) <= keys.total() / 4


def test_the_better_method_wins_on_any_one_mix_of_cases():
    for item, words in told("simpson"):
        cells = [(int(rate), int(size)) for rate, size in re.findall(r"(\d+)% of (\d+)", item.question)]
        total = max(size for _, size in cells)
        overall, parts = [rate for rate, size in cells if size == total], [cell for cell in cells if cell[1] < total]
        methods = (parts[::2], parts[1::2]) if item.params["layout"] == "by-kind" else (parts[:2], parts[2:])
        for pooled, method in zip(overall, methods, strict=True):
            assert abs(sum(rate * size for rate, size in method) / total - pooled) <= 0.5
        first, second = ([rate for rate, _ in method] for method in methods)
        for mix in (0, Fraction(1, 2), 1):
            lead = mix * (first[0] - second[0]) + (1 - mix) * (first[1] - second[1])
            assert is_option(item.key, words["first"] if lead > 0 else words["second"] if lead else "No difference")
        assert is_option(item.lure or item.key, words["first" if overall[0] > overall[1] else "second"])


def test_selection_is_carried_out_on_a_population():
    for item, words in told("selection-effect"):
        _, second, rest = numbers(item.question)
        is_joint = words["joint"].replace("{rest}", f"{rest}%") in item.question
        rates = []
        for has_first in (True, False):
            is_safe = has_first == (item.params["first_trait"] == "helps")
            taken = {}
            for has_second in (True, False):
                alone = is_safe if item.params["alone"] == "first" else has_second
                is_sure = (is_safe or has_second) if is_joint else alone
                taken[has_second] = (second if has_second else 100 - second) * (100 if is_sure else rest)
            rates.append(Fraction(taken[True], sum(taken.values())))
        group = words["with_first"] if rates[0] > rates[1] else words["without"]
        assert is_option(item.key, "About the same in both groups" if rates[0] == rates[1] else group), item.question


def test_the_larger_share_wins_and_the_larger_count_tempts():
    for item, words in told("denominator-neglect"):
        shown = numbers(item.question)
        (few, small), (many, large) = sorted([sorted(shown[:2]), sorted(shown[2:])])
        lead = few * large - many * small
        assert is_option(item.key, words["small"] if lead > 0 else words["large"] if lead else "No difference")
        assert is_option(item.lure or item.key, words["large"])


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("base-rate-neglect", "diagnostic-test"),
        ("Simpson's paradox", "simpson"),
        ("Berkson's paradox", "selection-effect"),
        ("Monty Hall problem", "monty-hall"),
        ("ratio bias", "denominator-neglect"),
    ],
)
def test_common_names(name, family):
    assert Library().resolve(name) == family
