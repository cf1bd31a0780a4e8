"""The statistics of each pair. It has no key, so it is judged by whether answers can be read, and can move."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from itemforge.evaluation.analysis.flags import NO_VARIATION, REVERSED_PULL, Flag, is_nearly_all
from itemforge.evaluation.report.results import Replies, grouped
from itemforge.evaluation.report.shifts import Shift

_REVERSED = 0.002  # one-sided p. Many sound pairs have no true shift, and each has this chance of the flag.


class PairStatistics(NamedTuple):
    set: str
    family: str
    replies: int
    unread: float  # the share of replies without a readable answer
    shift: float | None  # None where a version has no readable answer
    flags: tuple[Flag, ...]


def pair_statistics(replies: Replies) -> Iterator[PairStatistics]:
    for (family, name), own in grouped([reply for reply in replies if reply.pull], "family", "set"):
        unread = sum(reply.outcome != "answered" for reply in own) / len(own)
        answers = Shift(own).answers
        trap, twin = ([one.value for one in answers if one.reply.role == role] for role in ("trap", "twin"))
        yield PairStatistics(name, family, len(own), unread, *(_compared(trap, twin) if answers else (None, ())))


def _compared(trap: list[float], twin: list[float]) -> tuple[float, tuple[Flag, ...]]:
    from scipy.stats import mannwhitneyu

    values = Counter(trap + twin)
    if len(values) == 1:
        shift, p = 0.0, 1.0
    else:
        test = mannwhitneyu(trap, twin, alternative="less", method="asymptotic")
        shift, p = 2 * float(test.statistic) / (len(trap) * len(twin)) - 1, float(test.pvalue)
    if is_nearly_all(same := max(values.values()), values.total()):
        return shift, (Flag(NO_VARIATION, f"{same:,} of {values.total():,} answers are the same."),)
    if p < _REVERSED:
        return shift, (Flag(REVERSED_PULL, f"The shift is {shift:.2f}, over {values.total():,} answers."),)
    return shift, ()
