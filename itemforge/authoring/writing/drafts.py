"""From a filled-in form to items, with the checks that a writer sees.

The messages are all written here. Those of the prose reader and of validation may name what a writer must not know.
"""

import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec.structs import replace

from itemforge.authoring.review_log.answers import gives
from itemforge.authoring.review_log.events import person
from itemforge.authoring.writing.recipes import Recipe
from itemforge.bank.item import Answer, Item, Origin
from itemforge.english.numbers import answer_from_text, find_quantities
from itemforge.english.questions import crt as prose
from itemforge.limits import MAX_QUESTION_CHARS

State = Literal["good", "caution", "stop", "waiting"]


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
    mark = "\0".join([person(author), question, fields.get("replacement", "")]).encode(errors="replace")
    name = f"{recipe.family}-{blake2b(mark, digest_size=7).hexdigest()}"
    origin = Origin("written", author=author, note=recipe.note, source=fields.get("source", ""))
    item = Item(format=1, id=name, family=recipe.family, role="trap", set=name, question=question, origin=origin)
    return (
        _changed_detail(item, origin, fields) if recipe.family == "illusion" else _sum(item, origin, fields["answer"])
    )


def _sum(item: Item, origin: Origin, answer: str) -> Examined:
    reading = prose.read(item.question)
    answered = Check("waiting", "Type its answer, with the unit.")
    if reading.status == "flawed":
        text = "It has no single answer as it stands. Check that its numbers, units and names fit together."
        return Examined([Check("stop", text)], [item])
    if reading.status == "solved" and (reading.family != item.family or reading.is_control or not reading.lure):
        return Examined([Check("stop", "It can be solved, but does not follow this recipe. Read it again.")], [item])
    if reading.status == "solved" and reading.key and not reading.assumed:
        if answer and gives(answer, reading.key):
            answered = Check("good", "Your answer agrees.")
        elif answer:  # the same words for every wrong answer
            answered = Check("stop", "Working it through gives another answer. Check yours, and its unit.")
        solved = replace(item, key=reading.key, lure=reading.lure, rationale=" ".join(reading.steps))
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
