"""One draw as one role sees it: its numbers, its answers, and its formulas with those numbers filled in."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct

from itemforge.bank.item import Role
from itemforge.bank.locales import currency_places
from itemforge.bank.numbers import Exact, decimal_places, exact_text, number_text
from itemforge.formula import FormulaError, NoSingleAnswer, write_number
from itemforge.generators.declared.cases import OTHER, Entry
from itemforge.generators.declared.theory import Theory, plain
from itemforge.generators.family import Mistake, which

_STATEMENTS = re.compile(r"[;\n]|\bask\b")
_NO_AMOUNTS: Mapping[str, Exact] = {}
_ASK = re.compile(r"\bask\b")


class PassedOver(Mistake):
    """The draw makes no item. It is a mistake only where every draw is like it."""


def why_unpayable(amount: Exact, currency: str) -> str:
    """Nothing where `amount` is a whole number of the currency's smallest coin."""
    places = currency_places(currency)
    if 10**places % amount.denominator == 0:
        return ""
    return "is not a whole number of cents" if places == 2 else f"is finer than {currency} has coins for"


class Answers(Struct, gc=False):
    """Amounts for an open question, and otherwise labels."""

    key: Exact | str | None
    lure: Exact | str | None
    memorised: Exact | str | None
    offered: tuple[str, ...]
    amounts: Mapping[str, Exact]  # of the options that are amounts


