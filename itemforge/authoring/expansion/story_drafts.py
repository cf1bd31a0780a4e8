"""Asking for a story with slots. The code then fills in the numbers and derives every answer."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from itemforge.authoring.expansion import briefing
from itemforge.authoring.expansion.drafts import DraftedSet, Rejected
from itemforge.authoring.expansion.growing_families import MOST_SEEDS, GrowingFamily
from itemforge.authoring.expansion.story_form import filled_form, form_for, story_of
from itemforge.authoring.review.options import lettered
from itemforge.bank.item import Item, Origin
from itemforge.english.numbers import find_quantities
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import BoundStory
from itemforge.generators.library import Library
from itemforge.generators.manual import description, story_guide
from itemforge.generators.sets import make_sets
from itemforge.generators.story import Credit, Story, StoryFile
from itemforge.generators.story_faults import story_faults
from itemforge.generators.template import template

_LARGEST_PLAIN_COUNT = 12  # "two plans" is ordinary wording; "forty" is probably a fact that the code knows nothing of

_TASK = (
    "You are writing one story for a research test of reasoning. A story is wording with {slots}. Code fills the slots "
    "with numbers, derives the correct answer and the tempting wrong one, and builds the other versions of the "
    "question. Your wording must therefore be true to the theory below for any numbers in your ranges."
)
_PAIR_TASK = (
    "You are writing one story for a study of judgement. A story is wording with {slots}. Code fills the slots with "
    "numbers, and makes two versions of the question that differ in one slot. The question has no right answer and "
    "states no objective: it asks for a judgement that people really face, and could go either way. Nothing outside "
    "that slot may favour one version, and your wording must be true to the theory below for any numbers in your "
    "ranges."
)
_NOTES = {
    "situation": "`situation`: a few words on what the story is about.",
    "text": (
        "`text.ROLE`: the whole question, without its options. Leave a role other than the trap empty if the trap's "
        "text serves for it. Write a slot as {name}, or as {Name} to start a sentence. Before a number, {a name} adds "
        "'a' or 'an'. Use no other braces and only the slots listed. Write no digits unless the examples do; small "
        "counts in words, such as 'two plans', are fine."
    ),
    "tag": "`tag`: empty, unless a rule above names a tag for a story like yours.",
    "words": "`words.NAME`: as described above. An empty string keeps a default.",
    "lists": "`lists.NAME`: a list of strings, as described above.",
    "options": "`options.NAME`: shown in any order. Keep them alike in length and tone, with no reasons or hedging.",
    "numbers": (
        "`numbers.NAME`: the values that are plausible in your story, as '10 to 60 by 5', '2, 3, 4' or '50', or labels "
        "as 'first, second'. An empty string keeps the default; leave it so unless your wording or the size of things "
        "depends on it. The code discards draws that would not make a trap, so keep ranges wide, and in the same "
        "proportion to each other as in the examples."
    ),
}


class StoryDrafter:
    def __init__(self, growing: GrowingFamily, library: Library, rules: str, seed: int) -> None:
        self._growing, self._library, self._rules, self._seed = growing, library, rules, seed
        self._family = library.family(growing.family)
        shipped = library.examples(growing.family) or list(library.bound_stories(growing.family).values())
        self.form = form_for(self._family, [bound_story.story for bound_story in shipped])
        own = [bound_story for trap in growing.seeds if (bound_story := library.find(trap.family, trap.story))]
        self._examples = list(dict.fromkeys(own)) or shipped[:MOST_SEEDS]

    def prompt(self, number: int) -> str:
        tables = {field.partition(".")[0] for field in self.form.fields}
        examples = [
            briefing.as_json(
                filled_form(self.form, self._family, bound_story.story) | {"situation": _situation(bound_story)}
            )
            for bound_story in self._examples
        ]
        (members,) = make_sets(
            self._examples[:1], 1, seed=self._seed, with_controls=True, varied=self._examples[0].story.varied
        )
        return briefing.joined(
            [
                _PAIR_TASK if self._family.paired else _TASK,
                description(self._family).removeprefix("#"),
                "# What a story supplies",
                story_guide(self._family, self.form.fields),
                "" if self._family.language == "en" else f"Write in the examples' language ({self._family.language}).",
                briefing.own_rules(self._rules),
                "# The form",
                "\n".join(f"- {note}" for table, note in _NOTES.items() if table in tables),
                "# Examples",
                *examples,
                "# What the code makes of the first example",
                *(_shown(item) for item in members if item.role != "arithmetic"),
                briefing.assignment(
                    self._growing.family, number, [*dict.fromkeys(map(self._used, self._growing.traps))]
                ),
            ]
        )

    def build(self, filled: Mapping[str, Any], number: int, credit: Credit) -> DraftedSet:
        story = story_of(filled, self._family)
        slug = "-".join(re.findall(r"[a-z0-9]+", story.situation.lower()))[:40].strip("-") or "story"
        file = StoryFile(
            family=self._growing.family, credit=credit, stories={f"{slug}-{credit.prompt_hash[:6]}": story}
        )
        (bound_story,) = self._library.edition(self._family.name).bind(file, "the draft")
        if faults := story_faults(bound_story):
            raise Rejected("faulty-story", faults)
        try:
            (members,) = make_sets([bound_story], 1, seed=self._seed, with_controls=True, start=number)
        except ItemforgeError:
            raise Rejected("faulty-story", ["No numbers in its ranges give distinct options and versions."]) from None
        members = [
            replace(item, origin=replace(item.origin or Origin("expanded"), method="expanded")) for item in members
        ]
        return DraftedSet(members, bound_story, tuple(_amounts_in_words(story)) if self._family.provable else ())

    def likeness(self, trap: Item) -> str:
        if "text.trap" in self.form.fields:
            return trap.question
        # Where wordings are shared, all that a story has of its own is its words.
        bound_story = self._library.find(trap.family, trap.story)
        if bound_story is None:
            return trap.question
        return " ".join(bound_story.story.words.get(name, "") for name in self._family.words)

    def _used(self, trap: Item) -> str:
        bound_story = self._library.find(trap.family, trap.story)
        return _situation(bound_story) if bound_story else trap.question


def _situation(bound_story: BoundStory) -> str:
    return bound_story.story.situation or bound_story.id.partition("/")[2].replace("-", " ")


def _shown(item: Item) -> str:
    if item.pull:
        return f"The {item.role}: {lettered(item.question, item.options)}\nIt pulls towards: {item.pull.text}."
    key = item.key.text if item.key else ""
    lure = f" Tempting: {item.lure.text}." if item.lure else ""
    return f"The {item.role}: {lettered(item.question, item.options)}\nCorrect: {key}.{lure}"


def _amounts_in_words(story: Story) -> Iterator[str]:
    for text in (*story.text.values(), *story.words.values(), *story.options.values()):
        fixed = template(text).fixed_text
        for start, end, amount in find_quantities(fixed):
            if amount.value > _LARGEST_PLAIN_COUNT or amount.unit in ("%", "USD", "EUR", "GBP"):
                yield f"The story says '{fixed[start:end]}', an amount that its key takes no account of."
