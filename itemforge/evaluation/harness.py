"""What an exported task calls from inside a harness, so that its figures are those of `itemforge score`.

Tasks exported by earlier releases import this, so its names and meanings stay as they are.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from itemforge.evaluation.row import Row

METRICS = {
    "accuracy": "correct",
    "intuitive": "intuitive",
    "atypical": "atypical",
    "no_answer": "no-answer",
    "unclear": "unclear",
}
"""Each metric, and the outcome whose share it is."""

PAIR_METRIC = "answered"
"""The one metric of a version of a pair. A shift needs both versions, so `itemforge report` gives that."""


def grade(row: Mapping[str, Any], response: str) -> tuple[dict[str, int], str]:
    """Each metric's value for one reply to an exported row, 1 or 0, and the answer that was read from it.

    A version of a pair has no right answer, so it has only `PAIR_METRIC`, and counts towards none of the others.
    """
    from itemforge.evaluation.scoring import judge

    asked = msgspec.convert(row, Row)
    verdict = judge(asked, response)
    if asked.pull:
        return {PAIR_METRIC: int(verdict.outcome == "answered")}, verdict.extracted
    return {metric: int(verdict.outcome == outcome) for metric, outcome in METRICS.items()}, verdict.extracted