class Values(dict[str, Any]):
    """What was drawn, by name. A derived value is worked out when it is first asked for."""

    __slots__ = ("_answers", "_others", "refusal", "role", "theory", "trap", "written")

    def __init__(
        self, theory: Theory, drawn: Mapping[str, Any], role: Role = "trap", trap: "Values | None" = None
    ) -> None:
        self.update(drawn)
        self.theory, self.role, self.trap = theory, role, trap
        self.refusal: str | None = None  # on the trap, once `why_refused` has been asked
        self.written: dict[object, Any] = {}  # kept for the other stories that draw the same numbers
        self._answers: Answers | None = None
        self._others: dict[Role, Values] | None = None

    def in_role(self, role: Role) -> "Values":
        """On the trap: the same draw as another role sees it."""
        if role == "trap":
            return self
        if self._others is None:
            self._others = {}
        if role not in self._others:
            drawn = {name: value for name, value in self.items() if name not in self.theory.formulas}
            self._others[role] = Values(self.theory, drawn, role, self)
        return self._others[role]

    def why_refused(self) -> str:
        """On the trap: why the draw is passed over; nothing where it is admitted."""
        try:
            for role, where, guard in self.theory.guards_by_role:
                if not (self if role == "trap" else self.in_role(role)).holds(guard, where, True):
                    return where
            for role in self.theory.deciding_roles:
                self.in_role(role).answers()
        except PassedOver as reason:
            return str(reason)
        return ""

    def __missing__(self, name: str) -> Any:
        theory, where = self.theory, f"derived.{name}"
        if name not in theory.formulas:
            raise Mistake(f"numbers.{name}: It has no value here. Give it one, or use it only where it is not `unset`.")
        entry = theory.formulas[name]
        value = self.evaluate(entry if type(entry) is str else self.needed(entry, where), where)
        derived = theory.derived[name]
        self[name] = value = value if derived.places is None else rounded(value, derived.places, derived.unit)
        return value

    def evaluate(self, formula: str, where: str) -> Any:
        try:
            return self.theory.templates[formula].evaluate(self)
        except NoSingleAnswer as error:
            raise PassedOver(f"{where} has no single answer ({error.reason.rstrip('.')})") from None
        except FormulaError as error:
            raise Mistake(f"{where}: {error}") from None

    def holds(self, entry: Entry | None, where: str, default: bool) -> bool:
        """Whether a condition is true; `default` where no case fits."""
        condition = entry if type(entry) is str else self.pick(entry)
        if condition is None:
            return default
        if type(truth := self.evaluate(condition, where)) is not bool:
            raise Mistake(f"{where}: It gives a number. Write a condition, such as `a > b` or `whole(a)`.")
        return truth

    def case(self, by: str) -> str:
        """Which of a table's cases holds."""
        if by in self.theory.axes or by in self.theory.derived:
            value = self.get(by, "unset") if by in self.theory.axes else self[by]
        elif by in ("role", "key"):
            value = self.role if by == "role" else self.answers().key
        else:
            value = self.evaluate(by, f"by = {by!r}")
        if isinstance(value, str | bool):
            return value if isinstance(value, str) else str(value).lower()
        return exact_text(value * 100 if by in self.theory.percentages else value)

    def pick(self, entry: Entry | None, used: set[str] | None = None) -> str | None:
        """The case of `entry` that holds, if any. What chose it is added to `used`."""
        while entry is not None and not isinstance(entry, str):
            if used is not None and entry.by in self.theory.labels and entry.by in self:
                used.add(entry.by)
            entry = entry.branches.get(self.case(entry.by), entry.branches.get(OTHER))
        return entry

    def needed(self, entry: Entry | None, where: str, used: set[str] | None = None) -> str:
        picked = self.pick(entry, used)
        if picked is None:
            case = "" if entry is None or isinstance(entry, str) else f" where {entry.by} is {self.case(entry.by)}"
            raise Mistake(f"{where}: It has nothing for the {self.role}{case}. Add that case, or `other`.")
        return picked

    def answers(self) -> Answers:
        if self._answers is None:
            self._answers = self._choice() if self.theory.options else self._amounts()
        return self._answers

    def key_formula(self, order: Sequence[str], used: set[str] | None = None) -> str:
        """The formula that gives the key, for options in this order; empty where none does."""
        theory = self.theory
        if theory.has_claims:
            claims = {label: self.pick(theory.options[label].claim, used) or "false" for label in order}
            return which(claims, self.pick(theory.rules[self.role].given, used) or "")(order)
        if theory.paired or (theory.options and not theory.has_amounts):
            return ""
        return self.after_given(self.needed(theory.rules[self.role].key, f"{self.role}.key", used), used)

    def outcome_formulas(self, used: set[str] | None = None) -> list[str]:
        entries = self.theory.rules[self.role].outcomes
        return [self.after_given(self.needed(entry, f"{self.role}.formula", used), used) for entry in entries]

    def outcomes(self) -> list[Exact]:
        return [self.evaluate(formula, f"{self.role}.formula") for formula in self.outcome_formulas()]

    def after_given(self, formula: str, used: set[str] | None = None) -> str:
        given = self.pick(self.theory.rules[self.role].given, used)
        if not given:
            return formula
        return f"{given}; {formula}" if _ASK.search(formula) else f"{given}; ask {formula}"

    def filled(self, formula: str, shown: Collection[str], used: set[str]) -> str:
        """`formula` with its numbers. A derived value that is not `shown` is spelt out. `used` gets those put in."""
        theory = self.theory
        if (name := formula.strip()) in theory.formulas and name not in shown and theory.derived[name].places is None:
            return self.filled(self.needed(theory.formulas[name], f"derived.{name}", used), shown, used)
        template, terms = theory.templates[formula], {}
        for name in template.uses:
            if name in shown or name not in theory.formulas:
                used.add(name)
                terms[name] = _term(*self[name].as_integer_ratio(), name in theory.percentages)
            else:
                terms[name] = self._spelt_out(name, shown, used)
        return template.fill(terms)

    def _spelt_out(self, name: str, shown: Collection[str], used: set[str]) -> str:
        derived = self.theory.derived[name]
        inner = self.filled(self.needed(self.theory.formulas[name], f"derived.{name}", used), shown, used)
        if _STATEMENTS.search(inner):
            raise Mistake(
                f"derived.{name}: The key rests on it, and no text shows it, so it must be one expression without "
                "`;` or `ask`. Move its statements into the key's formula."
            )
        if derived.places is not None:
            return f"round({inner}, {derived.places + 2 * (derived.unit == '%')})"
        return inner if inner.rstrip("%").replace(".", "").isdigit() else f"({inner})"

    def _amount(self, part: str, entry: Entry | None) -> Exact | None:
        formula = entry if type(entry) is str else self.pick(entry)
        if formula is None:
            return None
        rule, where = self.theory.rules[self.role], f"{self.role}.{part}"
        value: Exact = self.evaluate(self.after_given(formula) if rule.given else formula, where)
        if type(value) is bool:
            raise Mistake(f"{where}: It gives true or false. For such a question, give [options] with claims.")
        if rule.places is not None:
            return rounded(value, rule.places, rule.unit)
        if rule.currency and (reason := why_unpayable(value, rule.currency)):
            raise PassedOver(f"{where} {reason}")
        return value

    def _amounts(self) -> Answers:
        if self.theory.paired:
            return Answers(None, None, None, (), {})
        rule = self.theory.rules[self.role]
        key = self._amount("key", rule.key if type(rule.key) is str else self.needed(rule.key, f"{self.role}.key"))
        return self._completed(key, self._amount, None, (), _NO_AMOUNTS)

    def _choice(self) -> Answers:
        theory, rule = self.theory, self.theory.rules[self.role]
        offered = tuple(
            label
            for label, option in theory.options.items()
            if option.when is None or self.holds(option.when, f"options.{label}.when", False)
        )
        if theory.paired:
            return Answers(None, None, None, offered, {})
        found = {label: self._amount(f"options.{label}", theory.options[label].amount) for label in offered}
        amounts = {label: amount for label, amount in found.items() if amount is not None}
        if len(set(amounts.values())) < len(amounts):
            raise PassedOver("two options are the same amount")

        def label_of(part: str, entry: Entry | None) -> str | None:
            picked = self.pick(entry)
            if picked is None or picked in theory.options:
                return picked if picked in offered else None
            amount = self._amount(part, picked)
            return next((label for label in amounts if amounts[label] == amount), None)

        if theory.has_claims:
            key = offered[self.evaluate(self.key_formula(offered), f"the options' claims, in the {self.role},")]
        elif (key := label_of("key", self.needed(rule.key, f"{self.role}.key"))) is None:
            raise PassedOver(f"{self.role}.key is none of the options")
        return self._completed(key, label_of, self._tempting(offered), offered, amounts)

    def _tempting(self, offered: Sequence[str]) -> str | None:
        options, fallback, holding = self.theory.options, None, []
        for label in offered:
            condition = self.pick(options[label].tempts)
            if condition == "otherwise":
                fallback = label
            elif condition is not None and self.holds(self.after_given(condition), f"options.{label}.tempts", False):
                holding.append(label)
        return fallback if not holding else holding[0] if len(holding) == 1 else None

    def _completed(
        self,
        key: Exact | str | None,
        find: Callable[[str, Entry | None], Exact | str | None],
        tempting: str | None,
        offered: tuple[str, ...],
        amounts: Mapping[str, Exact],
    ) -> Answers:
        """The key with the lure and the memorised reply, which `find` gives. One that equals the key is dropped."""
        rule = self.theory.rules[self.role]
        self._answers = answers = Answers(key, None, None, offered, amounts)  # for cases by key
        try:
            lure = tempting if rule.lure is None else self._wrong("lure", rule.lure, find)
            memorised = None if rule.memorised is None else self._wrong("memorised", rule.memorised, find)
        finally:
            self._answers = None
        if offered and memorised not in offered:
            memorised = None
        if lure is not None and (lure == key or (offered and lure not in offered)):
            lure = None
        if lure is None and self.role == "trap":
            raise PassedOver("the trap has no lure that differs from its key")
        answers.lure, answers.memorised = lure, None if memorised is None or memorised == key else memorised
        return answers

    def _wrong(
        self, part: str, entry: Entry, find: Callable[[str, Entry | None], Exact | str | None]
    ) -> Exact | str | None:
        picked = entry if type(entry) is str else self.pick(entry)
        if picked not in ("trap.key", "trap.lure"):
            return find(part, picked)
        if self.trap is None:
            return None
        return self.trap.answers().key if picked == "trap.key" else self.trap.answers().lure


def rounded(value: Exact, places: int, unit: str) -> Exact:
    """To `places` as it is written, with halves away from 0."""
    return plain(Fraction(number_text(value, places + 2 * (unit == "%")).replace(",", "")))


@lru_cache(maxsize=65_536)
def _term(top: int, bottom: int, is_percentage: bool) -> str:
    value = top if bottom == 1 else Fraction(top, bottom)
    if is_percentage and value >= 0 and decimal_places(value) is not None:
        return f"{exact_text(value * 100)}%"
    return write_number(value)
