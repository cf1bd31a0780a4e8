"""Turning a tree into a Python function of its names' values. No text is ever run as code."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import Any

from itemforge.formula import ratios
from itemforge.formula.arithmetic import (
    FUNCTIONS,
    QUICK_TERMS,
    bounded,
    divide,
    fold,
    power,
    sign,
    whole_number,
)
from itemforge.formula.clock import require_clock
from itemforge.formula.errors import TooHard, Undefined
from itemforge.formula.tree import LOOPS, Node, keys_in, walk
from itemforge.limits import MAX_FORMULA_TERMS

Function = Callable[[Mapping[Any, Any]], Any]

COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_fraction = lru_cache(maxsize=16_384)(Fraction)  # the same few recur, and making one is slow
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: function for name, (function, _, _) in FUNCTIONS.items()},
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "^": power,
    "neg": operator.neg,
    "not": operator.not_,
    "iff": lambda left, right: bool(left) == bool(right),
}


def compiled(node: Node) -> Function:
    """The function that gives the node's value. It raises Undefined, TooHard or NeedsClock."""
    if node.op == "const":
        value = node.value
        return lambda values: value
    if node.op == "name":
        return itemgetter(node.value)
    if node.op in COMPARE:
        return _comparison(node)
    if node.op in ratios.OPERATIONS:
        function = _arithmetic(node)
        return function if node.height % ratios.LEVELS_BETWEEN_SIZE_CHECKS else lambda values: bounded(function(values))
    args = [compiled(arg) for arg in node.args]
    if node.op in LOOPS:
        return _loop(node, *args)
    return _call(_OPERATIONS[node.op], args) if node.op in _OPERATIONS else _choice(node.op, args)


def _arithmetic(node: Node) -> Function:
    pair = ratios.OPERATIONS[node.op](*(ratios.pair_of(arg, compiled) for arg in node.args))

    def calculate(values: Mapping[Any, Any]) -> Any:
        try:
            top, bottom = pair(values)
        except AttributeError:
            return _with_irrationals(node, values)
        return _fraction(top, bottom) if top % bottom else top // bottom

    return calculate


def _comparison(node: Node) -> Function:
    holds, (left, right) = COMPARE[node.op], (ratios.pair_of(arg, compiled) for arg in node.args)

    def compare(values: Mapping[Any, Any]) -> Any:
        try:
            a, b = left(values)
            c, d = right(values)
        except AttributeError:
            return holds(sign(_with_irrationals(Node("-", node.args), values)), 0)
        return holds(a * d, c * b)

    return compare


def _with_irrationals(node: Node, values: Mapping[Any, Any]) -> Any:
    if node.op not in ratios.OPERATIONS:
        return compiled(node)(values)
    return bounded(_OPERATIONS[node.op](*(_with_irrationals(arg, values) for arg in node.args)))


def _call(operation: Callable[..., Any], args: list[Function]) -> Function:
    first, last = args[0], args[-1]
    if len(args) == 1:
        return lambda values: operation(first(values))
    if len(args) == 2:
        return lambda values: operation(first(values), last(values))
    return lambda values: operation(*[arg(values) for arg in args])


def _choice(op: str, args: list[Function]) -> Function:
    """An operation that works out only the arguments that it needs, so `x = 0 or 1 / x < 2` has a value."""
    first, second = args[0], args[1]
    if op == "if":
        otherwise = args[2]
        return lambda values: second(values) if first(values) else otherwise(values)
    if op == "implies":
        return lambda values: not first(values) or bool(second(values))
    if len(args) > 2:
        join = all if op == "and" else any
        return lambda values: join(arg(values) for arg in args)
    if op == "and":
        return lambda values: bool(first(values) and second(values))
    return lambda values: bool(first(values) or second(values))


def _loop(node: Node, first: Function, last: Function, body: Function) -> Function:
    word, counter = node.op.split()[0], node.value
    outer = [key for key in keys_in(node.args[2]) if key != counter]
    nested = any(inner.op in LOOPS for inner in walk(node.args[2]))

    def run(values: Mapping[Any, Any]) -> Any:
        start, stop = whole_number(first(values), word), whole_number(last(values), word) + 1
        if stop - start > MAX_FORMULA_TERMS:
            raise TooHard(f"A {word} has over {MAX_FORMULA_TERMS:,} terms. Shorten it, or use a closed form.")
        if nested or stop - start > QUICK_TERMS:
            require_clock()
        known = {key: values[key] for key in outer}
        terms = (body({**known, counter: count}) for count in range(start, stop))
        if word == "product":
            return fold(operator.mul, 1, terms)
        if word != "first":
            return fold(operator.add, 0, terms)
        for count, holds in enumerate(terms, start):
            if holds:
                return count
        raise Undefined(f"no {counter} from {start} to {stop - 1} meets the condition")

    return run
