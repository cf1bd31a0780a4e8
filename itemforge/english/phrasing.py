"""Amounts as questions and answers write them."""

from itemforge.bank.item import Answer
from itemforge.bank.numbers import Exact, exact_text, number_text
from itemforge.bank.units import CURRENCY_SIGNS

_PLURALS = {"foot": "feet", "inch": "inches", "century": "centuries", "penny": "pence", "km/h": "km/h", "mph": "mph"}


def money(value: Exact, currency: str = "USD") -> str:
    """Such as $1,200, $7.50 or -$3, rounded to the cent."""
    digits = number_text(value, 0 if value.denominator == 1 else 2)
    return f"{'-' if digits[0] == '-' else ''}{CURRENCY_SIGNS[currency]}{digits.removeprefix('-')}"


def percent(share: Exact, places: int | None = None) -> str:
    """A share of 1 as a percentage: 1/8 is 12.5%."""
    return number_text(share * 100, places) + "%"


def amount(value: Exact, unit: str, plural: str = "") -> str:
    """`value` with its unit or noun: $7.50, 40%, 1 day, 12 days."""
    if unit in CURRENCY_SIGNS:
        return money(value, unit)
    if unit in ("", "%"):
        return number_text(value) + unit
    return f"{number_text(value)} {unit if value == 1 else plural or _PLURALS.get(unit) or unit + 's'}"


def answer(value: Exact, unit: str = "", plural: str = "") -> Answer:
    """An open question's answer."""
    if unit in CURRENCY_SIGNS and 100 % value.denominator:
        raise ArithmeticError(f"{value} {unit} is not a whole number of cents")
    return Answer(amount(value, unit, plural), exact_text(value), unit)
