"""The item that results from a supervisor's edit."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.authoring.proof import Context, Derived, Proof
from itemforge.authoring.review.proposals import with_formula
from itemforge.authoring.review_log.assignment import Slot
from itemforge.authoring.review_log.events import Suggestion
from itemforge.authoring.validation.rule import get_rule
from itemforge.bank.item import Answer, Item, Origin, letter
from itemforge.bank.quantities import Quantity
from itemforge.english.numbers import answer_from_text, find_quantities
from itemforge.english.sameness import compare
from itemforge.errors import ItemforgeError
from itemforge.limits import MAX_QUESTION_CHARS


class Edit(NamedTuple):
    """The fields of the form. With options, the key and the lure are letters."""

    question: str
    options: tuple[str, ...]
    key: str
    lure: str
    formula: str

    @classmethod
    def of(cls, item: Item) -> "Edit":
        return cls(item.question, item.options, _as_typed(item, item.key), _as_typed(item, item.lure), item.formula)

    def keeps_all_but_formula(self, item: Item) -> bool:
        """Reviewers never see a formula, so such an edit leaves their verdicts standing."""
        return self._replace(formula=item.formula) == Edit.of(item)

    def suggested(self, suggestion: Suggestion, slot: Slot) -> "Edit":
        """With a reviewer's wording, whose options are put back in the item's own order."""
        shown = dict(zip(slot.order, suggestion.options, strict=False))
        options = tuple(shown.get(place, option) for place, option in enumerate(self.options))
        return self._replace(question=suggestion.question, options=options)


class Edited(NamedTuple):
    item: Item
    consequences: list[str]  # what else the edit changes
    other_version: Item | None = None  # of a pair, where the edit changes that too


def edited(item: Item, edit: Edit, editor: str, context: Context) -> Edited:
    """`item` after `edit`. The key is always the one typed: nothing sets it but a person."""
    if not edit.question.strip() or len(edit.question) > MAX_QUESTION_CHARS:
        raise ItemforgeError(f"A question needs between 1 and {MAX_QUESTION_CHARS:,} characters.")
    is_formula_only = edit.keeps_all_but_formula(item)
    if edit.formula != item.formula:
        item = with_formula(item, edit.formula, person=editor if edit.formula else "")
        if is_formula_only:
            return Edited(item, ["Only its formula changes, so its verdicts stand."])
    if not edit.key.strip() and not item.is_paired:
        raise ItemforgeError("Give the key.")
    before, origin = Edit.of(item), item.origin or Origin("imported")
    place, pulled = item.position(item.memorised), item.position(item.pull)
    new = replace(
        item,
        question=edit.question,
        options=edit.options,
        key=_answer("key", edit.key, edit.options, item.key),
        lure=_answer("lure", edit.lure, edit.options, item.lure),
        memorised=item.memorised if place is None else _answer("reply", letter(place), edit.options, item.memorised),
        pull=item.pull if pulled is None else _answer("pull", letter(pulled), edit.options, item.pull),
        origin=replace(origin, edited_by=(*origin.edited_by, editor)),
    )
    return Edited(new, list(_follow_through(item, new, context, lure_touched=edit.lure != before.lure)))


def edited_pair(item: Item, other: Item, edit: Edit, editor: str, context: Context) -> Edited:
    """An edit inside a version's slot changes that slot. One outside it is made in the `other` version too."""
    result = edited(item, edit, editor, context)
    mine, theirs = result.item.difference, other.difference
    if mine is None or theirs is None:
        return result
    filled, text = (item, mine.text) if mine.text else (other, theirs.text)
    before, _, after = filled.question.partition(text) if text else ("", "", "")
    question = other.question
    if text and edit.question.startswith(before) and edit.question[len(before) :].endswith(after):
        result.item.difference = replace(mine, text=edit.question[len(before) :].removesuffix(after))
    elif mine.text and edit.question.count(mine.text) == item.question.count(mine.text) == 1:
        question = edit.question.replace(mine.text, theirs.text).replace("  ", " ").strip()
    options = edit.options if item.options == other.options else other.options
    if (question, options) == (other.question, other.options):
        return result
    mirrored = edited(other, Edit(question, options, "", "", other.formula), editor, context).item
    return Edited(result.item, [*result.consequences, "The other version of the pair gets the same edit."], mirrored)


def _follow_through(old: Item, new: Item, context: Context, *, lure_touched: bool) -> Iterator[str]:
    """Clear or derive again whatever in `new` still belongs to the old numbers, and say so."""
    proof = Proof(new, context)
    solved = proof.derived if proof.from_trusted_story else proof.by_reader()
    solved = solved if solved and solved.source.refutes else None
    left_story = bool(new.wording) and _has_other_numbers(proof, solved)
    if left_story:
        yield from _leave_story(new, proof)
    rekeyed = _as_typed(new, new.key) != _as_typed(old, old.key)
    if proof.as_made or not (left_story or rekeyed or _amounts(new) != _amounts(old)):
        return
    if new.rationale:
        new.rationale = ""
        yield "The worked solution may no longer fit, and is removed."
    if not new.options:
        yield from _derive_wrong_answers(new, solved, lure_touched=lure_touched)


def _has_other_numbers(proof: Proof, solved: Derived | None) -> bool:
    """Whether the text, which `solved` answers, no longer has its story's numbers."""
    if proof.made and proof.made.key and solved and compare(proof.made.key, solved.key) == "different":
        return True
    return any(get_rule("changed-number").check(proof))


def _leave_story(item: Item, proof: Proof) -> Iterator[str]:
    if item.formula and proof.has_story_formula:
        item.formula = ""
        yield "Its story's formula no longer fits, and is removed. You can type another."
    item.difference = item.difference and replace(item.difference, outcomes=())
    item.params, item.wording = {}, ""
    yield "Its numbers differ from its story's, so it leaves that story's parameters behind."


def _derive_wrong_answers(item: Item, solved: Derived | None, *, lure_touched: bool) -> Iterator[str]:
    item.memorised = solved.memorised if solved and item.memorised else None
    if not item.lure or lure_touched:
        return
    if solved:
        item.lure = solved.lure
        yield f"The lure is derived again: {solved.lure.text if solved.lure else 'none'}."
    else:
        yield "The lure cannot be derived again. Check that it still fits."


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


def _amounts(item: Item) -> list[Quantity]:
    return [mention.quantity for text in (item.question, *item.options) for mention in find_quantities(text)]
