"""Whether scores hold: over items, over repeats, and between people and models."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import atanh, sqrt, tanh
from statistics import fmean

import numpy as np
from scipy.special import expit

from itemforge.evaluation.analysis.flags import FEWEST_FOR_CORRELATION
from itemforge.evaluation.analysis.items import ItemStatistics
from itemforge.evaluation.analysis.pilot import Cells, Pilot, respondent_of
from itemforge.evaluation.report.results import (
    Replies,
    count_stories,
    gathered,
    grouped,
    option_text,
    settled,
    split_by,
    suite_of,
    traps,
    with_keys,
)
from itemforge.evaluation.report.sampling import Z
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Cell, Table

FEWEST_STORIES_TO_AGREE = 8
_AMPLE_PAIRS = 300  # of replies by one respondent


def alpha(cells: Cells, items: float) -> Estimate | None:
    """Cronbach's alpha of a test of so many of these `items`; None where the respondents are too few, or all alike.

    It is found from the mean variance of an item and the mean covariance of two, so respondents need not have
    answered the same items. Where all answered all, it is the usual alpha. The interval counts respondents as a sample.
    """
    (products, pairs), sizes = cells.covariances(), cells.respondent_sizes
    # A covariance from a few pairs of replies cannot be stepped up to a long test.
    fewest_pairs = min(_AMPLE_PAIRS, FEWEST_FOR_CORRELATION * len(cells.ids) * (len(cells.ids) - 1) / 2)
    if np.count_nonzero(pairs) < FEWEST_FOR_CORRELATION or pairs.sum() / 2 < fewest_pairs:
        return None
    squares = np.bincount(cells.respondent, cells.residual**2)
    covariance, variance = products.sum() / pairs.sum(), squares.sum() / sizes.sum()
    if variance < 1e-12:
        return None
    r = covariance / variance
    influence = (
        (products - covariance * pairs) / pairs.sum() - r * (squares - variance * sizes) / sizes.sum()
    ) / variance
    margin = Z * sqrt(influence @ influence)
    value, low, high = (_stepped_up(float(each), items) for each in (r, r - margin, r + margin))
    return Estimate(value, low, high)


def _stepped_up(r: float, items: float) -> float:
    """Spearman and Brown's formula. A reliability under 0 is shown as 0."""
    r = min(1, max(0, r))
    return items * r / (1 + (items - 1) * r)


def modelled(traps: Sequence[ItemStatistics]) -> float | None:
    """The reliability of the score on `traps` that their 2PL fit implies; None unless most of them have one."""
    fitted = [(trap.slope, trap.difficulty) for trap in traps if trap.slope is not None]
    if len(fitted) <= max(1, len(traps) / 2):
        return None
    (slopes, difficulties), (abilities, weights) = np.array(fitted).T, np.polynomial.hermite_e.hermegauss(31)
    chances, weights = expit(slopes * (abilities[:, None] - difficulties)), weights / weights.sum()
    scores = chances.sum(axis=1)
    true, error = weights @ (scores - weights @ scores) ** 2, weights @ (chances * (1 - chances)).sum(axis=1)
    return _stepped_up(float(true / (true + error)), len(traps) / len(fitted))


def reliability(pilot: Pilot, items: Mapping[str, ItemStatistics]) -> Table:
    keyed = with_keys(traps(pilot.replies))
    families = split_by(keyed, "family")
    pooled = Counter(map(suite_of, families))
    suites = [(f"{name} (all)", own) for (name,), own in grouped(keyed, "suite") if pooled[name] > 1]
    rows: list[tuple[Cell, ...]] = []
    for name, own in (*suites, *families.items()):
        if len(cells := Cells(own)):
            respondents = len(cells.respondent_sizes)
            whole, as_taken = alpha(cells, len(cells.ids)), alpha(cells, each := len(cells) / respondents)
            implied = modelled([items[name] for name in cells.ids])
            figures = whole[:3] if whole else [None] * 3
            rows.append((name, len(cells.ids), respondents, *figures, each, as_taken and as_taken.value, implied))
    note = (
        "Cronbach's alpha of the score on all of a family's traps, with its 95% interval. `As taken` is that of a "
        "score on as many traps as a respondent answered. `Modelled` is what the 2PL fit implies for all of them."
    )
    columns = ("Family", "Traps", "Respondents", *_ranged("Alpha"), "Traps each", "As taken", "Modelled")
    return Table("reliability", "Reliability", note, columns, rows, 1)


