"""One item under examination: its answers derived again, and whether that proves its key."""

from functools import cached_property
from typing import NamedTuple

from itemforge.authoring.review.decisions import Decisions
from itemforge.bank.item import Answer, Item
from itemforge.bank.quantities import parse_quantity, quantity_of
from itemforge.bank.workspace import Workspace
from itemforge.generators.crt import prose
from itemforge.generators.library import Library
from itemforge.generators.registry import CLASSIC_CRT, is_known
from itemforge.generators.script import Rendering, Script


class Context:
    """What a workspace knows beside the items: its stories, and which of them a person has accepted."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self.workspace = workspace
        self.library = Library(workspace)

    @cached_property
    def decisions(self) -> Decisions | None:
        return Decisions(self.workspace) if self.workspace else None

    def trusts(self, script: Script) -> bool:
        return script.ships or bool(self.decisions and (script.id, script.digest) in self.decisions.accepted_stories)


class Derived(NamedTuple):
    """The answers that an item should have."""

    key: Answer
    lure: Answer | None
    memorised: Answer | None
    basis: str  # where they come from, to finish "..., but {basis} gives"
    proves: bool  # whether agreeing with them proves a key; disagreeing always refutes it


class Case:
    """An item with what can be derived about it. Nothing that the item says of its own answers is used."""

    __slots__ = ("_reading", "as_made", "derived", "item", "made", "script")

    def __init__(self, item: Item, context: Context) -> None:
        self.item = item
        self.script = script = context.library.find(item.family, item.story)
        self.made = made = _render_again(item, script) if script else None
        self.as_made = bool(
            made and made.question == item.question and sorted(made.options) == sorted(item.options)
        )  # word for word what its story and parameters give
        self._reading: prose.Reading | None = None
        self.derived: Derived | None
        if script and made and self.as_made and script.family.provable and context.trusts(script):
            self.derived = Derived(made.key, made.lure, made.memorised, "its story", True)
        else:
            self.derived = self._derived_otherwise()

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
    def proved(self) -> bool:
        item, derived = self.item, self.derived
        if derived is None or not derived.proves or item.key is None or not agrees(item.key, derived.key):
            return False
        if not item.options:
            return True
        return item.position(item.key) is not None and sum(agrees(Answer(o), derived.key) for o in item.options) == 1

    def _derived_otherwise(self) -> Derived | None:
        reading, made = self.reading, self.made
        if reading.status == "solved" and reading.key and not reading.assumed:
            return Derived(reading.key, reading.lure, reading.memorised, "solving the question", True)
        if made and sorted(made.options) == sorted(self.item.options):
            return Derived(made.key, made.lure, made.memorised, "its story", False)
        return None


def agrees(given: Answer, derived: Answer) -> bool:
    """Whether `given` is the answer `derived`, both as it is written and in the value that it stores."""
    if given == derived:
        return True
    expected = quantity_of(derived) if derived.value else None
    if expected is None:
        return given.text == derived.text
    stored, written = quantity_of(given), parse_quantity(given.text)
    if written is None:  # such as "12 trips": the text is then held to be the same
        return given.text == derived.text and (stored is None or stored.equals(expected))
    return written.equals(expected) and (stored is None or stored.equals(expected))


def _render_again(item: Item, script: Script) -> Rendering | None:
    if item.wording not in script.wordings or item.role not in script.family.roles:
        return None
    params = script.read_params(item.params)
    return None if params is None else script.render(params, item.wording, item.role)
