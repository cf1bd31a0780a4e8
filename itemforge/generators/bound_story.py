"""A story joined to its family: what turns parameters into a question, its options and its answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from math import prod
from operator import contains
from pathlib import Path
from typing import Any

import msgspec

from itemforge.bank.item import Answer, Difference, Harder, Role
from itemforge.errors import ItemforgeError
from itemforge.generators.axes import Choices, choices
from itemforge.generators.family import Family, Grid, Mistake, Params, Poser, Reader, Version
from itemforge.generators.story import Credit, SharedWording, Story, Wording
from itemforge.generators.template import Template, template

Arrange = Callable[[Version], Sequence[str]]
"""Puts a version's option labels in the order in which they are shown."""


class Rendering(msgspec.Struct, gc=False):
    """One member of a set, in words."""

    question: str
    options: tuple[str, ...]
    key: Answer | None  # None in a pair
    lure: Answer | None
    memorised: Answer | None
    version: Version
    formula: str = ""
    pull: Answer | None = None
    difference: Difference | None = None


class BoundStory:
    """One story of one family. `place` names its file and table in errors."""

    settings: Harder | None = None  # of a story that gives harder items

    def __init__(
        self,
        family: Family,
        name: str,
        story: Story,
        *,
        shared: Mapping[str, SharedWording],
        credit: Credit,
        place: str,
        ships: bool = False,
    ) -> None:
        defaults = {word: spec.default for word, spec in family.words.items() if spec.default is not None}
        self.family = family
        self.id = f"{family.name}/{name}"
        self.story = msgspec.structs.replace(story, words=defaults | story.words)
        self.credit = credit
        self.place = place
        self.ships = ships
        self.comes_with_family = ships  # it stands in the family's own file, not under stories/
        self.family_files: tuple[Path, ...] = ()  # those under the workspace's families/ that it needs
        self.language = story.language or family.language
        self.wordings: dict[str, Wording] = (
            {story.build: story.text}
            if story.text
            else {key: wording.text for key, wording in shared.items() if wording.group == story.group}
        )
        self.roles = family.roles
        self.refusal = family.guard(self.story)  # gives the reason why a draw is passed over, if it is
        self.harder_stories: dict[Harder, BoundStory | None] = {}  # this story under each of the settings
        self._readers: dict[bool, tuple[Grid, Reader]] = {}
        self._grids: dict[bool, dict[str, Choices]] = {}
        self._prepared: dict[tuple[str, Role], tuple[Template, Poser]] = {}

    @cached_property
    def digest(self) -> str:
        """Changes whenever the story or one of its wordings does, or the formulas of a family that does not ship."""
        parts = [self.story, self.wordings, *filter(None, [self.family.digest])]
        return blake2b(msgspec.json.encode(parts, order="sorted"), digest_size=8).hexdigest()

    def grid(self, varied: bool) -> dict[str, Choices]:
        """The values to draw from, by axis."""
        if varied in self._grids:
            return self._grids[varied]
        grid = {}
        for name, axis in self.family.axes.items():
            try:
                grid[name] = choices(axis, self.story.numbers.get(name), varied)
            except ItemforgeError as error:
                raise ItemforgeError(f"{self.place}: numbers.{name} {error}.") from None
        return self._grids.setdefault(varied, {name: values for name, values in grid.items() if values})

    def most_items(self, varied: bool) -> int:
        """An upper bound on its distinct traps: the guards turn some draws down."""
        return prod(map(len, self.grid(varied).values())) * len(self.wordings)

    def read_params(self, stored: Mapping[str, str]) -> Params | None:
        """An item's `params` as values; None unless this story could have drawn them and the guards admit them."""
        for varied in (False, True):
            grid, read = self._readers.get(varied) or self.reader(varied)
            texts = tuple(map(stored.get, grid))
            if len(stored) == len(grid) and all(map(contains, grid.values(), texts)):
                params = read(texts)  # type: ignore[arg-type]
                return params if self.admits(params) else None
        return None

    def reader(self, varied: bool) -> tuple[Grid, Reader]:
        if varied not in self._readers:
            self._readers[varied] = (grid := self.grid(varied)), self.family.reader(self.story, grid)
        return self._readers[varied]

    def admits(self, params: Params) -> bool:
        try:
            return not self.refusal(params)
        except Mistake as mistake:
            raise ItemforgeError(f"{self.place}: {mistake}") from None

    def is_varied(self, stored: Mapping[str, str]) -> bool:
        """Whether it takes --varied to draw these parameters."""
        return self.story.varied or any(text not in self.grid(False).get(name, ()) for name, text in stored.items())

    def text(self, wording: str, role: Role) -> str:
        own = self.wordings[wording]
        return own.get(role) or self.family.texts.get(role) or own.get("trap") or self.family.texts.get("trap", "")

    def where(self, wording: str, role: Role) -> str:
        """The entry that holds this text, for errors."""
        own = self.wordings[wording]
        entry = f"text.{role if role in own or role in self.family.texts else 'trap'}"
        return (
            entry
            if self.story.text or (role not in own and role in self.family.texts)
            else f"wordings.{wording}.{entry}"
        )

    def option_text(self, label: str) -> str:
        return self.story.options.get(label) or self.family.options[label].default or ""

    def pose(self, params: Params, wording: str, role: Role) -> Version:
        return self._prepare(wording, role)[1](params, False)

    def render(
        self, params: Params, wording: str, role: Role, arrange: Arrange | None = None, explained: bool = True
    ) -> Rendering:
        """One member of the set. Unless `explained`, it may lack its worked solution."""
        try:
            text, pose = self._prepared.get((wording, role)) or self._prepare(wording, role)
            version = pose(params, explained)
            labels = arrange(version) if arrange and version.options else version.options
            formula = version.formula if isinstance(version.formula, str) else version.formula(labels)
        except Mistake as mistake:
            raise ItemforgeError(f"{self.place}: {mistake}") from None
        if not labels and not version.pull:
            posed: Any = version  # an open question's answers are no labels
            return Rendering(text.fill(version.slots), (), posed.key, posed.lure, posed.memorised, version, formula)
        options = self._options(version, labels) if labels else ()
        key, lure, memorised = version.key, version.lure, version.memorised
        made = Rendering(
            text.fill(version.slots),
            options,
            _chosen(key, labels, options, version) if isinstance(key, str) else key,
            _chosen(lure, labels, options, version) if isinstance(lure, str) else lure,
            _chosen(memorised, labels, options, version) if isinstance(memorised, str) else memorised,
            version,
            formula,
        )
        if version.pull:
            slot = self.family.twin_slot
            made.pull = _chosen(version.pull, labels, options, version) if labels else Answer(version.pull)
            made.difference = Difference(slot, text.filling(slot, version.slots), version.outcomes)
        return made

    def _options(self, version: Version, labels: Sequence[str]) -> tuple[str, ...]:
        if version.written:
            return tuple(version.written[label].text for label in labels)
        values = self.story.words | version.slots
        return tuple(template(self.option_text(label)).fill(values) for label in labels)

    def _prepare(self, wording: str, role: Role) -> tuple[Template, Poser]:
        """The text with its plain words filled in, and what gives the rest."""
        if (wording, role) not in self._prepared:
            text = self.text(wording, role)
            words = {name: word for name, word in self.story.words.items() if "{" not in word}
            self._prepared[wording, role] = template(text).bind(words), self._poser(role, text)
        return self._prepared[wording, role]

    def _poser(self, role: Role, text: str) -> Poser:
        return self.family.poser(self.story, role, text)


def _chosen(label: str, labels: Sequence[str], options: Sequence[str], version: Version) -> Answer:
    position = labels.index(label)
    if version.written:
        return msgspec.structs.replace(version.written[label], option=position)
    return Answer(options[position], option=position)
