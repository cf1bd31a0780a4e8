"""Numbers such as the square root of 2, held exactly as sympy expressions. Importing this module imports sympy."""

from fractions import Fraction
from typing import Any

import sympy

from itemforge.formula.errors import TooHard, Undefined
from itemforge.limits import MAX_FORMULA_DIGITS

_DIGITS = 30


class _Power(sympy.Function):  # type: ignore[misc]
    """A power such as 1.05^0.123456789, which sympy would try to write with whole roots of enormous numbers."""

    is_positive = True

    def _eval_evalf(self, bits: int) -> Any:
        base, exponent = (arg.evalf(bits) for arg in self.args)  # as many digits as bits, which is ample
        return sympy.Float(base**exponent, precision=bits)


def lift(value: Any) -> Any:
    """A number as sympy holds it."""
    return sympy.Rational(value.numerator, value.denominator) if isinstance(value, int | Fraction) else value


def lower(value: Any) -> Any:
    """A sympy number as an int or a Fraction if it is plainly one, and otherwise unchanged."""
    if isinstance(value, int | Fraction) or not value.is_Rational:
        return value
    return int(value) if value.q == 1 else Fraction(int(value.p), int(value.q))


def simplest(value: Any) -> Any:
    """Like `lower`, but it also finds that log(8) / log(2) is 3."""
    if isinstance(value := lower(value), int | Fraction):
        return value
    close = approximate(value)
    guess = close.limit_denominator(10**9)
    if abs(close - guess) <= abs(close) / 10 ** (_DIGITS - 3) and _is_zero(value - lift(guess)):
        return guess.numerator if guess.denominator == 1 else guess
    return 0 if abs(close) < Fraction(1, 10**_DIGITS) and _is_zero(value) else value


def _is_zero(value: Any) -> bool:
    return bool(sympy.simplify(sympy.expand_log(value, factor=True)) == 0 or value.equals(0))


def approximate(value: Any) -> Fraction:
    """The number to 30 significant digits."""
    close = value.evalf(_DIGITS)
    if not close.is_real:
        raise Undefined("a result is not a real number")
    if close and abs(sympy.log(abs(close))) > 2.3 * MAX_FORMULA_DIGITS:
        raise TooHard(f"A number would have over {MAX_FORMULA_DIGITS:,} digits. Use smaller powers.")
    return Fraction(lower(sympy.Rational(close)))


def sign(value: Any) -> int:
    """-1, 0 or 1. It is never a guess: TooHard where the number is too near 0 to tell."""
    if isinstance(value := lower(value), int | Fraction):
        return (value > 0) - (value < 0)
    try:
        return 1 if value.evalf(_DIGITS, strict=True) > 0 else -1 if value.evalf(_DIGITS) < 0 else 0
    except sympy.PrecisionExhausted:
        if _is_zero(value):
            return 0
    raise TooHard("Two irrational numbers are too close to tell apart. Round them, or write them more simply.")


def floor(value: Any) -> int:
    nearest = round(approximate(value))
    if abs(nearest) > 10 ** (_DIGITS - 5):
        raise TooHard("An irrational number is too large to round exactly. Use smaller numbers.")
    return nearest if sign(value - nearest) >= 0 else nearest - 1


def power(base: Any, exponent: Any) -> Any:
    size = abs(approximate(lift(exponent))) * (1 + abs(approximate(sympy.log(abs(lift(base))))))
    if size > MAX_FORMULA_DIGITS:
        raise TooHard(f"A number would have over {MAX_FORMULA_DIGITS:,} digits. Use smaller powers.")
    if isinstance(exponent, Fraction) and 60 % exponent.denominator:
        return _Power(lift(base), lift(exponent))
    return lower(lift(base) ** lift(exponent))


def log(value: Any, base: Any = None) -> Any:
    natural = sympy.log(lift(value))
    return lower(natural if base is None else natural / sympy.log(lift(base)))


def exp(value: Any) -> Any:
    return power(sympy.E, value)
