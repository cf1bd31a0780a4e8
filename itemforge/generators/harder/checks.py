"""Checks of a story's words for harder items. Shipped stories pass the same checks in the tests."""

import re
from collections.abc import Iterator
from itertools import product

from itemforge.bank.item import REPEATABLE_ROLES, Harder, Role
from itemforge.bank.locales import is_english
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.declared.story_checks import stray_numbers, wrong_texts
from itemforge.generators.declared.values import Values
from itemforge.generators.draws import trials
from itemforge.generators.family import Mistake
from itemforge.generators.harder import formulas
from itemforge.generators.harder.additions import fact_of, has_range
from itemforge.generators.harder.story import HarderStory, under
from itemforge.generators.harder.suiting import declared_words, each_alone, most, why_unsuited
from itemforge.limits import MAX_QUESTION_CHARS

FEWEST_WORDS = 200  # of a request


def harder_faults(plain: BoundStory) -> Iterator[str]:
    """What is wrong with each variation that the story has words for, alone and with the others."""
    if plain.story.harder is None and not plain.family.digest and not plain.ships:
        return  # only shipped words, which are not worth checking again at every load of every story
    form = declared_words(plain)
    for settings in dict.fromkeys([*each_alone(form), most(form)]):
        if settings == Harder():
            continue
        try:
            story = under(plain, settings)
            faults = [why_unsuited(plain, settings)] if story is None else list(_faults(story))
        except Mistake as mistake:
            faults = [str(mistake)]
        if faults:
            yield from faults
            return


def _faults(story: HarderStory) -> Iterator[str]:
    if missing := [
        name for name, wording in story.wordings.items() if "trap" not in wording and not story.family.texts
    ]:
        yield f"harder.wordings.{missing[0]} has no text for the trap. Add it."
    elif faults := list(_wrong_texts(story)):
        yield from faults
    else:
        yield from _failed_trials(story)


def _wrong_texts(story: HarderStory) -> Iterator[str]:
    if not isinstance(story.family, DeclaredFamily):
        return
    if story.family.provable:
        for text, where, _ in _added_texts(story):
            yield from stray_numbers(where, text)
        for wording, role in product(story.wordings, story.roles):
            yield from stray_numbers("harder", story.text(wording, role))
    note = "With steps, the last sentence is dropped: state its givens in harder.before_steps."
    for fault in wrong_texts(story):
        yield f"In harder items, {fault} {note if story.settings.steps > 1 else ''}".strip()
    for wording in story.wordings if story.settings.unanswerable else ():
        name = story.form.leaves_out
        trap, shown = story.shown(wording, "trap"), story.shown(wording, "unanswerable")
        if name not in trap or name not in story.family.theory.amounts:
            yield f"harder.leaves_out must be a number that the trap shows: {', '.join(sorted(trap))}."
        elif name in shown:
            yield f"The unanswerable version still shows {name}. Give its slot other words under harder.instead."
        elif differing := sorted(((trap - {name}) ^ shown) - story.family.theory.labels.keys()):
            yield f"The unanswerable version differs from the trap in {differing[0]}. Only {name} may be left out."


def _failed_trials(story: HarderStory) -> Iterator[str]:
    if not (drawn := trials(story)):
        yield "harder.chains: No numbers give positive answers with at most two decimals. Change the ranges."
    params = drawn[0].params if drawn else {}
    frames = story.form.frames if story.settings.embedded else {}
    framing = [(frame.strip(), f"harder.frames.{name}", "problem") for name, frame in frames.items()]
    for text, where, slot in (*_added_texts(story), *framing) if drawn else ():
        story.additions.written(text, where, params, slot)
    if isinstance(params, Values):
        for chain in story.form.chains.values():
            formulas.with_steps("1", [(step, 1) for step in chain])
    for draw, wording in product(drawn[:2], story.wordings):
        made = {role: story.render(draw.params, wording, role).question for role in story.roles}
        yield from _wrong_questions(story, made)


def _added_texts(story: HarderStory) -> Iterator[tuple[str, str, str]]:
    """Each text that a draw might add to the problem, with its entry and the slot that it must hold."""
    form, settings = story.form, story.settings
    facts = [fact_of(text, "harder.distractors") for text in form.distractors if settings.distractors]
    asides = [text for aside in story.asides for text in (aside.exact, aside.vague)]
    facts += [fact_of(text, "harder.asides") for text in asides if has_range(text)]
    yield from ((text, "harder.asides", "") for text in asides if not has_range(text))
    for name, chain in form.chains.items() if settings.steps > 1 else ():
        facts += [fact_of(step.text, f"harder.chains.{name}") for step in chain]
        yield from ((step.ask, f"harder.chains.{name}", "") for step in chain)
    yield from ((fact.text, fact.where, "number") for fact in facts)
    yield from ((lead, "harder.leads", "") for lead in form.leads if settings.embedded)


def _wrong_questions(story: HarderStory, made: dict[Role, str]) -> Iterator[str]:
    for role, question in made.items():
        if len(question) > MAX_QUESTION_CHARS:
            yield f"A harder {role} is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it."
        if role != "trap" and question == made["trap"] and not story.family.options:
            yield f"A harder {role} reads just like its trap. Give it its own text in harder.wordings."
        is_request = story.settings.embedded and role not in REPEATABLE_ROLES and is_english(story.language)
        if is_request and len(re.findall(r"\S+", question)) < FEWEST_WORDS:
            yield f"harder.frames: A request must have at least {FEWEST_WORDS} words. Lengthen it."
