"""The checks that a story of a family file must pass, beside those of every story."""

import re
from collections.abc import Iterator
from itertools import product

from itemforge.bank.item import Role
from itemforge.bank.locales import base_language
from itemforge.errors import ItemforgeError
from itemforge.generators.axes import number_of
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.declared.form import WordForm
from itemforge.generators.declared.teller import Teller
from itemforge.generators.declared.texts import Texts
from itemforge.generators.draws import trials
from itemforge.generators.family import Mistake
from itemforge.generators.template import template

_DIGITS = re.compile(r"\d+")


def stray_numbers(where: str, text: str) -> Iterator[str]:
    fixed = template(text).fixed_text
    if "{" not in fixed and (digits := _DIGITS.search(fixed)):  # a stray brace is the worse fault, and has its own
        yield f"{where} has the stray number {digits[0][:20]}. Numbers come only from slots, so remove it."


def _family(bound_story: BoundStory) -> DeclaredFamily:
    assert isinstance(bound_story.family, DeclaredFamily)
    return bound_story.family


def _wrong_words(bound_story: BoundStory) -> Iterator[str]:
    family, story = _family(bound_story), bound_story.story
    for name, word in story.words.items():
        form = family.file.words.get(name)
        if isinstance(form, WordForm) and form.one_of and word not in (*form.one_of, *story.units):
            yield f"words.{name} must be one of {', '.join(form.one_of)}, or a name under the story's `units`."
        for slot in form.holds if isinstance(form, WordForm) and word != form.default else ():
            if slot not in template(word).names:
                yield f"words.{name} lacks the slot {{{slot}}}. Add it: {family.words[name].about}."
        if name in family.file.slots or name in story.slots:
            yield f"words.{name} has the name of a slot. Rename it."
    for name, number in family.theory.numbers.items():
        if number.fixed and len(bound_story.grid(False).get(name, ())) != 1:
            yield f"numbers.{name} must match the text, so give it one value: {family.axes[name].about}."
    texts = {f"words.{name}": word for name, word in story.words.items()}
    texts |= {f"options.{label}": text for label, text in story.options.items()}
    for wording, role in product(bound_story.wordings, family.roles):
        texts[bound_story.where(wording, role)] = text = bound_story.text(wording, role)
        if not text.strip():
            yield f"text.{role} is missing. Add it."
    for where, text in texts.items() if family.provable else ():
        yield from stray_numbers(where, text)


def wrong_texts(bound_story: BoundStory) -> Iterator[str]:
    family, drawn = _family(bound_story), trials(bound_story)
    for wording, role in product(bound_story.wordings, [role for role in bound_story.roles if role in family.roles]):
        where = bound_story.where(wording, role)
        try:
            teller = Teller(family, bound_story.story, role, bound_story.text(wording, role), where)
            teller.compile_solution()
            for draw in drawn:
                for name in teller.unshown(draw.params):
                    if not _may_go_unsaid(bound_story, name):
                        yield _lacks(bound_story, where, role, name)
        except Mistake as mistake:
            yield str(mistake)


def _missing_words(bound_story: BoundStory) -> Iterator[str]:
    """A key may rest on words beside a number: without "expected", a choice between gambles is a matter of taste."""
    family = _family(bound_story)
    if base_language(bound_story.language) != base_language(family.language):
        return
    for name, number in family.theory.numbers.items():
        if not number.needs_word or _may_go_unsaid(bound_story, name):
            continue
        for wording, role in product(bound_story.wordings, family.roles):
            text = bound_story.text(wording, role).casefold()
            if not any(word.casefold() in text for word in number.needs_word):
                where, words = bound_story.where(wording, role), " or ".join(map(repr, number.needs_word))
                yield f"{where} lacks the word {words}, which the key rests on. {family.norm}"


def _may_go_unsaid(bound_story: BoundStory, name: str) -> bool:
    """A label that the story fixes is told by its words, and the family may let some values go without saying."""
    theory, values = _family(bound_story).theory, bound_story.grid(bound_story.story.varied).get(name, {})
    if name in theory.labels:
        return len(values) == 1
    unsaid = theory.numbers[name].unsaid if name in theory.numbers else ()
    return bool(values) and {number_of(value) for value in values} <= {number_of(value) for value in unsaid}


def _lacks(bound_story: BoundStory, where: str, role: Role, name: str) -> str:
    family = _family(bound_story)
    texts = Texts(family.file, family.theory, bound_story.story, role)
    for slot, about in family.slots.items():
        try:
            if name in texts.slot(slot, where).shows:
                return f"{where} lacks the slot {{{slot}}}, which the {role}'s formula depends on. Add it: {about}."
        except ItemforgeError:
            continue  # the slot belongs to another role
    if name in family.theory.labels:
        return f"{where} does not show the label {name}. Add a slot with cases by it, or fix it under `numbers`."
    return f"{where} lacks {{{name}}}, which the {role}'s formula uses. Show it, or use numbers that are shown."


declared_checks = (_wrong_words, _missing_words, wrong_texts)
