import random
from itertools import product
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import permutation_test
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.sandwich_covariance import cov_cluster_2groups

from benchmarks.intervals import WORLDS, Design, coverage, one_way_coverage
from itemforge.evaluation.report import statistics
from itemforge.evaluation.report.pairs import Pairs
from itemforge.evaluation.report.statistics import difference, holm, sample_of, share, sign_flip_p


def by_story(values):
    return [(story, None, value) for story, value in enumerate(values)]


def test_the_variances_of_stories_and_of_people_are_those_of_statsmodels():
    chance = random.Random(0)
    observations = [(story, person, chance.random() < (story + person) / 25) for story, person in np.ndindex(15, 10)]
    stories, people, values = np.array(observations, dtype=int).T
    _, of_stories, of_people = cov_cluster_2groups(OLS(values, np.ones(150)).fit(), stories, people)
    sample = sample_of(observations)
    assert (sample.stories.variance, sample.people.source.variance) == pytest.approx(
        (of_stories[0, 0], of_people[0, 0])
    )


@pytest.mark.parametrize("correct", [0, 1, 7, 16])
@pytest.mark.parametrize("copies", [1, 6])
def test_copies_of_a_reply_add_nothing(correct, copies):
    observations = by_story(story < correct for story in range(16)) * copies
    assert share(observations)[1:3] == pytest.approx(proportion_confint(correct, 16, method="wilson"), abs=1e-9)


def test_people_who_are_always_right_or_always_wrong_count_once_each():
    observations = [(story, person, person < 3) for story, person in np.ndindex(100, 8)]
    assert share(observations)[1:3] == pytest.approx(proportion_confint(3, 8, method="wilson"))


def test_one_person_is_no_sample():
    values = [story % 3 == 0 for story in range(20)]
    assert share((story, "Al", value) for story, value in enumerate(values)) == share(by_story(values))


def test_one_story_gives_no_interval():
    assert share([("a", 1, 1), ("a", 2, 0)])[:3] == (0.5, None, None)
    assert difference([("a", None, 1), ("a", None, 1)]) == ((1, None, None, True), 1)


def test_no_change_in_a_few_stories_is_not_certainty():
    few, many = (difference(by_story([0] * count)).estimate for count in (5, 500))
    assert few.low < -0.4 < -0.01 < many.low < 0 < many.high < 0.01 < 0.4 < few.high


def test_four_one_way_changes_in_sixteen_stories():
    (_, low, high, _), p = difference(by_story([1] * 4 + [0] * 12))
    assert p == 0.125 and low < 0 < 0.25 < high
    assert one_way_coverage(16, 0.25) > 0.95


REPLIES = st.lists(st.tuples(st.integers(0, 11), st.just(0), st.sampled_from([None, 1, 2, 3]), st.booleans()))


@given(REPLIES, REPLIES)
def test_an_interval_holds_its_estimate_and_agrees_with_its_p(first, second):
    if len(pairs := Pairs(first, second)) > 1:
        for (value, low, high, _), p in (pairs.difference(), pairs.shift()):
            assert -1 <= low <= value <= high <= 1 and (low > 0 or high < 0) == (p < 0.05)


def test_so_it_does_for_every_count_of_gains_and_losses():
    for gains, losses, same in product(range(13), range(5), (2, 30)):
        (_, low, high, _), p = difference(by_story([1] * gains + [-1] * losses + [0] * same))
        assert (low > 0 or high < 0) == (p < 0.05)


def test_a_change_in_one_of_three_people_is_no_finding_however_many_the_stories():
    def compared(who):
        cells = list(np.ndindex(40, 3))
        return Pairs(*([(s, 0, who(p), side * (p == 0)) for s, p in cells] for side in (0, 1))).difference().p

    assert compared(lambda person: None) < 0.001 < 0.3 < compared(lambda person: person)


def test_the_shift_counts_every_pair_of_replies():
    chance = random.Random(1)
    sides = [[[chance.randint(0, 4) for _ in range(chance.randint(1, 4))] for _ in range(9)] for _ in range(2)]
    expected = np.mean([np.mean([np.sign(b - a) for a, b in product(*unit)]) for unit in zip(*sides, strict=True)])
    measured = ([(n, 0, None, value) for n, values in enumerate(side) for value in values] for side in sides)
    assert Pairs(*measured).shift().estimate.value == pytest.approx(expected)


def test_the_scale_of_a_number_changes_nothing():
    values = [0.3, 1.7, -0.2, 0.9, 2.4, 0.1, 0.8, 1.1]
    small, large = (difference(by_story(value * scale for value in values), inf) for scale in (1e-7, 1e9))
    assert small.p == large.p and small.estimate.high * 1e16 == pytest.approx(large.estimate.high)


@pytest.mark.parametrize(("gained", "lost"), [(9, 2), (0, 6), (5, 5), (0, 0), (130, 95)])
def test_with_one_pair_a_story_the_test_is_mcnemars(gained, lost):
    changes = by_story([1] * gained + [-1] * lost + [0] * 4)
    assert difference(changes).p == pytest.approx(mcnemar([[2, gained], [lost, 2]], exact=True).pvalue)


def test_with_several_the_test_is_scipys_permutation_test():
    totals = [2, -1 / 6, 1.5, 3, -1, 0.5, 0, 2 / 3, 1]
    reference = permutation_test([totals], np.sum, permutation_type="samples", n_resamples=np.inf)
    assert sign_flip_p(np.array(totals)) == pytest.approx(reference.pvalue)


def test_the_approximation_for_large_studies_is_close(monkeypatch):
    totals = np.random.default_rng(3).integers(-6, 8, 300) / 7
    exact = sign_flip_p(totals)
    monkeypatch.setattr(statistics, "_EXACT_STEPS", 10_000)
    assert sign_flip_p(totals) == pytest.approx(exact, rel=0.1)


def test_holm():
    p_values = [0.04, 0.001, 0.03, 0.8, 0.03]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize("design", [Design(16, 12, "lists"), Design(16, 6, "a model's repeats")])
def test_intervals_cover_the_truth(design):
    found = coverage(design, WORLDS[1], 300)
    assert found["share"] > 0.93 < found["difference"] and found["share width"] < 0.5
