"""Writing stories, and the families that they need, into a workspace."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from pathlib import Path

import msgspec

from itemforge.bank.workspace import read_table
from itemforge.files.writing import atomic_write
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import FAMILIES, RETIRED
from itemforge.generators.registry import installed_edition, is_known
from itemforge.generators.story import Credit, SharedWording, StoryFile


def save_bound_story(bound_story: BoundStory, folder: Path) -> None:
    """Write the story, with any wordings that are not installed, as `folder`/FAMILY/NAME.toml."""
    import tomli_w

    family, _, name = bound_story.id.partition("/")
    installed = installed_edition(family).file.wordings if is_known(family) else {}
    shared = {} if bound_story.story.text else bound_story.wordings
    wordings = {
        key: wording
        for key, text in shared.items()
        if installed.get(key) != (wording := SharedWording(text, bound_story.story.group))
    }
    file = StoryFile(family=family, credit=bound_story.credit, wordings=wordings, stories={name: bound_story.story})
    with atomic_write(folder / f"{bound_story.id}.toml", force=True) as stream:
        tomli_w.dump({"format": 1, **msgspec.to_builtins(file)}, stream)


def save_sources(stories: Iterable[BoundStory], root: Path, public: Callable[[Credit], Credit] = lambda c: c) -> None:
    """Give the workspace `root` all that is not installed of these stories and their families, and no other story.

    Files are written afresh, so comments stay behind, and each credit passes through `public`. A family file that
    `root` has already is kept.
    """
    import tomli_w

    wanted: dict[Path, set[str]] = defaultdict(set)
    wordings: dict[Path, set[str]] = defaultdict(set)
    for story in stories:
        for path in story.family_files:
            wordings[path].update(() if story.story.text else story.wordings)
            wanted[path].add(story.id.partition("/")[2])
        if not story.comes_with_family:
            story = copy(story)
            story.credit = public(story.credit)
            save_bound_story(story, root / "stories")
    for path, names in wanted.items():
        table, target = read_table(path), root / FAMILIES / (RETIRED if path.parent.name == RETIRED else "") / path.name
        table["stories"] = {name: story for name, story in table.get("stories", {}).items() if name in names}
        if "wordings" in table:  # those of other stories are as private as they are
            table["wordings"] = {name: text for name, text in table["wordings"].items() if name in wordings[path]}
        if "credit" in table:
            table["credit"] = msgspec.to_builtins(public(msgspec.convert(table["credit"], Credit)))
        if not target.exists():
            with atomic_write(target) as stream:
                tomli_w.dump(table, stream)
