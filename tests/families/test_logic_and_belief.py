"""Belief bias and the curse of knowledge, solved again from the text that a reader sees."""

import re
from collections import Counter
from functools import cache
from itertools import product

from itemforge.generators.library import Library
from itemforge.generators.sets import make_sets


def items(family, n=16, seeds=5):
    bound_stories = Library().bound_stories(family)
    for seed in range(seeds):
        for members in make_sets(bound_stories.values(), n, seed=seed, with_controls=True):
            for item in members:
                yield item, bound_stories[item.story]


def true_of(quantifier, negated, subject, predicate):
    """The classes are sets of individuals, written as bits."""
    if quantifier == "some":
        return bool(subject & (~predicate if negated else predicate))
    return not subject & (~predicate if quantifier == "all" else predicate)


@cache
def valid(statements):
    """Tries every three non-empty sets of three individuals, which is enough to refute any syllogism."""
    for classes in product(range(1, 8), repeat=3):
        *premises, conclusion = (true_of(q, negated, classes[s], classes[p]) for q, negated, s, p in statements)
        if all(premises) and not conclusion:
            return False
    return True


def test_the_second_method_finds_the_twenty_four_valid_syllogisms():
    moods = [("all", False), ("no", False), ("some", False), ("some", True)]
    forms = product(moods, moods, moods, [(1, 2), (2, 1)], [(0, 1), (1, 0)])
    assert sum(valid(((*a, *major), (*b, *minor), (*c, 0, 2))) for a, b, c, major, minor in forms) == 24


def test_belief_bias_keys_and_lures_for_every_form():
    cells, forms = Counter(), set()
    for item, bound_story in items("belief-bias", n=200, seeds=1):
        words = bound_story.story.words
        real = {words["narrow"]: 0b001, words["broad"]: 0b011, words["apart"]: 0b100}
        term = "|".join(map(re.escape, [*real, words["middle"]]))
        found = re.findall(rf"\b((?i:all|no|some)) ({term}) are (not )?({term})", item.question)
        found.sort(key=lambda statement: words["middle"] not in statement)
        quantifier, subject, negated, predicate = found[2]
        terms = [subject, words["middle"], predicate]
        form = tuple((q.lower(), bool(n), terms.index(s), terms.index(p)) for q, s, n, p in found)
        believable = true_of(quantifier.lower(), negated, real[subject], real[predicate])
        says_valid = not re.search(r"not\b", item.key.text)
        assert says_valid == valid(form)
        assert (item.lure is not None) == (believable != says_valid) == (item.role == "trap")
        assert "at least one member" in item.question
        cells[says_valid, believable] += 1
        forms.add(form)
    assert cells == {(True, False): 82, (True, True): 82, (False, True): 118, (False, False): 118}
    assert len(forms) == 2 * 36  # the premises come in either order


def test_the_look_of_a_conclusion_does_not_tell_whether_it_follows():
    looks = {True: Counter(), False: Counter()}
    for item, bound_story in items("belief-bias"):
        words = bound_story.story.words
        term = "|".join(re.escape(words[word]) for word in ("narrow", "broad", "apart"))
        ((quantifier, negated),) = re.findall(rf"\b((?i:all|no|some)) (?:{term}) are (not )?(?:{term})", item.question)
        looks[not re.search(r"not\b", item.key.text)][quantifier.lower() == "some", negated] += 1
    assert looks[True] == looks[False]


def test_curse_of_knowledge_keys_follow_the_replayed_events():
    believed_first = set()
    for item, bound_story in items("curse-of-knowledge"):
        words = bound_story.story.words
        seen, missed = ([words[word], words[f"{word}_again"]] for word in ("seen", "missed"))
        either = "|".join(map(re.escape, [words["x"], words["y"], words["z"], *seen, *missed]))
        text = re.escape(bound_story.story.text["trap"].replace("{closure}", "@")).replace("@", ".+")
        told = re.fullmatch(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>%)", text).replace("%", either), item.question)
        witnessed = [told["start"]] + [told[step] for step in ("middle", "end") if told[f"at_{step}"] in seen]
        assert told["at_middle"] != told["at_end"]
        assert told["at_end"] != (missed if told["at_middle"] in seen else seen)[1]
        assert item.key.text.lower() == witnessed[-1].lower()
        assert (item.lure or item.key).text.lower() == told["end"].lower()
        assert (item.lure is not None) == (item.role == "trap")
        if item.role == "trap":
            believed_first.add(witnessed[-1] == told["start"])
    assert believed_first == {True, False}
