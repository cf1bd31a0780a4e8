"""The part of a family file that no story changes: its numbers, derived values, guards and answers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from itemforge.bank.item import Role
from itemforge.bank.locales import is_currency
from itemforge.bank.numbers import Exact, parse_exact
from itemforge.errors import ItemforgeError
from itemforge.formula import Template
from itemforge.generators.axes import number_of, numbers_of
from itemforge.generators.declared.cases import Entry, entry_of, for_role, leaves, selectors
from itemforge.generators.declared.form import (
    FamilyFile,
    NumberForm,
    OptionForm,
    Places,
    Range,
    RoleForm,
    Table,
    converted,
)
from itemforge.generators.family import NO_LIMITS, Axis, Mistake, Value
from itemforge.generators.story import Span
from itemforge.limits import MAX_NESTING, MAX_QUESTION_CHARS

_MAX_SPELT_OUT = 5 * MAX_QUESTION_CHARS
_NAME = re.compile(r"[^\W\d]\w*")


class Derived(Table, frozen=True):
    """What a derived value may have beside its formula."""

    unit: str = ""
    places: Places | None = None
    about: str = ""
    highest: str = ""


class Option(NamedTuple):
    claim: Entry | None
    tempts: Entry | None
    amount: Entry | None
    when: Entry | None


class Rule(NamedTuple):
    """How one role gets its answers, with what it takes over from the trap."""

    key: Entry | None
    lure: Entry | None
    memorised: Entry | None
    given: Entry | None
    solution: Entry | None
    pull: Entry | None
    outcomes: tuple[Entry, ...]
    unit: str
    places: int | None
    answer: str
    currency: str  # the unit, where it is one


class _Templates(dict[str, Template]):
    """Formulas by their text, each parsed when it is first needed."""

    def __init__(self, givens: Sequence[str]) -> None:
        self._givens = givens

    def __missing__(self, formula: str) -> Template:
        return self.setdefault(formula, Template(formula, givens=self._givens))


class Theory:
    def __init__(self, file: FamilyFile) -> None:
        self._read_numbers(file)
        self.guards = {name: entry_of(written, f"guards.{name}") for name, written in file.guards.items()}
        self.options = {label: _option(label, form) for label, form in file.options.items()}
        self.has_claims = any(option.claim is not None for option in self.options.values())
        self.has_amounts = any(option.amount is not None for option in self.options.values())
        self.paired = file.pair is not None
        self.rules = {role: _rule(role, form, file.trap) for role, form in file.roles().items()}
        # The roles whose answers can make a draw be passed over.
        self.deciding_roles = [
            role for role, rule in self.rules.items() if role == "trap" or self.options or rule.currency
        ]
        self.templates = _Templates(self.amounts)
        self.common_slots: dict[bytes, dict[str, Any]] = {}  # kept here by `Texts`
        self._sizes: dict[str, int] = {}
        for name in self.formulas:
            self._size(name, ())
        self.guards_by_role = [guard for role in self.rules for guard in self._guards_for(role)]

    def _read_numbers(self, file: FamilyFile) -> None:
        """What is drawn, and what is derived from it."""
        self.numbers = {
            name: form if isinstance(form, NumberForm) else NumberForm(values=form)
            for name, form in file.numbers.items()
        }
        self.axes = {name: _axis(name, form) for name, form in self.numbers.items()}
        self.labels = {name: labels for name, axis in self.axes.items() if (labels := _labels(axis))}
        self.derived: dict[str, Derived] = {}
        self.formulas: dict[str, Entry] = {}
        for name, written in file.derived.items():
            self._add_derived(name, written)
        self.amounts = [name for name in (*self.numbers, *self.derived) if name not in self.labels]
        self.percentages = {name for name in self.amounts if self.unit_of(name) == "%"}

    def unit_of(self, name: str) -> str:
        return (self.numbers.get(name) or self.derived[name]).unit

    def _guards_for(self, role: Role) -> list[tuple[Role, str, Entry]]:
        """Each guard for the trap; for another role, those that depend on the role."""
        return [
            (role, f"guards.{name}", settled)
            for name, guard in self.guards.items()
            if (role == "trap" or self._depends_on_role(guard)) and (settled := for_role(guard, role)) is not None
        ]

    def _depends_on_role(self, entry: Entry) -> bool:
        return "role" in selectors(entry) or any(
            self._depends_on_role(self.formulas[n]) for n in set(self._uses(entry))
        )

    def _uses(self, entry: Entry) -> list[str]:
        """The derived values that `entry` names, once for each mention."""
        return [name for name in names_in(" ".join([*leaves(entry), *selectors(entry)])) if name in self.formulas]

    def _size(self, name: str, users: tuple[str, ...]) -> int:
        """The length of a derived value's formula once it is spelt out. It refuses circles, and what is too large."""
        if name in users:
            raise Mistake(f"derived.{name}: It depends on itself ({' > '.join([*users, name])}). Rename what it asks.")
        if name not in self._sizes and len(users) < MAX_NESTING:
            entry = self.formulas[name]
            inner = (self._size(used, (*users, name)) for used in self._uses(entry))
            self._sizes[name] = sum(map(len, leaves(entry))) + sum(inner)
        if self._sizes.get(name, _MAX_SPELT_OUT + 1) > _MAX_SPELT_OUT:
            raise Mistake(f"derived.{name}: It rests on too many other derived values. Simplify it.")
        return self._sizes[name]

    def _add_derived(self, name: str, written: object) -> None:
        where, beside = f"derived.{name}", {}
        if name in self.numbers:
            raise Mistake(f"{where}: [numbers] has this name too. Rename one.")
        if isinstance(written, dict):
            beside = {key: value for key, value in written.items() if key in Derived.__struct_fields__}
            written = {key: value for key, value in written.items() if key not in beside}
        self.derived[name] = converted(beside, Derived, where)
        if not (highest := self.derived[name].highest):
            self.formulas[name] = entry_of(written, where)
        elif highest not in self.numbers or highest in self.labels:
            raise Mistake(f"{where}: `highest` must name one of the [numbers].")


