"""What each family in a bank has, and what it lacks."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.files import Notify, append_items, bank_files, read_items
from itemforge.bank.item import Harder, Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError, unknown_name

MOST_SEEDS = 4  # where none is marked


@dataclass
class GrowingFamily:
    """One family of the bank that is being grown."""

    family: str
    file: Path  # where new sets go
    target: int
    items: list[Item] = field(default_factory=list)
    rejected: set[str] = field(default_factory=set)  # sets whose trap, or either version, the reviewers turned down
    added: int = 0
    flagged: int = 0
    setbacks: Counter[str] = field(default_factory=Counter)  # why it is still short

    @property
    def traps(self) -> list[Item]:
        return [item for item in self.items if item.role == "trap"]

    @property
    def count(self) -> int:
        return sum(trap.set not in self.rejected for trap in self.traps)

    @property
    def missing(self) -> int:
        return max(0, self.target - self.count)

    @property
    def seeds(self) -> list[Item]:
        """The traps marked as seeds; failing that, the first few, with those that no model drafted ahead."""
        standing = [trap for trap in self.traps if trap.set not in self.rejected]
        standing.sort(key=lambda trap: bool(trap.origin and trap.origin.method == "expanded"))
        return [trap for trap in standing if trap.is_seed] or standing[:MOST_SEEDS]

    @property
    def harder(self) -> Harder | None:
        """Where every trap is a harder one, their commonest settings. New sets must have the same."""
        settings = Counter(trap.harder for trap in self.traps)
        return None if None in settings or not settings else settings.most_common(1)[0][0]

    def member(self, trap: Item, role: str) -> Item | None:
        return next((item for item in self.items if item.set == trap.set and item.role == role), None)

    def add(self, sets: Collection[list[Item]]) -> None:
        members = [item for members in sets for item in members]
        if members:
            append_items(self.file, members)
        self.items += members
        self.added += len(sets)
        self.flagged += sum(any(item.flags for item in members) for members in sets)


def survey(path: Path, target: int, families: Collection[str], notify: Notify) -> list[GrowingFamily]:
    """The families in `path`, or only those named."""
    decisions = Decisions(Workspace.of(path))
    growing_families: dict[str, GrowingFamily] = {}
    for item, file, _ in read_items(bank_files([path], notify)):
        growing = growing_families.setdefault(item.family, GrowingFamily(item.family, file, target))
        growing.items.append(item)
        if (item.role == "trap" or item.is_paired) and decisions.status(item) == "rejected":
            growing.rejected.add(item.set)
    if not growing_families:
        raise ItemforgeError(f"{path} holds no item to grow from. Start with `itemforge init DIR --seeds-only`.")
    for name in families:
        if name not in growing_families:
            raise unknown_name("family", name, growing_families)
    return [growing for growing in growing_families.values() if not families or growing.family in families]
