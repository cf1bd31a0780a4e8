"""What solving a formula gives."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from itemforge.formula.arithmetic import RATIONAL, bounded, irrationals
from itemforge.formula.numerals import show_number
from itemforge.formula.problem import Kind, Problem
from itemforge.formula.tree import Values


class Witness(Struct, frozen=True):
    """An answer, and values of the unknowns that give it and fit every statement."""

    answer: str
    values: dict[str, str]


class Result(Struct, frozen=True, gc=False):
    """A formula's answer, or the reason why it has none or several."""

    outcome: Literal["one", "none", "several"]
    kind: Kind
    value: Fraction | None = None
    exact: bool = True  # an irrational value is given to 30 digits
    truth: bool | None = None
    left_open: bool = False  # in logic: neither the conclusion nor its denial follows
    option: int | None = None
    options: int = 0  # how many `which` has
    with_members: "Result | None" = None  # in logic: the verdict if no class is empty, where that is another
    contradictory: bool = False
    witnesses: tuple[Witness, ...] = ()
    reason: str = ""

    @property
    def needs_members(self) -> bool:
        return self.with_members is not None

    @property
    def answer(self) -> str:
        """The answer as text; empty unless there is exactly one."""
        if self.value is not None:
            return show_number(self.value, exact=self.exact)
        if self.option is not None:
            return f"option {self.option + 1}"
        if self.truth is None:
            return ""
        if self.reason:  # only logic gives a reason for its one answer
            return "follows" if self.truth else "does not follow"
        return str(self.truth).lower()


def picked(follows: Sequence[bool], otherwise: int | None) -> Result:
    """The result of `which`, from whether each option's claim follows."""
    places = [place for place, holds in enumerate(follows) if holds] or ([] if otherwise is None else [otherwise])
    if len(places) == 1:
        return Result("one", "option", option=places[0], options=len(follows))
    if not places:
        return Result("none", "option", options=len(follows), reason="no option follows")
    witnesses = tuple(Witness(f"option {place + 1}", {}) for place in places[:2])
    reason = f"options {places[0] + 1} and {places[1] + 1} both follow"
    return Result("several", "option", options=len(follows), witnesses=witnesses, reason=reason)


def settled(problem: Problem, answers: Sequence[Any]) -> Result:
    """The result where each thing asked has one value."""
    if problem.kind == "option":
        return picked(answers, problem.otherwise)
    answer = answers[0]
    if type(answer) is Fraction:
        return Result("one", "number", bounded(answer))
    if problem.kind == "truth":
        return Result("one", "truth", truth=bool(answer))
    if type(answer) not in RATIONAL and type(answer := irrationals().simplest(answer)) not in RATIONAL:
        return Result("one", "number", irrationals().approximate(answer), exact=False)
    return Result("one", "number", Fraction(bounded(answer)))


def shown(value: Any) -> str:
    """Any value that a formula can take, as text."""
    if isinstance(value, bool):
        return str(value).lower()
    if type(value) not in RATIONAL and type(value := irrationals().simplest(value)) not in RATIONAL:
        return show_number(irrationals().approximate(value), exact=False)
    return show_number(value)


def several(kind: Kind, unknowns: Sequence[str], *cases: tuple[Any, Values]) -> Result:
    """The result where two cases, each an answer and the values that give it, both fit."""
    one, other = (Witness(shown(answer), {key: shown(at[key]) for key in unknowns}) for answer, at in cases)
    reason = f"both {one.answer} and {other.answer} fit" if kind == "number" else "it could be true or false"
    spellings: dict[str, str] = {}
    for key in unknowns:
        if spellings.setdefault(key.casefold(), key) != key:
            reason += f" ({spellings[key.casefold()]} and {key} are different names)"
    return Result("several", kind, witnesses=(one, other), reason=reason)
