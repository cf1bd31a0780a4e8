"""The supervisor's ruling on whether a reviewer's verdicts count."""

from typing import Literal

from itemforge.authoring.review.names import check_names
from itemforge.authoring.review.withdrawal import assigned_to
from itemforge.authoring.review_log.events import ReviewerRuling
from itemforge.authoring.review_log.records import Records, now
from itemforge.errors import ItemforgeError


def rule_on_reviewer(
    records: Records, reviewer: str, decision: Literal["count", "exclude"], reason: str, supervisor: str
) -> ReviewerRuling:
    """Log the ruling. It covers all of that person's packets, and stands until another replaces it."""
    check_names([supervisor])
    name = assigned_to(reviewer, records)[0].reviewer
    if not reason.strip():
        raise ItemforgeError("Give a reason: a methods section must account for each ruling.")
    ruling = ReviewerRuling(format=1, by=supervisor, at=now(), reviewer=name, decision=decision, reason=reason.strip())
    records.add(ruling)
    return ruling
