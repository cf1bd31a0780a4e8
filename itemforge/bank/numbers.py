"""Exact numbers and their written forms. Floats are refused, so a rounding error cannot reach a key."""

import re
from fractions import Fraction

from itemforge.limits import MAX_DIGITS

Exact = int | Fraction

_EXACT = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9]{{1,{MAX_DIGITS}}}|/[1-9][0-9]{{0,{MAX_DIGITS - 1}}})?")


def parse_exact(text: str) -> Fraction | None:
    """The value of what `exact_text` writes, or None for any other text."""
    if not _EXACT.fullmatch(text):
        return None
    return Fraction(int(text)) if text.isdigit() else Fraction(text)


def decimal_places(value: Exact) -> int | None:
    """How many decimals write `value` exactly; None where they never end."""
    rest, twos, fives = value.denominator, 0, 0
    while rest % 2 == 0:
        rest, twos = rest // 2, twos + 1
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def exact_text(value: Exact) -> str:
    """`value` for a program: a decimal where one is exact, else p/q."""
    return str(value.numerator) if value.denominator == 1 else number_text(value).replace(",", "")


def number_text(value: Exact, places: int | None = None) -> str:
    """`value` for a reader, as in 1,250.5. It is exact unless `places` asks for rounding (halves away from 0)."""
    if places is None:
        if value.denominator == 1:
            return f"{value.numerator:,}"
        places = decimal_places(value)
        if places is None:
            return f"{value.numerator}/{value.denominator}"
    scaled = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    whole, part = divmod(scaled, 10**places)
    sign = "-" if value.numerator < 0 and scaled else ""
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"
