"""Solving a formula. Texts that differ only in their numbers share one `Shape`, which is parsed and planned once."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from itemforge.formula.arithmetic import RATIONAL, bounded, sign
from itemforge.formula.clock import NeedsClock, require_clock, timed
from itemforge.formula.errors import FormulaError, TooHard, Undefined
from itemforge.formula.evaluation import Function, compiled
from itemforge.formula.linear import decide_linear
from itemforge.formula.logic import check_logic, decide
from itemforge.formula.numerals import NUMBER, read_number, tidy
from itemforge.formula.plan import plan_for
from itemforge.formula.probability import as_numbers
from itemforge.formula.problem import EVENT_FACTS, LOGICAL, problem_of
from itemforge.formula.result import Result, settled, several
from itemforge.formula.tree import Key, Node, Number, Values, keys_in
from itemforge.limits import MAX_FORMULA_CHARS

_MAX_SHAPES = 4_096
_SHORT_PLAN = 5  # steps; a longer plan could square a number often enough to fill the memory
_shapes: dict[tuple[str, ...], "Shape"] = {}


def solve(text: str) -> Result:
    """The answer of a formula. Raises FormulaError if it cannot be read, and TooHard if it is past a limit.

    >>> solve("bat + ball = 1.10; bat - ball = 1; ask ball").value
    Fraction(1, 20)
    """
    outcome = _outcome(text)
    if isinstance(outcome, FormulaError):
        raise type(outcome)(outcome.reason, outcome.position)
    return outcome


@lru_cache(maxsize=32_768)
def _outcome(text: str) -> Result | FormulaError:
    """A refusal is remembered too, since it may have taken seconds."""
    try:
        shape, values = shape_of(text)
        return shape.solve(values)
    except FormulaError as error:
        return type(error)(error.reason, error.position)


def is_formula(text: str) -> bool:
    """Whether text that might be anything is meant as a formula of this language. "H2O" and "E = m * c^2" are not."""
    try:
        shape, _ = shape_of(text)
    except FormulaError:
        return bool(re.search(r"(?:^|[;\n])[^\S\n]*+ask\b", text[:MAX_FORMULA_CHARS], re.IGNORECASE))
    return shape.is_logic or not shape.unknowns or bool(shape.stated.facts) or shape.problem is not shape.stated


def shape_of(text: str) -> tuple["Shape", Values]:
    """A formula's shape, and its numbers by their place."""
    check_length(text)
    parts = NUMBER.split(text)
    shape = _shapes.get(tuple(parts[::2]))
    if shape is None or "," in parts:  # what a comma between digits means depends on the digits
        text = tidy(text)
        parts = NUMBER.split(text)
        if (shape := _shapes.get(key := tuple(parts[::2]))) is None:
            if len(_shapes) >= _MAX_SHAPES:
                _shapes.clear()
            shape = _shapes[key] = Shape(text)
    return shape, dict(enumerate(map(read_number, parts[1::2])))


def check_length(text: str) -> None:
    if len(text) > MAX_FORMULA_CHARS:
        raise TooHard(f"The formula has over {MAX_FORMULA_CHARS:,} characters. Shorten it.")


class Shape:
    """A formula, ready to be solved for any values of its numbers and givens."""

    def __init__(self, text: str, givens: Collection[str] = ()) -> None:
        from itemforge.formula.syntax import parse  # lark is slow to import

        self.stated = self.problem = problem_of(parse(text), givens)
        self.is_logic = self.stated.uses(LOGICAL) is not None
        if self.is_logic:
            check_logic(self.stated, frozenset({*givens, *range(len(text))}))
        elif self.stated.uses({"p", *EVENT_FACTS}):
            self.problem = as_numbers(self.stated)
        facts, asked = self.problem.facts, self.problem.asked
        names = {key: None for tree in facts + asked for key in keys_in(tree) if isinstance(key, str)}
        self.unknowns = [key for key in names if key not in givens]
        if self.is_logic:
            return
        self.plan = timed(lambda: plan_for(facts, self.unknowns)) if self.unknowns else plan_for(facts, ())
        self.is_loose = self.plan.depends_on_free(asked)
        self.steps = _compiled_steps(self.plan.steps if self.plan.free else self.plan.needed_for(asked))
        self.checks = [compiled(check) for check in self.plan.checks]

    @cached_property
    def asked(self) -> list[Function]:
        return [compiled(tree) for tree in self.problem.asked]

    def solve(self, values: Values) -> Result:
        """`values` may have names added to it."""
        try:
            return self._solve(values)
        except NeedsClock:
            return timed(lambda: self._solve(values))

    def _solve(self, values: Values) -> Result:
        try:
            if self.is_logic:
                require_clock()
                return decide(self.problem, values)
            result = self._by_trials(values) if self.plan.free else self._by_plan(values)
        except Undefined as error:
            return Result("none", self.problem.kind, reason=str(error))
        if result is not None:
            return result
        require_clock()
        problem = self.problem.with_numbers({key: value for key, value in values.items() if key not in self.unknowns})
        if result := decide_linear(problem, self.unknowns):
            return result
        from itemforge.formula.search import search

        return search(problem, self.unknowns)

    def _by_plan(self, values: Values) -> Result | None:
        """None if a step cannot be carried out, so that the plan says nothing about these numbers."""
        try:
            for key, step in self.steps:
                values[key] = step(values)
        except Undefined:
            return None
        for check in self.checks:
            if not check(values):
                return Result("none", self.problem.kind, reason="no values fit all the statements", contradictory=True)
        return settled(self.problem, [asked(values) for asked in self.asked])

    def _by_trials(self, values: Values) -> Result | None:
        """Tries values for the free unknowns. One solution settles an answer that is fixed, and two show several."""
        if self.is_loose and self.problem.kind == "option":
            return None
        found: dict[bool, tuple[Any, Values]] = {}
        fallback = None
        for answers, point in self._trials(values):
            if not self.is_loose:
                return settled(self.problem, answers)
            natural = all(sign(point[key]) > 0 for key in self.unknowns)  # such witnesses convince a reader
            first = found.setdefault(natural, (answers[0], point))
            if sign(first[0] - answers[0]):
                fallback = fallback or (first, (answers[0], point))
                if natural:
                    return several(self.problem.kind, self.unknowns, first, (answers[0], point))
        return several(self.problem.kind, self.unknowns, *fallback) if fallback else None

    def _trials(self, values: Values) -> Iterator[tuple[list[Any], Values]]:
        sizes = sorted({abs(value) for value in values.values() if type(value) in RATIONAL} - {0})
        guesses: list[Number] = [1, 2, Fraction(1, 10), Fraction(1, 5), 10, 20]
        guesses += [
            size * share for size in sizes[:1] + sizes[-1:] for share in (Fraction(1, 10), Fraction(1, 5), 2, 3)
        ]
        for turn, guess in enumerate(guesses):
            point = values | {key: guess * (1 + place * (turn % 2)) for place, key in enumerate(self.plan.free)}
            try:
                for key, step in self.steps:
                    point[key] = step(point)
                if all(check(point) for check in self.checks):
                    yield [asked(point) for asked in self.asked], point
            except (Undefined, FormulaError):
                continue


def _compiled_steps(steps: list[tuple[Key, Node]]) -> list[tuple[Key, Function]]:
    def checked(step: Function) -> Function:
        return lambda values: bounded(step(values))

    short = len(steps) <= _SHORT_PLAN and sum(tree.height for _, tree in steps) <= _SHORT_PLAN
    return [(key, compiled(tree) if short else checked(compiled(tree))) for key, tree in steps]
