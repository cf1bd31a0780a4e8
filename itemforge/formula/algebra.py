"""Splitting a system of equations into cases, with sympy.

A case gives each unknown in terms of those that are left free. Every real solution lies in some case. A case may also
hold points that are no solutions, so whoever uses a point checks it against the statements.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import sympy

from itemforge.formula.arithmetic import power
from itemforge.formula.errors import Undefined
from itemforge.formula.evaluation import compiled
from itemforge.formula.irrationals import lift, lower, sign
from itemforge.formula.tree import Key, Node, keys_in

Case = dict[Key, Any]  # a sympy expression for every name
_MAX_DEGREE = 24
_OPERATIONS: dict[str, Any] = {
    "+": sympy.Add,
    "sum": sympy.Add,
    "*": sympy.Mul,
    "product": sympy.Mul,
    "-": lambda left, right: left - right,
    "/": lambda left, right: left / right,
    "neg": lambda value: -value,
    "mean": lambda *values: sympy.Add(*values) / len(values),
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "exp": sympy.exp,
    "ln": sympy.log,
    "log": lambda value, base=10: sympy.log(value) / sympy.log(base),
}


def is_settled(node: Node, case: Case) -> bool:
    return not any(case[key].free_symbols for key in keys_in(node))


def settled_value(node: Node, case: Case) -> Any:
    return compiled(node)({key: lower(case[key]) for key in keys_in(node)})


def expression(node: Node, case: Case) -> Any:
    """An amount as a sympy expression; None if it applies something such as ceil to a free unknown."""
    if node.op == "name":
        return case[node.value]
    if is_settled(node, case):
        return lift(settled_value(node, case))
    if node.op == "if" and is_settled(node.args[0], case):
        return expression(node.args[1 if settled_value(node.args[0], case) else 2], case)
    if node.op not in _OPERATIONS and node.op != "^":
        return None
    args = [expression(arg, case) for arg in node.args]
    if any(arg is None for arg in args):
        return None
    if node.op != "^":
        return _OPERATIONS[node.op](*args)
    base, exponent = args
    if base.is_number and exponent.is_number:
        return lift(power(lower(base), lower(exponent)))
    too_high = any(
        abs(number) > (_MAX_DEGREE if exponent.is_number else 1000) for number in exponent.atoms(sympy.Number)
    )
    return None if too_high or (base.is_number and sign(base) <= 0) else base**exponent


def difference(node: Node, case: Case) -> Any:
    """The left side of a comparison less its right side; None as for `expression`."""
    left, right = (expression(arg, case) for arg in node.args)
    if left is None or right is None:
        return None
    if _is_undefined(left - right):
        raise Undefined("it divides by zero")
    return left - right


def _is_undefined(value: Any) -> bool:
    return bool(value.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo))


def cases(equations: Sequence[Node], unknowns: Sequence[str]) -> Iterator[Case]:
    start: Case = {key: sympy.Symbol(f"x{place:03}", real=True) for place, key in enumerate(unknowns)}
    return _cases(equations, start, (), frozenset())


def _cases(equations: Sequence[Node], case: Case, extra: tuple[Any, ...], split: frozenset[Any]) -> Iterator[Case]:
    """`extra` are further expressions that are zero here, and `split` the equations that were already split in two."""
    zeros = _zeros(equations, case, extra)
    if zeros is None:
        return

    def given(symbol: Any, value: Any) -> Iterator[Case]:
        narrowed = {key: known.xreplace({symbol: value}) for key, known in case.items()}
        if not any(map(_is_undefined, narrowed.values())):
            yield from _cases(equations, narrowed, tuple(zero.xreplace({symbol: value}) for zero in extra), split)

    linear = [(zero, *parts) for zero in zeros for parts in _linear_parts(zero)]
    for _, symbol, slope, rest in linear:
        if slope.is_number and sign(slope):
            yield from given(symbol, sympy.expand(-rest / slope))
            return
    for zero in _with_one_unknown(zeros):
        (symbol,) = zero.free_symbols
        if (roots := _real_roots(zero, symbol)) is not None:
            for root in roots:
                yield from given(symbol, root)
            return
    for zero, symbol, slope, rest in linear:
        if zero not in split and not slope.is_number:
            yield from given(symbol, sympy.cancel(-rest / slope))
            yield from _cases(equations, case, (slope, rest, *extra), split | {zero})
            return
    yield case


def _zeros(equations: Sequence[Node], case: Case, extra: tuple[Any, ...]) -> list[Any] | None:
    """Expressions in the free unknowns that must be zero; None if the case is impossible."""
    try:
        sides = [*extra, *(difference(equation, case) for equation in equations)]
    except Undefined:
        return None
    zeros = []
    for side in (side for side in sides if side is not None):
        top = sympy.expand(side.as_numer_denom()[0])
        if top.free_symbols:
            zeros.append(top)
        elif _is_undefined(top) or top.is_real is False or sign(top):
            return None
    return zeros


def _linear_parts(zero: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Each way to write an expanded expression as slope * symbol + rest."""
    for symbol in sorted(zero.free_symbols, key=str):
        rest, terms = zero.as_independent(symbol, as_Add=True)
        slope = sympy.Add(*(term / symbol for term in sympy.Add.make_args(terms)))
        if not slope.has(symbol):
            yield symbol, slope, rest


def _with_one_unknown(zeros: list[Any]) -> Iterator[Any]:
    yield from (zero for zero in zeros if len(zero.free_symbols) == 1)
    symbols = sorted({symbol for zero in zeros for symbol in zero.free_symbols}, key=str)
    if len(zeros) >= len(symbols) > 1 and all(_is_rational_polynomial(zero) for zero in zeros):
        basis = sympy.groebner(zeros, *symbols, order="lex").exprs
        if basis == [1]:
            yield symbols[0] ** 2 + 1  # no solution
        yield from (zero for zero in basis if len(zero.free_symbols) == 1)


def _is_rational_polynomial(value: Any) -> bool:
    symbols = value.free_symbols
    return bool(value.is_polynomial(*symbols)) and all(
        part.is_Rational for part in sympy.Poly(value, *symbols).coeffs()
    )


def _real_roots(zero: Any, symbol: Any) -> list[Any] | None:
    """Every real root; None if they cannot be listed."""
    if _is_rational_polynomial(zero):
        return list(dict.fromkeys(sympy.Poly(zero, symbol).real_roots()))
    powers = [part for part in zero.atoms(sympy.Pow, sympy.exp) if part.exp.has(symbol)]
    steep = [*powers, *(part for part in zero.atoms(sympy.log) if part.has(symbol))]
    if any(part.base.has(symbol) for part in powers) or (
        steep and zero.xreplace({part: sympy.Dummy() for part in steep}).has(symbol)
    ):
        return None  # as in 2^x = 2x, where solveset may list only some of the roots
    try:
        roots = sympy.solveset(zero, symbol, sympy.S.Reals)
    except (NotImplementedError, TypeError, ValueError):
        return None
    listed = roots is sympy.S.EmptySet or isinstance(roots, sympy.FiniteSet)
    return list(roots) if listed and all(root.is_real for root in roots) else None
