"""The families and stories at hand: those that are installed, and those in a workspace's families/ and stories/."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from itemforge.bank.item import Item
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError, unknown_name
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.editions import Edition, Replaced, edition_of_file, read_story_file, retired_editions
from itemforge.generators.family import Family
from itemforge.generators.registry import installed_edition, installed_names, is_known, retired_folder
from itemforge.generators.remaking import Remade, closest, has_same_answers, remade
from itemforge.generators.story import StoryFile
from itemforge.generators.story_faults import story_faults

FAMILIES = "families"  # a workspace's folder
RETIRED = "retired"  # within it
FAMILY_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,79}")

_NOTHING = Remade(None, None, False)


class _Past(NamedTuple):
    stories: dict[str, list[BoundStory]]  # by id, newest first
    replaced: list[Replaced]


class Library:
    """Families by name, and stories by id. Files are read, and what does not ship is checked, when first needed."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self._workspace = workspace
        self._editions: dict[str, Edition | ItemforgeError] = {}
        self._with_family: dict[str, dict[str, BoundStory]] = {}
        self._bound_stories: dict[str, dict[str, BoundStory]] = {}
        self._set_aside: dict[str, dict[str, str]] = defaultdict(dict)
        self._found: dict[tuple[str, str], BoundStory] = {}
        self._pasts: dict[str, _Past] = {}

    def family_names(self) -> list[str]:
        """The installed families, then the workspace's, which may be faulty."""
        return list(dict.fromkeys([*installed_names(), *self._family_files]))

    def knows(self, family: str) -> bool:
        return family in self._family_files or is_known(family)

    def resolve(self, name: str) -> str:
        """The family that has this name, or has it as a common name."""
        wanted = _slug(name)
        if self.knows(name) or self.knows(wanted):
            return name if self.knows(name) else wanted
        aliases: dict[str, list[str]] = defaultdict(list)
        for known in self.family_names():
            with suppress(ItemforgeError):
                for alias in self.family(known).aliases:
                    aliases[_slug(alias)].append(known)
        if len(found := aliases.get(wanted, [])) > 1:
            raise ItemforgeError(f"{name!r} is a name for {' and '.join(found)}. Name one of them.")
        if not found:
            raise unknown_name("family", name, self.family_names())
        return found[0]

    def family(self, name: str) -> Family:
        return self.edition(name).family

    def edition(self, name: str) -> Edition:
        """A family as it stands. A faulty family file is an error."""
        if name not in self._editions:
            try:
                self._editions[name] = self._load(name)
            except ItemforgeError as error:
                self._editions[name] = error
        if isinstance(found := self._editions[name], ItemforgeError):
            raise ItemforgeError(str(found))
        return found

    def bound_stories(self, family: str) -> dict[str, BoundStory]:
        """The stories to draw from, by id, those that come with the family first. A faulty story is an error."""
        if not (bound_stories := self._all_stories(family)):
            raise ItemforgeError(f"{self.edition(family).source} has no story. Add [stories.NAME], with text.trap.")
        return bound_stories

    def _all_stories(self, family: str) -> dict[str, BoundStory]:
        if family not in self._bound_stories:
            bound_stories = dict(self._own_stories(family))
            for bound_story in self._story_files_under(self.edition(family)):
                if other := bound_stories.get(bound_story.id):
                    raise ItemforgeError(f"{bound_story.place}: {other.place} has this name. Rename it.")
                if faults := story_faults(bound_story):
                    self._put_aside(bound_story, faults)
                else:
                    bound_stories[bound_story.id] = bound_story
            self._bound_stories[family] = bound_stories
        return self._bound_stories[family]

    def examples(self, family: str) -> list[BoundStory]:
        """The stories in the family's own file that need no --varied."""
        return [story for story in self._own_stories(family).values() if not story.story.varied]

    def set_aside(self, family: str) -> dict[str, str]:
        """The workspace's stories that suit only an earlier design of the family: by id, why they are not used."""
        self.bound_stories(family)
        return self._set_aside[family]

    def under_earlier_design(self, family: str, story: str) -> BoundStory | None:
        """A workspace's story with the newest earlier design that it suits, where one is kept."""
        return next((old for old in self._past(family).stories.get(story, ()) if not old.comes_with_family), None)

    def find(self, family: str, story: str) -> BoundStory | None:
        """A story that can be drawn from. A faulty family has none."""
        if not story or not self.knows(family) or self.fault(family):
            return None
        return self._own_stories(family).get(story) or self._all_stories(family).get(story)

    def fault(self, family: str) -> str:
        """What keeps a known family from loading, if anything."""
        found = self._editions.get(family)
        if found is None:
            with suppress(ItemforgeError):
                self.edition(family)
            found = self._editions[family]
        return str(found) if isinstance(found, ItemforgeError) else ""

    def remake(self, item: Item) -> Remade:
        """The item as its story and parameters give it, from whichever edition of the story made it."""
        bound_story = self._found.get((item.family, item.story))
        if bound_story is None:
            if not item.story or not self.knows(item.family):
                return _NOTHING
            if fault := self.fault(item.family):
                return Remade(None, None, False, fault)
            if bound_story := self.find(item.family, item.story):
                self._found[item.family, item.story] = bound_story
        present = remade(item, bound_story) if bound_story else _NOTHING
        if present.as_made and has_same_answers(item, present):
            return present
        past = self._past(item.family)
        best = closest(item, [present, *(remade(item, earlier) for earlier in past.stories.get(item.story, ()))])
        if not best.as_made and item.wording and not item.formula:
            for design in past.replaced:
                if item.params.keys() == set(design.numbers):
                    reason = f"It is of an earlier design of {item.family}, which was replaced: {design.reason}"
                    return Remade(None, None, True, reason.rstrip(".") + ".")
        return best

    def add(self, bound_story: BoundStory) -> None:
        """Know a checked story that is in no file yet."""
        self.bound_stories(bound_story.family.name)[bound_story.id] = bound_story
        self._found.clear()

    def _load(self, name: str) -> Edition:
        path = self._family_files.get(name)
        if path is None or is_known(name):
            if not is_known(name):
                raise unknown_name("family", name, self.family_names())
            edition = installed_edition(name)
        elif not FAMILY_NAME.fullmatch(name):
            raise ItemforgeError(f"{path}: A family's name has only a to z, digits and -. Rename the file.")
        else:
            edition = edition_of_file(name, path, ships=False)._replace(files=(path,))
        if not edition.ships:
            _raise_faults(edition.bound_stories())
        return edition

    def shadowed(self) -> list[str]:
        """A message for each family file that is not read, because an installed family has its name."""
        taken = [path for name, path in self._family_files.items() if is_known(name)]
        return [f"{path} is not read: an installed family has this name. Rename the file." for path in taken]

    def _own_stories(self, family: str) -> dict[str, BoundStory]:
        if family not in self._with_family:
            edition = self.edition(family)
            self._with_family[family] = _shipped_stories(family) if edition.ships else _by_id(edition.bound_stories())
        return self._with_family[family]

    def _story_files_under(self, edition: Edition) -> Iterator[BoundStory]:
        for path, file in self._story_files[edition.family.name]:
            yield from edition.bind(file, str(path))

    def _put_aside(self, bound_story: BoundStory, faults: list[str]) -> None:
        """Keep a story that an earlier design explains from blocking its family. Any other faulty story is an error."""
        name = bound_story.family.name
        past, earlier = self._past(name), self.under_earlier_design(name, bound_story.id)
        if not past.replaced and not earlier:
            raise ItemforgeError("\n".join(f"{bound_story.place}: {fault}" for fault in faults))
        change = f"replaced ({past.replaced[0].reason.rstrip('.')})" if past.replaced else "mended"
        remedy = " For items of the earlier design, name only such stories with --story." if earlier else ""
        self._set_aside[name][bound_story.id] = (
            f"{bound_story.place} is not drawn from. The design of {name} was {change}, and the story does not suit "
            f"the present one: {faults[0]} See `itemforge families {name}`.{remedy}"
        )

    def _past(self, family: str) -> _Past:
        if family not in self._pasts:
            edition, past = self.edition(family), _Past(defaultdict(list), [])
            earlier = list(_shipped_past(family)) if edition.ships else []
            if self._workspace:
                earlier += retired_editions(edition, self._workspace.root / FAMILIES / RETIRED, ships=False)
            for old in earlier:
                if isinstance(old, Replaced):
                    past.replaced.append(old)
                    continue
                for bound_story in (*old.bound_stories(), *self._story_files_under(old)):
                    if bound_story.ships or not story_faults(bound_story):
                        past.stories[bound_story.id].append(bound_story)
            self._pasts[family] = past
        return self._pasts[family]

    @cached_property
    def _family_files(self) -> dict[str, Path]:
        paths = (self._workspace.root / FAMILIES).glob("[!.]*.toml") if self._workspace else ()
        return {path.stem: path for path in sorted(paths)}

    @cached_property
    def _story_files(self) -> dict[str, list[tuple[Path, StoryFile]]]:
        files = defaultdict(list)
        paths = self._workspace.stories.rglob("*.toml") if self._workspace else ()
        for path in sorted((path for path in paths if path.name[0] != "."), key=Path.as_posix):
            file = read_story_file(path)
            if not self.knows(file.family):
                raise ItemforgeError(f"{path}: {unknown_name('family', file.family, self.family_names())}")
            files[file.family].append((path, file))
        return files


def _raise_faults(bound_stories: Iterable[BoundStory]) -> None:
    """A fault of the family shows in each of its stories, and is given for the first."""
    places: dict[str, str] = {}
    for bound_story in bound_stories:
        for fault in story_faults(bound_story):
            places.setdefault(fault, bound_story.place)
    if places:
        raise ItemforgeError("\n".join(f"{place}: {fault}" for fault, place in places.items()))


def _slug(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().casefold()).replace("'", "").replace("’", "")


def _by_id(bound_stories: Iterable[BoundStory]) -> dict[str, BoundStory]:
    return {bound_story.id: bound_story for bound_story in bound_stories}


@cache
def _shipped_stories(family: str) -> dict[str, BoundStory]:
    return _by_id(installed_edition(family).bound_stories())


@cache
def _shipped_past(family: str) -> tuple[Edition | Replaced, ...]:
    return tuple(retired_editions(installed_edition(family), retired_folder(), ships=True))
