"""Illusory correlation, survivorship and confirmation: their keys found again from the text that a reader sees."""

import random
import re
from collections import Counter
from statistics import covariance

from itemforge.generators.library import Library
from tests.making import sets_of


def sets(family):
    """Each set, with its story."""
    for members in sets_of(family, 48, seed=3):
        yield members, Library().find(family, members[0].story).story


def record(item, words):
    """For each case in turn, whether it has the cue and whether it has the outcome."""
    cue, rest = (words[f"neutral_{name}" if item.role == "twin" else name].lower() for name in ("cue", "rest"))
    lines = item.question.lower().splitlines()[-7:-1]
    cases = [case.split(", ") for line in lines for case in line.rstrip(".").split(". ")]
    return [([rest, cue].index(label), [words["no"], words["yes"]].index(outcome)) for label, outcome in cases]


def test_illusory_correlation_by_the_covariance_of_the_listed_cases():
    crossed = Counter()
    for (trap, control, twin), story in sets("illusory-correlation"):
        for item in (trap, control, twin):
            link = round(covariance(*zip(*record(item, story.words), strict=True)), 9)
            assert item.key.text == ("More" if link > 0 else "Less" if link < 0 else "Equally") + " likely"
        cases = record(trap, story.words)
        assert len(cases) == 30 and cases == record(twin, story.words)
        assert list(map(sum, zip(*cases, strict=True))) == list(
            map(sum, zip(*record(control, story.words), strict=True))
        )
        assert control.key.text == trap.lure.text
        crossed[Counter(cases).most_common(1)[0][0] == (1, trap.lure.text == "More likely")] += 1
    assert crossed == {True: 24, False: 24}


def test_survivorship_by_simulating_a_cohort_and_its_survivors():
    chance = random.Random(1)
    cohort = [(chance.random() < 0.5, chance.random()) for _ in range(4000)]
    among_all = sum(has for has, _ in cohort) / len(cohort)
    for members, story in sets("survivorship"):
        for item in members:
            rates = {"helps": [(0.3, 0.8)], "hinders": [(0.8, 0.3)], "unknown": [(0.3, 0.8), (0.8, 0.3)]}
            from_survivors = story.words["survivors"].removeprefix("{size}") in item.question
            verdicts = set()
            for lasts in rates[story.numbers["feature"][0]] if from_survivors else [(0.5, 0.5)]:
                sample = [has for has, luck in cohort if luck < lasts[has]]
                gap = among_all - sum(sample) / len(sample)
                verdict = "Close to" if abs(gap) < 0.05 else "Higher than" if gap > 0 else "Lower than"
                verdicts.add(f"{verdict} {re.search(r'[0-9]+%', item.question)[0]}")
            assert item.key.text == (verdicts.pop() if len(verdicts) == 1 else "Cannot tell, even roughly")


def test_confirmation_by_running_each_test_under_each_possible_cause():
    for members, story in sets("confirmation"):
        for item in members:
            cleared = re.search(r"ruled out (.+?)\.", item.question)[1]
            causes = {story.words[name].lower() for name in "xyz"} - {cleared.lower()}
            results = {test: {cause in re.split(", | and ", test.lower()) for cause in causes} for test in item.options}
            assert len(causes) == 2 and [test for test in results if len(results[test]) == 2] == [item.key.text]
            assert story.words["x"].lower() in (item.lure or item.key).text.lower()
            assert (story.words["hunch"] in item.question) == (item.role != "twin")
