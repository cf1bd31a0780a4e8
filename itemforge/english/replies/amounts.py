"""When two amounts are the same."""

from fractions import Fraction

from itemforge.bank.numbers import decimal_places
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS, convert
from itemforge.english.numbers import Amount, find_amounts, may_hold_amount, respelled, stated_amount

__all__ = ["Amount", "find_amounts", "may_hold_amount", "respelled", "same_amount", "stated_amount", "value_in"]


def value_in(amount: Quantity, unit: str) -> Fraction | None:
    """`amount` in `unit`, or None where it measures something else. A bare number takes the unit."""
    if amount.unit == unit or amount.unit not in UNITS or unit not in UNITS:
        return None if amount.unit in UNITS and unit and unit not in UNITS else amount.value
    return convert(amount.value, amount.unit, unit)


def same_amount(given: Quantity, expected: Quantity) -> bool:
    """Whether `given` is `expected`: exactly, as a proportion, or rounded where the decimals never end."""
    if given.unit == expected.unit:
        return _rounds_to(expected.value, given.value)
    if given.unit in UNITS and expected.unit in UNITS:
        wanted = convert(expected.value, expected.unit, given.unit)
        return wanted is not None and _rounds_to(wanted, given.value)
    if given.unit == "%" and not expected.unit and _rounds_to(expected.value * 100, given.value):
        return True
    if expected.unit == "%" and not given.unit and 0 < given.value < 1 and given.value * 100 == expected.value:
        return True
    return value_in(given, expected.unit) is not None and _rounds_to(expected.value, given.value)


def _rounds_to(exact: Fraction, given: Fraction) -> bool:
    wanted, found = exact.as_integer_ratio(), given.as_integer_ratio()  # many times quicker to compare
    if wanted == found:
        return True
    if wanted[1] == 1 or found[1] == 1 or decimal_places(exact) is not None:
        return False
    places = decimal_places(given)
    if places is None or (places < 2 and abs(given) < 10):
        return False
    return given in (round(exact, places), Fraction(int(exact * 10**places), 10**places))
