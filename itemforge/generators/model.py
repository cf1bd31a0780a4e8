"""Equations that sympy solves once a process, and that are then evaluated exactly for each item."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from inspect import signature
from typing import Any

from itemforge.bank.numbers import Exact


class Model:
    """A system of equations with one solution.

    `equations` takes the givens, then the unknowns as keyword-only arguments, and returns (left, right) pairs:

        Model(lambda total, gap, *, small, large: [(small + large, total), (large - small, gap)])

    sympy calls it with symbols to derive the solution. `solve` calls it again with numbers, to check by substitution.
    """

    def __init__(self, equations: Callable[..., list[tuple[Any, Any]]]) -> None:
        self._equations = equations
        parameters = signature(equations).parameters.values()
        self.givens = tuple(p.name for p in parameters if p.kind is not p.KEYWORD_ONLY)
        self.unknowns = tuple(p.name for p in parameters if p.kind is p.KEYWORD_ONLY)

    @cached_property
    def formulas(self) -> dict[str, Any]:
        """Each unknown as a sympy expression of the givens, which are taken to be positive."""
        import sympy

        unknowns = {name: sympy.Symbol(name, real=True) for name in self.unknowns}
        equations = [left - right for left, right in self._equations(*self._symbols(), **unknowns)]
        solutions = sympy.solve(equations, list(unknowns.values()), dict=True)
        solved = solutions[0] if len(solutions) == 1 else {}
        if set(solved) != set(unknowns.values()):
            raise ValueError(f"{equations} must have exactly one solution, but sympy found {solutions}")
        return {name: sympy.cancel(sympy.expand_log(solved[symbol])) for name, symbol in unknowns.items()}

    def solve(self, *givens: Exact) -> dict[str, Exact]:
        """The unknowns' exact values. Pass Fractions where the equations divide, since int / int is a float."""
        found: dict[str, Exact] = {}
        ratios = self._ratios(*givens)
        for index, name in enumerate(self.unknowns):
            top, bottom = ratios[index]
            found[name] = Fraction(top, bottom) if top % bottom else top // bottom
        for left, right in self._equations(*givens, **found):
            if left != right or type(left) is float or type(right) is float:
                raise ArithmeticError(f"{found} does not satisfy the equations exactly for {givens}")
        return found

    def _symbols(self) -> list[Any]:
        import sympy

        return [sympy.Symbol(name, positive=True) for name in self.givens]

    @cached_property
    def _ratios(self) -> Callable[..., list[tuple[Exact, Exact]]]:
        import sympy

        # Polynomials with whole coefficients never divide, so the compiled function stays exact.
        ratios = [formula.as_numer_denom() for formula in self.formulas.values()]
        if not all(part.is_polynomial() for ratio in ratios for part in ratio):
            raise ValueError(f"{self.formulas} are not ratios of polynomials")
        compiled: Callable[..., list[tuple[Exact, Exact]]] = sympy.lambdify(self._symbols(), ratios, modules=[{}])
        return compiled
