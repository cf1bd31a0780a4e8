"""Which variations a story has the words for, and why it lacks the others."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import msgspec

from itemforge.bank.item import Harder
from itemforge.bank.locales import base_language, is_english
from itemforge.bank.workspace import read_table
from itemforge.errors import unknown_name
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.declared.family import DeclaredFamily
from itemforge.generators.harder.form import HarderForm, Variation

FLAGS: dict[Variation, str] = {
    "unanswerable": "--with-unanswerable",
    "distractors": "--distractors",
    "steps": "--steps",
    "embedded": "--embedded",
}

_SHARED = Path(__file__).with_name("shared")
_NOT_WORDS = ("unsuited", "leaves_out", "still_known", "lure")  # these hold for any story of the family
_LEAST = Harder(unanswerable=True), Harder(distractors=1), Harder(steps=2), Harder(embedded=True)
_MOST_NAMED = 8
_IN_PYTHON = "it has no formula from which a number could be left out, or beside which one could be shown to be idle"
_PAIR = "its versions have no key, and whatever is added or left out could itself move the judgement"
_NOT_AN_AMOUNT: dict[Variation, str] = {
    "unanswerable": "its answer is one of fixed options, none of which says that a given is missing",
    "steps": "its answer is a choice, and not an amount from which a further step could start",
}


def declared_words(bound_story: BoundStory) -> HarderForm:
    """The story's own table over its family's, where that was written for such a story."""
    family, story = bound_story.family, bound_story.story
    of_family = family.harder
    is_foreign = base_language(bound_story.language) != base_language(family.language)
    if of_family and (is_foreign or (of_family.wordings and (story.text or story.group))):
        of_family = HarderForm(**{name: getattr(of_family, name) for name in _NOT_WORDS})
    return (story.harder or HarderForm()).over(of_family)


def words_for(bound_story: BoundStory) -> HarderForm:
    """All the words at hand for the story's harder items. Only English ones are shipped."""
    form = declared_words(bound_story)
    return form.over(_shared(form.shared or "everyday")) if is_english(bound_story.language) else form


@cache
def _shared(name: str) -> HarderForm:
    paths = {path.stem: path for path in _SHARED.glob("*.toml")}
    if name not in paths:
        raise unknown_name("harder.shared", name, paths)
    return msgspec.convert(read_table(paths[name]), HarderForm)


def variations(settings: Harder) -> Iterator[Variation]:
    asked = settings.unanswerable, settings.distractors > 0, settings.steps > 1, settings.embedded
    return (variation for variation, is_asked in zip(FLAGS, asked, strict=True) if is_asked)


def most(form: HarderForm) -> Harder:
    """The highest settings that the table declares words for."""
    has_own_text = any("unanswerable" in wording for wording in form.wordings.values())
    return Harder(
        "unanswerable" not in form.unsuited and bool(form.instead or has_own_text),
        0 if "distractors" in form.unsuited else len(form.distractors),
        1 if "steps" in form.unsuited else 1 + max(map(len, form.chains.values()), default=0),
        "embedded" not in form.unsuited and bool(form.leads or form.requests),
    )


def each_alone(form: HarderForm) -> list[Harder]:
    """Each variation that the table has words for, at its highest; and steps at the length of each chain."""
    top = most(form)
    alone = [Harder(top.unanswerable), Harder(distractors=top.distractors), Harder(embedded=top.embedded)]
    alone += [Harder(steps=min(top.steps, 1 + len(chain))) for chain in form.chains.values()]
    return [settings for settings in dict.fromkeys(alone) if settings.label]


def why_unsuited(bound_story: BoundStory, settings: Harder) -> str:
    """Why the story gives no items with these settings; empty where it does."""
    form = words_for(bound_story)
    for variation in variations(settings):
        if reason := (
            form.unsuited.get(variation) or _by_design(bound_story, variation) or _lacking(form, settings, variation)
        ):
            return f"{FLAGS[variation]} does not suit {bound_story.family.name}: {reason.rstrip('.')}."
    return ""


def settings_guide(stories: Sequence[BoundStory]) -> str:
    """For each variation, which of a family's stories take it, or else why none does. It is Markdown."""
    lines = []
    for variation, least in zip(FLAGS, _LEAST, strict=True):
        suited = [story for story in stories if not why_unsuited(story, least)]
        if not suited:
            lines += [why_none_suits(stories, least)] if stories else []
            continue
        tops = [most(words_for(story)) for story in suited]
        limit = (
            f" up to {max(getattr(top, variation) for top in tops)}" if variation in ("distractors", "steps") else ""
        )
        names = f": {', '.join(story.id.partition('/')[2] for story in suited)}" if len(suited) <= _MOST_NAMED else ""
        lines.append(f"{FLAGS[variation]}{limit}, for {len(suited)} of {len(stories)} stories{names}.")
    return "\n".join(["Harder items:", *(f"- {line}" for line in lines)])


def why_none_suits(stories: Sequence[BoundStory], settings: Harder) -> str:
    """The reason of the story that comes nearest to suiting."""
    return why_unsuited(max(stories, key=lambda story: most(words_for(story)) != Harder()), settings)


def _by_design(bound_story: BoundStory, variation: Variation) -> str:
    family = bound_story.family
    if family.paired:
        return _PAIR
    if family.options and variation in _NOT_AN_AMOUNT:
        return _NOT_AN_AMOUNT[variation]
    if not isinstance(family, DeclaredFamily):
        return "" if variation == "embedded" else _IN_PYTHON
    if variation == "steps" and any(rule.places is not None for rule in family.theory.rules.values()):
        return "its answer is rounded, so a further step could start from either of two amounts"
    return ""


def _lacking(form: HarderForm, settings: Harder, variation: Variation) -> str:
    limit = most(form)
    if variation == "unanswerable":
        missing = [name for name in ("leaves_out", "no_answer", "offer") if not getattr(form, name)]
        missing += ["instead"] * (not limit.unanswerable)
    elif variation == "embedded":
        missing = ["requests"] * (not limit.embedded) + ["frames"] * (not form.frames)
    elif variation == "distractors":
        if 0 < limit.distractors < settings.distractors:
            return f"its stories have at most {limit.distractors}. Ask for fewer, or add to harder.distractors"
        missing = [] if form.distractors else ["distractors"]
    else:
        if 1 < limit.steps < settings.steps:
            return f"its stories have at most {limit.steps}. Ask for fewer, or add to harder.chains"
        missing = [] if form.chains else ["chains"]
    if not missing:
        return ""
    return (
        "its stories have no words for it, and words that were not written for a story could change its answer. "
        f"Give a story harder.{missing[0]}, as docs/harder.md shows"
    )
