"""The two-parameter logistic model, fitted by mirt."""

import warnings
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from itemforge.evaluation.analysis.pilot import Cells
from itemforge.files.printable import counted
from itemforge.limits import MAX_IRT_CELLS

FEWEST_RESPONDENTS, FEWEST_PER_ITEM, FEWEST_ITEMS = 100, 30, 5
_FEWEST_PER_RESPONDENT = 3
_MOST_ITEMS_WITH_PRIORS = 400  # priors take mirt off its compiled path
_AMPLE_PER_ITEM = 500  # respondents, beside whom a weak prior changes nothing


class Parameters(NamedTuple):
    difficulty: float  # the ability at which half are correct, in standard deviations of these respondents
    slope: float


class NotFitted(Exception):
    """The data do not allow a fit. The message says why."""


def fit_2pl(cells: Cells, falling: Container[str]) -> dict[str, Parameters]:
    """The parameters of each item that enough respondents answered, some of them rightly and some not.

    What a respondent was not asked is missing at random, as it is in lists that are assigned by chance. mirt keeps
    slopes positive, so the `falling` items, which abler respondents get wrong more often, are fitted upside down.
    """
    respondents = len(cells.respondent_sizes)
    if respondents < FEWEST_RESPONDENTS:
        raise NotFitted(f"it takes {FEWEST_RESPONDENTS} respondents, and the pilot has {respondents:,}")
    correct = np.bincount(cells.item, cells.first_score)
    usable = (cells.item_sizes >= FEWEST_PER_ITEM) & (correct > 0) & (correct < cells.item_sizes)
    ids, kept = [name for name, is_usable in zip(cells.ids, usable, strict=True) if is_usable], usable[cells.item]
    if len(ids) < FEWEST_ITEMS:
        raise NotFitted(
            f"it takes {FEWEST_ITEMS} traps that each have {FEWEST_PER_ITEM} respondents, some right and some wrong"
        )
    if kept.sum() < _FEWEST_PER_RESPONDENT * respondents:
        raise NotFitted(f"it takes {_FEWEST_PER_RESPONDENT} such traps from each respondent, on average")
    if respondents * len(ids) > MAX_IRT_CELLS:
        raise NotFitted(
            f"{counted(respondents, 'respondent')} by {counted(len(ids), 'trap')} is over the limit of "
            f"{MAX_IRT_CELLS:,} cells; score fewer families at a time"
        )
    is_falling, columns = np.array([name in falling for name in ids]), (np.cumsum(usable) - 1)[cells.item[kept]]
    table = np.full((respondents, len(ids)), -1, dtype=np.int8)
    table[cells.respondent[kept], columns] = cells.first_score[kept] != is_falling[columns]

    import mirt
    from mirt.estimation.priors import NormalPrior

    # Without priors, a flat item with a few dozen replies gets a difficulty far outside the respondents' range.
    needs_priors = len(ids) <= _MOST_ITEMS_WITH_PRIORS and cells.item_sizes[usable].min() < _AMPLE_PER_ITEM
    priors = {"discrimination": NormalPrior(1.2, 0.75), "difficulty": NormalPrior(0, 2)} if needs_priors else None
    with warnings.catch_warnings(action="ignore"):  # convergence is checked below
        fit = mirt.fit_mirt(table, model="2PL", priors=priors, tol=1e-2, compute_standard_errors=False)
    if not fit.converged:
        raise NotFitted("the fit did not converge")
    slopes = np.where(is_falling, -1, 1) * fit.model.parameters["discrimination"]
    return dict(zip(ids, map(Parameters, fit.model.parameters["difficulty"].tolist(), slopes.tolist()), strict=True))
