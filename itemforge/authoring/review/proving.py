"""The supervisor's rulings on what a text says: on an item's formula, and on a workspace's story."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from itemforge.authoring.proof import Proof
from itemforge.authoring.proof.agreement import against_answer, against_formula
from itemforge.authoring.proof.numbers import numbers_not_in_formula, numbers_not_in_question
from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.proposals import proposals_of, with_formula
from itemforge.authoring.review_log.events import FormulaRuling, StoryRuling, person
from itemforge.authoring.review_log.formulas import formula_authors, is_by_model, reading_of
from itemforge.authoring.review_log.records import now
from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.formula import FormulaError, solve
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.range_ends import harder_sets, sets_at_ends


class Candidate(NamedTuple):
    """A formula that may be what an item says."""

    formula: str
    whose: str  # "a model's reading"
    gives: str
    agrees: bool  # with the key
    remarks: list[str]
    ruling: Literal["confirm", "reject"] | None
    obstacle: str  # why this supervisor cannot confirm it, if so
    proposed_by: str = ""  # the model, where the formula is not yet the item's


def candidates(work: Adjudication, item: Item) -> list[Candidate]:
    """The item's own formula, or else those that models proposed; and a rule reader's."""
    proof = work.proof(item)
    if item.is_paired or proof.is_replaced or (proof.from_trusted_story and not story_to_rule_on(proof)):
        return []
    found = {}
    if item.formula:
        whose = "a model's reading" if is_by_model(item) else (item.origin and item.origin.formula_by) or "its author's"
        found[item.formula] = _candidate(work, item, item.formula, "its story's" if proof.has_story_formula else whose)
    for model, formula in () if item.formula else proposals_of(item):
        found[formula] = _candidate(work, item, formula, f"proposed by {model}")._replace(proposed_by=model)
    if not (proof.outranks_reader or proof.as_made) and (read := _readers_candidate(work, proof)):
        found.setdefault(read.formula, read)
    return list(found.values())


def _readers_candidate(work: Adjudication, proof: Proof) -> Candidate | None:
    item, reading = proof.item, proof.reading
    if not reading.formula or reading.key is None:
        return None
    passed_over = f"It passes over: {'; '.join(reading.passed_over)}" if reading.passed_over else ""
    remarks = [remark for remark in (reading.assumption, passed_over) if remark]
    agrees, ruling = against_answer(item, reading.key) == "same", work.decisions.on_formula(item, reading.formula)
    return Candidate(reading.formula, "a rule reader's", reading.key.text, agrees, remarks, ruling, "")


def _candidate(work: Adjudication, item: Item, formula: str, whose: str) -> Candidate:
    ruling, posed = work.decisions.on_formula(item, formula), replace(item, formula=formula)
    try:
        key, agreement = against_formula(posed, solve(formula))
    except FormulaError as error:
        return Candidate(formula, whose, "nothing", False, [], ruling, f"It cannot be used. {error}")
    lists = {
        "Not in the question": numbers_not_in_question(posed),
        "Not in the formula": numbers_not_in_formula(posed),
    }
    remarks = [f"{title}: {', '.join(numbers[:5])}." for title, numbers in lists.items() if numbers]
    is_own = formula == item.formula and person(work.name) in formula_authors(item)
    obstacle = "You wrote or edited it, so someone else must confirm it." if is_own else ""
    return Candidate(formula, whose, key.text, agreement == "same", remarks, ruling, obstacle)


def rule_on_formula(
    work: Adjudication, item: Item, formula: str, decision: Literal["confirm", "reject", "withdraw"], reason: str = ""
) -> None:
    """Rule whether `formula` is what the item says. A proposal that is confirmed becomes the item's formula."""
    candidate = next((one for one in candidates(work, item) if one.formula == formula), None)
    if candidate is None:
        raise ItemforgeError("That is not a formula of this item.")
    if decision == "confirm" and candidate.obstacle:
        raise ItemforgeError(candidate.obstacle)
    if decision == "confirm" and candidate.proposed_by:
        item = work.store(item, with_formula(item, formula, model=candidate.proposed_by))
    work.log(FormulaRuling, item, formula=formula, reading=reading_of(item, formula), decision=decision, reason=reason)
    work.check_again([item])


def story_to_rule_on(proof: Proof) -> BoundStory | None:
    """The workspace's story that gives the item word for word, if trusting it would prove keys."""
    story = proof.bound_story
    is_open = story and proof.as_made and not story.ships and story.family.provable and not proof.item.is_paired
    return story if is_open else None


def story_examples(work: Adjudication, story: BoundStory) -> list[list[Item]]:
    """The sets on which to judge a story. Where the bank holds one, the showing of its key is logged."""
    sets = sets_at_ends(story) + harder_sets(story)
    for item in (item for members in sets for item in members if item.id in work.items):
        work.unblind(work.items[item.id])
    return sets


def rule_on_story(
    work: Adjudication, story: BoundStory, decision: Literal["trust", "reject", "withdraw"], reason: str = ""
) -> None:
    """Rule whether the story, as it now stands, says what its formula does."""
    if decision == "trust" and work.decisions.has_rejected_item(story):
        raise ItemforgeError("One of its items is rejected. Mend the story, or first rule that the item is accepted.")
    version = {"story": story.id, "story_hash": story.digest}
    work.record(StoryRuling(format=1, by=work.name, at=now(), **version, decision=decision, reason=reason))
    work.check_again(item for item in work.items.values() if item.story == story.id)
