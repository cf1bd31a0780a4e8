"""From a user's request to the stories to use, the items to avoid and the file to write."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from itemforge.bank.files import ITEM_DECODER, Notify
from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import unknown_name
from itemforge.files.jsonl import Unreadable, decode_line, read_lines
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library
from itemforge.generators.sets import Taken


def chosen_stories(family: str, workspace: Workspace | None, names: Collection[str] = ()) -> list[BoundStory]:
    """The family's stories, or only those named."""
    by_name = {
        story.partition("/")[2]: bound_story for story, bound_story in Library(workspace).bound_stories(family).items()
    }
    wanted = dict.fromkeys(name.removeprefix(f"{family}/") for name in names)
    for name in wanted:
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
    stem = f"{family}-seed{seed}"
    paths = (workspace.items / "generated" / f"{stem}{f'-{n}' if n > 1 else ''}.jsonl" for n in count(1))
    return next(path for path in paths if not path.exists())
