"""Review statuses, for callers that do not know yet whether an item's key is proved."""

from itemforge.authoring.proof import Context, Proof
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.review_log.records import Records
from itemforge.authoring.review_log.rule import Status
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace


class Statuses:
    """Works out a proof only for the few items whose status depends on it."""

    def __init__(self, workspace: Workspace, records: Records) -> None:
        self.decisions = Decisions(workspace, records)
        self._context = Context(workspace)

    def of(self, item: Item) -> Status:
        status = self.decisions.status(item)
        return self.decisions.status(item, proved=Proof(item, self._context).proved) if status == "disputed" else status

    def to_assign(self, item: Item) -> Status:
        """As `of`, but a rejected item that has been edited is unreviewed, so that it goes out again."""
        return "unreviewed" if self.decisions.is_edited_since_rejection(item) else self.of(item)
