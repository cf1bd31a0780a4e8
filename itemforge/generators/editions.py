"""A family with its stories, as it stands or as it once stood."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from itemforge.bank.locales import base_language
from itemforge.bank.workspace import read_table
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.declared.checks import family_faults
from itemforge.generators.declared.family import family_of
from itemforge.generators.declared.form import FamilyFile, Table, converted, read_form
from itemforge.generators.family import Family, Mistake
from itemforge.generators.story import Credit, StoryFile

SHIPPED_CREDIT = Credit(
    model="Claude", note="Model-written wording, not screened or piloted with people.", licence="MIT"
)


class Replaced(Table, frozen=True):
    """A design of which nothing is kept but how to know its items."""

    reason: str
    numbers: tuple[str, ...]


class Edition(NamedTuple):
    family: Family
    file: StoryFile  # the stories that come with it
    source: str  # where they are, for errors
    ships: bool
    table: Mapping[str, Any] = {}  # a family file's entries, of which a retired file may restate some
    files: tuple[Path, ...] = ()  # the workspace's files that define it

    def bound_stories(self) -> list[BoundStory]:
        """Its own stories, unchecked."""
        return self.bind(self.file, self.source, own=True)

    def bind(self, file: StoryFile, source: str, *, own: bool = False) -> list[BoundStory]:
        """The stories of any file, unchecked. They may use its wordings and, in the same language, the family's."""
        ships, bound = own and self.ships, []
        for name, story in file.whole_stories().items():
            is_foreign = base_language(story.language or self.family.language) != base_language(self.family.language)
            bound_story = BoundStory(
                self.family,
                name,
                story,
                shared=file.wordings if is_foreign else self.file.wordings | file.wordings,
                credit=SHIPPED_CREDIT if ships else file.credit,
                place=f"{source} [stories.{name}]",
                ships=ships,
            )
            bound_story.family_files, bound_story.comes_with_family = self.files, own
            bound.append(bound_story)
        return bound


def read_story_file(path: Path) -> StoryFile:
    with _placed(path):
        return read_form(read_table(path), StoryFile)


def edition_of_module(family: Family, stories: Path, *, ships: bool) -> Edition:
    return Edition(family, read_story_file(stories), _source(stories, ships), ships)


def edition_of_file(name: str, path: Path, *, ships: bool) -> Edition:
    """A family file. One that does not ship is checked, though not yet its stories."""
    return _declared(name, read_table(path), path, ships)


def retired_editions(later: Edition, folder: Path, *, ships: bool) -> Iterator[Edition | Replaced]:
    """What `folder` holds as NAME.1.toml, NAME.2.toml and so on, newest first. Each builds on the one after it."""
    name = later.family.name
    paths = [path for path in folder.glob(f"{name}.*toml") if re.fullmatch(r"\d{0,9}", path.stem[len(name) + 1 :])]
    for path in sorted(paths, key=lambda path: -int(path.stem[len(name) + 1 :] or 0)):
        table = read_table(path)
        if isinstance(table.get("replaced"), dict):
            with _placed(path):
                yield converted(table["replaced"], Replaced, "[replaced]")
        else:
            later = _earlier(later, table, path, ships)
            yield later


def _earlier(later: Edition, table: dict[str, Any], path: Path, ships: bool) -> Edition:
    name = later.family.name
    inherited = later.file.stories if later.ships == ships and "title" not in table else {}
    if table.keys() <= set(StoryFile.__struct_fields__) and ("family" in table or not later.table):
        with _placed(path):
            file = read_form({"family": name} | table, StoryFile)
        file = replace(file, wordings=file.wordings or later.file.wordings)
        entries = later.table and {**later.table, **{key: table[key] for key in ("wordings",) if key in table}}
        edition = Edition(later.family, file, _source(path, ships), ships, entries)
    else:
        restated = {key: entry for key, entry in table.items() if key != "family"}
        base = {} if "title" in table else {**later.table, "examples": [], "stories": {}}
        edition = _declared(name, base | restated, path, ships, checked=False)
    files = later.files if ships else (*later.files, path)
    file = replace(edition.file, stories=inherited | edition.file.stories)
    return edition._replace(file=file, files=files)


def _declared(name: str, table: Mapping[str, Any], path: Path, ships: bool, checked: bool = True) -> Edition:
    with _placed(path):
        form = read_form(table, FamilyFile)
        family = family_of(name, form, ships=ships)
    if not ships and (faults := family_faults(family, whole=checked)):
        raise ItemforgeError("\n".join(f"{path}: {fault}" for fault in faults))
    file = StoryFile(family=name, credit=form.credit, wordings=form.wordings, stories=form.stories)
    return Edition(family, file, _source(path, ships), ships, table)


def _source(path: Path, ships: bool) -> str:
    return f"the shipped {path.name}" if ships else str(path)


@contextmanager
def _placed(path: Path) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise ItemforgeError(f"{path}: {mistake}") from None
