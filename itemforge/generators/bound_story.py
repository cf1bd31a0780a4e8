"""A story joined to its family: what turns parameters into a question, its options and its answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from math import prod

import msgspec

from itemforge.bank.item import Answer, Role
from itemforge.errors import ItemforgeError
from itemforge.generators.axes import Choices, choices
from itemforge.generators.family import Family, Params, Version
from itemforge.generators.story import Credit, SharedWording, Story, Wording
from itemforge.generators.template import Template, template

Arrange = Callable[[Version], Sequence[str]]
"""Puts a version's option labels in the order in which they are shown."""


class Rendering(msgspec.Struct, gc=False):
    """One member of a set, in words."""

    question: str
    options: tuple[str, ...]
    key: Answer
    lure: Answer | None
    memorised: Answer | None
    version: Version


class BoundStory:
    """One story of one family. `place` names its file and table in errors."""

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
        self.wordings: dict[str, Wording] = (
            {story.build: story.text}
            if story.text
            else {key: wording.text for key, wording in shared.items() if wording.group == story.group}
        )
        self._templates: dict[tuple[str, Role], Template] = {}

    @cached_property
    def digest(self) -> str:
        """Changes whenever the story or one of its wordings does."""
        return blake2b(msgspec.json.encode([self.story, self.wordings], order="sorted"), digest_size=8).hexdigest()

    def grid(self, varied: bool) -> dict[str, Choices]:
        """The values to draw from, by axis."""
        grid = {}
        for name, axis in self.family.axes.items():
            try:
                grid[name] = choices(axis, self.story.numbers.get(name), varied)
            except ItemforgeError as error:
                raise ItemforgeError(f"{self.place}: numbers.{name} {error}.") from None
        return {name: values for name, values in grid.items() if values}

    def most_items(self, varied: bool) -> int:
        """An upper bound on its distinct traps: the guards turn some draws down."""
        return prod(map(len, self.grid(varied).values())) * len(self.wordings)

    def read_params(self, stored: Mapping[str, str]) -> Params | None:
        """An item's `params` as values; None unless this story could have drawn them and the guards admit them."""
        params = _looked_up(stored, self._plain_grid)
        if params is None:
            params = _looked_up(stored, self._varied_grid)
        return params if params is not None and self.family.admits(params, self.story) else None

    def is_varied(self, stored: Mapping[str, str]) -> bool:
        """Whether it takes --varied to draw these parameters."""
        return self.story.varied or any(text not in self._plain_grid.get(name, ()) for name, text in stored.items())

    def text(self, wording: str, role: Role) -> str:
        own = self.wordings[wording]
        return own.get(role) or self.family.texts.get(role) or own.get("trap") or self.family.texts.get("trap", "")

    def option_text(self, label: str) -> str:
        return self.story.options.get(label) or self.family.options[label].default or ""

    def render(self, params: Params, wording: str, role: Role, arrange: Arrange | None = None) -> Rendering:
        """One member of the set."""
        version = self.family.pose(params, role, self.story)
        question = self._template(wording, role).fill(version.slots)
        labels = arrange(version) if arrange and version.options else version.options
        options: tuple[str, ...] = ()
        if labels:
            values = self.story.words | version.slots
            options = tuple(template(self.option_text(label)).fill(values) for label in labels)
        key, lure, memorised = version.key, version.lure, version.memorised
        return Rendering(
            question,
            options,
            _chosen(key, labels, options) if isinstance(key, str) else key,
            _chosen(lure, labels, options) if isinstance(lure, str) else lure,
            _chosen(memorised, labels, options) if isinstance(memorised, str) else memorised,
            version,
        )

    @cached_property
    def _plain_grid(self) -> dict[str, Choices]:
        return self.grid(False)

    @cached_property
    def _varied_grid(self) -> dict[str, Choices]:
        return self.grid(True) if any(axis.varied for axis in self.family.axes.values()) else self._plain_grid

    def _template(self, wording: str, role: Role) -> Template:
        bound = self._templates.get((wording, role))
        if bound is None:
            words = {name: text for name, text in self.story.words.items() if name not in self.family.slots}
            bound = self._templates[wording, role] = template(self.text(wording, role)).bind(words)
        return bound


def _looked_up(stored: Mapping[str, str], grid: dict[str, Choices]) -> Params | None:
    try:
        return {name: grid[name][text] for name, text in stored.items()} if len(grid) == len(stored) else None
    except KeyError:
        return None


def _chosen(label: str, labels: Sequence[str], options: Sequence[str]) -> Answer:
    position = labels.index(label)
    return Answer(options[position], option=position)
