"""Stories as they stand in TOML. They hold words and plausible ranges; the family owns every number and key."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from itemforge.bank.item import Role
from itemforge.generators.harder.form import HarderForm
from itemforge.generators.template import template

Slug = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,79}$")]
Number = Annotated[int | str, Meta(description="A whole number, a decimal, 'p/q', or one of the family's labels.")]
Wording = Annotated[dict[Role, str], Meta(description="A text for each role. One that is left out uses the trap's.")]
Written = Annotated[int | str | dict[str, Any], Meta(description="A text or a formula, or a table of cases.")]
Units = Annotated[dict[str, str | dict[str, str]], Meta(description="Each as '# kg', or by plural form.")]


class Span(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Evenly spaced values, both ends included."""

    first: Number = field(name="from")
    last: Number = field(name="to")
    step: Number = 1


class Credit(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who wrote a file's stories. It is copied into each item's origin."""

    author: str = ""
    model: str = ""
    note: str = ""
    prompt_hash: str = ""
    parents: tuple[str, ...] = ()
    licence: str = ""


class Story(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One situation."""

    situation: Annotated[str, Meta(description="A few words on what it is about.")] = ""
    text: Annotated[Wording, Meta(description="Its own wording. Without one it uses its group's wordings.")] = {}
    build: Annotated[Slug, Meta(description="A name for how its own wording is built, such as 'memo'.")] = "own"
    group: Annotated[str, Meta(description="Which of the shared wordings suit it.")] = ""
    words: dict[str, str] = {}
    lists: dict[str, tuple[str, ...]] = {}
    options: Annotated[dict[str, str], Meta(description="The text of each of the family's options.")] = {}
    numbers: Annotated[dict[str, Span | tuple[Number, ...]], Meta(description="Its plausible ranges.")] = {}
    varied: Annotated[bool, Meta(description="Used only with --varied.")] = False
    seed: Annotated[bool, Meta(description="Its set is a seed in the shipped bank.")] = False
    tag: Annotated[str, Meta(description="Copied to its items' `extra`, to keep some stories apart.")] = ""
    language: Annotated[str, Meta(description="A tag such as 'de', where it is not the family's.")] = ""
    slots: Annotated[dict[str, Written], Meta(description="In place of the family's.")] = {}
    units: Units = {}
    solution: Annotated[dict[Role, Written], Meta(description="In place of the family's.")] = {}
    harder: Annotated[HarderForm | None, Meta(description="Its words for harder items.")] = None

    def phrase(self, word: str, slots: Mapping[str, str]) -> str:
        """One of its words that has slots of its own, filled in."""
        return template(self.words[word]).fill({**self.words, **slots})


class SharedWording(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A wording for every story of a group."""

    text: Wording
    group: str = ""


class StoryFile(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A TOML file of one family's stories. Its language, slots, units, solutions and `harder` hold for each."""

    format: Literal[1] = 1
    family: str
    credit: Credit = Credit()
    language: str = ""
    slots: dict[str, Written] = {}
    units: Units = {}
    solution: dict[Role, Written] = {}
    harder: HarderForm | None = None
    wordings: dict[Slug, SharedWording] = {}
    stories: dict[Slug, Story] = {}

    def whole_stories(self) -> dict[str, Story]:
        """Each story with what the file gives to all."""
        return {
            name: replace(
                story,
                language=story.language or self.language,
                slots=self.slots | story.slots,
                units=self.units | story.units,
                solution=self.solution | story.solution,
                harder=story.harder.over(self.harder) if story.harder else self.harder,
            )
            for name, story in self.stories.items()
        }