def names_in(formula: str) -> list[str]:
    return _NAME.findall(formula)


def plain(value: Exact) -> Exact:
    """A whole number as an int, on which arithmetic is many times faster."""
    return value.numerator if value.denominator == 1 else value


def _share(percentage: Exact) -> Exact:
    return plain(Fraction(percentage, 100))


def _axis(name: str, form: NumberForm) -> Axis:
    if (form.first is None) != (form.last is None) or (form.values and form.first is not None):
        raise Mistake(f"numbers.{name}: Give both `from` and `to`, or else `values`.")
    given = form.values if form.first is None or form.last is None else Span(form.first, form.last, form.step)
    try:
        values, varied = _values(given), _values(form.varied)
        limits = (number_of(form.limits[0]), number_of(form.limits[1])) if form.limits else NO_LIMITS
    except ItemforgeError as error:
        raise Mistake(f"numbers.{name} {error}.") from None
    handed = _share if form.unit == "%" else plain
    about = form.about or name.replace("_", " ")
    return Axis(about, values, limits, form.whole, form.labels, varied, places=form.places, handed=handed)


def _values(given: Range) -> Sequence[Value]:
    if isinstance(given, tuple) and all(isinstance(v, str) and parse_exact(v.rstrip("%")) is None for v in given):
        return given
    return numbers_of(given)


def _labels(axis: Axis) -> list[str]:
    return [value for value in dict.fromkeys([*axis.values, *axis.varied, *axis.labels]) if isinstance(value, str)]


def _optional(written: object, where: str) -> Entry | None:
    return None if written is None else entry_of(written, where)


def _option(label: str, form: OptionForm | str) -> Option:
    return Option(*(_optional(getattr(form, part, None), f"options.{label}.{part}") for part in Option._fields))


def _rule(role: Role, form: RoleForm, trap: RoleForm) -> Rule:
    def entry(part: str, inherits: bool = False) -> Entry | None:
        written = getattr(form, part)
        if written is None and inherits:
            return for_role(_optional(getattr(trap, part), f"trap.{part}"), role)
        return for_role(_optional(written, f"{role}.{part}"), role)

    formulas = form.formula if isinstance(form.formula, tuple) else () if form.formula is None else (form.formula,)
    follows, unit = form.key is None, (trap.unit or "") if form.unit is None else form.unit
    return Rule(
        key=entry("key", follows),
        lure=entry("lure"),
        memorised=entry("memorised"),
        given=entry("given", follows),
        solution=entry("solution", follows),
        pull=entry("pull"),
        outcomes=tuple(entry_of(formula, f"{role}.formula") for formula in formulas),
        unit=unit,
        currency=unit if is_currency(unit) else "",
        places=trap.places if form.places is None else form.places,
        answer=form.answer or trap.answer or "{amount}",
    )
