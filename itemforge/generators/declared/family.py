"""A family file as a family: from its formulas and a story's words to each version of a set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from itemforge.bank.item import Answer, Response, Role
from itemforge.bank.numbers import Exact, exact_text
from itemforge.generators.axes import number_of, numbers_of
from itemforge.generators.declared.cases import entry_of, for_role, leaves
from itemforge.generators.declared.form import About, FamilyFile, OptionForm, WordForm
from itemforge.generators.declared.notation import STYLES
from itemforge.generators.declared.texts import Piece, Texts, has_letters
from itemforge.generators.declared.theory import Theory
from itemforge.generators.declared.values import PassedOver, Values
from itemforge.generators.family import Family, Mistake, Params, Poser, Version, Word
from itemforge.generators.story import Credit, Span, Story
from itemforge.generators.template import template

_MOST_KEPT = 50_000


class DrawnSet:
    """One draw in every role, kept because many stories and wordings draw the same numbers."""

    __slots__ = ("_drawn", "_roles", "refusal", "trap")

    def __init__(self, theory: Theory, drawn: Params) -> None:
        self._drawn = drawn
        self.trap = Values(theory, drawn, "trap")
        self._roles: dict[Role, Values] = {"trap": self.trap}
        self.refusal: str | None = None

    def role(self, role: Role) -> Values:
        if role not in self._roles:
            self._roles[role] = Values(self.trap.theory, self._drawn, role, self.trap)
        return self._roles[role]

    def why_refused(self) -> str:
        theory = self.trap.theory
        try:
            for role, where, guard in theory.guards_by_role:
                if not self.role(role).holds(guard, where, True):
                    return where
            for role in theory.deciding_roles:
                self.role(role).answers()
        except PassedOver as reason:
            return str(reason)
        return ""


@dataclass(frozen=True, kw_only=True, eq=False)
class DeclaredFamily(Family):
    file: FamilyFile
    theory: Theory
    _draws: dict[tuple[Any, ...], DrawnSet] = field(default_factory=dict)

    def guard(self, story: Story) -> Callable[[Params], str]:
        draw_of = self.drawer(story)

        def refusal(params: Params) -> str:
            draw = draw_of(params)
            if draw.refusal is None:
                draw.refusal = draw.why_refused()
            return draw.refusal

        return refusal

    def poser(self, story: Story, role: Role, text: str) -> Poser:
        return Teller(self, story, role, text).pose

    def drawer(self, story: Story) -> Callable[[Params], DrawnSet]:
        theory, kept = self.theory, self._draws
        tops = {name: self._highest(story, form.highest) for name, form in theory.derived.items() if form.highest}

        def draw_of(params: Params) -> DrawnSet:
            key = (*params.values(), *tops.values())
            if (draw := kept.get(key)) is None:
                if len(kept) > _MOST_KEPT:
                    kept.clear()
                draw = kept[key] = DrawnSet(theory, {**params, **tops})
            return draw

        return draw_of

    def _highest(self, story: Story, name: str) -> Exact:
        own, axis = story.numbers.get(name), self.axes[name]
        values = [number_of(own.last)] if isinstance(own, Span) else numbers_of(own) if own else axis.values
        top = max((value for value in values if not isinstance(value, str)), default=0)
        return axis.handed(top) if axis.handed else top


class Teller:
    """One role of one story, in one wording. `where` names the text in errors."""

    def __init__(self, family: DeclaredFamily, story: Story, role: Role, text: str, where: str = "the text") -> None:
        self._family, self._role, self._rule = family, role, family.theory.rules[role]
        self._draw_of = family.drawer(story)
        self._texts = texts = Texts(family.file, family.theory, story, role)
        shown = texts.compile(text, where, own=text != family.texts.get(role)).shows
        names = (name for name in template(text).names if name in family.slots or not texts.is_plain_word(name))
        self._slots = [(name, texts.slot(name, where).fill) for name in names]
        rule, pair = self._rule, family.file.pair
        self._answer = texts.answer(rule.unit, rule.places, f"{role}.unit")
        self._phrase = None if rule.answer == "{amount}" else self._around(rule.answer, f"{role}.answer", own=False)
        self._options = {label: self._option(story, label) for label in family.options}
        self.shown = shown.union(*(piece.shows for piece in self._options.values()))
        self._solution = self._solution_of(story)
        self._response_unit = texts.unit(pair.unit, "pair.unit") if pair else None

    def pose(self, params: Params) -> Version:
        values = self._draw_of(params).role(self._role)
        key, lure, memorised, offered, amounts = values.answers()
        version = Version({name: fill(values) for name, fill in self._slots}, None, "", options=offered)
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
        if self._solution:
            version.rationale = self._solution.fill(values)
        return version

    def unshown(self, params: Params) -> list[str]:
        """The numbers and labels that the key, or a pair's outcome, rests on and that the text does not show."""
        values, used = self._draw_of(params).role(self._role), set[str]()
        formulas = values.outcome_formulas(used)
        for formula in filter(None, [values.key_formula(values.answers().offered, used), *formulas]):
            values.filled(formula, self.shown, used)
        return sorted(used - self.shown)

    def _formula(self, values: Values, order: Sequence[str]) -> str:
        memo = (self.shown, *order)
        if (formula := values.written.get(memo)) is None:
            formula = values.key_formula(order)
            formula = values.written[memo] = formula and values.filled(formula, self.shown, set())
        return str(formula)

    def _stated(self, values: Values, answer: Exact | str | None) -> Answer | str | None:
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

    def _solution_of(self, story: Story) -> Piece | None:
        role, texts, form = self._role, self._texts, self._family.file.roles()[self._role]
        written = story.solution.get(role)
        if written is None and form.key is None and (form.solution is None or texts.is_foreign):
            written = story.solution.get("trap")
        entry = self._rule.solution if written is None else for_role(entry_of(written, f"solution.{role}"), role)
        if entry is None or (written is None and texts.is_foreign and has_letters(entry)):
            return None
        names = {name for text in leaves(entry) for name in template(text).names}
        special = {name: self._answer_slot(name) for name in names if name.partition(":")[0] in _ANSWERS}
        return texts.compile(entry, f"{role}.solution", own=written is not None, special=special)

    def _answer_slot(self, name: str) -> Piece:
        part, _, style = name.partition(":")
        index, where = _ANSWERS.index(part), f"{self._role}.solution"

        def found(values: Values) -> Any:
            if (answer := values.answers()[index]) is None:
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


