"""Time saving, solved again from the text that a reader sees."""

import re
from collections import Counter
from fractions import Fraction

from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets

NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
PLACES = ("first", "second", "third")


def items(family, seeds=5):
    bound_stories = Library().bound_stories(family)
    for seed in range(seeds):
        for members in make_sets(bound_stories.values(), 16, seed=seed, with_controls=True):
            for item in members:
                yield item, bound_stories[item.story].story.words


def value(text):
    return Fraction(text.replace(",", ""))


def matches(question, pattern, **slots):
    """Each place where a story's phrase stands in the question, with its numbers by name."""
    pattern = re.sub(r"\\\{(\w+)\\\}", lambda m: slots.get(m[1], f"(?P<{m[1]}>{NUMBER})"), re.escape(pattern))
    return [{name: value(text) for name, text in m.groupdict().items()} for m in re.finditer(pattern, question)]


def best(scores):
    top = [name.lower() for name, score in scores.items() if score == max(scores.values())]
    return top[0] if len(top) == 1 else None


def check(item, true_scores, tempting_scores):
    """The key is the winner, or the option that names nobody; the lure is the tempting winner where that differs."""
    names = {name.lower() for name in true_scores}
    winner, tempting = best(true_scores), best(tempting_scores)
    assert [item.key.text] == [o for o in item.options if (o.lower() == winner if winner else o.lower() not in names)]
    assert (item.lure.text.lower() if item.lure else winner) == tempting
    assert (item.lure is not None) == (item.role == "trap")
    return winner


def test_time_saving_keys_follow_the_time_taken():
    slowest_wins = Counter()
    for item, words in items("time-saving"):
        rises = matches(item.question, "from {old} to {new} " + words["unit"])
        rises = dict(zip((words[place] for place in PLACES), rises, strict=True))
        work = int(item.params["work"])
        assert f"{work:,}" in item.question
        saved = {name: work / rise["old"] - work / rise["new"] for name, rise in rises.items()}
        winner = check(item, saved, {name: rise["new"] - rise["old"] for name, rise in rises.items()})
        check(item, saved, {name: rise["new"] / rise["old"] for name, rise in rises.items()})
        slowest_wins[item.role] += winner == best({name: -rise["old"] for name, rise in rises.items()})
    assert slowest_wins == {"trap": 40, "control": 15}  # of 80 each
