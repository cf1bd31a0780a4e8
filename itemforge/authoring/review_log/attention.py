"""Attention checks, and whose verdicts count."""

from typing import NamedTuple

from itemforge.authoring.review_log.assignment import Assignment
from itemforge.authoring.review_log.progress import Progress


class Attention(NamedTuple):
    """The attention checks that one reviewer has judged."""

    seen: int = 0
    caught: int = 0

    @property
    def missed_most(self) -> bool:
        return 2 * self.caught < self.seen

    def plus(self, assignment: Assignment, progress: Progress) -> "Attention":
        """With the checks of one more packet. A check is caught if it is not accepted, or any fault is ticked."""
        caught = [
            verdict.decision != "accept" or not {*verdict.reasons, *progress.solves[token].remarks} <= {"seen-before"}
            for token, verdict in progress.verdicts.items()
            if token in assignment.slots and assignment.slots[token].planted
        ]
        return Attention(self.seen + len(caught), self.caught + sum(caught))
