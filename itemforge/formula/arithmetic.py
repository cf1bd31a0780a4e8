"""Exact operations on numbers. They stay on ints where they can, and call on sympy only for irrational numbers."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from types import ModuleType
from typing import Any

from itemforge.formula.clock import require_clock
from itemforge.formula.errors import TooHard, Undefined
from itemforge.limits import MAX_FORMULA_DIGITS, MAX_FORMULA_TERMS

RATIONAL = (int, Fraction, bool)
QUICK_TERMS = 100  # longer sums are done against the clock
_MAX_BITS = int(MAX_FORMULA_DIGITS * math.log2(10))
_TOO_LARGE = f"A number would have over {MAX_FORMULA_DIGITS:,} digits. Use smaller powers."


def irrationals() -> ModuleType:
    require_clock()
    from itemforge.formula import irrationals

    return irrationals


def bounded(value: Any) -> Any:
    """The value itself, unless it has too many digits."""
    if type(value) in RATIONAL:
        top, bottom = value.as_integer_ratio()
        if top.bit_length() > _MAX_BITS or bottom.bit_length() > _MAX_BITS:
            raise TooHard(_TOO_LARGE)
        return value
    irrationals().approximate(value)
    return irrationals().lower(value)


def sign(value: Any) -> int:
    return (value > 0) - (value < 0) if type(value) in RATIONAL else int(irrationals().sign(value))


def divide(top: Any, bottom: Any) -> Any:
    if type(top) is int and type(bottom) is int and bottom:
        return Fraction(top, bottom) if top % bottom else top // bottom
    if not (bottom if type(bottom) in RATIONAL else sign(bottom)):
        raise Undefined("it divides by zero")
    return Fraction(top) / bottom if type(top) is bool else top / bottom


def floor(value: Any) -> int:
    return int(math.floor(value) if type(value) in RATIONAL else irrationals().floor(value))


def _is_whole(value: Any) -> bool:
    return value.denominator == 1 if type(value) in RATIONAL else not sign(value - floor(value))


def whole_number(value: Any, use: str, least: int | None = None) -> int:
    if not _is_whole(value) or (least is not None and floor(value) < least):
        raise Undefined(f"{use} needs a whole number" + ("" if least is None else f", {least} or more"))
    return floor(value)


def _root(value: int, degree: int) -> int | None:
    """The whole root of a positive number, if it has one."""
    if degree >= value.bit_length():
        return 1 if value == 1 else None
    root = 1 << -(-value.bit_length() // degree)
    while (better := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == value else None


def power(base: Any, exponent: Any) -> Any:
    if not sign(base):
        return divide(int(not sign(exponent)), int(sign(exponent) >= 0))
    if sign(base) < 0 and not _is_whole(exponent):
        raise Undefined("it takes a root of a negative number")
    if type(base) not in RATIONAL or type(exponent) not in RATIONAL:
        return irrationals().power(base, exponent)
    (top, bottom), (times, degree) = base.as_integer_ratio(), exponent.as_integer_ratio()
    if (max(abs(top), bottom).bit_length() - 1) * abs(times) > _MAX_BITS * degree:
        raise TooHard(_TOO_LARGE)
    if degree > 1:
        top, bottom = _root(top, degree), _root(bottom, degree)
        if top is None or bottom is None:
            return irrationals().power(base, exponent)
    return bounded(divide(top**times, bottom**times) if times >= 0 else divide(bottom**-times, top**-times))


def log(value: Any, base: Any = 10) -> Any:
    if sign(value) <= 0 or sign(base) <= 0 or not sign(base - 1):
        raise Undefined("a logarithm needs positive numbers, and a base other than 1")
    if type(value) in RATIONAL and type(base) in RATIONAL:
        # Floats only suggest the answer. It counts if the exact power gives the value back.
        rough, unit = (math.log(number.numerator) - math.log(number.denominator) for number in (value, base))
        if abs(unit) > 1e-9:
            near = round(rough / unit * 60)
            times, degree = near // math.gcd(near, 60), 60 // math.gcd(near, 60)
            if abs(rough / unit * 60 - near) < 1e-6 and power(base, times) == power(value, degree):
                return divide(times, degree)
    return irrationals().log(value, base)


def _ln(value: Any) -> Any:
    if sign(value) <= 0:
        raise Undefined("a logarithm needs a positive number")
    return irrationals().log(value)


def _round(value: Any, places: Any = 0) -> Any:
    scale = power(10, whole_number(places, "round"))
    return divide(sign(value) * floor(abs(value) * scale + Fraction(1, 2)), scale)


def _mod(value: Any, divisor: Any) -> Any:
    if type(value) is int and type(divisor) is int and divisor:
        return value % divisor
    return value - divisor * floor(divide(value, divisor))


def _digits(value: Any) -> str:
    return str(whole_number(bounded(value), "digits_in"))


def _count(value: Any, use: str) -> int:
    count = whole_number(value, use, 0)
    if count > MAX_FORMULA_TERMS:
        raise TooHard(f"{use} takes numbers up to {MAX_FORMULA_TERMS:,}. Use a smaller one.")
    return count


def _choose(n: Any, k: Any) -> int:
    n, k = whole_number(n, "choose", 0), whole_number(k, "choose")
    if not 0 <= k <= n:
        return 0
    if min(k, n - k) * (n.bit_length() - min(k, n - k).bit_length()) > _MAX_BITS:
        raise TooHard(_TOO_LARGE)
    return int(bounded(math.comb(n, _count(min(k, n - k), "choose"))))


def _chance_of_hits(n: Any, least: Any, most: Any, chance: Any) -> Any:
    """The chance of from `least` to `most` hits in n independent tries."""
    n = _count(n, "a binomial chance")
    if type(chance) not in RATIONAL or not 0 <= chance <= 1:
        raise Undefined("a chance must be a fraction from 0 to 1")
    if n > QUICK_TERMS:
        require_clock()
    hit, either = chance.as_integer_ratio()
    total, counts = power(either, n), range(max(-floor(-least), 0), min(floor(most), n) + 1)
    miss = either - hit
    if not counts or not miss:
        return int(n in counts)
    ways = term = _choose(n, counts[0]) * hit ** counts[0] * miss ** (n - counts[0])
    for k in counts[1:]:
        term = term * (n - k + 1) * hit // (k * miss)  # exact, and far quicker than working each term out afresh
        ways += term
    return divide(ways, total)


def _extreme(wanted: int, values: tuple[Any, ...]) -> Any:
    best = values[0]
    for value in values[1:]:
        if sign(value - best) == wanted:
            best = value
    return best


def fold(join: Callable[[Any, Any], Any], total: Any, values: Any) -> Any:
    for value in values:
        total = bounded(join(total, value))
    return total


MANY = MAX_FORMULA_TERMS
# Each function of numbers, with the fewest and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Any], int, int]] = {
    "abs": (abs, 1, 1),
    "at_least": (lambda n, k, p: _chance_of_hits(n, k, n, p), 3, 3),
    "at_most": (lambda n, k, p: _chance_of_hits(n, 0, k, p), 3, 3),
    "binomial": (lambda n, k, p: _chance_of_hits(n, k, k, p), 3, 3),
    "ceil": (lambda value: -floor(-value), 1, 1),
    "choose": (_choose, 2, 2),
    "digits_in": (lambda a, b: _digits(a) in _digits(b), 2, 2),
    "exp": (lambda value: irrationals().exp(value), 1, 1),
    "factorial": (lambda n: bounded(math.factorial(_count(n, "factorial"))), 1, 1),
    "floor": (floor, 1, 1),
    "gcd": (lambda *values: math.gcd(*(whole_number(value, "gcd") for value in values)), 2, MANY),
    "lcm": (lambda *values: fold(math.lcm, 1, (whole_number(value, "lcm") for value in values)), 2, MANY),
    "ln": (_ln, 1, 1),
    "log": (log, 1, 2),
    "max": (lambda *values: _extreme(1, values), 2, MANY),
    "mean": (lambda *values: divide(fold(operator.add, 0, values), len(values)), 1, MANY),
    "min": (lambda *values: _extreme(-1, values), 2, MANY),
    "mod": (_mod, 2, 2),
    "product": (lambda *values: fold(operator.mul, 1, values), 1, MANY),
    "round": (_round, 1, 2),
    "sqrt": (lambda value: power(value, Fraction(1, 2)), 1, 1),
    "sum": (lambda *values: fold(operator.add, 0, values), 1, MANY),
    "whole": (_is_whole, 1, 1),
}
