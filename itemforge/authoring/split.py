"""Dividing a bank into a public and a private part, without dividing a set or a story."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import msgspec

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.files import read_items
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.writing import atomic_folder
from itemforge.generators.chance import Chance


def split(files: Sequence[Path], output: Path, share: Fraction, seed: int, force: bool) -> Counter[str]:
    """Write public.jsonl and private.jsonl to `output`, and count the items of each, and the rejected."""
    # The parts may leave the workspace, where the logs could no longer keep a rejected item out of a release.
    status = {file: Decisions(Workspace.of(file)).status for file in files}
    rejected = [item for item, file, _ in read_items(files) if status[file](item) == "rejected"]
    sets, ids = {item.set for item in rejected if item.role == "trap"}, {item.id for item in rejected}

    def is_kept(item: Item) -> bool:
        return item.set not in sets and item.id not in ids

    private = _private_sets(filter(is_kept, (placed.item for placed in read_items(files))), share, seed)
    counts: Counter[str] = Counter()
    with atomic_folder(output, force=force) as draft:
        with (draft / "public.jsonl").open("wb") as public, (draft / "private.jsonl").open("wb") as hidden:
            for item, _, _ in read_items(files):
                if not is_kept(item):
                    counts["rejected"] += 1
                    continue
                (hidden if item.set in private else public).write(msgspec.json.encode(item) + b"\n")
                counts["private" if item.set in private else "public"] += 1
        if not counts["public"] or not counts["private"]:
            raise ItemforgeError(
                "One part would be empty: the bank has too few separate stories for that share. "
                "Move --private nearer to 0.5, or add stories."
            )
    return counts


def _private_sets(items: Iterable[Item], share: Fraction, seed: int) -> set[str]:
    leaders: dict[str, str] = {}  # union-find over sets; a story joins all the sets that tell it

    def leader(name: str) -> str:
        while (above := leaders.setdefault(name, name)) != name:
            leaders[name], name = leaders[above], above
        return name

    first_with: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    families: dict[str, str] = {}
    for item in items:
        sizes[item.set] += 1
        families.setdefault(item.set, item.family)
        if item.story:
            leaders[leader(item.set)] = leader(first_with.setdefault(item.story, item.set))
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for name, size in sizes.items():
        groups[families[leader(name)]][leader(name)] += size
    chosen, owed = set(), Fraction(0)
    for family in sorted(groups):
        owed += share * groups[family].total()  # what one family rounds away, the next makes up
        for name in Chance("split", family, seed).shuffled(sorted(groups[family])):
            if groups[family][name] <= 2 * owed:
                chosen.add(name)
                owed -= groups[family][name]
    return {name for name in sizes if leader(name) in chosen}
