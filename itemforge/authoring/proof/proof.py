"""Deriving one item's key again, and deciding what that shows."""

from msgspec.structs import replace

from itemforge.authoring.proof import sources
from itemforge.authoring.proof.agreement import (
    against_answer,
    against_formula,
    gives_stored_value,
    labelled,
    without_hedge,
)
from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.sources import Derived, KeyStatus, Source
from itemforge.authoring.review_log.formulas import is_by_model
from itemforge.bank.item import Answer, Item
from itemforge.bank.locales import is_english
from itemforge.english import questions
from itemforge.english.numbers import stated_amount
from itemforge.english.sameness import Agreement, compare, is_none_of_them, is_ruled_out
from itemforge.formula import FormulaError, Result, solve
from itemforge.generators.registry import CLASSIC_CRT

_UNREAD = questions.Reading("unread")
_OF_READER = {"every word": sources.READER, "scenery passed over": sources.SCENERY, "assumption": sources.ASSUMPTION}


class Proof:
    """An item, the key that its best source gives, and the status that follows.

    The sources, from the highest: a story that ships; a formula that a ruling confirms; the author's formula; a rule
    reader; a workspace's story; a model's formula; a reading that rests on an assumption.
    """

    __slots__ = (
        "_reading",
        "as_made",
        "bound_story",
        "context",
        "derived",
        "formula_error",
        "item",
        "made",
        "status",
        "why_no_story",
    )

    def __init__(self, item: Item, context: Context) -> None:
        self.item, self.context = item, context
        again = context.library.remake(item)
        self.bound_story, self.made, self.as_made = again.bound_story, again.made, again.as_made
        self.why_no_story = again.reason
        self._reading: questions.Reading | None = None
        self.formula_error: FormulaError | None = None  # why the item's own formula cannot be used
        is_paired = item.is_paired
        is_derived = not (is_paired or self.is_replaced)
        derived = None if not is_derived else self._from_story() if self._ships else self._from_best_source()
        self.derived = derived
        self.status: KeyStatus = "paired" if is_paired else "unchecked"
        if derived is not None and derived.agreement == "same" and self.formula_error is None:
            self.status = derived.source.status
            if (item.options or (item.key and item.key.aliases)) and self.status != "unchecked":
                self.status = self._status_with_rivals(derived)

    @property
    def proved(self) -> bool:
        return self.status == "proved"

    @property
    def is_replaced(self) -> bool:
        """Whether it was generated from a design that has since been replaced, and so cannot be made again."""
        return self.as_made and self.made is None

    @property
    def agreement(self) -> Agreement | None:
        """The key against the derived one; None where either is missing."""
        return self.derived.agreement if self.derived else None

    @property
    def formula(self) -> str:
        """The formula that the status rests on, or else the item's own."""
        return (self.derived.formula if self.derived else "") or self.item.formula

    @property
    def from_trusted_story(self) -> bool:
        return self.derived is not None and self.derived.source is sources.TRUSTED_STORY

    @property
    def has_story_formula(self) -> bool:
        """Whether the item's formula came with it from a story, and so is nobody's reading of the text as it stands."""
        item = self.item
        if self.made is not None:
            return item.formula == self.made.formula
        return bool(item.story and item.params and not (item.origin and item.origin.formula_by))

    @property
    def outranks_reader(self) -> bool:
        """Whether the item has a formula that counts for more than a rule reader: its author's, or a confirmed one."""
        if not self.item.formula or self.formula_error is not None:
            return False
        ruling = self.context.ruling_on(self.item, self.item.formula)
        return ruling == "confirm" if ruling else not (self.as_made or self.has_story_formula or is_by_model(self.item))

    @property
    def reading(self) -> questions.Reading:
        """What the rule readers make of the question. This is the only place where they are called."""
        if self._reading is None:
            item = self.item
            is_readable = not (self._ships or self.is_replaced or item.is_paired) and is_english(item.language or "en")
            reading = _UNREAD if not is_readable else questions.read(item.question, item.options)
            # Another family's question can look like one of the three puzzles, and mean something else.
            mistaken = (
                reading.family in CLASSIC_CRT
                and item.family not in CLASSIC_CRT
                and self.context.library.knows(item.family)
            )
            self._reading = _UNREAD if mistaken else reading
        return self._reading

    @property
    def wrong_aliases(self) -> list[str]:
        """The key's aliases that are surely another answer."""
        item, derived = self.item, self.derived
        if item.key is None or not item.key.aliases or derived is None:
            return []
        if item.options or not derived.key.value:  # such a key may have any alias but a rival's text
            rivals = {*item.options, *(answer.text for answer in (derived.lure, derived.memorised) if answer)}
            return [alias for alias in item.key.aliases if alias in rivals and alias != derived.key.text]
        return [alias for alias in item.key.aliases if stated_amount(alias) and self._as_key(alias) == "different"]

    @property
    def _ships(self) -> bool:
        return self.as_made and self.bound_story is not None and self.bound_story.ships

    def _from_story(self) -> Derived | None:
        """What the story gives for an item that it renders word for word, once the stored formula has confirmed it."""
        item, made, bound_story = self.item, self.made, self.bound_story
        assert made is not None and bound_story is not None
        if made.key is None:
            return None
        trust = sources.TRUSTED_STORY if self.context.trusts(bound_story) else sources.UNTRUSTED_STORY
        source = trust if bound_story.family.provable else sources.FACT
        own = made.formula
        derived = Derived(source, made.key, against_answer(item, made.key), own, made.lure, made.memorised)
        if not item.formula or derived.agreement != "same" or (item.formula == own and self._gives(own, made.key)):
            return derived
        if (result := self._solved()) is None:
            return derived
        stored = self._compared(result, sources.DETACHED)
        if stored is None or (stored.agreement != "different" and own in ("", item.formula)):
            return derived
        if stored.agreement == "same" and self.context.ruling_on(item, item.formula) == "confirm":
            stored = replace(stored, source=sources.RULING)
        return replace(stored, lure=made.lure, memorised=made.memorised)

    def _gives(self, formula: str, key: Answer) -> bool:
        """Whether the item's formula gives exactly the key's value. Many items share one, which is solved once."""
        if self.context.solved_keys.get(formula) is not key:
            if (result := self._solved()) is None or not gives_stored_value(result, key):
                return False
            self.context.solved_keys[formula] = key
        return True

    def _from_best_source(self) -> Derived | None:
        stored, read = self.by_formula(), self.by_reader()
        if stored is not None and self.outranks_reader:
            if read is not None and read.proves and not stored.proves and read.agreement == stored.agreement == "same":
                return read
            return stored
        story = self._from_story() if self.as_made else None
        if read is not None and read.source.refutes:
            return story if story is not None and _outranks(story, read) else read
        if story is None and self.has_story_formula:
            story = stored
        return story or self._from_parameters() or stored or read

    def by_formula(self) -> Derived | None:
        """What the item's own formula gives, whether or not another source outranks it."""
        item = self.item
        if not item.formula or (result := self._solved()) is None:
            return None
        ruling = self.context.ruling_on(item, item.formula)
        if ruling == "reject":
            return None
        if ruling == "confirm":
            return self._compared(result, sources.RULING)
        if self.has_story_formula:
            return self._compared(result, sources.DETACHED)
        return self._compared(result, sources.MODEL if is_by_model(item) else sources.AUTHOR)

    def _solved(self) -> Result | None:
        try:
            return solve(self.item.formula)
        except FormulaError as error:
            self.formula_error = error
            return None

    def _compared(self, result: Result, source: Source) -> Derived | None:
        item = self.item
        try:
            key, agreement = against_formula(item, result)
        except FormulaError as error:
            self.formula_error = error
            return None
        if agreement == "different" and result.with_members is not None:
            assumed, agrees = against_formula(item, result.with_members)
            if agrees == "same":
                return Derived(sources.ASSUMPTION, assumed, agrees, item.formula, assumption=_NO_EMPTY_CLASS)
        flaw = "" if result.outcome == "one" else f"{_FLAWS[result.outcome]}: {result.reason}"
        return Derived(source, key, agreement, item.formula, flaw=flaw)

    def by_reader(self) -> Derived | None:
        """What a rule reader gives, whether or not another source outranks it."""
        reading = self.reading
        if reading.support == "none" or reading.key is None:
            return None
        source = _OF_READER[reading.support]
        ruling = self.context.ruling_on(self.item, reading.formula) if reading.formula else None
        if ruling == "reject":
            return None
        return Derived(
            sources.RULING if ruling else source,
            reading.key,
            against_answer(self.item, reading.key),
            reading.formula,
            reading.lure,
            reading.memorised,
            assumption="" if ruling else reading.assumption,
        )

    def _from_parameters(self) -> Derived | None:
        """An edited item's story can still refute its key, whatever became of the other options."""
        item, made = self.item, self.made
        if made is None or made.key is None:
            return None
        if sorted(made.options) == sorted(item.options) or (item.key and item.key.text in made.options):
            return Derived(sources.PARAMETERS, made.key, against_answer(item, made.key), "", made.lure, made.memorised)
        return None

    def _status_with_rivals(self, derived: Derived) -> KeyStatus:
        """The status of an agreeing key, given that its aliases must be right too, and the other options wrong."""
        item, key = self.item, self.item.key
        assert key is not None
        position = item.position(key)
        if self.wrong_aliases or (item.options and (position is None or item.options.count(key.text) > 1)):
            return "unchecked"
        letters = {labelled(alias) for alias in key.aliases if alias not in item.options}
        if letters & set(range(len(item.options))) - {position}:  # an alias is another option's letter
            return "unchecked"
        if not item.options:
            settled = all(alias in derived.key.aliases or self._as_key(alias) == "same" for alias in key.aliases)
        elif derived.source is sources.TRUSTED_STORY or not derived.key.value or is_none_of_them(key.text):
            settled = True
        else:
            others = (without_hedge(option) for option in item.options if option != key.text)
            settled = all(is_ruled_out(option, derived.key, item.question) for option in others)
        return derived.source.status if settled else "checked"

    def _as_key(self, text: str) -> Agreement | None:
        return compare(Answer(text), self.derived.key, self.item.question) if self.derived else None


def _outranks(story: Derived, read: Derived) -> bool:
    """Whether what a workspace's story gives decides, and not a rule reader. It never hides that a key is wrong."""
    if story.source is sources.DETACHED:  # the item's formula was altered
        return read.agreement != "different"
    return story.proves and story.agreement == read.agreement == "same"


_NO_EMPTY_CLASS = "Assumes that no class is empty."
_FLAWS = {"none": "has no answer", "several": "has several answers"}
