"""A story's texts for one role, compiled once into functions of a draw."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct, json

from itemforge.bank.item import Answer, Role
from itemforge.bank.locales import base_language, is_currency, is_english
from itemforge.bank.numbers import Exact, exact_text
from itemforge.generators.declared.cases import OTHER, Cases, Entry, entry_of, for_role, leaves
from itemforge.generators.declared.form import FamilyFile, WordForm
from itemforge.generators.declared.notation import STYLES, Forms, notation
from itemforge.generators.declared.theory import Theory
from itemforge.generators.declared.values import Values
from itemforge.generators.family import Mistake
from itemforge.generators.story import Story
from itemforge.generators.template import Template, template
from itemforge.limits import MAX_NESTING, MAX_QUESTION_CHARS

Fill = Callable[[Values], str]

_FORMAT = re.compile(r"(.*?)(?:(?<!\s)\s*+(?<!\S)(\d{1,2}))?", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")
_NOTHING: frozenset[str] = frozenset()


class Piece(Struct, frozen=True):
    fill: Fill
    shows: frozenset[str] = _NOTHING  # the numbers and labels that a reader learns from it
    size: int = 20  # about how long it is


class Frame(Struct, frozen=True):
    """A text with the story's plain words in place, and the pieces for its other slots."""

    text: Template
    pieces: dict[str, Piece]
    shows: frozenset[str]
    size: int


