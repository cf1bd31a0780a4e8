"""A story as the flat form that a model fills in, and back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from itemforge.authoring.expansion.drafts import ReplyForm
from itemforge.bank.item import Role
from itemforge.generators.family import Family
from itemforge.generators.story import Span, Story
from itemforge.generators.template import template

_SPAN = re.compile(r"(?:from )?(\S+) to (\S+)(?: (?:by|step) (\S+))?")


def form_for(family: Family, stories: Sequence[Story]) -> ReplyForm:
    """The fields that the family needs, and those that any of its `stories` makes use of."""
    words = [name for name, word in family.words.items() if word.default is None or _sets(stories, name, word.default)]
    options = [
        label
        for label, option in family.options.items()
        if option.default is None or any(label in story.options for story in stories)
    ]
    lists = [f"lists.{name}" for name in family.lists]
    fields = [
        "situation",
        *(["tag"] if any(story.tag for story in stories) else []),
        *(f"text.{role}" for role in family.roles if any(role in story.text for story in stories)),
        *(f"words.{name}" for name in words),
        *lists,
        *(f"options.{label}" for label in options),
        *(f"numbers.{name}" for name in family.axes if any(name in story.numbers for story in stories)),
    ]
    return ReplyForm(fields, lists)


def filled_form(form: ReplyForm, family: Family, story: Story) -> dict[str, Any]:
    """`story` as a model should have written it. The form has no place for a story's private words."""
    private = {name: text for name, text in story.words.items() if name not in family.words}
    values: dict[str, Any] = {"situation": story.situation, "tag": story.tag}
    for table in ("text", "words", "options"):
        values |= {f"{table}.{name}": _inlined(text, private) for name, text in getattr(story, table).items()}
    values |= {f"lists.{name}": list(entries) for name, entries in story.lists.items()}
    values |= {f"numbers.{name}": _range_text(numbers) for name, numbers in story.numbers.items()}
    return {name: values.get(name, "") for name in form.fields}


def story_of(filled: Mapping[str, Any], family: Family) -> Story:
    def table(name: str) -> dict[str, Any]:
        entries = {key.partition(".")[2]: value for key, value in filled.items() if key.startswith(f"{name}.")}
        return entries if name == "lists" else {key: text.strip() for key, text in entries.items() if text.strip()}

    texts = table("text")
    own: dict[Role, str] = {role: texts[role] for role in family.roles if role in texts}
    return Story(
        situation=filled["situation"].strip(),
        tag=filled.get("tag", "").strip(),
        text={role: text for role, text in own.items() if role == "trap" or text != own.get("trap")},
        words=table("words"),
        lists={
            name: tuple(entry.strip() for entry in entries if entry.strip()) for name, entries in table("lists").items()
        },
        options=table("options"),
        numbers={name: _range_of(text) for name, text in table("numbers").items()},
    )


def _sets(stories: Sequence[Story], word: str, default: str) -> bool:
    return any(story.words.get(word, default) != default for story in stories)


def _inlined(text: str, private: Mapping[str, str]) -> str:
    return str(template(text).bind(private))


def _range_text(numbers: Span | tuple[int | str, ...]) -> str:
    if isinstance(numbers, Span):
        return f"{numbers.first} to {numbers.last} by {numbers.step}"
    return ", ".join(map(str, numbers))


def _range_of(text: str) -> Span | tuple[int | str, ...]:
    """What is neither a span nor a number stays text, for the story's checks to report."""
    if span := _SPAN.fullmatch(" ".join(text.split())):
        return Span(*(_value(part.replace(",", "")) for part in span.groups("1")))
    separator = ", " if ", " in text or re.fullmatch(r"\d{1,3}(?:,000)+", text) else ","
    return tuple(_value(part.strip(" '\"").replace(",", "")) for part in text.strip("[]").split(separator))


def _value(text: str) -> int | str:
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else text
