"""A family file as a family."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from itemforge.bank.item import Role
from itemforge.bank.locales import is_currency
from itemforge.bank.numbers import Exact
from itemforge.generators.axes import number_of, numbers_of
from itemforge.generators.declared.cases import entry_of, leaves
from itemforge.generators.declared.form import About, FamilyFile, OptionForm, WordForm
from itemforge.generators.declared.teller import Teller
from itemforge.generators.declared.theory import Theory
from itemforge.generators.declared.values import Values, why_unpayable
from itemforge.generators.family import Family, Grid, Params, Poser, Reader, Word
from itemforge.generators.story import Credit, Span, Story
from itemforge.generators.template import template

_MOST_KEPT = 50_000


@dataclass(frozen=True, kw_only=True, eq=False)
class DeclaredFamily(Family):
    file: FamilyFile
    theory: Theory
    # Many stories draw the same numbers. They are kept by the axes' names and tops, then by their stored texts.
    _kept: dict[object, dict[tuple[str, ...], Values]] = field(default_factory=dict)

    def reader(self, story: Story, grid: Grid) -> Reader:
        theory, tops = self.theory, self._tops(story)
        kept = self._kept.setdefault((*grid, *tops.values()), {})

        def read(key: tuple[str, ...]) -> Params:
            if (values := kept.get(key)) is None:
                if len(kept) > _MOST_KEPT:
                    kept.clear()
                values = kept[key] = Values(theory, tops)
                for (name, choices), text in zip(grid.items(), key, strict=True):
                    values[name] = choices[text]
            return values

        return read

    def guard(self, story: Story) -> Callable[[Params], str]:
        def refusal(params: Params) -> str:
            values = params if type(params) is Values else self.values_of(params, story)
            if values.refusal is None:
                values.refusal = values.why_refused()
            return values.refusal

        named = self._named_currencies(story)
        return (lambda params: refusal(params) or self._unpayable(params, story, named)) if named else refusal

    def _named_currencies(self, story: Story) -> dict[Role, str]:
        """The roles with exact answers in a currency that the story names by a word, or fixes by a label."""
        named: dict[Role, str] = {}
        for role, rule in self.theory.rules.items():
            if rule.unit.startswith("{") and rule.places is None and not (self.theory.paired or self.options):
                name = rule.unit[1:-1]
                word, label = self.words.get(name), story.numbers.get(name)
                fixed = label[0] if isinstance(label, tuple) and len(label) == 1 else None
                unit = story.words.get(name) or fixed or (word and word.default)
                if isinstance(unit, str) and is_currency(unit):
                    named[role] = unit
        return named

    def _unpayable(self, params: Params, story: Story, currencies: Mapping[Role, str]) -> str:
        for role, currency in currencies.items():
            answers = self.values_of(params, story).in_role(role).answers()
            for part in ("key", "lure", "memorised"):
                if (amount := getattr(answers, part)) and (reason := why_unpayable(amount, currency)):
                    return f"{role}.{part} {reason}"
        return ""

    def poser(self, story: Story, role: Role, text: str) -> Poser:
        return Teller(self, story, role, text).pose

    def values_of(self, params: Params, story: Story) -> Values:
        """Parameters as the trap sees them, whether or not they came from `reader`."""
        return params if isinstance(params, Values) else Values(self.theory, {**params, **self._tops(story)})

    def _tops(self, story: Story) -> dict[str, Exact]:
        return {name: self._highest(story, form.highest) for name, form in self.theory.derived.items() if form.highest}

    def _highest(self, story: Story, name: str) -> Exact:
        own, axis = story.numbers.get(name), self.axes[name]
        values = [number_of(own.last)] if isinstance(own, Span) else numbers_of(own) if own else axis.values
        top = max((value for value in values if not isinstance(value, str)), default=0)
        return axis.handed(top)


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
        harder=file.harder,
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
