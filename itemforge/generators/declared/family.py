"""A family file as a family."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from itemforge.bank.item import Role
from itemforge.bank.numbers import Exact
from itemforge.generators.axes import number_of, numbers_of
from itemforge.generators.declared.cases import entry_of, leaves
from itemforge.generators.declared.form import About, FamilyFile, OptionForm, WordForm
from itemforge.generators.declared.teller import Teller
from itemforge.generators.declared.theory import Theory
from itemforge.generators.declared.values import PassedOver, Values
from itemforge.generators.family import Family, Params, Poser, Word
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
        highest = tuple(tops.values())

        def draw_of(params: Params) -> DrawnSet:
            # Hashing a fraction is slow. An axis hands out one object for each value, and the kept set holds on to it.
            key = (*map(id, params.values()), *highest)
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
