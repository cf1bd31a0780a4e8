"""Nine families about chance and evidence: their keys by a second method, and rules that skip the work."""

import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise, product
from operator import attrgetter

import pytest

from itemforge.generators.library import Library
from tests.making import items_of

FAMILIES = (
    "clustering",
    "conjunction",
    "conservatism",
    "gamblers-fallacy",
    "inverse-gamblers-fallacy",
    "regression",
    "representativeness",
    "sample-size",
    "survivorship",
)


@cache
def shown(family):
    """Each item, with its story's words and what its question shows in each slot."""
    stories = {name: bound.story for name, bound in Library().bound_stories(family).items()}
    return [(item, stories[item.story].words, slots_in(item, stories[item.story])) for item in items_of(family, 48)]


def slots_in(item, story):
    parts = re.split(r"\{(a )?(\w+)\}", story.text["trap"])
    pattern = re.escape(parts[0])
    for article, name, after in zip(parts[1::3], map(str.lower, parts[2::3]), parts[3::3], strict=True):
        group = f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)"
        pattern += ("an? " if article else "") + group + re.escape(after)
    # A whole sentence in a slot may hold what follows it, so name the sentences that can stand there.
    sentences = [re.sub(r"\\\{\w+\\\}", r"\\d+", re.escape(word)) for word in story.words.values()]
    for name in ("rule", "evidence", "source", "group"):
        pattern = pattern.replace(f"<{name}>.+?", f"<{name}>" + "|".join(sentences))
    return re.fullmatch(pattern, item.question).groupdict()


def numbers(text):
    return [Fraction(digits.replace(",", "")) for digits in re.findall(r"\d+(?:[.,]\d+)*", text)]


def whole(text):
    return int(numbers(text)[-1])


def assert_names_larger(item, scores, among="{}"):
    """The key is the option that names the highest score, or names none where they are level."""
    best = [name for name, score in scores.items() if score == max(scores.values())]
    named = [name for name in scores if among.format(name).lower() == item.key.text.lower()]
    assert named == (best if len(best) == 1 else []), item.question


@cache
def spread_of_counts(size, percentage):
    """Weights for each number of hits, by adding one case at a time."""
    weights = [1]
    for _ in range(size):
        pairs = zip([*weights, 0], [0, *weights], strict=True)
        weights = [miss * (100 - percentage) + hit * percentage for miss, hit in pairs]
    return weights


def test_representativeness_under_any_beliefs():
    rng = random.Random(0)
    for item, words, slots in shown("representativeness"):
        typical, wider, narrower = f"is {words['typical']}", words["wider"], words["narrower"]
        assert re.search(f"[Ee]very {words['member']} {wider}", item.question) and "many other" in item.question
        inside = f"[Aa]nyone who {narrower} has to be {words['typical']}|[Oo]nly {words['typical']} ever {narrower}"
        assert re.search(inside, item.question)
        allowed = ((), (wider,), (wider, typical), (wider, typical, narrower))
        worlds = {facts: rng.randint(1, 100) ** 3 for facts in allowed}
        offered = [option.removeprefix(slots["name"] + " ") for option in item.options]
        chances = {fact: sum(worlds[world] for world in worlds if fact in world) for fact in offered}
        assert all(chances.values())
        assert_names_larger(item, chances, slots["name"] + " {}")
        assert (item.lure or item.key).text.endswith(typical)
        assert slots["sketch"] == words["plain" if item.role == "twin" else "vivid"]