def agreement(pilot: Pilot) -> Table:
    """Each model under each condition, against all the people."""
    theirs = _shares(with_keys(traps(pilot.compared_people)))
    shared = [reply for reply in traps(pilot.models) if reply.item_id in theirs]
    rows: list[tuple[Cell, ...]] = []
    for key, own in grouped(shared, "suite", "model", "condition"):
        ours, stories = _shares(own), count_stories(own)
        by_people, by_model = np.array([theirs[name] for name in ours]), np.array(list(ours.values()))
        correct, intuitive = (_rank_correlation(by_people[:, n], by_model[:, n], stories) for n in (0, 1))
        means = float(by_people[:, 0].mean()), float(by_model[:, 0].mean())
        rows.append((*key, len(ours), *map(Estimate, means), *correct, *intuitive))
    note = (
        "Whether people and a model find the same traps hard, and are lured by the same ones: Spearman's correlation "
        "over items of the share correct, and of the intuitive share. Intervals count stories as the sample."
    )
    ranged = *_ranged("Agreement"), *_ranged("Lure agreement")
    columns = ("Items", "Model", "Condition", "Traps", "People correct", "Model correct", *ranged)
    return Table("agreement", "People against models", note, columns, rows, 3)


def _ranged(column: str) -> tuple[str, str, str]:
    return column, f"{column} low", f"{column} high"


def _shares(replies: Replies) -> dict[str, tuple[float, float]]:
    """By item, the share correct and the intuitive share."""
    asked, outcomes = Counter(one.item_id for one in replies), Counter((one.item_id, one.outcome) for one in replies)
    return {name: (outcomes[name, "correct"] / n, outcomes[name, "intuitive"] / n) for name, n in asked.items()}


def _rank_correlation(first: np.ndarray, second: np.ndarray, stories: int) -> tuple[float | None, ...]:
    """With Bonett and Wright's interval."""
    from scipy.stats import spearmanr

    if stories < FEWEST_STORIES_TO_AGREE or not (np.ptp(first) and np.ptp(second)):
        return None, None, None
    r = float(spearmanr(first, second).statistic)
    centre, margin = atanh(max(-1 + 1e-12, min(1 - 1e-12, r))), Z * sqrt((1 + r**2 / 2) / (stories - 3))
    return r, tanh(centre - margin), tanh(centre + margin)


def consistency(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for key, own in grouped(settled(replies), "suite", "model", "condition"):
        by_prompt = gathered(own, lambda reply: (respondent_of(reply), reply.id))
        if not (repeated := [same for same in by_prompt.values() if len(same) > 1]):
            continue
        outcome = fmean(_alike(Counter(one.outcome for one in same)) for same in repeated)
        answer = fmean(
            _alike(Counter((one.outcome, option_text(one, one.extracted)) for one in same)) for same in repeated
        )
        all_outcomes: Counter[Hashable] = Counter(one.outcome for same in repeated for one in same)
        chance = sum((count / all_outcomes.total()) ** 2 for count in all_outcomes.values())
        is_keyed = not own[0].pull
        kappa = (outcome - chance) / (1 - chance) if is_keyed and len(all_outcomes) > 1 else None
        repeats = all_outcomes.total() / len(repeated)
        rows.append((*key, len(repeated), repeats, Estimate(answer), Estimate(outcome) if is_keyed else None, kappa))
    note = (
        "How often two replies by one respondent to the very same prompt agree. Kappa is Fleiss's, for outcomes: 1 "
        "where the prompt settles the outcome, and 0 where it does not matter."
    )
    columns = ("Items", "Model", "Condition", "Prompts", "Repeats", "Same answer", "Same outcome", "Kappa")
    return Table("consistency", "Consistency over repeats", note, columns, rows, 3)


def _alike(counts: Counter[Hashable]) -> float:
    """The share of all pairs of the counted things that are equal."""
    return sum(count * (count - 1) for count in counts.values()) / (counts.total() * (counts.total() - 1))
