"""The stories at hand: those that ship, and those in a workspace's stories/."""

from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

import msgspec

from itemforge.bank.workspace import Workspace, convert_table, read_table
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.files.writing import atomic_write
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.registry import family_names, get_family, is_known, shipped_stories
from itemforge.generators.story import Credit, SharedWording, Story, StoryFile
from itemforge.generators.story_faults import story_faults

SHIPPED_CREDIT = Credit(
    model="Claude", note="Model-written wording, not screened or piloted with people.", licence="MIT"
)


class Library:
    """Stories by family and id. Files are read, and a workspace's stories checked, when first needed."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self._workspace = workspace
        self._bound_stories: dict[str, dict[str, BoundStory]] = {}

    def bound_stories(self, family: str) -> dict[str, BoundStory]:
        """A family's stories by id, the shipped ones first. A faulty story is an error."""
        if family not in self._bound_stories:
            bound_stories = dict(_shipped_bound_stories(family))
            for path, file in self._own_files[family]:
                for bound_story in bound_stories_of(file, str(path)):
                    if bound_story.id in bound_stories:
                        raise ItemforgeError(
                            f"{bound_story.place}: {bound_stories[bound_story.id].place} has this name. Rename it."
                        )
                    if faults := story_faults(bound_story):
                        raise ItemforgeError("\n".join(f"{bound_story.place}: {fault}" for fault in faults))
                    bound_stories[bound_story.id] = bound_story
            self._bound_stories[family] = bound_stories
        return self._bound_stories[family]

    def find(self, family: str, story: str) -> BoundStory | None:
        if not story or not is_known(family):
            return None
        return _shipped_bound_stories(family).get(story) or self.bound_stories(family).get(story)

    def add(self, bound_story: BoundStory) -> None:
        """Know a checked story that is in no file yet."""
        self.bound_stories(bound_story.family.name)[bound_story.id] = bound_story

    @cached_property
    def _own_files(self) -> dict[str, list[tuple[Path, StoryFile]]]:
        files = defaultdict(list)
        paths = self._workspace.stories.rglob("*.toml") if self._workspace else ()
        for path in sorted((path for path in paths if path.name[0] != "."), key=Path.as_posix):
            file = read_story_file(path)
            if not is_known(file.family):
                raise ItemforgeError(f"{path}: {unknown_name('family', file.family, family_names())}")
            files[file.family].append((path, file))
        return files


def read_story_file(path: Path) -> StoryFile:
    table = read_table(path)
    # msgspec's errors leave out the keys of tables, so convert the entries one by one to name the faulty one.
    for section, kind in (("stories", Story), ("wordings", SharedWording)):
        entries = table.get(section)
        for name, entry in entries.items() if isinstance(entries, dict) else ():
            convert_table(entry, kind, f"{path} [{section}.{name}]")
    return convert_table(table, StoryFile, str(path))


def bound_stories_of(file: StoryFile, source: str, *, ships: bool = False) -> list[BoundStory]:
    """The file's stories, unchecked. They may use its own wordings and those that ship."""
    family = get_family(file.family)
    shared = _shipped_file(file.family).wordings | file.wordings
    credit = SHIPPED_CREDIT if ships else file.credit
    return [
        BoundStory(family, name, story, shared=shared, credit=credit, place=f"{source} [stories.{name}]", ships=ships)
        for name, story in file.stories.items()
    ]


def save_bound_story(bound_story: BoundStory, folder: Path) -> None:
    """Write the story, with any wordings that do not ship, as `folder`/FAMILY/NAME.toml."""
    import tomli_w

    family, _, name = bound_story.id.partition("/")
    shipped = {key: wording.text for key, wording in _shipped_file(family).wordings.items()}
    shared = {} if bound_story.story.text else bound_story.wordings
    wordings = {
        key: SharedWording(text, bound_story.story.group) for key, text in shared.items() if shipped.get(key) != text
    }
    file = StoryFile(family=family, credit=bound_story.credit, wordings=wordings, stories={name: bound_story.story})
    with atomic_write(folder / f"{bound_story.id}.toml", force=True) as stream:
        tomli_w.dump({"format": 1, **msgspec.to_builtins(file)}, stream)


@cache
def _shipped_file(family: str) -> StoryFile:
    return read_story_file(shipped_stories(get_family(family).name))


@cache
def _shipped_bound_stories(family: str) -> dict[str, BoundStory]:
    bound_stories = bound_stories_of(_shipped_file(family), f"the shipped {family}.toml", ships=True)
    return {bound_story.id: bound_story for bound_story in bound_stories}
