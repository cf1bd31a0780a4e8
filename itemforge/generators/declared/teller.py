"""From a draw and a story's words to one version of a set."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import astuple, replace

from itemforge.bank.item import Answer, Response, Role
from itemforge.bank.numbers import Exact, exact_text
from itemforge.generators.axes import number_of
from itemforge.generators.declared.cases import entry_of, for_role, leaves
from itemforge.generators.declared.notation import STYLES
from itemforge.generators.declared.texts import Frame, Piece, Texts, has_letters
from itemforge.generators.declared.values import Values
from itemforge.generators.family import Mistake, Params, Version
from itemforge.generators.story import Story
from itemforge.generators.template import template

if TYPE_CHECKING:
    from itemforge.generators.declared.family import DeclaredFamily

_ANSWERS = ("key", "lure", "memorised")
_AMOUNT = "\0"  # holds the place of {amount}


class Teller:
    """One role of one story, in one wording. `where` names the text in errors."""

    def __init__(self, family: "DeclaredFamily", story: Story, role: Role, text: str, where: str = "the text") -> None:
        self._family, self._role, self._rule = family, role, family.theory.rules[role]
        self._story = story
        self._texts = texts = Texts(family.file, family.theory, story, role)
        question = texts.frame(text, where, own=text != family.texts.get(role))
        self._slots = [(name, piece.fill) for name, piece in question.pieces.items()]
        rule, pair = self._rule, family.file.pair
        self._answer = texts.answer(rule.unit, rule.places, f"{role}.unit")
        self._phrase = None if rule.answer == "{amount}" else self._around(rule.answer, f"{role}.answer", own=False)
        self._options = {label: self._option(story, label) for label in family.options}
        self._aliases = {
            label: [texts.compile(alias, f"options.{label}.aliases", own=False) for alias in form.aliases]
            for label, form in family.file.options.items()
            if not isinstance(form, str)
        }
        self.shown = question.shows.union(*(piece.shows for piece in self._options.values()))
        self._solution: tuple[Frame, str] | None = None  # validating needs none
        self._response_unit = texts.unit(pair.unit, "pair.unit") if pair else None
        # Tellers with one signature make the same of a draw, but for the plain words in the question.
        parts = [story.slots, story.options, texts.words_read, texts.units, story.language, role]
        self._signature = _signature(*parts, list(question.pieces), sorted(self.shown))

    def pose(self, params: Params, explained: bool) -> Version:
        values = params if type(params) is Values else self._family.values_of(params, self._story)
        if self._role != "trap":
            values = values.in_role(self._role)
        if not explained:
            return values.written.get(self._signature) or self._version(values)
        solution, signature = self._solution or self.compile_solution()
        version, steps = values.written.get(signature) or self._explained(values, solution, signature)
        return replace(version, rationale=solution.text.fill(steps))

    def compile_solution(self) -> tuple[Frame, str]:
        """The worked solution, and the signature of the tellers that fill its slots alike."""
        frame, words = self._solution_of(self._story), self._texts.words_read
        self._solution = frame, _signature(self._signature, self._story.solution, words, list(frame.pieces))
        return self._solution

    def _explained(self, values: Values, solution: Frame, signature: str) -> tuple[Version, dict[str, str]]:
        """The version, and its solution's slots. Those that the version has written are not written again."""
        version = values.written.get(self._signature) or self._version(values)
        steps = version.slots.copy()
        for name, piece in solution.pieces.items():
            if name in _ANSWERS and isinstance(answer := getattr(version, name), Answer):
                steps[name] = answer.text
            elif name in _ANSWERS or name not in steps:
                steps[name] = piece.fill(values)
        values.written[signature] = found = version, steps
        return found

    def _version(self, values: Values) -> Version:
        key, lure, memorised, offered, amounts = astuple(values.answers())
        version = Version({}, None, "", None, None, offered)
        for name, fill in self._slots:
            version.slots[name] = fill(values)
        if not self._family.file.show_options:
            version.options = offered = ()
        if offered:
            version.written = {label: self._written(values, label, amounts.get(label)) for label in offered}
        if self._response_unit:
            self._add_pair(version, values, self._response_unit(values))
        else:
            version.key = self._stated(values, key)
            version.lure = None if lure is None else self._stated(values, lure)
            version.memorised = None if memorised is None else self._stated(values, memorised)
            version.formula = partial(self._formula, values) if offered else self._formula(values, ())
            if isinstance(version.key, Answer) and version.key.unit == "%" != self._rule.unit:
                version.formula = ""  # a word that names this unit leaves amounts in per cent, not as shares
        values.written[self._signature] = version
        return version

    def unshown(self, params: Params) -> list[str]:
        """The numbers and labels that the key, or a pair's outcome, rests on and that the text does not show."""
        values, used = self._family.values_of(params, self._story).in_role(self._role), set[str]()
        formulas = values.outcome_formulas(used)
        for formula in filter(None, [values.key_formula(values.answers().offered, used), *formulas]):
            values.filled(formula, self.shown, used)
        return sorted(used - self.shown)

    def _formula(self, values: Values, order: Sequence[str]) -> str:
        if not order:
            formula = values.key_formula(order)
            return formula and values.filled(formula, self.shown, set())
        if (memo := (self.shown, *order)) not in values.written:
            formula = values.key_formula(order)
            values.written[memo] = formula and values.filled(formula, self.shown, set())
        return str(values.written[memo])

    def _stated(self, values: Values, answer: Exact | str | None) -> Answer | str | None:
        if isinstance(answer, str) and not self._family.file.show_options:
            aliases = (alias.fill(values) for alias in self._aliases.get(answer, ()))
            return Answer(self._options[answer].fill(values), aliases=tuple(filter(None, aliases)))
        if answer is None or isinstance(answer, str):
            return answer
        stated = self._answer(values, answer)
        return replace(stated, text=self._phrase.fill(values).replace(_AMOUNT, stated.text)) if self._phrase else stated

    def _written(self, values: Values, label: str, amount: Exact | None) -> Answer:
        text = self._options[label].fill(values)
        if amount is None:
            return Answer(text)
        stated = self._answer(values, amount)
        return replace(stated, text=text.replace(_AMOUNT, stated.text))

    def _around(self, text: str, where: str, *, own: bool) -> Piece:
        """A text whose {amount} is left to be filled in afterwards."""
        return self._texts.compile(text, where, own=own, special={"amount": Piece(lambda values: _AMOUNT)})

    def _option(self, story: Story, label: str) -> Piece:
        text, where = story.options.get(label) or self._family.options[label].default or "", f"options.{label}"
        if self._family.theory.options[label].amount is None:
            return self._texts.compile(text, where, own=label in story.options)
        if "amount" not in template(text).names:
            raise Mistake(f"{where} lacks the slot {{amount}}. Add it.")
        return self._around(text, where, own=label in story.options)

    def _solution_of(self, story: Story) -> Frame:
        role, texts, form = self._role, self._texts, self._family.file.roles()[self._role]
        written = story.solution.get(role)
        if written is None and form.key is None and (form.solution is None or texts.is_foreign):
            written = story.solution.get("trap")
        entry = self._rule.solution if written is None else for_role(entry_of(written, f"solution.{role}"), role)
        if entry is None or (written is None and texts.is_foreign and has_letters(entry)):
            entry = ""
        names = {name for text in leaves(entry) for name in template(text).names}
        special = {name: self._answer_slot(name) for name in names if name.partition(":")[0] in _ANSWERS}
        where, own = f"{role}.solution", written is not None
        if isinstance(entry, str):
            return texts.frame(entry, where, own=own, special=special)
        return texts.frame(
            "{case}", where, own=own, special={"case": texts.compile(entry, where, own=own, special=special)}
        )

    def _answer_slot(self, name: str) -> Piece:
        part, _, style = name.partition(":")
        where = f"{self._role}.solution"

        def found(values: Values) -> Any:
            if (answer := getattr(values.answers(), part)) is None:
                raise Mistake(f"{where} uses {{{part}}}, which the {self._role} does not always have. Remove it.")
            return answer

        def amount(values: Values) -> Any:
            answer = found(values)
            if isinstance(answer, str) and answer not in values.answers().amounts:
                raise Mistake(f"{where} uses {{{name}}}, but that option is no amount. Write {{{part}}}.")
            return values.answers().amounts[answer] if isinstance(answer, str) else answer

        def text(values: Values) -> str:
            if isinstance(answer := found(values), str):
                return self._written(values, answer, values.answers().amounts.get(answer)).text
            return self._stated(values, answer).text  # type: ignore[union-attr]

        return Piece(self._texts.formatted(amount, style, self._rule.unit, where) if style else text)

    def _add_pair(self, version: Version, values: Values, unit: str) -> None:
        pair, role = self._family.file.pair, self._role
        assert pair is not None
        version.pull = values.needed(self._rule.pull, f"{role}.pull")
        if (trap := values.trap) is not None:  # every draw is checked: two formulas may agree for some numbers only
            if trap.outcomes() != values.outcomes():
                raise Mistake(
                    f"trap.formula gives {_listed(trap.outcomes())}, but twin.formula {_listed(values.outcomes())}. "
                    "The outcomes of a pair must be the same: mend a formula, or a derived number."
                )
            if version.pull == trap.pick(values.theory.rules["trap"].pull):
                raise Mistake(f"twin.pull is {version.pull!r}, as the trap's is. The two must differ.")
        filled = [values.filled(formula, self.shown, set()) for formula in values.outcome_formulas()]
        version.formula, version.outcomes = filled[0] if filled else "", tuple(filled[1:])
        low, high = (exact_text(number_of(end)) for end in pair.scale) if pair.scale else ("", "")
        version.response = Response(pair.answer, "" if unit in STYLES else unit, low, high)


def _signature(*parts: object) -> str:
    return sys.intern(msgspec.json.encode(parts, order="sorted").decode())


def _listed(results: Sequence[Exact]) -> str:
    return ", ".join(map(exact_text, results))
