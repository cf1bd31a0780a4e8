"""Turning a tree into a Python function of its names' values. No text is ever run as code."""

import operator
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from itemforge.formula.arithmetic import (
    FUNCTIONS,
    QUICK_TERMS,
    RATIONAL,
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
_GROWING = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: function for name, (function, _, _) in FUNCTIONS.items()},
    **_GROWING,
    "^": power,
    "neg": operator.neg,
    "not": operator.not_,
    "iff": lambda left, right: bool(left) == bool(right),
}
_LEVELS_BETWEEN_SIZE_CHECKS = 4


def compiled(node: Node) -> Function:
    """The function that gives the node's value. It raises Undefined, TooHard or NeedsClock."""
    if node.op == "const":
        value = node.value
        return lambda values: value
    if node.op == "name":
        return itemgetter(node.value)
    args = [compiled(arg) for arg in node.args]
    if node.op in LOOPS:
        return _loop(node, *args)
    if node.op in COMPARE:
        return _comparison(COMPARE[node.op], *args)
    if node.op not in _OPERATIONS:
        return _choice(node.op, args)
    function = _call(_OPERATIONS[node.op], args)
    if node.op in _GROWING and node.height % _LEVELS_BETWEEN_SIZE_CHECKS == 0:
        return lambda values: bounded(function(values))
    return function


def _call(operation: Callable[..., Any], args: list[Function]) -> Function:
    first, last = args[0], args[-1]
    if len(args) == 1:
        return lambda values: operation(first(values))
    if len(args) == 2:
        return lambda values: operation(first(values), last(values))
    return lambda values: operation(*[arg(values) for arg in args])


def _comparison(holds: Callable[[Any, Any], Any], left: Function, right: Function) -> Function:
    def compare(values: Mapping[Any, Any]) -> Any:
        a, b = left(values), right(values)
        return holds(a, b) if type(a) in RATIONAL and type(b) in RATIONAL else holds(sign(a - b), 0)

    return compare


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
