"""Keys of the probability families, found again by counting or simulation from the numbers that the text shows."""

import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from itemforge.generators.bias._probability import at_least_once, binomial, posterior, run_anywhere
from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets

SEEDS = range(6)


def shown(family, seeds=SEEDS):
    """Each item, with its story's words and what its question shows in each slot."""
    bound_stories = Library().bound_stories(family)
    for seed in seeds:
        for trap, control in make_sets(bound_stories.values(), 16, seed=seed, with_controls=True):
            assert trap.lure and trap.lure != trap.key and not control.lure
            assert not control.memorised or control.memorised.text == trap.key.text != control.key.text
            for item in (trap, control):
                story = bound_stories[item.story].story
                yield item, story.words, slots_in(item.question, story)


def slots_in(question, story):
    parts = re.split(r"\{(a )?(\w+)\}", story.text["trap"])
    pattern = re.escape(parts[0])
    for article, name, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        group = f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)"
        pattern += ("an? " if article else "") + group + re.escape(after)
    # A whole sentence in a slot may hold what follows it, so name the sentences that can stand there.
    for name in ("rule", "evidence"):
        pattern = pattern.replace(f"<{name}>.+?", f"<{name}>" + "|".join(map(re.escape, story.words.values())))
    return re.fullmatch(pattern, question).groupdict()


def numbers(text):
    return [Fraction(digits.replace(",", "")) for digits in re.findall(r"\d+(?:[.,]\d+)*", text)]


def whole(text):
    return int(numbers(text)[-1])


def assert_nearest(item, answer, value, within):
    distances = [abs(numbers(option)[0] - value) for option in item.options]
    assert distances[answer.option] == min(distances) <= within, item.question


def assert_names_larger(item, scores, *, among):
    """The key is the option that names the higher score, or names neither where they are level."""
    best = [name.lower() for name, score in scores.items() if score == max(scores.values())]
    named = [name.lower() for name in scores if among.format(name).lower() == item.key.text.lower()]
    assert named == (best if len(best) == 1 else []), item.question


def test_representativeness_by_counting_heads():
    for item, words, slots in shown("representativeness"):
        fitting = {}
        for group in ("typical", "other"):
            size, share = whole(slots[f"{group}_size"]), whole(slots[f"{group}_share"])
            fitting[words[group]] = sum(100 * member < share * size for member in range(size))
        assert_names_larger(item, fitting, among="More likely {}")
        assert whole(slots["typical_share"]) > whole(slots["other_share"])
        assert (item.lure or item.key).text.endswith(words["typical"])


def test_conjunction_under_any_beliefs():
    rng = random.Random(0)
    for item, words, slots in shown("conjunction"):
        traits = [text for name, text in words.items() if "fit_" in name]
        claims = [{t for t in traits if t in option.partition(", whether or not")[0]} for option in item.options]
        used = sorted(set().union(*claims))
        for _ in range(5):
            worlds = [
                ({trait for trait, holds in zip(used, world, strict=True) if holds}, rng.randint(1, 100) ** 3)
                for world in product((False, True), repeat=len(used))
            ]
            chances = [sum(weight for true, weight in worlds if claim <= true) for claim in claims]
            best = {"most": max, "least": min}[slots["rank"]](chances)
            assert [index for index, chance in enumerate(chances) if chance == best] == [item.key.option]


def test_no_conjunction_repeats_a_verb():
    for bound_story in Library().bound_stories("conjunction").values():
        verbs = {name: text.split()[0] for name, text in bound_story.story.words.items() if "fit_" in name}
        jarring = [verb for name, verb in verbs.items() if name.startswith("misfit")]
        assert [verb for verb in jarring if list(verbs.values()).count(verb) > 1] == []


@cache
def spread_of_counts(size, rate):
    chances = [1.0]
    for _ in range(size):
        chances = [miss * (1 - rate) + hit * rate for miss, hit in zip([*chances, 0], [0, *chances], strict=True)]
    return chances


