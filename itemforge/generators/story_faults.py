"""Checks of a story that a user or a model wrote. Shipped stories pass the same checks in the tests."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.draws import Draw, draws
from itemforge.generators.template import template
from itemforge.limits import MAX_QUESTION_CHARS

TRIAL_DRAWS = 4
# Slots multiply a text's length, so these are checked before anything is filled in.
MAX_WORD_CHARS = 2_000
MAX_SLOTS = 100

_DIGITS = re.compile(r"\d+")


def story_faults(bound_story: BoundStory) -> list[str]:
    """What is wrong with the story, each with its remedy. Later checks run only once earlier ones pass."""
    for check in (_oversized, _wrong_entries, _wrong_texts, _family_faults, _failed_trials):
        try:
            faults = list(dict.fromkeys(check(bound_story)))
        except ItemforgeError as error:
            faults = [str(error).removeprefix(f"{bound_story.place}: ")]
        except (ArithmeticError, LookupError, ValueError) as error:
            faults = [f"The family cannot work with its words and numbers ({error!r:.200}). Follow a shipped story."]
        if faults:
            return faults
    return []


def _family_faults(bound_story: BoundStory) -> Iterable[str]:
    return bound_story.family.faults(bound_story.story)


def _oversized(bound_story: BoundStory) -> Iterator[str]:
    story = bound_story.story
    parts = [
        *((f"words.{name}", text) for name, text in story.words.items()),
        *((f"options.{name}", text) for name, text in story.options.items()),
        *((f"lists.{name}", text) for name, texts in story.lists.items() for text in texts),
    ]
    for where, text in parts:
        if len(text) > MAX_WORD_CHARS:
            yield f"{where} is over the limit of {MAX_WORD_CHARS:,} characters. Shorten it."
    texts = (
        (_where(bound_story, name, role), text)
        for name, own in bound_story.wordings.items()
        for role, text in own.items()
    )
    for where, text in (*parts, *texts):
        if text.count("{") > MAX_SLOTS:
            yield f"{where} is over the limit of {MAX_SLOTS} slots. Shorten it."
    if len(msgspec.json.encode(bound_story.credit)) > MAX_QUESTION_CHARS:
        yield f"credit is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it."


def _wrong_entries(bound_story: BoundStory) -> Iterator[str]:
    family, story = bound_story.family, bound_story.story
    if not bound_story.wordings:
        yield f"It has no text, and no shared wording is in group {story.group!r}. Add text.trap."
    tables: list[tuple[str, Collection[str], Collection[str]]] = [
        ("numbers", story.numbers, family.axes),
        ("options", story.options, family.options),
        ("lists", story.lists, family.lists),
        *(("text", wording, family.roles) for wording in bound_story.wordings.values()),
    ]
    for table, given, known in tables:
        for name in sorted(set(given) - set(known)):
            yield f"{table}.{name} means nothing to {family.name}. Known: {', '.join(known) or 'none'}."
    for name, word in family.words.items():
        if word.default is None and not story.words.get(name, "").strip():
            yield f"words.{name} is missing. Add it: {word.about}."
    for name in sorted(story.words.keys() & family.slots.keys()):
        yield f"words.{name} has the name of a slot that the family fills. Rename it."
    for name, option in family.options.items():
        if not bound_story.option_text(name).strip():
            yield f"options.{name} is missing. Add it: {option.about}."
    for name, about in family.lists.items():
        if name not in story.lists:
            yield f"lists.{name} is missing. Add it: {about}."
    for name, axis in family.axes.items():
        if not axis.values and not axis.varied and name not in story.numbers:
            yield f"numbers.{name} is missing. Add its plausible range: {axis.about}."


def _wrong_texts(bound_story: BoundStory) -> Iterator[str]:
    family, story = bound_story.family, bound_story.story
    plain = [name for name, text in story.words.items() if "{" not in text]
    for name, text in story.words.items():
        own = family.words[name].slots if name in family.words else ()
        yield from _wrong_text(f"words.{name}", text, [*own, *plain] if own else (), own, family.provable)
    known = [*family.slots, *plain]
    for label, option in family.options.items():
        yield from _wrong_text(f"options.{label}", bound_story.option_text(label), known, option.slots, family.provable)
    for name in bound_story.wordings:
        for role in family.roles:
            text = bound_story.text(name, role)
            if not text.strip():
                yield f"text.{role} is missing. Add it."
            yield from _wrong_text(_where(bound_story, name, role), text, known, (), family.provable)


def _wrong_text(where: str, text: str, known: Collection[str], needed: Iterable[str], computed: bool) -> Iterator[str]:
    parsed = template(text)
    if "{" in parsed.fixed_text or "}" in parsed.fixed_text:
        yield f"{where} has a brace that is not part of a slot. Write slots as {{name}}, and use no other code."
    for name in sorted(parsed.names - set(known)):
        yield f"{where} has the unknown slot {{{name}}}. Known here: {', '.join(known) or 'none'}."
    for name in needed:
        if name not in parsed.names:
            yield f"{where} lacks the slot {{{name}}}. Add it."
    if computed and (digits := _DIGITS.search(parsed.fixed_text)):
        yield f"{where} has the stray number {digits[0][:20]}. Numbers come only from slots, so remove it."


def _failed_trials(bound_story: BoundStory) -> Iterator[str]:
    trials = list(islice(draws(bound_story, 0, bound_story.story.varied), TRIAL_DRAWS))
    if not trials:
        yield "No numbers in its ranges pass the family's guards. Widen the ranges under `numbers`."
    for draw in trials:
        for wording in bound_story.wordings:
            yield from list(_failed_trial(bound_story, draw, wording)) or _alike_versions(bound_story, draw, wording)


def _alike_versions(bound_story: BoundStory, draw: Draw, wording: str) -> Iterator[str]:
    trap = bound_story.render(draw.params, wording, "trap")
    for role in bound_story.family.roles[1:]:
        other = bound_story.render(draw.params, wording, role)
        if (other.question, other.options) == (trap.question, trap.options):
            control = bound_story.family.control
            yield f"The {role} reads just like the trap, but has its own key. Give text.{role}: {control}"


def _failed_trial(bound_story: BoundStory, draw: Draw, wording: str) -> Iterator[str]:
    family = bound_story.family
    for role in family.roles:
        where = _where(bound_story, wording, role)
        version = family.pose(draw.params, role, bound_story.story)
        texts = [bound_story.text(wording, role), *map(bound_story.option_text, version.options)]
        used = frozenset().union(*(template(text).names for text in texts))
        if unfilled := sorted(used - version.slots.keys() - bound_story.story.words.keys()):
            yield f"{where} uses {{{unfilled[0]}}}, which a {role} does not fill. Give the {role} a text without it."
            continue
        shown = bound_story.render(draw.params, wording, role)
        if max(map(len, (shown.question, *shown.options))) > MAX_QUESTION_CHARS:
            yield f"{where}, once filled in, is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it."
        for name in sorted(version.slots.keys() - used - family.optional_slots):
            yield f"{where} lacks the slot {{{name}}}, which the key depends on. Add it: {family.slots[name]}."
        if set(version.options) <= version.slots.keys():  # the options are values that the code computes
            for name in sorted(template(texts[0]).names & set(version.options)):
                yield f"{where} uses {{{name}}}, which is an option and could give the key away. Remove it."
        if len({bound_story.option_text(label) for label in version.options}) < len(version.options):
            yield "Two options have the same text. Make each say something different."
    if family.twin_slot and bound_story.text(wording, "twin") != bound_story.text(wording, "trap"):
        yield f"A twin must differ from its trap only in {{{family.twin_slot}}}. Remove text.twin."


def _where(bound_story: BoundStory, wording: str, role: str) -> str:
    if bound_story.story.text:
        return f"text.{role if role in bound_story.story.text else 'trap'}"
    return f"wordings.{wording}.text.{role}"
