"""The acceptance rule."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from itemforge.authoring.review_log.events import Ruling
    from itemforge.authoring.review_log.records import Opinion

Status = Literal["unreviewed", "accepted", "rejected", "disputed"]
STATUSES: tuple[Status, ...] = get_args(Status)
_RULED: dict[str, Status] = {"accept": "accepted", "reject": "rejected"}

ACCEPTANCE_RULE = (
    "A supervisor's ruling decides. Without one, an item is accepted when as many people as it was assigned to have "
    "solved it blind and all accept it, each giving the key or the lure and raising no doubt about the answer; if its "
    "key is not proved, at least one must give the key. A version of a pair has no key, so any answer serves. "
    "An item is rejected when that many have judged it and all reject "
    "it. A split, a suggested edit, or any other answer makes it disputed until the supervisor rules. A model's "
    "verdict never counts, nor does that of a person who missed most attention checks, unless the supervisor rules "
    "that it does. No vote sets a key. An edit voids all earlier verdicts and rulings, but a rejected item stays "
    "rejected until it is judged again."
)


def decide(people: "Sequence[Opinion]", ruling: "Ruling | None", *, proved: bool = False) -> Status:
    """The status of one version of an item, from the opinions that count, its ruling, and whether its key is proved."""
    if ruling:
        return _RULED.get(ruling.decision, "unreviewed")  # a revised version has left the bank
    if not people:
        return "unreviewed"
    decisions = {opinion.verdict.decision for opinion in people}
    enough = len(people) >= max(opinion.per_item for opinion in people)
    if decisions == {"reject"}:
        return "rejected" if enough else "unreviewed"
    if decisions == {"accept"} and not any(opinion.doubts_key for opinion in people):
        if not enough:
            return "unreviewed"
        if proved or any(opinion.match in ("key", "answered") for opinion in people):
            return "accepted"
    return "disputed"