def range_test(text):
    low, high = numbers(text)[0], numbers(text)[-1]
    tests = {"more": high.__lt__, "less": low.__gt__, "at": low.__le__, "between": lambda share: low <= share <= high}
    return tests[text.split()[0]]


def test_sample_size_by_adding_one_case_at_a_time():
    winners = Counter()
    for item, words, slots in shown("sample-size", range(2)):
        inside, chances = range_test(slots["range"]), {}
        for name in ("small", "large"):
            size = whole(slots[f"{name}_size"])
            spread = spread_of_counts(size, whole(slots["rate"]) / 100)
            chances[words[name]] = sum(p for count, p in enumerate(spread) if inside(Fraction(100 * count, size)))
        assert_names_larger(item, chances, among="More likely for {}")
        if item.lure:
            assert item.lure.text.startswith("About")
            assert max(chances.values()) - min(chances.values()) > 0.1
            winners[item.key.text.endswith(words["small"])] += 1
    assert winners[True] == winners[False]


def test_gamblers_fallacy_by_drawing_from_the_pool():
    for item, words, slots in shown("gamblers-fallacy"):
        pool = [words["again"]] * whole(slots["count"]) + [words["change"]] * whole(slots["others"])
        rest = pool[whole(slots["streak"]) :]
        left = {words["restored"]: pool, words["removed"]: rest}[slots["rule"]]
        assert_nearest(item, item.key, Fraction(left.count(slots["outcome"]), len(left)), 0.00501)
        assert_nearest(item, item.lure or item.key, Fraction(rest.count(slots["outcome"]), len(rest)), 0.00501)


def test_inverse_gamblers_fallacy_by_following_every_history():
    for item, words, slots in shown("inverse-gamblers-fallacy", range(3)):
        rare, prior, weights = 1 / whole(slots["rarity"]), whole(slots["prior"]) / 100, {}
        for tries, chance in ((whole(slots["many"]), prior), (whole(slots["few"]), 1 - prior)):
            histories = {(False, False): chance}  # by whether the last try, and any try, gave the result
            for _ in range(tries):
                before, histories = histories, Counter()
                for (_, ever), weight in before.items():
                    histories[True, True] += weight * rare
                    histories[False, ever] += weight * (1 - rare)
            told = [words["seen"], words["heard"]].index(slots["evidence"])
            weights[tries] = sum(weight for history, weight in histories.items() if history[told])
        assert_nearest(item, item.key, weights[whole(slots["asked"])] / sum(weights.values()), 0.00501)
        assert bool(re.search(r"\b(last|final)\b(?! night)", slots["evidence"])) == (item.role == "trap")
        assert bool(re.search(r"\b(any|ever)\b", slots["evidence"])) == (item.role == "control")
        assert not re.search(r"(?<!at least )\bone( did|\.)", slots["evidence"], re.I)  # would read as exactly one


def test_clustering_by_simulation():
    rng = random.Random(0)
    for item, _, slots in shown("clustering", range(2)):
        event, count, rate, repeats = slots["event"], whole(slots["count"]), whole(slots["rate"]) / 100, 600
        run = "x" * int(re.search(r"run of (\d+)", event)[1])
        looked_at = len(run) if " begin with " in event else count
        tries = ("".join(rng.choices("x.", cum_weights=(rate, 1), k=looked_at)) for _ in range(repeats))
        share = sum(run in sequence for sequence in tries) / repeats
        assert_nearest(item, item.key, 1 - share if re.search(" no run | do not ", event) else share, 0.08)


def test_conservatism_by_weighing_the_whole_sample():
    for item, words, slots in shown("conservatism"):
        total, hits, prior = whole(slots["total"]), whole(slots["hits"]), whole(slots["prior"]) / 100
        assert "misses" not in slots or whole(slots["misses"]) == total - hits
        for answer, power in ((item.key, 1), (item.lure or item.key, 0.3)):
            weights = {
                words[source]: chance * spread_of_counts(total, whole(slots[f"{source}_rate"]) / 100)[hits] ** power
                for source, chance in (("high", prior), ("low", 1 - prior))
            }
            assert_nearest(item, answer, weights[slots["source"]] / sum(weights.values()), 0.00501)


