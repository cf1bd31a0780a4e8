"""Units, their spellings and the exact conversions between them."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.numbers import Exact


class Unit(NamedTuple):
    name: str  # as stored in `Answer.unit`
    dimension: str  # units convert only within one
    size: Fraction
    spellings: tuple[str, ...]  # in lower case


def _units(dimension: str, *rows: tuple[str, Exact, str]) -> list[Unit]:
    return [Unit(name, dimension, Fraction(size), tuple(spellings.split("|"))) for name, size, spellings in rows]


_HUNDREDTH = Fraction(1, 100)
_INCH = Fraction(254, 10_000)

# Months are kept apart from days and weeks, because no exact conversion joins them.
_TABLE = [
    *_units("USD", ("USD", 1, "$|usd|us$|dollar|dollars|buck|bucks"), ("cent", _HUNDREDTH, "cent|cents|¢|c")),
    *_units("EUR", ("EUR", 1, "€|eur|euro|euros")),
    *_units("GBP", ("GBP", 1, "£|gbp|quid"), ("penny", _HUNDREDTH, "penny|pennies|pence|p")),
    *_units("JPY", ("JPY", 1, "¥|jpy|yen")),
    *_units("INR", ("INR", 1, "₹|inr|rupee|rupees")),
    *_units("CHF", ("CHF", 1, "chf|franc|francs")),
    *_units(
        "time",
        ("second", 1, "second|seconds|sec|secs|s"),
        ("minute", 60, "minute|minutes|min|mins"),
        ("hour", 3_600, "hour|hours|hr|hrs|h"),
        ("day", 86_400, "day|days"),
        ("week", 604_800, "week|weeks|wk|wks"),
        ("fortnight", 1_209_600, "fortnight|fortnights"),
    ),
    *_units(
        "calendar",
        ("month", 1, "month|months"),
        ("year", 12, "year|years|yr|yrs"),
        ("decade", 120, "decade|decades"),
        ("century", 1_200, "century|centuries"),
    ),
    *_units(
        "length",
        ("millimetre", Fraction(1, 1_000), "mm|millimetre|millimetres|millimeter|millimeters"),
        ("centimetre", _HUNDREDTH, "cm|centimetre|centimetres|centimeter|centimeters"),
        ("metre", 1, "m|metre|metres|meter|meters"),
        ("kilometre", 1_000, "km|kilometre|kilometres|kilometer|kilometers"),
        ("inch", _INCH, "inch|inches"),
        ("foot", 12 * _INCH, "ft|foot|feet"),
        ("yard", 36 * _INCH, "yd|yard|yards"),
        ("mile", 63_360 * _INCH, "mile|miles"),
    ),
    *_units(
        "mass",
        ("gram", 1, "g|gram|grams"),
        ("kilogram", 1_000, "kg|kilo|kilos|kilogram|kilograms"),
        ("tonne", 1_000_000, "tonne|tonnes"),
        ("ounce", Fraction(45_359_237, 1_600_000), "oz|ounce|ounces"),
        ("pound", Fraction(45_359_237, 100_000), "lb|lbs|pound|pounds"),
    ),
    *_units(
        "volume",
        ("millilitre", 1, "ml|millilitre|millilitres|milliliter|milliliters"),
        ("litre", 1_000, "l|litre|litres|liter|liters"),
    ),
    *_units(
        "speed",
        ("km/h", 1_000, "km/h|km/hr|kph|kmh|kmph|km per hour|km an hour|kilometres per hour|kilometers per hour"),
        ("m/s", 3_600, "m/s|metres per second|meters per second"),
        ("mph", 63_360 * _INCH, "mph|miles per hour|miles an hour"),
    ),
    *_units("%", ("%", 1, "%|percent|per cent")),
]

UNITS = {unit.name: unit for unit in _TABLE}
SPELLINGS = {spelling: unit for unit in _TABLE for spelling in unit.spellings}
CURRENCY_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}

# Words whose meaning depends on what they are compared with.
_ALSO = {
    ("cent", "EUR"): _HUNDREDTH,
    ("penny", "USD"): _HUNDREDTH,
    ("pound", "GBP"): Fraction(1),
}


def convert(value: Exact, source: str, target: str) -> Fraction | None:
    """`value` of unit `source` in unit `target`, or None where no exact conversion exists."""
    if source == target:
        return Fraction(value)
    if (source, target) in _ALSO:
        return value * _ALSO[source, target]
    if (target, source) in _ALSO:
        return value / _ALSO[target, source]
    old, new = UNITS.get(source), UNITS.get(target)
    if old is None or new is None or old.dimension != new.dimension:
        return None
    return value * old.size / new.size
