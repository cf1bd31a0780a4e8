"""Dividing a bank into a public and a private part, without dividing a set or a story."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.files import read_items
from itemforge.bank.item import REPEATABLE_ROLES, Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.writing import atomic_folder, write_jsonl
from itemforge.generators.chance import Chance
from itemforge.generators.library import Library
from itemforge.generators.secrecy import why_not_secret

PUBLIC_FILE, PRIVATE_FILE = "public.jsonl", "private.jsonl"


class Parts(NamedTuple):
    counts: Counter[str]  # of items: public, private and rejected
    exposed: dict[str, list[str]]  # the ids of the private items that anyone could make again, by the reason
    in_public_wording: int  # other private items whose story ships, so that only their numbers are secret


def split(files: Sequence[Path], output: Path, share: Fraction, seed: int, force: bool) -> Parts:
    """Write the two parts to the folder `output`."""
    if {(output / name).resolve() for name in (PUBLIC_FILE, PRIVATE_FILE)} & {file.resolve() for file in files}:
        raise ItemforgeError(f"{output} holds the bank itself. Name a new folder.")
    sets, ids = _rejected(files)

    def kept() -> Iterator[Item]:
        return (item for item, _, _ in read_items(files) if item.set not in sets and item.id not in ids)

    private = _private_sets(kept(), share, seed)
    public_ids = {item.id for item in kept() if item.set not in private}
    with atomic_folder(output, force=force) as draft:
        public_items = (without_clues(item, public_ids) for item in kept() if item.set not in private)
        private_items = (replace(item, private=True) for item in kept() if item.set in private)
        counts = Counter(
            public=write_jsonl(draft / PUBLIC_FILE, public_items),
            private=write_jsonl(draft / PRIVATE_FILE, private_items),
        )
        if not counts["public"] or not counts["private"]:
            raise ItemforgeError(
                "One part would be empty: the bank has too few separate stories for that share. "
                "Move --private nearer to 0.5, or add stories."
            )
    counts["rejected"] = sum(1 for _ in read_items(files)) - counts.total()
    return Parts(counts, *_exposure(item for item in kept() if item.set in private))


def without_clues(item: Item, public_ids: Container[str]) -> Item:
    """Without its seed, which gives the private items too, and without their ids, which are hashes of them."""
    if item.origin is None:
        return item
    parents = tuple(parent for parent in item.origin.parents if parent in public_ids)
    return replace(item, origin=replace(item.origin, seed=None, parents=parents))


def _rejected(files: Sequence[Path]) -> tuple[set[str], set[str]]:
    """The sets that reviewers rejected whole, by their trap or either version, and the ids of all rejected items."""
    status = {file: Decisions(Workspace.of(file)).status for file in files}
    rejected = [item for item, file, _ in read_items(files) if status[file](item) == "rejected"]
    return {item.set for item in rejected if item.role == "trap" or item.is_paired}, {item.id for item in rejected}


def _exposure(private: Iterable[Item]) -> tuple[dict[str, list[str]], int]:
    exposed, in_public_wording, shipped_stories = defaultdict(list), 0, Library()
    for item in private:
        story = shipped_stories.remake(item).bound_story
        if reason := why_not_secret(item, story):
            exposed[reason].append(item.id)
        else:
            in_public_wording += story is not None
    return exposed, in_public_wording


def _private_sets(items: Iterable[Item], share: Fraction, seed: int) -> set[str]:
    """About `share` of each family, with all that an earlier split made private."""
    leaders: dict[str, str] = {}  # union-find over sets; a story or a question joins all the sets that have it

    def leader(name: str) -> str:
        while (above := leaders.setdefault(name, name)) != name:
            leaders[name], name = leaders[above], above
        return name

    first_with: dict[str | bytes, str] = {}
    sizes: Counter[str] = Counter()
    families: dict[str, str] = {}
    private_already = set()
    for item in items:
        sizes[item.set] += 1
        families.setdefault(item.set, item.family)
        if item.private:
            private_already.add(item.set)
        for link in (item.story, b"" if item.role in REPEATABLE_ROLES else item.fingerprint()):
            if link:
                leaders[leader(item.set)] = leader(first_with.setdefault(link, item.set))
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for name, size in sizes.items():
        groups[families[leader(name)]][leader(name)] += size
    chosen, owed = set(map(leader, private_already)), Fraction(0)
    for family, group in sorted(groups.items()):
        # What one family rounds away, the next makes up.
        owed += share * group.total() - sum(group[name] for name in chosen & group.keys())
        for name in Chance("split", family, seed).shuffled(sorted(group)):
            if name not in chosen and group[name] <= 2 * owed:
                chosen.add(name)
                owed -= group[name]
    return {name for name in sizes if leader(name) in chosen}
