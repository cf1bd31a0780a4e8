"""What a condition is, and the file that defines some."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from itemforge.bank.item import Role
from itemforge.evaluation.conditions.study_words import StudyWords

MAX_SHOTS = 10_000

_SLOT = re.compile(r"\{(\{\w+\})\}|\{(\w+)\}")
_LAST_LABEL = re.compile(r"\n([^\W\d]{2,30})\s?[:：]\s*\Z")

SLOTS = {
    "prompt": ("question", "examples", "steps", "format"),
    "steps": ("format",),
    "example": ("question", "answer", "solution"),
    "option": ("letter", "text"),
}
"""The slots that each template may use. Every other text of a condition stands as it is."""


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """One way to ask. In its templates `{name}` is a slot, and `{{name}}` stands for those characters."""

    about: str = ""
    base: Annotated[str, Meta(description="Another condition, whose fields stand where this one gives none.")] = ""
    prompt: Annotated[str, Meta(description="The whole prompt. {question} brings its options along.")] = "{question}"
    before_options: Annotated[str, Meta(description="Between a question and its options.")] = ""
    option: Annotated[str, Meta(description="One option, from {letter} and {text}.")] = "\n({letter}) {text}"
    open_format: Annotated[str, Meta(description="Fills {format} for an open question.")] = ""
    choice_format: Annotated[str, Meta(description="Fills {format} for a question with options.")] = ""
    answer_label: Annotated[
        str, Meta(max_length=100, description="A reply's word for 'Answer'. Default: a last line such as 'Antwort:'.")
    ] = ""
    pair_open: Annotated[str, Meta(description="Follows an open question that has no right answer.")] = (
        "\nThis is a matter of judgement. Give your own, as one number and not a range."
    )
    pair_choice: Annotated[str, Meta(description="Follows the options of a question that has no right answer.")] = (
        "\nThis is a matter of judgement. Give your own, as one of the options."
    )
    steps: Annotated[tuple[str, ...], Meta(description="Fills {steps}, numbered, one a line.")] = ()
    without_step: Annotated[int, Meta(ge=0, description="A step to drop, counted from 1.")] = 0
    shots: Annotated[int, Meta(ge=0, le=MAX_SHOTS, description="How many solved examples fill {examples}.")] = 0
    example: Annotated[str, Meta(description="One example, from {question}, {answer} and {solution}.")] = (
        "{question}\nAnswer: {answer}\n\n"
    )
    make_choices: Annotated[bool, Meta(description="Give an open question three choices.")] = False
    order: Annotated[Literal["stored", "shuffled", "all"], Meta(description="The order of options.")] = "stored"
    roles: Annotated[tuple[Role, ...], Meta(description="Ask only items of these roles.")] = ()

    def wording(self, *, has_options: bool, is_paired: bool) -> dict[str, str]:
        """The fields that add words to a question of that kind, each with its text."""
        fields = ["prompt", *["before_options", "option"] * has_options, *["example"] * bool(self.shots)]
        if any("format" in slots_in(text) for text in (self.prompt, *self.steps)):
            fields.append("choice_format" if has_options else "open_format")
        if is_paired:
            fields.append("pair_choice" if has_options else "pair_open")
        texts = {field: getattr(self, field) for field in fields} | {"steps": "\n".join(self.steps)}
        return {field: text for field, text in texts.items() if any(map(str.isalpha, _SLOT.sub("", text)))}

    @property
    def label(self) -> str:
        """The word that announces an answer before a colon, where it is not one of the English prompts' own."""
        last = _LAST_LABEL.search(self.prompt)
        label = self.answer_label.strip(" :：") or (last[1] if last else "")
        return "" if label in ("Answer", "A") else label


class ConditionsFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A TOML file of conditions. A name that ends in -K takes its number of shots from the user."""

    format: Literal[1] = 1
    conditions: dict[str, Condition] = {}
    groups: Annotated[dict[str, tuple[str, ...]], Meta(description="Names that stand for several conditions.")] = {}
    words: Annotated[dict[str, StudyWords], Meta(description="By language, the pages of a study of people.")] = {}


def slots_in(template: str) -> list[str]:
    return [match[2] for match in _SLOT.finditer(template) if match[2]]


def fill(template: str, values: Mapping[str, str]) -> str:
    """`template` with its slots filled in one pass, so that braces in an item stay text."""
    return _SLOT.sub(lambda match: match[1] or values[match[2]], template)
