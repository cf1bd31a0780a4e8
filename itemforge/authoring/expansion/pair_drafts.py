"""Asking for a pair like those of a family that has no stories. One text has a gap, so the rest cannot differ."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace
from rapidfuzz.distance import Postfix, Prefix

from itemforge.authoring.expansion import briefing
from itemforge.authoring.expansion.drafts import DraftedSet, Rejected, ReplyForm, origin_of
from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.bank.item import Answer, Difference, Item, Role
from itemforge.errors import ItemforgeError
from itemforge.generators.story import Credit

_GAP = "[[ ]]"
_ROLES: tuple[Role, ...] = ("trap", "twin")
_TASK = (
    "You are writing one question for a study of judgement, of the same kind as the examples. It has no right answer, "
    "and is asked in two versions that differ only in one gap. What differs gives no good reason to answer "
    "differently, yet may pull the answer. Ask for the same kind of answer as the examples do, on the same scale."
)
_NOTES = {
    "situation": "a few words on what it is about",
    "question": f"the whole question, without its options, with {_GAP} once for the gap",
    "options": "without letters; the same in both versions",
    "unit": "the unit of the answer",
    "trap_gap": "what stands in the gap in one version",
    "twin_gap": "what stands there in the other",
    "trap_pull": "where that version pulls the answer: higher, lower, or an option's exact text",
    "twin_pull": "the same for the other version",
}


class PairDrafter:
    def __init__(self, growing: GrowingFamily, rules: str) -> None:
        self._growing, self._rules = growing, rules
        self._seeds = [(trap, twin) for trap in growing.seeds if (twin := growing.member(trap, "twin"))]
        if not self._seeds:
            raise ItemforgeError(f"{growing.family} has no pair with both its versions to learn from. Add one.")
        self._template = first = self._seeds[0][0]
        self._seeds = [seed for seed in self._seeds if bool(seed[0].options) == bool(first.options)]
        unused = {"options": not first.options, "unit": not (first.response and first.response.unit)}
        self.form = ReplyForm([name for name in _NOTES if not unused.get(name)], ["options"] if first.options else [])

    def prompt(self, number: int) -> str:
        growing = self._growing
        return briefing.joined(
            [
                _TASK,
                briefing.own_rules(self._rules),
                "# The form",
                "\n".join(f"- `{field}`: {_NOTES[field]}." for field in self.form.fields),
                "# Examples",
                *(briefing.as_json(self._filled(*seed)) for seed in self._seeds),
                briefing.assignment(growing.family, number, [trap.question for trap in growing.traps]),
            ]
        )

    def build(self, filled: Mapping[str, Any], number: int, credit: Credit) -> DraftedSet:
        if filled["question"].count(_GAP) != 1 or filled["question"].count("[[") != 1:
            raise Rejected("schema", [f"`question` must hold {_GAP} exactly once."])
        template, options = self._template, tuple(option.strip() for option in filled.get("options", ()))
        name = f"{template.family[:400]}-{credit.prompt_hash[:14]}"

        def version(role: Role) -> Item:
            text, pull = filled[f"{role}_gap"].strip(), filled[f"{role}_pull"].strip()
            return Item(
                format=1,
                id=name if role == "trap" else f"{name}-{role}",
                family=template.family,
                role=role,
                set=name,
                question=filled["question"].replace(_GAP, text).replace("  ", " ").strip(),
                options=options,
                pull=Answer(pull, option=options.index(pull) if pull in options else None),
                difference=Difference(template.difference.slot if template.difference else "wording", text),
                response=template.response and replace(template.response, unit=filled.get("unit", "").strip()),
                origin=origin_of(credit),
            )

        return DraftedSet(list(map(version, _ROLES)))

    def likeness(self, trap: Item) -> str:
        return trap.question

    def _filled(self, trap: Item, twin: Item) -> dict[str, Any]:
        """The gap is what lies between the words that both versions start and end with."""
        words = [item.question.split(" ") for item in (trap, twin)]
        start = Prefix.similarity(*words)
        end = Postfix.similarity(*(each[start:] for each in words))
        values: dict[str, Any] = {
            "question": " ".join([*words[0][:start], _GAP, *words[0][len(words[0]) - end :]]),
            "options": list(trap.options),
            "unit": trap.response.unit if trap.response else "",
        }
        for item, own in zip((trap, twin), words, strict=True):
            values[f"{item.role}_gap"] = " ".join(own[start : len(own) - end])
            values[f"{item.role}_pull"] = item.pull.text if item.pull else ""
        return {name: values.get(name, "") for name in self.form.fields}
