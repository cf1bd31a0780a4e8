"""Checks of a story that a user or a model wrote. Shipped stories pass the same checks in the tests."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, product

import msgspec

from itemforge.bank.locales import base_language
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import BoundStory, Rendering
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.declared.story_checks import declared_checks, stray_numbers
from itemforge.generators.draws import Draw, points, trials
from itemforge.generators.family import PythonFamily
from itemforge.generators.harder.checks import harder_faults
from itemforge.generators.template import template
from itemforge.limits import MAX_QUESTION_CHARS

# Slots multiply a text's length, so these are checked before anything is filled in.
MAX_WORD_CHARS = 2_000
MAX_SLOTS = 100


def story_faults(bound_story: BoundStory) -> list[str]:
    """What is wrong with the story, each with its remedy. Later checks run only once earlier ones pass."""
    own_checks = declared_checks if isinstance(bound_story.family, DeclaredFamily) else _PYTHON_CHECKS
    for check in (_oversized, _wrong_entries, *own_checks, _failed_trials, harder_faults):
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
    family = bound_story.family
    return family.faults(bound_story.story) if isinstance(family, PythonFamily) else ()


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
        (bound_story.where(name, role), text)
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
        ("solution", story.solution, family.roles),
        *(("text", wording, family.roles) for wording in bound_story.wordings.values()),
    ]
    for table, given, known in tables:
        for name in sorted(set(given) - set(known)):
            yield f"{table}.{name} means nothing to {family.name}. Known: {', '.join(known) or 'none'}."
    for name, word in family.words.items():
        # A family file asks only for the words that the story's texts need.
        if word.default is None and not story.words.get(name, "" if isinstance(family, PythonFamily) else "-").strip():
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
    if story.slots or story.units or story.solution or base_language(bound_story.language) != family.language:
        yield f"{family.name} is written in Python, so a story cannot change its language, slots, units or solution."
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
            yield from _wrong_text(bound_story.where(name, role), text, known, (), family.provable)


def _wrong_text(where: str, text: str, known: Collection[str], needed: Iterable[str], computed: bool) -> Iterator[str]:
    parsed = template(text)
    if "{" in parsed.fixed_text or "}" in parsed.fixed_text:
        yield f"{where} has a brace that is not part of a slot. Write slots as {{name}}, and use no other code."
    for name in sorted(parsed.names - set(known)):
        yield f"{where} has the unknown slot {{{name}}}. Known here: {', '.join(known) or 'none'}."
    for name in needed:
        if name not in parsed.names:
            yield f"{where} lacks the slot {{{name}}}. Add it."
    if computed:
        yield from stray_numbers(where, text)


def _wrong_slots(bound_story: BoundStory) -> Iterator[str]:
    """Where a text and the slots that a Python family fills do not match."""
    family = bound_story.family
    for draw, wording, role in product(trials(bound_story), bound_story.wordings, family.roles):
        where, version = bound_story.where(wording, role), bound_story.pose(draw.params, wording, role)
        texts = [bound_story.text(wording, role), *map(bound_story.option_text, version.options)]
        used = frozenset().union(*(template(text).names for text in texts))
        if unfilled := sorted(used - version.slots.keys() - bound_story.story.words.keys()):
            yield f"{where} uses {{{unfilled[0]}}}, which a {role} does not fill. Give the {role} a text without it."
            continue
        for name in sorted(version.slots.keys() - used):
            yield f"{where} lacks the slot {{{name}}}, which the key depends on. Add it: {family.slots[name]}."
        if set(version.options) <= version.slots.keys():  # the options are values that the code computes
            for name in sorted(template(texts[0]).names & set(version.options)):
                yield f"{where} uses {{{name}}}, which is an option and could give the key away. Remove it."


_PYTHON_CHECKS = (_wrong_texts, _family_faults, _wrong_slots)


def _failed_trials(bound_story: BoundStory) -> Iterator[str]:
    family, drawn = bound_story.family, trials(bound_story)
    if not drawn:
        tried = islice(points(bound_story, 0, bound_story.story.varied), 50)
        reasons = Counter(bound_story.refusal(params)[:200] for params, _ in tried)
        causes = "; ".join(reason for reason, _ in reasons.most_common(3))
        yield f"No numbers in its ranges pass the family's guards. Widen the ranges under `numbers`, or mend: {causes}."
    for draw, wording in product(drawn, bound_story.wordings):
        made = {role: bound_story.render(draw.params, wording, role) for role in family.roles}
        for role, shown in made.items():
            if max(map(len, (shown.question, *shown.options))) > MAX_QUESTION_CHARS:
                where = bound_story.where(wording, role)
                yield f"{where}, once filled in, is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it."
            if role != "trap" and (shown.question, shown.options) == (made["trap"].question, made["trap"].options):
                yield f"The {role} reads just like the trap. Give it its own text or slot: {family.control}"
        if family.twin_slot:
            yield from _wrong_twin(bound_story, wording, made["trap"], made["twin"])
    if drawn and all(_has_same_options(bound_story, draw) for draw in drawn):
        yield "Two options have the same text. Make each say something different."


def _has_same_options(bound_story: BoundStory, draw: Draw) -> bool:
    options = bound_story.render(draw.params, draw.wording, "trap").options
    return len(set(options)) < len(options)


def _wrong_twin(bound_story: BoundStory, wording: str, trap: Rendering, twin: Rendering) -> Iterator[str]:
    family, text = bound_story.family, bound_story.text(wording, "trap")
    slot, one, other = family.twin_slot, trap.version.slots, twin.version.slots
    start = f"A twin must differ from its trap only in {{{slot}}}"
    if family.paired and template(text).count(slot) != 1:
        yield f"{bound_story.where(wording, 'trap')} must hold {{{slot}}} exactly once."
    elif slot not in template(text).names:
        yield f"{bound_story.where(wording, 'trap')} lacks the slot {{{slot}}}, in which the twin differs. Add it."
    elif bound_story.text(wording, "twin") != text:
        yield f"{start}. Remove text.twin."
    elif differing := sorted(name for name in one.keys() - {slot} if one[name] != other.get(name)):
        yield f"{start}, but {{{differing[0]}}} differs too. Move it into that slot."
    elif trap.options != twin.options:
        yield f"{start}, but their options differ too. Make them the same."