class Texts:
    """`special` holds slots that only some texts may use, such as a solution's {key}."""

    def __init__(self, file: FamilyFile, theory: Theory, story: Story, role: Role) -> None:
        self._file, self._theory, self._story, self._role = file, theory, story, role
        language = story.language or file.language
        self._is_english = is_english(language)
        self.is_foreign = base_language(language) != base_language(file.language)
        self._plain_words = {name: word for name, word in story.words.items() if "{" not in word}
        slots = file.slots.keys() | story.slots  # a slot hides a word of its name
        self._bound_words = {name: word for name, word in self._plain_words.items() if name not in slots}
        self.units = units = dict(self._declared_units())
        self.notation = notation(language, tuple(units.items()))
        self._slots: dict[str, Piece] = {}
        # Slots that hold nothing of a story's own are compiled once, for all stories that are set up alike.
        set_up = json.encode([role, language, units, story.slots, sorted(story.words)])
        self._common: dict[str, Piece] = theory.common_slots.setdefault(set_up, {})
        self._own_uses = 0  # how often something of this story's own has been compiled in
        self._open: list[str] = []
        self.words_read: dict[str, str] = {}  # by all that was compiled, but for the plain words of a `Frame`

    def compile(self, entry: Entry, where: str, *, own: bool, special: dict[str, Piece] | None = None) -> Piece:
        """`own` says that the story gave the entry. Otherwise it is in the family's language."""
        if isinstance(entry, Cases):
            return self._cases(entry, where, own, special)
        if not (parsed := template(entry)).names:
            self._check(parsed, where, own)
            return Piece(lambda values: entry, size=len(entry))
        frame = self.frame(entry, where, own=own, special=special)
        text, pieces, shows, size = frame.text, frame.pieces, frame.shows, frame.size
        for name in parsed.names - text.names:
            self.words_read[name] = self._story.words[name]
        if entry[1:-1] in pieces:
            return pieces[entry[1:-1]]
        if not pieces:
            fixed = text.fill({})
            return Piece(lambda values: fixed, shows, size)
        fills = [(name, piece.fill) for name, piece in pieces.items()]
        return Piece(lambda values: text.fill({name: fill(values) for name, fill in fills}), shows, size)

    def frame(self, text: str, where: str, *, own: bool, special: dict[str, Piece] | None = None) -> Frame:
        parsed, special = template(text), special or {}
        self._check(parsed, where, own)
        words, pieces, size = dict[str, str](), dict[str, Piece](), len(text)
        for name in sorted(parsed.names):
            if name in self._bound_words and name not in special:
                words[name] = word = self._bound_words[name]
                self._own_uses += 1
                if self.is_foreign or "}" in word:
                    self._check(template(word), f"words.{name}", self._is_own_word(name))
                size += parsed.count(name) * len(word)
            else:
                pieces[name] = piece = special.get(name) or self.slot(name, where)
                size += parsed.count(name) * piece.size
        if size > 2 * MAX_QUESTION_CHARS:
            raise Mistake(f"{where}, once filled in, is over the limit of {MAX_QUESTION_CHARS:,} characters. Cut it.")
        shows = _NOTHING.union(*[piece.shows for piece in pieces.values()])
        return Frame(parsed.bind(words), pieces, shows, size)

    def slot(self, name: str, where: str) -> Piece:
        if piece := self._common.get(name):
            return piece
        if piece := self._slots.get(name):
            self._own_uses += 1
            return piece
        if name in self._open or len(self._open) > MAX_NESTING:
            raise Mistake(f"{where}: {{{name}}} holds itself. For the number of that name, write {{{name}:number}}.")
        self._open.append(name)
        uses = self._own_uses
        try:
            piece = self._new_slot(name, where)
        finally:
            self._open.pop()
        return (self._common if uses == self._own_uses else self._slots).setdefault(name, piece)

    def unit(self, unit: str, where: str) -> Fill:
        """What gives a unit's name, which a word or a label may hold."""
        name = unit[1:-1] if unit.startswith("{") else None
        if name in self._theory.labels:
            return itemgetter(name)
        named = unit if name is None else self._word(name, where)
        return lambda values: named

    def answer(self, unit: str, places: int | None, where: str) -> Callable[[Values, Exact], Answer]:
        """What writes an amount as an answer. With the unit "%", the amount is a share of 1."""
        unit_of, write, factor = self.unit(unit, where), self.notation.write, 100 if unit == "%" else 1
        known = _answers(self.notation, places, factor)

        def answer(values: Values, amount: Exact) -> Answer:
            key = amount.as_integer_ratio(), (named := unit_of(values))
            if (found := known.get(key)) is None:
                if len(known) > _MOST_KEPT:
                    known.clear()
                amount = amount if factor == 1 else amount * factor
                text = write(amount, named, places)
                found = known[key] = Answer(text, exact_text(amount), "" if named in STYLES else named)
            return found

        return answer

    def formatted(self, value_of: Callable[[Values], Exact], style: str, unit: str, where: str) -> Fill:
        """What writes a value in the `style` after a slot's colon. `unit` is the value's own."""
        named, digits = _FORMAT.fullmatch(style.strip()).groups()  # type: ignore[union-attr]
        if named in self._theory.labels or named in self._story.words or named in self._file.words:
            named = f"{{{named}}}"
        write = self.answer(named or unit, None if digits is None else int(digits), where)
        if unit == "%" and named in STYLES:
            return lambda values: write(values, value_of(values) * 100).text
        return lambda values: write(values, value_of(values)).text

    def _is_own_word(self, name: str) -> bool:
        form = self._file.words.get(name)
        return not isinstance(form, WordForm) or self._story.words[name] != form.default

    def _new_slot(self, name: str, where: str) -> Piece:
        theory, story = self._theory, self._story
        if name.startswith("="):
            formula, _, style = name[1:].partition(":")
            self._own_uses += 1  # its errors name `where`
            return Piece(self.formatted(lambda values: values.evaluate(formula.strip(), where), style, "", where))
        if (written := story.slots.get(name, self._file.slots.get(name))) is not None:
            entry = for_role(entry_of(written, f"slots.{name}"), self._role)
            if entry is None:
                role = self._role
                raise Mistake(
                    f"{where} uses {{{name}}}, which a {role} does not fill. Give the {role} a text without it."
                )
            return self.compile(entry, f"slots.{name}", own=name in story.slots)
        if name in story.words or name in self._file.words:
            return self.compile(self._word(name, where), f"words.{name}", own=self._is_own_word(name))
        bare, _, style = name.partition(":")
        if name in theory.labels:
            return Piece(lambda values: str(values[name]), frozenset([name]))
        if bare not in theory.amounts:
            known = dict.fromkeys([*self._file.slots, *story.slots, *theory.amounts, *story.words])
            nearest = "".join(f" Did you mean {{{near}}}?" for near in get_close_matches(bare, known, n=1))
            raise Mistake(f"{where} has the unknown slot {{{name}}}.{nearest} Known: {', '.join(known)}.")
        is_rounded = style[-1:].isdigit()
        if bare in theory.derived and (places := theory.derived[bare].places) is not None and not is_rounded:
            style = f"{style} {places}"
        fill = self.formatted(itemgetter(bare), style, theory.unit_of(bare), where)
        return Piece(fill, frozenset() if is_rounded else frozenset([bare]))

    def _word(self, name: str, where: str) -> str:
        if name not in self._story.words:
            form = self._file.words.get(name, "")
            about = form if isinstance(form, str) else form.about
            raise Mistake(f"words.{name} is missing, and {where} needs it. Add it{': ' if about else ''}{about}.")
        self._own_uses += 1
        return self.words_read.setdefault(name, self._story.words[name])

    def _cases(self, entry: Cases, where: str, own: bool, special: dict[str, Piece] | None) -> Piece:
        pieces = {case: self.compile(text, where, own=own, special=special) for case, text in entry.branches.items()}
        by, other = entry.by, pieces.get(OTHER)

        def fill(values: Values) -> str:
            piece = pieces.get(case := values.case(by), other)
            if piece is None:
                raise Mistake(f"{where}: It has nothing for when {by} is {case}. Add that case, or `other`.")
            return piece.fill(values)

        shows = frozenset([by]).union(*(piece.shows for piece in pieces.values()))
        return Piece(fill, shows, max((piece.size for piece in pieces.values()), default=0))

    def _check(self, parsed: Template, where: str, own: bool) -> None:
        if "{" in parsed.fixed_text or "}" in parsed.fixed_text:
            raise Mistake(f"{where} has a brace that is not part of a slot. Write a slot as {{name}}, in a to z.")
        if self.is_foreign and not own and _LETTER.search(parsed.fixed_text):
            raise Mistake(f"{where} is in the family's language: {str(parsed)[:80]!r}. Give the story its own {where}.")
        if not self._is_english and parsed.has_article:
            raise Mistake(f"{where} has {{a ...}}, which adds an English article. Write the article yourself.")

    def _declared_units(self) -> Iterator[tuple[str, Forms]]:
        """A unit may be named by a word, as "{word}". Where that word is a currency, it keeps its usual form."""
        for name, forms in (self._file.units | self._story.units).items():
            named = str(template(name).bind(self._plain_words))
            if named == name or not is_currency(named):
                yield named, self._unit_forms(forms)

    def _unit_forms(self, forms: str | dict[str, str]) -> Forms:
        patterns = {OTHER: forms} if isinstance(forms, str) else forms
        return tuple((form, str(template(text).bind(self._plain_words))) for form, text in patterns.items())


_MOST_KEPT = 100_000


@lru_cache(maxsize=4096)
def _answers(notation: object, places: int | None, factor: int) -> dict[tuple[tuple[int, int], str], Answer]:
    """The amounts written so far in one way, which many stories share."""
    return {}


def has_letters(entry: Entry) -> bool:
    """Whether it has words of its own, outside its slots."""
    return any(_LETTER.search(template(text).fixed_text) for text in leaves(entry))