def test_illusion_of_control_by_trying_every_winner():
    rng = random.Random(0)
    for item, words, slots in shown("illusion-of-control"):
        pool = range(whole(slots["pool"]))
        held = {
            words[person]: set(rng.sample(pool, whole(slots[count])))
            for person, count in (("chooser", "chosen"), ("other", "assigned"))
        }
        wins = {name: sum(winner in own for winner in pool) for name, own in held.items()}
        assert_names_larger(item, wins, among="{} has the better chance")
        assert (item.lure or item.key).text.startswith(words["chooser"])


def test_illusory_correlation_by_the_sign_of_the_covariance():
    for item, words, slots in shown("illusory-correlation"):
        a, b, c, d = (whole(slots[cell]) for cell in ("cue_yes", "cue_no", "rest_yes", "rest_no"))
        assert_names_larger(item, {words["cue"]: a * d, words["rest"]: b * c}, among="Higher {}")
        assert (item.lure or item.key).text == f"Higher {words['cue' if a > b else 'rest']}"


@cache
def simulated_slope(correlation):
    """Of second results on first, where each is a shared lasting part plus fresh noise."""
    rng, products, squares = random.Random(0), 0, 0
    for _ in range(20_000):
        lasting = rng.gauss(0, correlation**0.5)
        first, second = (lasting + rng.gauss(0, (1 - correlation) ** 0.5) for _ in range(2))
        products, squares = products + first * second, squares + first * first
    return products / squares


def test_regression_by_simulation():
    for item, _, slots in shown("regression"):
        mean, first = whole(slots["mean"]), whole(slots["first"])
        expected = mean + simulated_slope(float(numbers(slots["correlation"])[0])) * (first - mean)
        assert_nearest(item, item.key, expected, abs(first - mean) * 0.03)
        assert_nearest(item, item.lure or item.key, first, 0)


@pytest.mark.parametrize(
    ("chance", "expected"),
    [
        (binomial(15, Fraction(1, 2), range(10, 16)), 0.151),
        (binomial(45, Fraction(1, 2), range(28, 46)), 0.068),
        # Four alike in 20 tosses is three repeats in a row among the 19 that follow the first.
        (run_anywhere(19, Fraction(1, 2), 3), 0.768),
        (run_anywhere(3, Fraction(1, 2), 3), 0.125),
        (posterior(Fraction(1, 2), Fraction(7**8 * 3**4), Fraction(3**8 * 7**4)), 0.967),
        (posterior(Fraction(20, 1000), Fraction(8, 10), Fraction(1, 10)), round(16 / (16 + 98), 3)),
        (at_least_once(Fraction(1, 36), 24), 0.491),
    ],
)
def test_known_values(chance, expected):
    assert round(float(chance), 3) == expected


@pytest.mark.parametrize("length", [1, 2, 3, 5, 9])
def test_runs_against_every_sequence(length):
    rate = Fraction(3, 10)
    sequences = ["".join(sequence) for sequence in product("x.", repeat=9)]
    expected = sum(rate ** s.count("x") * (1 - rate) ** s.count(".") for s in sequences if "x" * length in s)
    assert run_anywhere(9, rate, length) == expected


def render(family, story, role, **params):
    bound_story = Library().bound_stories(family)[f"{family}/{story}"]
    return bound_story.render(params, bound_story.story.build, role)


def test_the_classic_urns():
    params = {"prior": 50, "rate": 70, "total": 12, "lead": 4, "asked": "high", "key": "outer"}
    made = render("conservatism", "radio-station", "trap", **params)
    assert (made.key.text, made.lure.text) == ("About 0.97", "About 0.73")


def test_a_table_with_no_link():
    params = {
        "cue_size": 50,
        "rest_size": 20,
        "share": Fraction(80, 100),
        "gap": Fraction(10, 100),
        "belief": "more",
        "case": "none",
    }
    made = render("illusory-correlation", "late-bus", "trap", **params)
    assert numbers(made.question) == [40, 10, 16, 4]
    assert made.key.text.startswith("The same")
