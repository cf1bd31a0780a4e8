"""The release that a new one follows, and the errata between the two."""

from pathlib import Path

from msgspec.structs import replace

from itemforge.bank.item import Item, Origin
from itemforge.errors import ItemforgeError
from itemforge.evaluation.release.diff import BankDiff, change_of, compare, items_by_id
from itemforge.evaluation.release.manifest import BANK_FILE, verify
from itemforge.evaluation.release.public import BY_HAND

ERRATA_FILE = "ERRATA.md"

_EDITABLE = {"question", "options", "key", "lure", "memorised"}


class Previous:
    """An intact release, read whole, so that the new one may take its folder."""

    def __init__(self, folder: Path) -> None:
        self.manifest, faults, self.fingerprint = verify(folder)
        if faults:
            raise ItemforgeError(f"{folder} is not as it was released ({faults[0]}). Fetch it again from its source.")
        self._items = items_by_id([folder / BANK_FILE])
        errata = (folder / ERRATA_FILE).read_text(encoding="utf-8") if ERRATA_FILE in self.manifest.files else ""
        self.errata = "".join(errata.partition("\n## ")[1:])  # its sections, without the page's heading
        self.edited_by_hand: set[str] = set()  # ids, since this release

    @property
    def versions(self) -> tuple[str, ...]:
        return (*self.manifest.earlier_versions, self.manifest.version)

    def with_hand_edits(self, item: Item) -> Item:
        """`item`, whose origin also counts the edits that no review recorded: earlier ones, and one since."""
        if (old := self._items.get(item.id)) is None:
            return item
        was, now = _editors(old), _editors(item)
        by_hand = max(0, was.count(BY_HAND) - now.count(BY_HAND))
        is_logged = len(now) - now.count(BY_HAND) > len(was) - was.count(BY_HAND)
        if change_of(old, item).fields.keys() & _EDITABLE and not is_logged:
            self.edited_by_hand.add(item.id)
            by_hand += 1
        if not by_hand:
            return item
        return replace(item, origin=replace(item.origin or Origin("imported"), edited_by=now + (BY_HAND,) * by_hand))

    def difference(self, bank: Path, version: str) -> BankDiff:
        """How the new release's `bank` differs. It may differ only under a version that has not been used."""
        difference = compare(self._items, items_by_id([bank]))
        if version in self.manifest.earlier_versions or (version == self.manifest.version and not difference.is_empty):
            raise ItemforgeError(
                f"Version {version} is released already, and one version must mean one set of items. Since "
                f"{self.manifest.version}: {difference.summary} Give a new --version."
            )
        return difference


def _editors(item: Item) -> tuple[str, ...]:
    return item.origin.edited_by if item.origin else ()
