"""What the three families' solutions share: exact answers in the unit that is asked for."""

from fractions import Fraction

from itemforge.bank.item import Answer
from itemforge.bank.numbers import Exact, decimal_places, exact_text, number_text
from itemforge.bank.units import CURRENCY_SIGNS, UNITS, convert
from itemforge.english.phrasing import amount
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Unread


def written(value: Exact, unit: str) -> str:
    """`value` with its unit, never rounded."""
    if unit in CURRENCY_SIGNS and decimal_places(value) not in (0, 1, 2):
        return CURRENCY_SIGNS[unit] + number_text(value)
    return amount(value, unit)


def stated(value: Exact, unit: str, wanted: str = "") -> Answer:
    """An answer of `value` units, in the unit `wanted` if there is one."""
    if wanted and unit:
        value, unit = in_unit(Token(written(value, unit), value=Fraction(value), unit=unit), wanted), wanted
    elif wanted in UNITS:
        unit = wanted
    return Answer(written(value, unit), exact_text(value), unit)


def in_unit(quantity: Token, unit: str) -> Fraction:
    value = convert(quantity.value, quantity.unit, unit)
    if value is None:
        raise Unread(f'"{quantity.word}" has no exact value in the unit "{unit}".')
    return value


def givens(*values: Exact) -> tuple[str, ...]:
    return tuple(map(exact_text, values))
