"""The statistics of each item that has a key."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator
from statistics import median
from typing import NamedTuple

import numpy as np

from itemforge.evaluation.analysis.flags import (
    FEWEST_AGREEING,
    FEWEST_FOR_CORRELATION,
    SUSPECT_KEY,
    Flag,
    PooledDiscrimination,
    Standing,
    item_flags,
)
from itemforge.evaluation.analysis.irt import NotFitted, fit_2pl
from itemforge.evaluation.analysis.pilot import Cells, Pilot, count_respondents, key_of, respondent_of
from itemforge.evaluation.report.results import Replies, grouped, settled, suite_of, traps, with_keys
from itemforge.evaluation.report.sampling import Numbers
from itemforge.evaluation.scoring.scored import Scored

ALL_TRAPS = "All traps"
_FEWEST_FOR_OWN_SCALE = 8  # traps a respondent
_MOSTLY_SOLVED = 0.8
_WRONG = ("intuitive", "atypical")
_FALLING = 0.05  # the one-sided p at which an item is fitted with a negative slope


class ItemStatistics(NamedTuple):
    """How one item fared. None stands for what the replies cannot show; a version of a pair has no shares."""

    id: str
    family: str
    role: str
    set: str
    question: str
    key: str
    condition: str
    replies: int
    respondents: int
    seconds: float | None  # the median
    flags: tuple[Flag, ...] = ()
    correct: float | None = None
    intuitive: float | None = None
    lure_pull: float | None = None  # the lure's share of the wrong answers
    scale: str = ""  # the traps on which ability was measured
    discrimination: float | None = None  # the correlation with the respondent's score on the scale's other traps
    difficulty: float | None = None
    slope: float | None = None


def common_statistics(replies: Replies) -> ItemStatistics:
    """What can be said of any item, from the replies to it."""
    first, times = replies[0], [reply.seconds for reply in replies if reply.seconds]
    conditions = ", ".join(sorted({reply.condition for reply in replies}))
    labels = first.item_id, first.family, first.role, first.set, first.question, key_of(first), conditions
    return ItemStatistics(*labels, len(replies), count_respondents(replies), float(median(times)) if times else None)


def keyed_items(pilot: Pilot, *, with_2pl: bool) -> tuple[list[ItemStatistics], dict[str, str]]:
    """The items' statistics, and for each scale that has no 2PL fit the reason."""
    found, unfitted = [], {}
    for scale, own, measuring in _scales(pilot):
        items, falling = [], set()
        for replies, standing, flags in _examined(pilot, own, measuring, pilot.items):
            items.append(_statistics(replies, standing)._replace(scale=scale, flags=flags))
            if standing.discrimination and standing.discrimination.p_of(-1) < _FALLING:
                falling.add(replies[0].item_id)
        try:
            fitted = fit_2pl(Cells(measuring), falling) if with_2pl and measuring else {}
        except NotFitted as reason:
            fitted, unfitted[scale] = {}, str(reason)
        found += [item._replace(**fitted[item.id]._asdict()) if item.id in fitted else item for item in items]
    return found, unfitted


def suspect_keys(pilot: Pilot) -> Iterator[tuple[Scored, Flag]]:
    """A reply to each item that `keyed_items` flags for its key, with that flag. It spares the other statistics."""
    wrong = Counter(name for name, own in pilot.pooled.items() for one in own if one.outcome in _WRONG)
    if candidates := {name for name, count in wrong.items() if count >= FEWEST_AGREEING}:
        for _, own, measuring in _scales(pilot):
            for replies, _, flags in _examined(pilot, own, measuring, candidates):
                yield from ((replies[0], flag) for flag in flags if flag.name == SUSPECT_KEY)


