"""From a filled-in form to items, with the checks that a writer sees.

The messages are all written here. Those of the prose reader and of validation may name what a writer must not know.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec.structs import replace

from itemforge.authoring.proof.agreement import against_formula
from itemforge.authoring.proof.numbers import numbers_not_in_formula, numbers_not_in_question
from itemforge.authoring.review.recipes import Recipe
from itemforge.bank.item import Answer, Item, Origin
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import convert
from itemforge.english import phrasing
from itemforge.english.numbers import answer_from_text, find_quantities, quantity_of
from itemforge.english.questions import crt as prose
from itemforge.english.replies import gives
from itemforge.formula import FormulaError, solve
from itemforge.limits import MAX_QUESTION_CHARS

State = Literal["good", "caution", "stop", "waiting"]

_WORKING = re.compile(r"[=→(]|\b(?:because|since|as|so|therefore|thus|hence|answer)\b", re.IGNORECASE)
_BEFORE_WORKING = re.compile(r" \(|[;:,] |,? (?=(?:because|since|as)\b)", re.IGNORECASE)
_BEFORE_RESULT = re.compile(r"=|→|\b(?:so|therefore|thus|hence|answer)\b(?: is)?[:,]?", re.IGNORECASE)


class Check(NamedTuple):
    state: State
    text: str


class Examined(NamedTuple):
    checks: list[Check]
    items: list[Item]  # the set, its trap first; empty until there is a question

    @property
    def ready(self) -> bool:
        return bool(self.items) and all(check.state in ("good", "caution") for check in self.checks)


def examine(recipe: Recipe, typed: Mapping[str, str], author: str) -> Examined:
    """Everything that can be checked without other items."""
    fields = {field.name: " ".join(typed.get(field.name, "").split()) for field in recipe.fields}
    question = fields["question"]
    if not question:
        return Examined([Check("waiting", "Type your question.")], [])
    if sum(map(len, fields.values())) > MAX_QUESTION_CHARS:
        return Examined([Check("stop", f"That is over the limit of {MAX_QUESTION_CHARS:,} characters.")], [])
    name = draft_id(recipe, typed)
    origin = Origin("written", author=author, note=recipe.note, source=fields.get("source", ""))
    item = Item(format=1, id=name, family=recipe.family, role="trap", set=name, question=question, origin=origin)
    if recipe.family == "illusion":
        return _changed_detail(item, origin, fields)
    examined = _worked_out(item, origin, fields["answer"], recipe)
    return _with_formula(examined, "; ".join(filter(str.strip, typed.get("formula", "").splitlines())).strip())


def draft_id(recipe: Recipe, typed: Mapping[str, str], *more: str) -> str:
    """The id of a draft's item. Ids are published, so the writer's name is no part of a new one."""
    texts = [*more, *(" ".join(typed.get(name, "").split()) for name in ("question", "replacement"))]
    mark = "\0".join(texts).encode(errors="replace")
    return f"{recipe.family}-{blake2b(mark, digest_size=7).hexdigest()}"


def _worked_out(item: Item, origin: Origin, typed: str, recipe: Recipe) -> Examined:
    reading, answer = prose.read(item.question), _without_working(typed)
    answered = Check("waiting", "Type its answer, with the unit.")
    if reading.status == "flawed":
        text = "It has no single answer as it stands. Check that its numbers, units and names fit together."
        return Examined([Check("stop", text)], [item])
    if reading.status == "solved" and not _follows(recipe, reading):
        text = f"It can be solved, but does not follow this recipe, which asks {recipe.asks}. Read it again."
        return Examined([Check("stop", text)], [item])
    if len(list(find_quantities(answer))) > 1 and not (reading.key and gives(answer, reading.key)):
        return Examined([Check("stop", "Give the answer alone: one number, with its unit.")], [item])
    if reading.status == "solved" and reading.key and not reading.assumed:
        key, lure = reading.key, reading.lure
        if answer and gives(answer, key):
            answered = Check("good", "Your answer agrees.")
            key, lure = _in_unit_of(answer, key), lure and _in_unit_of(answer, lure)
        elif answer:  # the same words for every wrong answer
            answered = Check("stop", "Working it through gives another answer. Check yours, and its unit.")
        solved = replace(item, key=key, lure=lure, rationale=" ".join(reading.steps))
        solved.origin = replace(origin, derived=("lure",))
        return Examined([Check("good", "It can be solved."), answered], [solved])
    if len(list(find_quantities(item.question))) < (1 if item.family == "crt3" else 2):
        return Examined([Check("waiting", "It does not give the recipe's numbers yet.")], [item])
    if answer and not any(find_quantities(answer)):
        answered = Check("stop", "Give the answer as a number with its unit.")
    elif answer:
        answered = Check("caution", "Your answer is kept as you typed it.")
    unread = replace(item, key=answer_from_text(answer), flags=("The writer's answer could not be checked.",))
    text = "It could not be worked out here. Try plainer words, or save it for a person to check."
    return Examined([Check("caution", text), answered], [unread])


def _with_formula(examined: Examined, formula: str) -> Examined:
    """The writer's formula is optional. It is held against the answer only once nothing else is amiss."""
    checks, (item,) = examined
    if not formula:
        wish = "If you can, give a formula that works out the answer from the question's numbers."
        return Examined([*checks, Check("caution", wish)], [item]) if item.flags else examined
    item = replace(item, formula=formula)
    try:
        result = solve(formula)
        given, agreement = against_formula(item, result)
    except FormulaError as error:
        return Examined([*checks, Check("stop", f"The formula cannot be used. {error}")], examined.items)
    found = []
    if result.outcome != "one":
        found.append(Check("stop", f"The formula has no single answer: {result.reason}."))
    elif examined.ready and agreement == "same":
        found.append(Check("good", "Your formula gives your answer."))
        item.flags = ("Only the writer's own formula checks the answer.",) if item.flags else ()
    elif examined.ready:
        found.append(Check("stop", f"Your formula gives {given.text}, not your answer. Check both, and the unit."))
    if numbers := ", ".join(numbers_not_in_question(item)[:5]):
        found.append(Check("caution", f"The formula has {numbers}, which the question does not give."))
    if numbers := ", ".join(numbers_not_in_formula(item)[:5]):
        found.append(Check("caution", f"The question gives {numbers}, which the formula does not use."))
    return Examined([*checks, *found], [item])


