"""One item under examination: its answers derived again, and whether that proves its key."""

from functools import cached_property

from msgspec import Struct

from itemforge.authoring.review_log.decisions import Decisions
from itemforge.bank.item import Answer, Item, Role
from itemforge.bank.workspace import Workspace
from itemforge.english.numbers import stated_amount
from itemforge.english.questions import crt as prose
from itemforge.english.sameness import Agreement, agrees, compare, is_none_of_them, is_ruled_out
from itemforge.generators.bound_story import BoundStory, Rendering
from itemforge.generators.library import Library
from itemforge.generators.registry import CLASSIC_CRT, is_known


class Context:
    """What a workspace knows beside the items: its stories, and which of them a person has accepted."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self.workspace = workspace
        self.library = Library(workspace)

    @cached_property
    def decisions(self) -> Decisions | None:
        return Decisions(self.workspace) if self.workspace else None

    def trusts(self, bound_story: BoundStory, role: Role) -> bool:
        """A workspace's story needs its trap accepted, nothing rejected, and a role with its own text accepted too."""
        if bound_story.ships:
            return True
        decisions = self.decisions
        if decisions is None or decisions.rejects(bound_story) or not decisions.accepts(bound_story, "trap"):
            return False
        return decisions.accepts(bound_story, role) or not any(
            role in wording for wording in bound_story.wordings.values()
        )


class Derived(Struct, frozen=True, gc=False):
    """The answers that an item should have."""

    key: Answer
    lure: Answer | None
    memorised: Answer | None
    basis: str  # where they come from, to finish "..., but {basis} gives"
    proves: bool  # whether agreeing with them proves a key; disagreeing always refutes it


class Case:
    """An item with what can be derived about it. Nothing that the item says of its own answers is used."""

    __slots__ = ("_reading", "agreement", "as_made", "bound_story", "derived", "item", "made")

    def __init__(self, item: Item, context: Context) -> None:
        self.item = item
        self.bound_story = bound_story = context.library.find(item.family, item.story)
        self.made = made = _render_again(item, bound_story) if bound_story else None
        self.as_made = bool(
            made
            and (made.question == item.question or _trimmed(made.question) == _trimmed(item.question))
            and (made.options == item.options or sorted(made.options) == sorted(item.options))
        )  # word for word what its story and parameters give
        self._reading: prose.Reading | None = None
        self.derived: Derived | None
        trusted = (
            bound_story and self.as_made and bound_story.family.provable and context.trusts(bound_story, item.role)
        )
        if bound_story and made and trusted and (bound_story.ships or not self._contradicts(made)):
            self.derived = Derived(made.key, made.lure, made.memorised, "its story", True)
        else:
            self.derived = self._derived_otherwise()
        self.agreement = self._agreement()

    @property
    def reading(self) -> prose.Reading:
        """What the prose reader makes of the question. Families that it does not cover stay unread."""
        if self._reading is None:
            item = self.item
            covered = item.role != "arithmetic" and (item.family in CLASSIC_CRT or not is_known(item.family))
            self._reading = prose.read(item.question) if covered else prose.Reading("unread")
        return self._reading

    @property
    def from_trusted_story(self) -> bool:
        return self.derived is not None and self.derived.proves and self.derived.basis == "its story"

    @property
    def wrong_aliases(self) -> list[str]:
        """The key's aliases that are surely another answer."""
        item, derived = self.item, self.derived
        if item.key is None or not item.key.aliases or derived is None:
            return []
        if item.options or not derived.key.value:  # such a key may have any alias but a rival's text
            rivals = {*item.options, *(answer.text for answer in (derived.lure, derived.memorised) if answer)}
            return [alias for alias in item.key.aliases if alias in rivals and alias != derived.key.text]
        return [a for a in item.key.aliases if stated_amount(a) and self._as_key(a) == "different"]

    @property
    def proved(self) -> bool:
        item, derived = self.item, self.derived
        if derived is None or not derived.proves or item.key is None or self.agreement != "same":
            return False
        if not item.options:
            return not item.key.aliases or all(
                a in derived.key.aliases or self._as_key(a) == "same" for a in item.key.aliases
            )
        if (position := item.position(item.key)) is None or (item.key.aliases and self.wrong_aliases):
            return False
        others = item.options[:position] + item.options[position + 1 :]
        if self.from_trusted_story:
            return item.key.text not in others
        return all(is_ruled_out(option, derived.key, item.question) for option in others)

    def _agreement(self) -> Agreement | None:
        """The key against the derived one; None where either is missing."""
        item, derived = self.item, self.derived
        if derived is None or item.key is None:
            return None
        if item.options and derived.key.value and is_none_of_them(item.key.text):
            offered = any(agrees(Answer(option), derived.key, item.question) for option in item.options)
            return "different" if offered else "doubtful"
        return compare(item.key, derived.key, item.question)

    def _as_key(self, text: str) -> Agreement | None:
        return compare(Answer(text), self.derived.key, self.item.question) if self.derived else None

    def _contradicts(self, made: Rendering) -> bool:
        """Whether the text, once solved, says other than its story means. Whoever accepted it may have missed that."""
        reading = self.reading
        solved = reading.key if reading.status == "solved" and not reading.assumed else None
        return solved is not None and compare(made.key, solved, made.question) == "different"

    def _derived_otherwise(self) -> Derived | None:
        reading, made = self.reading, self.made
        if reading.status == "solved" and reading.key and not reading.assumed:
            return Derived(reading.key, reading.lure, reading.memorised, "solving the question", True)
        # Whatever became of the other options, the story knows the worth of one that it gave.
        key = self.item.key
        if made and (sorted(made.options) == sorted(self.item.options) or (key and key.text in made.options)):
            return Derived(made.key, made.lure, made.memorised, "its story", False)
        return None


def _trimmed(text: str) -> list[str]:
    """Without what editors and spreadsheets change unasked: line endings, and spaces at the ends of lines."""
    return [line.strip() for line in text.strip().splitlines()]


def _render_again(item: Item, bound_story: BoundStory) -> Rendering | None:
    if item.wording not in bound_story.wordings or item.role not in bound_story.family.roles:
        return None
    params = bound_story.read_params(item.params)
    return None if params is None else bound_story.render(params, item.wording, item.role)
