"""Sending flagged items to `review adjudicate`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from itemforge.authoring.review.assign import workspace_of
from itemforge.authoring.review_log.assignment import version_of
from itemforge.authoring.review_log.records import Records
from itemforge.authoring.review_log.referrals import open_referrals, refer
from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.evaluation.analysis.flags import FEWEST_FOR_CORRELATION, MEANINGS
from itemforge.evaluation.analysis.items import ItemStatistics
from itemforge.evaluation.analysis.run import Analysis
from itemforge.evaluation.row import UNTRUE_ASSUMPTION
from itemforge.files.printable import counted

_TOOLS = {"people": "analyse on people", "models": "analyse on models"}


class Referred(NamedTuple):
    waiting: int  # for a ruling, from this analysis or an earlier one
    unmatched: int  # flagged items that the bank lacks, or holds in another version

    def summary(self) -> Iterator[str]:
        if self.waiting:
            yield f"Waiting in `itemforge review adjudicate`: {counted(self.waiting, 'flagged item')}."
        if self.unmatched:
            unmatched = counted(self.unmatched, "flagged item")
            yield f"Not sent there: {unmatched}, edited since or from another bank (see --bank)."


def refer_flagged(analysis: Analysis, files: Sequence[Path]) -> Referred:
    """Refer the flagged items of the bank in `files`, and take back flags that enough replies now lack.

    What people's replies showed is kept apart from what models' did, so that neither takes back the other.
    """
    items, reasons = analysis.items, {}
    for item, _, _ in read_items(files):
        found = items.get(item.id)
        if found and is_as_piloted(item, found) and (found.flags or found.respondents >= FEWEST_FOR_CORRELATION):
            # No figures, or each further reply would reopen an item that has been ruled on.
            reasons[item.id] = " ".join(f"{flag.name.capitalize()}: {MEANINGS[flag.name]}" for flag in found.flags)
    unmatched = sum(bool(found.flags) and name not in reasons for name, found in items.items())
    return Referred(refer(workspace_of(files), _TOOLS[analysis.on], reasons), unmatched)


def accepted_by_ruling(records: Records, items: Iterable[Item]) -> set[str]:
    """The ids of the `items` that the supervisor has accepted as they stand, and that no analysis has flagged since."""
    waiting = {name for name, own in open_referrals(records).items() if any(one.tool in _TOOLS.values() for one in own)}
    ruled = (item for item in items if item.id in records.versions and item.id not in waiting)
    rulings = (records.rulings.get((item.id, version_of(item))) for item in ruled)
    return {ruling.item for ruling in rulings if ruling and ruling.decision == "accept"}


def is_as_piloted(item: Item, found: ItemStatistics) -> bool:
    """Whether the replies are to `item` as it now stands. What the scores do not record is taken to be the same."""
    keys = ("", item.key.text if item.key else "", UNTRUE_ASSUMPTION)
    return found.question in ("", item.question) and found.key in keys
