import random

import numpy as np
import pytest
from scipy.stats import permutation_test, t
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from itemforge.evaluation.report import statistics
from itemforge.evaluation.report.statistics import clustered, difference, holm, share, sign_flip_p


def replies(chance, stories, mean, sizes=(6, 6), likeness=4):
    rates = [chance.betavariate(mean * likeness, (1 - mean) * likeness) for _ in range(stories)]
    return [(n, chance.random() < rate) for n, rate in enumerate(rates) for _ in range(chance.randint(*sizes))]


def fitted(observations):
    stories, values = np.array(observations, dtype=float).T
    return OLS(values, np.ones(len(values))).fit(
        cov_type="cluster", cov_kwds={"groups": stories.astype(int)}, use_t=True
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_variance_is_that_of_statsmodels(seed):
    observations = replies(random.Random(seed), 15, 0.6, (1, 9))
    assert clustered(observations).variance == pytest.approx(fitted(observations).bse[0] ** 2)


def test_a_share_is_wilsons_interval_at_the_effective_size():
    observations = replies(random.Random(1), 20, 0.6)
    fit = fitted(observations)
    p = fit.params[0]
    size = p * (1 - p) / fit.bse[0] ** 2 * (1.959964 / t.ppf(0.975, 19)) ** 2
    assert 20 < size < 120
    assert share(observations)[1:3] == pytest.approx(proportion_confint(p * size, size, method="wilson"))


@pytest.mark.parametrize("correct", [0, 1, 7, 16])
@pytest.mark.parametrize("copies", [1, 6])
def test_copies_of_a_reply_add_nothing(correct, copies):
    observations = [(story, story < correct) for story in range(16)] * copies
    assert share(observations)[1:3] == pytest.approx(proportion_confint(correct, 16, method="wilson"), abs=1e-9)


def test_one_story_gives_no_interval():
    assert share([("a", 1), ("a", 0)])[:3] == (0.5, None, None)
    assert difference([("a", 1), ("a", 0)])[:3] == (0.5, None, None)
    assert sign_flip_p([("a", 1), ("a", 1)]) == 1


def test_a_difference_has_the_interval_of_statsmodels():
    chance = random.Random(2)
    changes = [(story, chance.choice([-1, 0, 0, 1, 1])) for story in range(12) for _ in range(4)]
    assert difference(changes)[1:3] == pytest.approx(fitted(changes).conf_int()[0])


def test_no_change_in_a_few_stories_is_not_certainty():
    few, many = (difference([(story, 0) for story in range(count)]) for count in (5, 500))
    assert few.low < -0.4 < -0.01 < many.low < 0 < many.high < 0.01 < 0.4 < few.high


@pytest.mark.parametrize(("gained", "lost"), [(9, 2), (0, 6), (5, 5), (0, 0), (130, 95)])
def test_with_one_pair_a_story_the_test_is_mcnemars(gained, lost):
    changes = enumerate([1] * gained + [-1] * lost + [0] * 4)
    assert sign_flip_p(changes) == pytest.approx(mcnemar([[2, gained], [lost, 2]], exact=True).pvalue)


def test_with_several_the_test_is_scipys_permutation_test():
    totals = [2, -1 / 6, 1.5, 3, -1, 0.5, 0, 2 / 3, 1]
    reference = permutation_test([totals], np.sum, permutation_type="samples", n_resamples=np.inf)
    assert sign_flip_p((n, total / 3) for n, total in enumerate(totals) for _ in range(3)) == pytest.approx(
        reference.pvalue
    )


def test_the_approximation_for_large_studies_is_close(monkeypatch):
    chance = random.Random(3)
    changes = [(story, chance.randint(-6, 7) / 7) for story in range(300)]
    exact = sign_flip_p(changes)
    monkeypatch.setattr(statistics, "_EXACT_STEPS", 0)
    assert sign_flip_p(changes) == pytest.approx(exact, rel=0.1)


def test_holm():
    p_values = [0.04, 0.001, 0.03, 0.8, 0.03]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize(("stories", "mean", "sizes"), [(16, 0.5, (6, 6)), (16, 0.8, (1, 12)), (50, 0.3, (1, 6))])
def test_intervals_cover_about_95_per_cent(stories, mean, sizes):
    chance = random.Random(0)
    intervals = [share(replies(chance, stories, mean, sizes)) for _ in range(1500)]
    assert 0.935 < np.mean([low <= mean <= high for _, low, high, _ in intervals]) < 0.975
