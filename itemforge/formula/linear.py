"""Deciding claims where everything is linear in the unknowns. That needs no algebra, and so spares importing sympy."""

from collections.abc import Sequence
from fractions import Fraction

from itemforge.formula.arithmetic import RATIONAL, bounded, divide
from itemforge.formula.errors import Undefined
from itemforge.formula.evaluation import COMPARE, compiled
from itemforge.formula.problem import Problem
from itemforge.formula.result import Result, picked, settled
from itemforge.formula.simplex import Inequality, feasible_point
from itemforge.formula.tree import Node, Number, apply, const, keys_in

_SIDES = {"<": -1, "=": 0, ">": 1}


class _NotLinear(Exception):
    pass


def decide_linear(problem: Problem, unknowns: Sequence[str]) -> Result | None:
    """The option that follows, or the claim's truth. `problem` is as for `search`, to which None leaves it."""

    def gap(comparison: Node) -> list[Number]:
        if comparison.op not in COMPARE:
            raise _NotLinear
        left, right = comparison.args
        if left.op == "/" and apply(">", left.args[1], const(0)) in problem.facts:  # as in a conditional chance
            left, right = left.args[0], apply("*", right, left.args[1])
        return _line(apply("-", left, right), unknowns)

    def can_be(claim: Node, truth: bool) -> bool:
        """Whether some solution of the facts gives the claim this truth value."""
        if claim.op == "const":
            return bool(claim.value) == truth
        line, sides = gap(claim), [side for side, sign in _SIDES.items() if COMPARE[claim.op](sign, 0) == truth]
        cases = [_bounds(line, side) for side in sides]
        if any(all(bound.holds(known) for bound in case) for case in cases):
            return True
        return any(feasible_point(facts + case, len(unknowns)) is not None for case in cases)

    if problem.kind == "number" or any(fact.op == "!=" for fact in problem.facts):
        return None
    try:
        facts = [bound for fact in problem.facts for bound in _bounds(gap(fact), fact.op)]
        if not (known := feasible_point(facts, len(unknowns)) or []):
            return None
        follows = [not can_be(claim, False) for claim in problem.asked]
        if problem.kind == "option":
            return picked(follows, problem.otherwise)
        return settled(problem, follows) if follows[0] or not can_be(problem.asked[0], True) else None
    except (_NotLinear, Undefined):
        return None


def _bounds(line: list[Number], op: str) -> list[Inequality]:
    """What says that the line compares so with 0."""
    *weights, constant = map(Fraction, line)
    above = Inequality({index: weight for index, weight in enumerate(weights) if weight}, constant, op == ">")
    below = above.opposite(strict=op == "<")
    return [above, below] if op == "=" else [above if op in (">", ">=") else below]


def _line(node: Node, unknowns: Sequence[str]) -> list[Number]:
    """An amount as a weight for each unknown, and then a constant."""
    if not keys_in(node):
        if type(value := compiled(node)({})) not in RATIONAL:
            raise _NotLinear
        return [*[0] * len(unknowns), value]
    if node.op == "name":
        return [*(int(unknown == node.value) for unknown in unknowns), 0]
    if node.op not in ("+", "sum", "-", "neg", "*", "/"):
        raise _NotLinear
    lines = [_line(arg, unknowns) for arg in node.args]
    if node.op in ("*", "/"):
        return _scaled(node.op, lines[0], lines[1])
    if node.op in ("-", "neg"):
        lines[-1] = [-part for part in lines[-1]]
    return [bounded(sum(parts)) for parts in zip(*lines, strict=True)]


def _scaled(op: str, left: list[Number], right: list[Number]) -> list[Number]:
    """The product or quotient of two lines, of which one must be a constant."""
    line, scale = (right, left) if op == "*" and any(right[:-1]) else (left, right)
    if any(scale[:-1]):
        raise _NotLinear
    return [bounded(part * scale[-1] if op == "*" else divide(part, scale[-1])) for part in line]
