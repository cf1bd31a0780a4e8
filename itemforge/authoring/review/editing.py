"""The item that results from a supervisor's edit."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.authoring.review.assignment import Slot
from itemforge.authoring.review.events import Suggestion
from itemforge.authoring.validation.case import Case, Context
from itemforge.authoring.validation.rule import get_rule
from itemforge.bank.errors import ItemforgeError
from itemforge.bank.item import Answer, Item, Origin, letter
from itemforge.bank.limits import MAX_QUESTION_CHARS
from itemforge.bank.quantities import answer_from_text, find_quantities


class Edit(NamedTuple):
    """The fields of the form. With options, the key and the lure are letters."""

    question: str
    options: tuple[str, ...]
    key: str
    lure: str

    @classmethod
    def of(cls, item: Item) -> "Edit":
        return cls(item.question, item.options, _as_typed(item, item.key), _as_typed(item, item.lure))

    def suggested(self, suggestion: Suggestion, slot: Slot) -> "Edit":
        """With a reviewer's wording, whose options are put back in the item's own order."""
        shown = dict(zip(slot.order, suggestion.options, strict=False))
        options = tuple(shown.get(place, option) for place, option in enumerate(self.options))
        return self._replace(question=suggestion.question, options=options)


class Edited(NamedTuple):
    item: Item
    consequences: list[str]  # what else the edit changes


def edited(item: Item, edit: Edit, editor: str, context: Context) -> Edited:
    """`item` after `edit`. The key is always the one typed: nothing sets it but a person."""
    if not edit.question.strip() or len(edit.question) > MAX_QUESTION_CHARS:
        raise ItemforgeError(f"A question needs between 1 and {MAX_QUESTION_CHARS:,} characters.")
    if not edit.key.strip():
        raise ItemforgeError("Give the key.")
    before, origin = Edit.of(item), item.origin or Origin("imported")
    new = replace(
        item,
        question=edit.question,
        options=edit.options,
        key=_answer("key", edit.key, edit.options, item.key),
        lure=_answer("lure", edit.lure, edit.options, item.lure),
        memorised=_answer("memorised reply", _as_typed(item, item.memorised), edit.options, item.memorised)
        if (item.position(item.memorised) or 0) < max(1, len(edit.options))
        else None,
        origin=replace(origin, edited_by=(*origin.edited_by, editor)),
    )
    consequences = []
    renumbered = _numbers(new) != _numbers(item)
    if item.wording and any(get_rule("changed-number").check(Case(new, context))):
        new.params, new.wording, renumbered = {}, "", True
        consequences.append("Its numbers differ from its story's, so it leaves that story's parameters behind.")
    if item.rationale and (renumbered or (edit.key != before.key and not Case(new, context).from_trusted_story)):
        new.rationale = ""
        consequences.append("The worked solution no longer fits, and is removed.")
    derived = Case(new, context).derived
    if renumbered and derived and derived.proves and not new.options:
        if edit.lure == before.lure and item.lure and derived.lure != item.lure:
            new.lure = derived.lure
            consequences.append(f"The lure is derived again: {derived.lure.text if derived.lure else 'none'}.")
        new.memorised = item.memorised and derived.memorised
    elif renumbered and not new.options:
        new.memorised = None
        if item.lure and edit.lure == before.lure:
            consequences.append("The lure cannot be derived again. Check that it fits the new numbers.")
    return Edited(new, consequences)


def _as_typed(item: Item, answer: Answer | None) -> str:
    if answer is None:
        return ""
    position = item.position(answer)
    return answer.text if position is None else letter(position)


def _answer(name: str, typed: str, options: tuple[str, ...], old: Answer | None) -> Answer | None:
    """What is typed as an answer. One whose text stays keeps its value and aliases."""
    if not (text := typed.strip()):
        return None
    position = None
    if options:
        places = {letter(place): place for place in range(len(options))}
        position = places.get(text.upper(), options.index(text) if text in options else None)
        if position is None:
            raise ItemforgeError(f"Give the {name} as the letter of an option, A to {letter(len(options) - 1)}.")
        text = options[position]
    return replace(old if old and old.text == text else answer_from_text(text), option=position)


def _numbers(item: Item) -> list[Fraction]:
    return [mention.quantity.value for text in (item.question, *item.options) for mention in find_quantities(text)]