def test_gamblers_fallacy_by_listing_every_way_to_go_on():
    for item, words, slots in shown("gamblers-fallacy"):
        kinds, record = (words["first"], words["second"]), slots["record"].split(", ")
        assert len(record) == whole(slots["streak"]) and set(record) <= set(kinds)
        assert max(Counter(record).values()) == ((len(record) + 1) // 2 if item.role == "twin" else len(record))
        if stock := numbers(slots["source"]):
            assert "not put back" in slots["source"]
            following = list((Counter(kinds * int(stock[0])) - Counter(record)).elements())
        else:
            assert "fair" in slots["source"] and not re.search("independent|memory", item.question)
            following = [way[-1] for way in product(kinds, repeat=len(record) + 1) if list(way[:-1]) == record]
        prizes = dict(zip(re.findall('"(.+?)"', slots["terms"]), numbers(slots["terms"]), strict=True))
        assert 1 < max(prizes.values()) / min(prizes.values()) <= Fraction(11, 10)
        winnings = {kind: following.count(kind) * prizes[kind] for kind in kinds}
        assert_names_larger(item, winnings, 'Calling "{}"')
        assert not stock or max(winnings.values()) > 1.5 * min(winnings.values())
        assert item.role != "trap" or item.lure.text.split('"')[1] not in record


def test_conjunction_under_any_beliefs():
    rng = random.Random(0)
    for item, words, slots in shown("conjunction"):
        traits = [text for name, text in words.items() if "fit_" in name and text in " ".join(item.options)]
        assert len(traits) == 2 and not re.search(r"\b(and|or)\b|,", " ".join(traits))
        for _ in range(5):
            worlds = [(dict(zip(traits, w, strict=True)), rng.randint(1, 100) ** 3) for w in product((0, 1), repeat=2)]
            chances = {}
            for option in item.options:
                joined, claimed = any if " or " in option else all, [trait for trait in traits if trait in option]
                chance = sum(weight for world, weight in worlds if joined(map(world.get, claimed)))
                chances[option] = chance if slots["rank"] == "more" else -chance
            assert_names_larger(item, chances)


def is_in_range(share, text):
    low, high = numbers(text)[0], numbers(text)[-1]
    tests = {"more": share > low, "less": share < low, "at": share >= low}
    return tests.get(text.split()[0], low <= share <= high)


def test_sample_size_by_adding_one_case_at_a_time():
    for item, words, slots in shown("sample-size")[:64]:
        chances = {}
        for name in ("small", "large"):
            size = whole(slots[f"{name}_size"])
            spread = enumerate(spread_of_counts(size, whole(slots["rate"])))
            if asked := re.search(r"(more than|less than|at least|between \d+% and) \d+%", slots["result"]):
                inside = sum(weight for hits, weight in spread if is_in_range(Fraction(100 * hits, size), asked[0]))
            else:
                assert "more than" in slots["result"] and whole(slots["result"]) < size
                inside = sum(weight for hits, weight in spread if hits > whole(slots["result"]))
            chances[words[name]] = Fraction(inside, 100**size)
        if max(chances.values()) - min(chances.values()) <= 0.01:
            assert item.key.text.startswith("About") and max(chances.values()) <= 1.21 * min(chances.values())
        else:
            assert_names_larger(item, chances, "Clearly more likely for {}")
            assert max(chances.values()) - min(chances.values()) >= 0.1
        assert slots["large_size"] != slots["small_size"]


def test_each_sample_is_right_in_half_the_traps_and_the_lure_is_mostly_equality():
    traps = [item for item in items_of("sample-size", 16) if item.role == "trap"]
    assert Counter(kind_of(item, item.key.text) for item in traps) == {"small": 8, "large": 8}
    assert Counter(kind_of(item, item.lure.text) for item in traps) == {"same": 14, "large": 2}


def test_inverse_gamblers_fallacy_by_following_every_history():
    for item, words, slots in shown("inverse-gamblers-fallacy"):
        rare, prior, weights = Fraction(1, whole(slots["rarity"])), Fraction(whole(slots["prior"]), 100), {}
        told_of_any = bool(re.search(r"\b(any|ever)\b", slots["evidence"]))
        assert told_of_any != bool(re.search(r"\b(last|final)\b(?! night)", slots["evidence"]))
        assert not re.search(r"(?<!at least )\bone( did|\.)", slots["evidence"], re.I)  # would read as exactly one
        for tries, chance in ((whole(slots["many"]), prior), (whole(slots["few"]), 1 - prior)):
            just_now, only_earlier, never = 0, 0, chance
            for _ in range(tries):
                just_now, only_earlier, never = (
                    chance * rare,
                    (just_now + only_earlier) * (1 - rare),
                    never * (1 - rare),
                )
            weights[f"{tries} {words['tries']}"] = just_now + only_earlier * told_of_any
        assert_names_larger(item, weights, "More likely {}")


def test_conservatism_by_weighing_the_whole_sample():
    keys = Counter()
    for item, _, slots in shown("conservatism"):
        total, hits = map(int, numbers(slots["evidence"])[:2] or (1, 1))
        prior, key = whole(slots["prior"]), whole(item.key.text)
        high, low = (
            chance * spread_of_counts(total, whole(slots[f"{source}_rate"]))[hits]
            for source, chance in (("high", prior), ("low", 100 - prior))
        )
        assert key == round(Fraction(100 * high, high + low)) <= 90
        assert not {key, 100 - key} & {whole(slots[name]) for name in ("prior", "high_rate", "low_rate")}
        if item.role == "trap":
            assert min(abs(100 * hits / total - whole(answer.text)) for answer in (item.key, item.lure)) > 4
        keys[key] += item.role != "twin"
    assert max(keys.values()) <= 0.2 * keys.total()


def runs_in(record):
    return [len(list(run)) for _, run in groupby(record.split())]


def test_clustering_by_walking_along_every_sequence():
    for name, rival_repeats, strength in (("darts-player", True, 75), ("answer-key", False, 70)):
        bound = Library().bound_stories("clustering")[f"clustering/{name}"]
        for pattern in bound.grid(False)["pattern"]:
            if not rival_repeats and int(pattern) % 4 == 2:  # eleven changes are too close to call, and never drawn
                continue
            rival = bound.story.numbers["rival"][0]
            params = bound.read_params({"rival": rival, "strength": str(strength), "pattern": pattern})
            longest = set()
            for role in ("trap", "control"):
                made = bound.render(params, bound.story.build, role)
                record = slots_in(made, bound.story)["record"]
                letters, odds = record.split(), 1
                for one, after in pairwise(letters):
                    odds *= (strength if (one == after) == rival_repeats else 100 - strength) / 50
                assert made.key.text.lower() == bound.story.words["linked" if odds > 1 else "chance"]
                assert max(odds, 1 / odds) > 5 and sorted(Counter(letters).values()) == [10, 11]
                longest.add(max(runs_in(record)))
            assert len(longest) == 1 or not rival_repeats


def test_each_clustering_story_says_what_its_rival_source_does():
    for item, _, _ in shown("clustering"):
        switches = re.search(r"\b(changes|changed|differ|switches)\b", item.question)
        assert bool(switches) == (item.params["rival"] == "switching")


def test_regression_by_measuring_a_population_twice():
    rng = random.Random(0)
    people = [(level, level + rng.gauss(), level + rng.gauss()) for level in (rng.gauss() for _ in range(20_000))]
    kept = {}  # the share of its distance from the mean that the top tenth keeps
    for picked_by, place in (("trait", 0), ("result", 1)):
        _, first, second = map(sum, zip(*sorted(people, key=lambda person: person[place])[-2000:], strict=True))
        kept[picked_by] = second / first
    for item, _, slots in shown("regression"):
        by_result = re.search(r"\b(most|least|fewest|lowest|highest|longest|largest)\b", slots["group"])
        mean, before = whole(slots["mean"]), whole(slots["before"])
        move = (kept["result" if by_result else "trait"] - 1) * (before - mean)
        word = "close" if abs(move) < abs(before - mean) / 10 else "above" if move > 0 else "below"
        assert word in item.key.text and whole(item.key.text) == before, item.question


def test_half_of_regression_treats_a_random_half_which_moves_towards_the_mean():
    treated = [(item, slots) for item, _, slots in shown("regression") if "after" in slots]
    assert 2 * len(treated) == len(shown("regression"))
    for item, slots in treated:
        before, after, mean = (whole(slots[name]) for name in ("before", "after", "mean"))
        assert 0.4 < (after - mean) / (before - mean) < 0.6 and re.search("random|by lot", item.question)


def kind_of(item, option):
    """What the option says in every story: its label in the family."""
    bound = Library().bound_stories(item.family)[item.story]
    made = bound.render(bound.read_params(item.params), item.wording, item.role)
    return made.version.options[made.options.index(option)]


def shortcuts(item):
    """For each rule that skips the reasoning, the score that it gives each option."""
    printed = set(numbers(item.question))
    for index, option in enumerate(item.options):
        amounts = numbers(option)
        shared = sum(len(set(option.split()) & set(other.split())) for other in item.options) - len(set(option.split()))
        place = item.question.lower().find(" ".join(option.lower().split()[-2:]))
        scores = {"length": len(option), "amount": sum(amounts), "likeness": shared, "mention": place}
        scores["extremity"] = abs(sum(amounts) - Fraction(1, 2))
        scores["middle"] = abs(sum(amounts) - sorted(sum(numbers(o)) for o in item.options)[len(item.options) // 2])
        scores["printed"] = any(amount in printed or 100 * amount in printed for amount in amounts)
        yield (
            {f"most {name}": score for name, score in scores.items()}
            | {f"least {name}": -score for name, score in scores.items()}
            | {f"position {index}": 1, f"always {kind_of(item, option)}": 1}
        )


def traps_and_controls(family):
    return [item for item, _, _ in shown(family) if item.role != "twin"]


@pytest.mark.parametrize("family", [family for family in FAMILIES if family != "conservatism"])
def test_no_shortcut_beats_chance_by_twenty_points(family):
    items, wins = traps_and_controls(family), Counter()
    for item in items:
        options = list(shortcuts(item))
        for rule in set().union(*options):
            scores = [option.get(rule, 0) for option in options]
            wins[rule] += (scores[item.key.option] == max(scores)) / scores.count(max(scores))
    chance = sum(1 / len(item.options) for item in items) / len(items)
    assert {rule: won / len(items) for rule, won in wins.items() if won / len(items) > chance + 0.2} == {}
    assert {rule for rule, won in wins.items() if rule.startswith("always") and not won} == set()


@pytest.mark.parametrize("family", FAMILIES)
def test_a_control_makes_the_lure_right(family):
    items = traps_and_controls(family)
    for trap, control in zip(items[::2], items[1::2], strict=True):
        said = attrgetter("option" if trap.options else "text")
        assert (said(control.key), said(control.memorised)) == (said(trap.lure), said(trap.key))
        assert trap.formula and control.formula and not control.lure
