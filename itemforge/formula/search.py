"""Solving for particular numbers, where a plan does not settle the matter.

Everything rests on one question: is there a solution of the statements at which a claim holds? "Yes" comes with a
point that has been checked against them. "No" comes from linear inequalities that every such point would satisfy and
that have no solution. Where neither can be shown, the formula is refused as too hard.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import Any

import sympy

from itemforge.formula.algebra import Case, cases, difference, expression, is_settled, settled_value
from itemforge.formula.errors import TooHard, Undefined
from itemforge.formula.evaluation import COMPARE, compiled
from itemforge.formula.irrationals import lift, lower, sign
from itemforge.formula.logic import branches
from itemforge.formula.problem import Problem
from itemforge.formula.result import Result, picked, settled, several
from itemforge.formula.simplex import Inequality, feasible_point
from itemforge.formula.tree import COMPARISONS, CONNECTIVES, Node, Values, apply, const

_Cell = tuple[Inequality, ...]
_REACHES = (1,) * 24 + (10,) * 16  # near first; a rounded answer may change only far away
_MAX_FACTORS = 5
_BEYOND = "The solver cannot tell how many answers it has. Write it in simpler steps, or work more of it out."


def search(problem: Problem, unknowns: Sequence[str]) -> Result:
    """`problem` has its numbers in place, and so no names but the unknowns."""
    solutions = _solutions(problem.facts, frozenset(problem.asked), tuple(unknowns))
    point = solutions.find(const(True))
    if point is None:
        return Result("none", problem.kind, reason="no values fit all the statements", contradictory=True)
    if problem.kind == "option":
        follows = [compiled(claim)(point) and solutions.find(apply("not", claim)) is None for claim in problem.asked]
        return picked(follows, problem.otherwise)
    asked = problem.asked[0]
    answer = compiled(asked)(point)
    differs = (
        apply("!=", asked, const(answer)) if problem.kind == "number" else apply("not", asked) if answer else asked
    )
    other = solutions.find(differs)
    if other is None:
        return settled(problem, [answer])
    return several(problem.kind, unknowns, (answer, point), (compiled(asked)(other), other))


class _Solutions:
    def __init__(self, facts: tuple[Node, ...], asked: frozenset[Node], unknowns: tuple[str, ...]) -> None:
        self.facts, self.asked = [compiled(fact) for fact in facts], [compiled(tree) for tree in asked]
        equations = [fact for fact in facts if fact.op == "="]
        self.spaces = [_Space(case, facts) for case in cases(equations, unknowns)]
        self.find = cache(self._find)

    def _find(self, claim: Node) -> Values | None:
        """A solution at which the claim holds and all that is asked has a value; None if there is certainly none."""
        holds, unsure = compiled(claim), False
        for space in self.spaces:
            for cell, start in space.cells(claim):
                for numbers in space.samples(cell, start):
                    try:
                        point = space.values_at(numbers)
                        if all(fact(point) for fact in self.facts) and holds(point):
                            for asked in self.asked:
                                asked(point)
                            return point
                    except Undefined:
                        continue
                unsure = unsure or bool(space.symbols)
        if unsure:
            raise TooHard(_BEYOND)
        return None


_solutions = lru_cache(maxsize=256)(_Solutions)  # options in another order ask the same


class _Space:
    """One case of the equations, whose free unknowns are the axes."""

    def __init__(self, case: Case, facts: tuple[Node, ...]) -> None:
        self.case, self.facts = case, facts
        self.symbols = sorted({symbol for value in case.values() for symbol in value.free_symbols}, key=str)
        self.choices: dict[tuple[int, bool], tuple[Node, list[_Cell]]] = {}

    def values_at(self, numbers: list[Fraction]) -> Values:
        chosen = dict(zip(self.symbols, map(lift, numbers), strict=True))
        point = {key: value.xreplace(chosen) for key, value in self.case.items()}
        if not all(value.is_real for value in point.values()):
            raise Undefined("a value is not a real number")
        return {key: lower(value) for key, value in point.items()}

    def cells(self, claim: Node) -> Iterator[tuple[_Cell, list[Fraction]]]:
        """Convex pieces, each with a point inside, that together hold every solution at which the claim is true."""
        return self._cells([(claim, True), *((fact, True) for fact in self.facts)], ())

    def _cells(self, goals: list[tuple[Node, bool]], cell: _Cell) -> Iterator[tuple[_Cell, list[Fraction]]]:
        forks = []
        while goals:
            node, wanted = goals.pop()
            if node.op in CONNECTIVES or node.op == "if":
                ways = [(list(branch), ()) for branch in branches(node, wanted)]
            else:
                ways = [([], piece) for piece in self._pieces(node, wanted)]  # type: ignore[misc]
            if not ways:
                return
            if len(ways) == 1:
                goals, cell = goals + ways[0][0], cell + ways[0][1]
            else:
                forks.append(((node, wanted), ways))
        point = feasible_point(cell, len(self.symbols))
        if point is not None and forks:
            for more, piece in forks[0][1]:
                yield from self._cells([goal for goal, _ in forks[1:]] + more, cell + piece)
        elif point is not None:
            yield from self._whole_cells(cell, point)

    def _whole_cells(self, cell: _Cell, point: list[Fraction] | None) -> Iterator[tuple[_Cell, list[Fraction]]]:
        """The cell, cut until its point is whole wherever a statement demands that."""
        if point is None:
            return
        for fact in (fact for fact in self.facts if fact.op == "whole"):
            if (line := self._line(expression(fact.args[0], self.case))) is not None:
                value = line.constant + sum(weight * point[index] for index, weight in line.weights.items())
                if value.denominator > 1:
                    below = line._replace(constant=line.constant - math.floor(value)).opposite(strict=False)
                    for cut in (line._replace(constant=line.constant - math.ceil(value)), below):
                        yield from self._whole_cells((*cell, cut), feasible_point((*cell, cut), len(self.symbols)))
                    return
        yield cell, point

    def _pieces(self, node: Node, wanted: bool) -> list[_Cell]:
        if (id(node), wanted) not in self.choices:
            try:
                pieces = self._sign_pieces(node, wanted)
            except Undefined:
                pieces = []
            self.choices[id(node), wanted] = node, pieces  # the node is kept so that its id is not used again
        return self.choices[id(node), wanted][1]

    def _sign_pieces(self, node: Node, wanted: bool) -> list[_Cell]:
        """Cells that cover where a simple claim has the wanted truth value. If nothing is known, that is all space."""
        if is_settled(node, self.case):
            return [()] if bool(settled_value(node, self.case)) == wanted else []
        gap = difference(node, self.case) if node.op in COMPARISONS else None
        if gap is None:
            return [()]
        signs = {side for side in (-1, 0, 1) if COMPARE[node.op](side, 0) == wanted}
        if (line := self._line(gap)) is not None and signs in ({0, 1}, {-1, 0}):
            return [(line if 1 in signs else line.opposite(strict=False),)]
        gap = sympy.cancel(gap) if gap.is_rational_function() else sympy.simplify(gap)
        if gap.is_number:
            return [()] if gap.is_real and sign(gap) in signs else []
        return self._factor_pieces(gap, signs)

    def _factor_pieces(self, gap: Any, signs: set[int]) -> list[_Cell]:
        """Cells in which `gap` has one of the signs, if it is made of linear factors; otherwise all space."""
        if not gap.is_rational_function():
            return [()]
        (top, above), (bottom, below) = (sympy.factor_list(part) for part in gap.as_numer_denom())
        lines = [line for factor, _ in above + below if (line := self._line(factor)) is not None]
        if len(lines) < len(above + below) or len(lines) > _MAX_FACTORS:
            return [()]
        pieces = []
        for sides in product(*[(1, -1, 0)] * len(above), *[(1, -1)] * len(below)):
            powers = (side**times for side, (_, times) in zip(sides, above + below, strict=True))
            if sign(top * bottom) * math.prod(powers) in signs:
                pieces.append(tuple(bound for pair in zip(lines, sides, strict=True) for bound in _on_side(*pair)))
        return pieces

    def _line(self, value: Any) -> Inequality | None:
        """`value >= 0`, if the value is linear with rational weights."""
        if value is None:
            return None
        parts = dict(sympy.expand(value).as_coefficients_dict())
        if not all(weight.is_Rational and (term == 1 or term.is_Symbol) for term, weight in parts.items()):
            return None
        constant = Fraction(lower(parts.pop(sympy.S.One, 0)))
        return Inequality(
            {self.symbols.index(term): Fraction(lower(weight)) for term, weight in parts.items()}, constant
        )

    def samples(self, cell: _Cell, start: list[Fraction]) -> Iterator[list[Fraction]]:
        """Points to try, most of them in the cell. They are the same on every run."""
        yield start
        chance, middle = Random(0), start
        for reach in _REACHES if self.symbols else ():
            weights = {index: Fraction(chance.choice((-3, -2, -1, 1, 2, 3))) for index in range(len(start))}
            step = Fraction(chance.choice((1, 10, 100, 1000, 10_000)) * reach, 1000)
            further = Inequality(weights, -step - sum(weight * middle[index] for index, weight in weights.items()))
            if (far := feasible_point((*cell, further), len(start))) is not None:
                middle = [(one + other) / 2 for one, other in zip(middle, far, strict=True)]
                yield from ([Fraction(round(number)) for number in far], far, middle)


def _on_side(line: Inequality, side: int) -> _Cell:
    if not side:
        return line, line.opposite(strict=False)
    return (line._replace(strict=True) if side > 0 else line.opposite(strict=True),)