def _follows(recipe: Recipe, reading: prose.Reading) -> bool:
    """Whether a solved question has the recipe's structure, and asks for what the recipe asks for."""
    key = reading.key and quantity_of(reading.key)
    if reading.family != recipe.family or reading.is_control or not (reading.lure and key and recipe.answer):
        return False
    return key.equals(Quantity(recipe.answer(*map(Fraction, reading.numbers)), reading.unit))


def _without_working(typed: str) -> str:
    """The answer in "$3, because 46 - 40 = 6" or in "46 - 40 = 6, so $3"; `typed` itself where that is not plain."""
    if not _WORKING.search(typed):
        return typed
    first = _BEFORE_WORKING.split(typed, maxsplit=1)[0]
    last = _BEFORE_RESULT.split(typed)[-1]
    ends_in_result = re.search(r"\b(?:so|therefore|thus|hence)\b", typed) and not re.search("because|since", typed)
    parts = (last,) if "=" in first or ends_in_result else (first, last)
    return next((part.strip() for part in parts if len(list(find_quantities(part))) == 1), typed)


def _in_unit_of(typed: str, answer: Answer) -> Answer:
    """`answer` in the unit that the writer typed, where they gave one."""
    unit = next((mention.quantity.unit for mention in find_quantities(typed)), "")
    amount = quantity_of(answer)
    value = convert(amount.value, amount.unit, unit) if amount and unit and unit != amount.unit else None
    return answer if value is None else phrasing.answer(value, unit)


def _changed_detail(item: Item, origin: Origin, fields: Mapping[str, str]) -> Examined:
    question, answer, term, replacement = (fields[name] for name in ("question", "answer", "term", "replacement"))
    if not (answer and term and replacement):
        return Examined([Check("waiting", "Fill in the answer, the term and the similar term.")], [])
    places = _places(term, question)
    faults = {
        "The term must stand in the question exactly once.": len(places) != 1,
        "The similar term must be one that is not in the question.": bool(_places(replacement, question)),
        "The similar term must not hold the first.": bool(_places(term, replacement)),
        "The question gives its own answer away.": bool(_places(answer, question)),
        "The answer must hold neither term.": bool(_places(term, answer) or _places(replacement, answer)),
    }
    if stops := [Check("stop", text) for text, holds in faults.items() if holds]:
        return Examined(stops[:2], [])
    changed = question[: places[0].start()] + replacement + question[places[0].end() :]
    trap = replace(
        item,
        question=changed,
        key=Answer(f'The question is wrong: it should say "{term}", not "{replacement}"'),
        lure=answer_from_text(answer),
        noticed=(term, f"not {replacement}"),
        origin=replace(origin, derived=("key", "lure")),
    )
    control = replace(item, id=f"{item.id}-control", role="control", key=answer_from_text(answer))
    sourced = (
        Check("good", "A person will check the fact against your source.")
        if fields["source"]
        else Check("waiting", "Say where the fact can be checked.")
    )
    return Examined([Check("good", f"Changed, it reads: {changed}"), sourced], [trap, control])


def _places(term: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<!\w){re.escape(term)}(?!\w)", text, re.IGNORECASE))
