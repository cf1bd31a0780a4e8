"""Choosing the items of a bank that may leave it: checked, and not rejected in review."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from itemforge.authoring.proof import KeyStatus
from itemforge.authoring.review_log.decisions import Decisions
from itemforge.authoring.validation.findings import Finding
from itemforge.authoring.validation.run import validate_files
from itemforge.bank.files import ITEM_DECODER
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import Unreadable, decode_line, read_lines
from itemforge.files.printable import counted


class BankHasErrors(ItemforgeError):
    """Validation found errors, so nothing was written."""

    def __init__(self, errors: Sequence[Finding]) -> None:
        first = errors[0]
        super().__init__(
            f"The bank has {counted(len(errors), 'error')}, the first at {first.file}:{first.line} [{first.rule}], so "
            "nothing was written. `itemforge validate` lists them."
        )
        self.errors = errors


class Checked(NamedTuple):
    item: Item
    key_status: KeyStatus
    review: str
    faulty: bool  # validation found an error in it
    formula: str  # its own, or else the one that a reader or its story gave

    @property
    def proved(self) -> bool:
        return self.key_status == "proved"


def whole_sets(items: Iterable[Item], limit: int) -> set[str]:
    """The names of sets that hold at most `limit` of `items`. Families take turns, and within each its stories."""
    sizes: Counter[str] = Counter()
    stories: Counter[tuple[str, str]] = Counter()
    families: dict[str, list[tuple[int, str]]] = {}  # each set, after how many of its story came before it
    for item in items:
        if item.set not in sizes:
            story = item.family, item.story or item.set
            families.setdefault(item.family, []).append((stories[story], item.set))
            stories[story] += 1
        sizes[item.set] += 1
    queues = ([name for _, name in sorted(sets, key=itemgetter(0))] for sets in families.values())
    chosen, room = set(), limit
    for name in chain.from_iterable(zip_longest(*queues)):
        if name is not None and sizes[name] <= room:
            chosen.add(name)
            room -= sizes[name]
    if sizes and not chosen:
        raise ItemforgeError(
            f"A limit keeps sets whole, and none is so small. Give --limit {min(sizes.values())} or more."
        )
    return chosen


class CheckedBank:
    """A validated bank, which is read again for each pass so that it need not fit in memory.

    A rejected trap takes its set with it, since the others exist to be compared with it, and so does either version
    of a pair. A pair is accepted only where both versions are. Errors in what is left out do not count.
    """

    def __init__(self, files: Sequence[Path], advance: Callable[[int], None] = lambda size: None) -> None:
        for file in files:
            if not file.is_file():
                raise ItemforgeError(f"{file} is not a plain file, and must be read twice. Save it first.")
        self._files = files
        self._stamps = self._stamped()
        self._decisions = {workspace: Decisions(workspace) for workspace in set(map(Workspace.of, files))}
        self._key_statuses: dict[str, dict[int, KeyStatus]] = {str(file): {} for file in files}
        self._found_formulas: dict[tuple[str, int], str] = {}
        self._rejected_sets: set[str] = set()
        self._unaccepted_pairs: dict[str, str] = {}  # the status of the version that is furthest from it
        self.left_out: Counter[str] = Counter()
        """How many lines are `unreadable`, `rejected`, or the `companions` of a rejected trap."""
        self.warnings: Counter[str] = Counter()  # by rule
        errors = self._validate(advance)
        self._faulty = self._apply_reviews({(error.file, error.line) for error in errors})
        self.errors = [error for error in errors if (error.file, error.line) in self._faulty]

    def items(self, advance: Callable[[int], None] = lambda size: None) -> Iterator[Checked]:
        for file, line, item, review in self._read(advance):
            if review != "rejected" and item.set not in self._rejected_sets:
                status = self._key_statuses[file].get(line, "unchecked")
                formula = item.formula or self._found_formulas.get((file, line), "")
                review = self._unaccepted_pairs.get(item.set, review)
                yield Checked(item, status, review, (file, line) in self._faulty, formula)
        if self._stamped() != self._stamps:  # what was proved might no longer be what was read
            raise ItemforgeError("The bank changed while it was being read. Run the command again.")

    def _validate(self, advance: Callable[[int], None]) -> list[Finding]:
        report, entries = validate_files(self._files, advance=advance)
        for entry in entries:
            self._key_statuses[entry.file][entry.line] = entry.status
            if entry.found_formula:
                self._found_formulas[entry.file, entry.line] = entry.found_formula
        self.warnings.update(warning.rule for warning in report.warnings)
        return report.errors

    def _apply_reviews(self, faulty: set[tuple[str, int]]) -> set[tuple[str, int]]:
        """Find what review leaves out, and return the `faulty` lines that remain."""
        set_at = dict.fromkeys(faulty, "")
        members: Counter[str] = Counter()
        for file, line, item, review in self._read(lambda size: None):
            if review == "rejected":
                self.left_out["rejected"] += 1
                set_at.pop((file, line), None)
                if item.role == "trap" or item.is_paired:
                    self._rejected_sets.add(item.set)
                continue
            members[item.set] += 1
            if item.is_paired and review != "accepted" and self._unaccepted_pairs.get(item.set) != "disputed":
                self._unaccepted_pairs[item.set] = review
            if (file, line) in set_at:
                set_at[file, line] = item.set
        self.left_out["companions"] = sum(members[name] for name in self._rejected_sets)
        self.left_out["unreadable"] = sum(not name for name in set_at.values())
        return {place for place, name in set_at.items() if name not in self._rejected_sets}

    def _read(self, advance: Callable[[int], None]) -> Iterator[tuple[str, int, Item, str]]:
        for file in self._files:
            name, status = str(file), self._decisions[Workspace.of(file)].status
            for number, line in read_lines(file):
                advance(len(line))
                try:
                    item = decode_line(line, ITEM_DECODER)
                except Unreadable:
                    continue  # validation has reported it
                yield name, number, item, status(item, proved=self._key_statuses[name].get(number) == "proved")

    def _stamped(self) -> list[tuple[int, int]]:
        return [(stat.st_mtime_ns, stat.st_size) for stat in map(Path.stat, self._files)]