_ANSWERS = ("key", "lure", "memorised")
_AMOUNT = "\0"


def _listed(results: Sequence[Exact]) -> str:
    return ", ".join(map(exact_text, results))


def family_of(name: str, file: FamilyFile, *, ships: bool) -> DeclaredFamily:
    theory, about, pair = Theory(file), file.about, file.pair
    twin_slot = file.twin.differs_in if file.twin else ""
    words = {word: WordForm(form) if isinstance(form, str) else form for word, form in file.words.items()}
    options = {label: OptionForm(form) if isinstance(form, str) else form for label, form in file.options.items()}
    bare = replace(file, stories={}, wordings={}, examples=(), about=About(), title="", aliases=(), credit=Credit())
    return DeclaredFamily(
        name=name,
        title=file.title,
        norm=pair.reason if pair else about.norm,
        heuristic=about.heuristic,
        control=about.control or (f"The versions differ only in {{{twin_slot}}}." if pair else ""),
        measures=about.measures,
        objection=pair.objection if pair else "",
        proxy_for=about.proxy_for,
        aliases=file.aliases,
        language=file.language,
        roles=tuple(theory.rules),
        axes=theory.axes,
        slots=_offered_slots(file, theory),
        words={word: Word(_about_word(word, form), form.default) for word, form in words.items()},
        options={label: Word(form.about or label, _default_text(form)) for label, form in options.items()},
        texts={role: form.text for role, form in file.roles().items() if form.text},
        twin_slot=twin_slot,
        rules=about.rules,
        provable=not pair and (not options or theory.has_claims or theory.has_amounts),
        digest="" if ships else blake2b(msgspec.json.encode(bare, order="sorted"), digest_size=8).hexdigest(),
        file=file,
        theory=theory,
    )


def _default_text(form: OptionForm) -> str | None:
    return form.text or (None if form.amount is None else "{amount}")


def _about_word(name: str, form: WordForm) -> str:
    return (form.about or name) + (f" (one of {', '.join(form.one_of)})" if form.one_of else "")


def _offered_slots(file: FamilyFile, theory: Theory) -> Mapping[str, str]:
    """The slots and numbers that the file's stories use, each with what it means: a guide for further stories."""
    texts = [form.text for form in file.roles().values()]
    texts += [text for wording in file.wordings.values() for text in wording.text.values()]
    for story in file.stories.values():
        texts += [*story.text.values(), *story.options.values(), *(w for w in story.words.values() if "{" in w)]
    used = {name.partition(":")[0] for text in texts for name in template(text).names}
    meanings = {name: (theory.numbers.get(name) or theory.derived[name]).about for name in theory.amounts}
    for name, written in file.slots.items():
        meanings[name] = str(written.get("about", "")) if isinstance(written, dict) else ""
        meanings[name] = meanings[name] or " or ".join(map(repr, leaves(entry_of(written, f"slots.{name}"))[:3]))
    return {
        name: about or name.replace("_", " ")
        for name, about in meanings.items()
        if name in used and name not in file.words
    }