def _examined(
    pilot: Pilot, own: Replies, measuring: Replies, wanted: Container[str]
) -> Iterator[tuple[Replies, Standing, tuple[Flag, ...]]]:
    """The replies, standing and flags of each of a scale's items that is `wanted`."""
    abilities = _Abilities(measuring)
    asked = Counter((reply.family, reply.role) for reply in own)
    solved = Counter((reply.family, reply.role) for reply in own if reply.outcome == "correct")
    for name in dict.fromkeys(reply.item_id for reply in own if reply.item_id in wanted):
        replies = pilot.items[name]
        standing = Standing(replies, abilities.beside(replies), abilities.usual)
        kind = replies[0].family, replies[0].role
        others = asked[kind] - len(replies)
        is_easy = others >= 2 * len(replies) and solved[kind] >= _MOSTLY_SOLVED * others
        yield replies, standing, tuple(item_flags(replies, pilot.pooled[name], standing, is_easy))


def _scales(pilot: Pilot) -> Iterator[tuple[str, Replies, Replies]]:
    """Each scale's name, the replies to its items, and the replies that measure ability on it.

    The CRT, the biases and the illusions need not be one ability. So each has its own scale, unless respondents
    answered too few of its traps to be told apart.
    """
    keyed, short = with_keys(pilot.replies), []
    for (suite,), own in grouped(keyed, "suite"):
        measuring = traps(own)
        answered = len({(respondent_of(one), one.item_id) for one in measuring})
        if answered >= _FEWEST_FOR_OWN_SCALE * count_respondents(own):
            yield suite, own, measuring
        else:
            short += own
    if short:
        suites = {suite_of(reply.family) for reply in keyed}
        yield suites.pop() if len(suites) == 1 else ALL_TRAPS, short, traps(keyed)


class _Abilities:
    """How far above the items' means each respondent scores, on average."""

    def __init__(self, measuring: Replies) -> None:
        decided = settled(measuring)
        asked = Counter(reply.item_id for reply in decided)
        solved = Counter(reply.item_id for reply in decided if reply.outcome == "correct")
        self._means = {name: solved[name] / count for name, count in asked.items()}
        self._totals = self._summed(decided)
        self.usual = self._usual(decided if len(self._totals) >= FEWEST_FOR_CORRELATION else [])

    def beside(self, replies: Replies) -> Numbers:
        """For each of the replies to one item, its respondent's ability on the other traps; NaN without any."""
        if len(self._totals) < FEWEST_FOR_CORRELATION:
            return np.full(len(replies), np.nan)
        own = self._summed([one for one in replies if one.item_id in self._means and one.outcome != "unclear"])
        rest = np.array(
            [(*self._totals.get(who, (0, 0)), *own.get(who, (0, 0))) for who in map(respondent_of, replies)], float
        )
        counts = rest[:, 1] - rest[:, 3]
        return np.asarray((rest[:, 0] - rest[:, 2]) / np.where(counts, counts, np.nan))

    def _usual(self, decided: Replies) -> PooledDiscrimination:
        cells = [
            (total / count, (self._totals[who][0] - total) / others)
            for _, replies in grouped(decided, "item_id")
            for who, (total, count) in self._summed(replies).items()
            if (others := self._totals[who][1] - count)
        ]
        varies = cells and np.ptp(cells, axis=0).min() > 1e-9
        return PooledDiscrimination(float(np.corrcoef(np.transpose(cells))[0, 1]) if varies else 0.0, len(self._means))

    def _summed(self, replies: Replies) -> dict[Hashable, tuple[float, int]]:
        totals: dict[Hashable, tuple[float, int]] = {}
        for reply in replies:
            total, count = totals.get(who := respondent_of(reply), (0, 0))
            totals[who] = total + (reply.outcome == "correct") - self._means[reply.item_id], count + 1
        return totals


def _statistics(replies: Replies, standing: Standing) -> ItemStatistics:
    outcomes, has_lure = Counter(reply.outcome for reply in replies), bool(replies[0].intuitive)
    wrong = outcomes["intuitive"] + outcomes["atypical"]
    return common_statistics(replies)._replace(
        correct=outcomes["correct"] / len(replies),
        intuitive=outcomes["intuitive"] / len(replies) if has_lure or outcomes["intuitive"] else None,
        lure_pull=outcomes["intuitive"] / wrong if wrong and (has_lure or outcomes["intuitive"]) else None,
        discrimination=standing.discrimination.r if standing.discrimination else None,
    )
