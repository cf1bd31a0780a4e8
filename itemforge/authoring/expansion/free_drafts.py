"""Asking for a whole item. The model's key is taken as given, so it is unproved unless the prose reader proves it."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from itemforge.authoring.expansion import briefing
from itemforge.authoring.expansion.drafts import DraftedSet, Rejected, ReplyForm, origin_of
from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.authoring.orders import MAX_ROTATED, all_orders
from itemforge.bank.item import Answer, Item, Origin, Role, letter
from itemforge.english.numbers import answer_from_text
from itemforge.generators.family import Family
from itemforge.generators.manual import description
from itemforge.generators.story import Credit

_CODE = re.compile(r"\{[{%#]|[}%#]\}(?!\w)\}|\$\{|<%|(?<![\w}\\^_])\{[A-Za-z_][\w.\[\] ]{1,60}\}")
_PREFIXES: dict[Role, str] = {"trap": "", "control": "control_", "twin": "twin_"}

_TASK = (
    "You are writing one question for a research test of reasoning, of the same kind as the examples. It has exactly "
    "one defensible answer, which follows from what it states. Work the answer out before you give it."
)
_NOTES = {
    "situation": "a few words on what it is about",
    "question": "the whole question, without its options",
    "options": "without letters; alike in length and tone, with no reasons and no hedging; exactly one is true",
    "rationale": "a short worked solution",
    "answer": "the correct answer alone; where there are options, that option's exact text",
    "tempting": "the wrong answer that comes to mind first, in the same form",
    "control_question": "the same story with the trap removed; the other control_ fields are its own",
    "twin_question": "the other version of the pair, changed in one respect; the other twin_ fields are its own",
}


class FreeDrafter:
    def __init__(self, growing: GrowingFamily, rules: str, family: Family | None) -> None:
        self._family = family
        self._growing, self._rules, self._seeds = growing, rules, growing.seeds
        self._roles = [role for role in _PREFIXES if any(growing.member(seed, role) for seed in self._seeds)]
        parts = ["question", *(["options"] if any(seed.options for seed in self._seeds) else []), "rationale", "answer"]
        fields = ["situation", *(_PREFIXES[role] + part for role in self._roles for part in parts)]
        if family or any(seed.lure for seed in self._seeds):
            fields.insert(fields.index("answer") + 1, "tempting")
        self.form = ReplyForm(fields, [name for name in fields if name.endswith("options")])

    def prompt(self, number: int) -> str:
        name = self._growing.family
        notes = "\n".join(f"- `{field}`: {note}." for field, note in _NOTES.items() if field in self.form.fields)
        return briefing.joined(
            [
                _TASK,
                description(self._family).removeprefix("#") if self._family else "",
                briefing.own_rules(self._rules),
                f"# The form\n\n{notes}\n\nWrite finished text, with your own numbers and no placeholders.",
                "# Examples",
                *(briefing.as_json(self._filled(seed)) for seed in self._seeds),
                briefing.assignment(name, number, [trap.question for trap in self._growing.traps]),
            ]
        )

    def build(self, filled: Mapping[str, Any], number: int, credit: Credit) -> DraftedSet:
        for field, value in filled.items():
            text = value if isinstance(value, str) else " ".join(value)
            if code := _CODE.search(text) if not field.endswith("rationale") else None:
                raise Rejected("template-code", [f"`{field}` holds {code[0]!r}. Write finished text, with no code."])
            if field.endswith(("question", "answer", "tempting")) and not text.strip():
                raise Rejected("schema", [f"`{field}` is empty. Fill it in."])
        name = f"{self._growing.family[:400]}-{credit.prompt_hash[:14]}"
        return DraftedSet([self._member(filled, role, name, number, origin_of(credit)) for role in self._roles])

    def likeness(self, trap: Item) -> str:
        return trap.question

    def _member(self, filled: Mapping[str, Any], role: Role, name: str, number: int, origin: Origin) -> Item:
        prefix = _PREFIXES[role]
        question, options = filled[f"{prefix}question"].strip(), _unlettered(filled.get(f"{prefix}options", []))
        key = _answer(filled[f"{prefix}answer"], options)
        lure = _answer(filled["tempting"], options) if role == "trap" and "tempting" in filled else None
        # Models favour one place for the key. Turning every member's options alike keeps a pair's orders the same.
        trap_options = _unlettered(filled.get("options", []))
        trap_key = _answer(filled["answer"], trap_options).text
        if trap_key in trap_options:
            options = _rotated(question, options, trap_options.index(trap_key) - number)
        return Item(
            format=1,
            id=name if role == "trap" else f"{name}-{role}",
            family=self._growing.family,
            role=role,
            set=name,
            question=question,
            options=options,
            key=_placed(key, options),
            lure=lure and _placed(lure, options),
            rationale=filled[f"{prefix}rationale"].strip(),
            story=name,
            origin=origin,
        )

    def _filled(self, seed: Item) -> dict[str, Any]:
        values: dict[str, Any] = {"situation": seed.story.rpartition("/")[2].replace("-", " ")}
        for role, prefix in _PREFIXES.items():
            if item := self._growing.member(seed, role):
                values[f"{prefix}question"], values[f"{prefix}options"] = item.question, list(item.options)
                values[f"{prefix}rationale"], values[f"{prefix}answer"] = item.rationale, item.key and item.key.text
        values["tempting"] = seed.lure and seed.lure.text
        return {name: values.get(name) or ([] if name in self.form.lists else "") for name in self.form.fields}


def _rotated(question: str, options: tuple[str, ...], steps: int) -> tuple[str, ...]:
    """Rotated, unless that would change what an option such as "both A and B" means."""
    order = tuple((place + steps) % len(options) for place in range(len(options)))
    is_safe = 0 < len(options) <= MAX_ROTATED and order in all_orders(question, options)
    return tuple(options[place] for place in order) if is_safe else options


def _unlettered(options: list[str]) -> tuple[str, ...]:
    texts = [text.strip() for text in options]
    labels = [re.match(rf"\(?{letter(place)}[.)] +", text, re.IGNORECASE) for place, text in enumerate(texts)]
    return tuple(
        text[label.end() :] if label and all(labels) else text for text, label in zip(texts, labels, strict=True)
    )


def _answer(text: str, options: tuple[str, ...]) -> Answer:
    text = text.strip()
    if not options:
        return answer_from_text(text)
    spellings = {
        spelling: option
        for place, option in enumerate(options)
        for label in (letter(place), f"({letter(place)})", f"{letter(place)})", f"{letter(place)}.")
        for spelling in (label, f"{label} {option}")
    }
    return Answer(text if text in options else spellings.get(text, text))


def _placed(answer: Answer, options: tuple[str, ...]) -> Answer:
    return replace(answer, option=options.index(answer.text)) if answer.text in options else answer
