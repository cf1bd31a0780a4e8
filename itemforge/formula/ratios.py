"""The four operations on pairs of ints, which is several times quicker than making a Fraction at every step.

A pair is a numerator and a positive denominator, not in lowest terms. A value that is irrational has no
`as_integer_ratio`, so a function from here raises AttributeError on it, and the caller takes the general way.
"""

from collections.abc import Callable, Mapping
from typing import Any

from itemforge.formula.arithmetic import RATIONAL
from itemforge.formula.errors import Undefined
from itemforge.formula.tree import Node

Pair = tuple[int, int]
PairFunction = Callable[[Mapping[Any, Any]], Pair]
_Compile = Callable[[Node], Callable[[Mapping[Any, Any]], Any]]
LEVELS_BETWEEN_SIZE_CHECKS = 4


def pair_of(node: Node, compile_other: _Compile) -> PairFunction:
    """The function for any amount. `compile_other` takes what is no plain arithmetic, or is due a check of its size."""
    if node.op == "name":
        key = node.value
        return lambda values: values[key].as_integer_ratio()
    if node.op == "const" and type(node.value) in RATIONAL:
        pair = node.value.as_integer_ratio()
        return lambda values: pair
    if node.op in OPERATIONS and node.height % LEVELS_BETWEEN_SIZE_CHECKS:
        return OPERATIONS[node.op](*(pair_of(arg, compile_other) for arg in node.args))
    other = compile_other(node)
    return lambda values: other(values).as_integer_ratio()


def _sum(left: PairFunction, right: PairFunction, sign: int = 1) -> PairFunction:
    def add(values: Mapping[Any, Any]) -> Pair:
        a, b = left(values)
        c, d = right(values)
        return (a + sign * c, b) if b == d else (a * d + sign * c * b, b * d)

    return add


def _product(left: PairFunction, right: PairFunction) -> PairFunction:
    def multiply(values: Mapping[Any, Any]) -> Pair:
        a, b = left(values)
        c, d = right(values)
        return a * c, b * d

    return multiply


def _quotient(left: PairFunction, right: PairFunction) -> PairFunction:
    def divide(values: Mapping[Any, Any]) -> Pair:
        a, b = left(values)
        c, d = right(values)
        if not c:
            raise Undefined("it divides by zero")
        return (a * d, b * c) if c > 0 else (-a * d, -b * c)

    return divide


def _negation(inner: PairFunction) -> PairFunction:
    def negate(values: Mapping[Any, Any]) -> Pair:
        a, b = inner(values)
        return -a, b

    return negate


OPERATIONS: dict[str, Callable[..., PairFunction]] = {
    "+": _sum,
    "-": lambda left, right: _sum(left, right, -1),
    "*": _product,
    "/": _quotient,
    "neg": _negation,
}
