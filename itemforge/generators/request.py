"""From a user's request to the stories to use, the items to avoid and the file to write."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from itemforge.bank.files import ITEM_DECODER, Notify
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.jsonl import Unreadable, decode_line, read_lines
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library
from itemforge.generators.registry import family_names
from itemforge.generators.secrecy import is_guessable, public_marks
from itemforge.generators.sets import Rounds, Taken, TooFewSets

T = TypeVar("T")

GROUPS = ("crt", "bias", "further", "pairs")


def chosen_stories(
    family: str, workspace: Workspace | None, names: Collection[str] = (), notify: Notify = lambda message: None
) -> list[BoundStory]:
    """The family's stories, or only those named."""
    library = Library(workspace)
    family = library.resolve(family)
    by_name = {story.partition("/")[2]: bound_story for story, bound_story in library.bound_stories(family).items()}
    set_aside = library.set_aside(family)
    for reason in () if names else set_aside.values():
        notify(reason)
    wanted = dict.fromkeys(name.removeprefix(f"{family}/") for name in names)
    named_aside = [story for name in wanted if (story := f"{family}/{name}") in set_aside]
    earlier = [old for story in named_aside if (old := library.under_earlier_design(family, story))]
    if earlier and len(earlier) == len(wanted) and all(old.family is earlier[0].family for old in earlier):
        notify(f"These stories suit only an earlier design of {family}, so their items are of that design.")
        return earlier
    for name in wanted:
        if f"{family}/{name}" in set_aside:
            raise ItemforgeError(set_aside[f"{family}/{name}"])
        if name not in by_name:
            raise unknown_name(f"{family} story", name, by_name)
    return [by_name[name] for name in wanted or by_name]


def held_in(workspace: Workspace, notify: Notify, beside: Iterable[Item] = ()) -> Taken:
    """What the workspace's items/ holds, and the items `beside` it."""
    return Taken(chain(beside, _readable(sorted(workspace.items.rglob("*.jsonl")), notify)))


def repeated_in(workspace: Workspace, file: Path) -> int:
    """How many of the file's traps stand elsewhere in the workspace's items/."""
    others = [other for other in workspace.items.rglob("*.jsonl") if other.resolve() != file.resolve()]
    taken = Taken(_readable(others))
    return sum(item.role == "trap" and not taken.claim([item]) for item in _readable([file])) if others else 0


def _readable(files: Iterable[Path], notify: Notify | None = None) -> Iterator[Item]:
    for file in files:
        unreadable = 0
        for _, line in read_lines(file):
            try:
                yield decode_line(line, ITEM_DECODER)
            except Unreadable:
                unreadable += 1
        if unreadable and notify:
            notify(f"{file} has unreadable lines ({unreadable:,}), which new items may repeat. Validate it.")


def new_file(workspace: Workspace, family: str, seed: int) -> Path:
    """An unused name in items/generated/. A secret seed stays out of it."""
    stem = f"{family}-seed{seed}" if is_guessable(seed) else family
    paths = (workspace.items / "generated" / f"{stem}{f'-{n}' if n > 1 else ''}.jsonl" for n in count(1))
    return next(path for path in paths if not path.exists())


def named_families(names: Iterable[str], workspace: Workspace) -> list[str]:
    """`names` with each group or common name replaced by its families, and each family once."""
    found: list[str] = []
    library = Library(workspace)
    for name in names:
        members = family_names(name) if name in GROUPS else [library.resolve(name)]
        if name == "pairs":
            members = [family for family in library.family_names() if family in members or family.endswith("-pair")]
        if not members:
            raise ItemforgeError(f"The group {name} has no family. `itemforge families` lists what there is.")
        found += members
    return list(dict.fromkeys(found))


def sets_avoiding_public(
    rounds_of: Callable[[int], Rounds], n: int, taken: Taken, walk: Callable[[Rounds, Taken, int], Iterable[T]]
) -> Iterator[tuple[T, bool]]:
    """`n` sets, each with whether the shipped bank holds it. Those come last, and only where no others are left.

    `rounds_of` plans a run of so many sets, and `walk` makes them, given how many were made before.
    """
    rounds, made = rounds_of(n), 0
    taken.avoided = public_marks(rounds.family.name)
    with suppress(TooFewSets):
        for one in walk(rounds, taken, 0):
            made += 1
            yield one, False
    taken.avoided = frozenset()
    try:
        for one in walk(rounds_of(n - made), taken, made) if made < n else ():
            made += 1
            yield one, True
    except TooFewSets:
        raise rounds.too_many(f"only {made:,} new ones") from None
