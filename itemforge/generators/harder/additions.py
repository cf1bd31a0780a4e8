"""Writing the sentences that a harder item adds to its story."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from itemforge.bank.item import Answer
from itemforge.bank.numbers import Exact
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.chance import Chance
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.declared.texts import Fill, Piece, Texts
from itemforge.generators.declared.values import Values
from itemforge.generators.family import Mistake, Params
from itemforge.generators.template import template

_RANGE = re.compile(r"\{(\d{1,12}) to (\d{1,12})(?: by (\d{1,12}))?(?::([^{}:]+))?\}")
_GAP = "\x02"  # holds the place of what is filled in afterwards
_TRIES = 20


class Fact(NamedTuple):
    """A text with one number that is drawn."""

    text: str  # with {number} in place of its range
    numbers: range
    style: str  # what follows the range's colon
    where: str

    def drawn(self, chance: Chance, avoided: Collection[object] = ()) -> int:
        """One of its numbers; where it can be, none of those `avoided`."""
        tried = [self.numbers[chance.below(len(self.numbers))] for _ in range(_TRIES)]
        return next((number for number in tried if number not in avoided), tried[0])


def has_range(text: str) -> bool:
    return bool(_RANGE.search(text))


def fact_of(text: str, where: str) -> Fact:
    found = list(_RANGE.finditer(text))
    if len(found) != 1:
        raise Mistake(f"{where} must have exactly one range, such as {{3 to 9}} or {{20 to 60 by 5:EUR}}.")
    first, last, step, style = found[0].groups()
    if not (numbers := range(int(first), int(last) + 1, int(step or 1) or 1)):
        raise Mistake(f"{where} has an empty range. Give the lowest number first.")
    return Fact(_RANGE.sub("{number}", text), numbers, style or "", where)


class Additions:
    """Fills texts with one story's words. They may show none of its numbers, which could give an answer away."""

    def __init__(self, bound_story: BoundStory) -> None:
        self._family, self._story = bound_story.family, bound_story.story
        self._fills: dict[str, Fill] = {}

    @cached_property
    def texts(self) -> Texts:
        assert isinstance(self._family, DeclaredFamily)
        return Texts(self._family.file, self._family.theory, self._story, "trap")

    def written(self, text: str, where: str, params: Params, slot: str = "", filling: str = "") -> str:
        """`text` in the story's words, with `filling` in its `slot`."""
        if text not in self._fills:
            self._fills[text] = self._compiled(text, where, slot)
        return self._fills[text](params).replace(_GAP, filling)  # type: ignore[arg-type]

    def stated(self, fact: Fact, number: int, values: Values) -> str:
        amount = self.texts.formatted(lambda _: share_of(fact, number), fact.style, "", fact.where)(values)
        return self.written(fact.text, fact.where, values, "number", amount)

    def answer(self, amount: Exact, unit: str, values: Values) -> Answer:
        return self.texts.answer(unit, values.theory.rules[values.role].places, "harder.chains")(values, amount)

    def _compiled(self, text: str, where: str, slot: str) -> Fill:
        if slot and template(text).count(slot) != 1:
            raise Mistake(f"{where} must hold {{{slot}}} exactly once.")
        if not isinstance(self._family, DeclaredFamily):
            bound = template(text).bind({**self._story.words, slot: _GAP})
            if bound.names:
                raise Mistake(f"{where} has the slot {{{min(bound.names)}}}, which is none of the story's words.")
            return lambda values: str(bound)
        piece = self.texts.compile(text, where, own=True, special={slot: Piece(lambda values: _GAP)})
        if shown := piece.shows - self._family.theory.labels.keys():
            raise Mistake(f"{where} shows {min(shown)}, which is one of the problem's own numbers. Remove it.")
        return piece.fill


def share_of(fact: Fact, number: int) -> Exact:
    """The number as a formula has it: a percentage is a share of 1."""
    return Fraction(number, 100) if fact.style == "%" else number
