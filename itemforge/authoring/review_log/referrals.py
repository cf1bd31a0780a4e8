"""How a command asks the supervisor to look at items, without changing the bank."""

from collections import defaultdict
from collections.abc import Mapping

from itemforge.authoring.review_log.events import Referral
from itemforge.authoring.review_log.records import Records, now
from itemforge.bank.workspace import Workspace
from itemforge.files.logs import append


def refer(workspace: Workspace, tool: str, reasons: Mapping[str, str]) -> int:
    """List items under "to decide" in `review adjudicate`, and return how many of `tool`'s now wait there.

    `reasons` has a sentence for each item's id; an empty one takes back what `tool` said before. Giving the same
    reason again adds nothing, so an item that has been ruled on comes back only for a new reason.
    """
    records = Records(workspace)
    said = {item: referral.reason for (by, item), referral in _latest(records).items() if by == tool}
    new = [
        Referral(format=1, tool=tool, at=now(), item=item, reason=reason)
        for item, reason in reasons.items()
        if reason != said.get(item, "")
    ]
    if new:
        append(records.rulings_file, new)
        records.supervisor_log.extend(new)
    return sum(referral.tool == tool for waiting in open_referrals(records).values() for referral in waiting)


def open_referrals(records: Records) -> dict[str, list[Referral]]:
    """By item, those that no later acceptance, rejection or edit has answered."""
    answered = {ruling.item: ruling.at for ruling in sorted(records.rulings.values(), key=lambda ruling: ruling.at)}
    found = defaultdict(list)
    for referral in _latest(records).values():
        if referral.reason and answered.get(referral.item, referral.at) <= referral.at:
            found[referral.item].append(referral)
    return dict(found)


def _latest(records: Records) -> dict[tuple[str, str], Referral]:
    return {(event.tool, event.item): event for event in records.supervisor_log if isinstance(event, Referral)}
