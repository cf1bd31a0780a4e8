"""What is known about the items of a release. All of it is counted from the items and the logs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from itemforge.authoring.expansion.log import DraftEvent
from itemforge.authoring.review.summary import Summary
from itemforge.bank.item import Item, Origin, letter
from itemforge.evaluation.release.manifest import Manifest
from itemforge.evaluation.selection import Checked


@dataclass
class Tally:
    items: int = 0
    traps: int = 0
    proved: int = 0
    accepted: int = 0
    judged: int = 0  # by at least one person, whatever came of it

    @property
    def unproved(self) -> int:
        return self.items - self.proved


@dataclass
class Facts:
    manifest: Manifest
    review: Summary  # of the whole bank, with what was left out
    drafts: list[DraftEvent]
    ignored: tuple[str, ...]  # rules that the workspace's settings switch off
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    kept: Tally = field(default_factory=Tally)
    families: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    roles: Counter[str] = field(default_factory=Counter)
    writers: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # method, who, note
    licences: Counter[str] = field(default_factory=Counter)
    seeds: set[int] = field(default_factory=set)
    waivers: Counter[str] = field(default_factory=Counter)
    key_places: Counter[str] = field(default_factory=Counter)
    drafted: int = 0  # traps that came from `expand`
    chance: float = 0  # right answers expected from guessing, over the items that have options
    longest: float = 0  # and from always choosing the longest option

    def count(self, checked: Checked, judged: bool) -> None:
        item = checked.item
        for tally in (self.kept, self.families[item.family]):
            tally.items += 1
            tally.traps += item.role == "trap"
            tally.proved += checked.proved
            tally.accepted += checked.review == "accepted"
            tally.judged += judged
        self.roles[item.role] += 1
        self.drafted += item.role == "trap" and bool(item.origin and item.origin.method == "expanded")
        self.writers[_writer(item.origin)] += 1
        self.licences[item.origin.licence if item.origin else ""] += 1
        self.waivers.update(item.waivers.keys())
        if item.origin and item.origin.seed is not None:
            self.seeds.add(item.origin.seed)
        self._count_options(item)

    def _count_options(self, item: Item) -> None:
        if (place := item.position(item.key)) is not None:
            lengths = list(map(len, item.options))
            self.key_places[letter(place)] += 1
            self.chance += 1 / len(lengths)
            self.longest += (lengths[place] == max(lengths)) / lengths.count(max(lengths))


def _writer(origin: Origin | None) -> tuple[str, str, str]:
    if origin is None:
        return "", "", ""
    who = [origin.author and f"{origin.author} (a person)", origin.model and f"{origin.model} (a language model)"]
    source = f"From {origin.source}. " if origin.method == "imported" and origin.source else ""
    return origin.method, " and ".join(filter(None, who)), source + origin.note
