"""How alike two amounts are, and what that is worth to a proof and to a score."""

from fractions import Fraction
from typing import Literal

from itemforge.bank.numbers import decimal_places
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import CURRENCY_SIGNS, UNITS, convert

Agreement = Literal["same", "doubtful", "different"]
Likeness = Literal[
    "equal", "proportion", "other coin", "rounded", "coarse", "near", "unscaled", "misnamed", "different"
]

_WORTH: dict[Likeness, tuple[Agreement, Agreement]] = {  # to a proof, and to a score
    "equal": ("same", "same"),  # 90 minutes for 1.5 hours
    "proportion": ("doubtful", "same"),  # 0.65 for 65%
    "other coin": ("doubtful", "same"),  # 5 pennies for $0.05, which may be pence
    "rounded": ("doubtful", "same"),  # 0.33 for 1/3
    "coarse": ("doubtful", "doubtful"),  # 0.3 for 1/3
    "near": ("different", "doubtful"),  # 59% for 58.75%
    "unscaled": ("doubtful", "different"),  # 5 for $0.05: a bare number takes the other's unit
    "misnamed": ("different", "doubtful"),  # 0.05 cents for $0.05
    "different": ("different", "different"),
}
FOR_PROOF = {kind: worth[0] for kind, worth in _WORTH.items()}
FOR_SCORE = {kind: worth[1] for kind, worth in _WORTH.items()}
_SMALL_COINS = ("cent", "penny")


def likeness(given: Quantity, expected: Quantity) -> Likeness:
    """How `given` stands to `expected`. A bare number takes the other's unit."""
    percent = "%" in (given.unit, expected.unit)
    if given.unit == expected.unit:
        return _by_value(given.value, expected.value, percent)
    if given.unit and expected.unit:
        wanted = convert(expected.value, expected.unit, given.unit)
        found = "different" if wanted is None else _by_value(given.value, wanted, percent)
        slip = wanted is not None and given.unit in _SMALL_COINS and given.value == expected.value < 1
        if found == "equal" and {given.unit, expected.unit} == {"penny", "USD"}:
            return "other coin"
        return "misnamed" if slip else found
    found = _by_value(given.value, expected.value, percent)
    if found != "different":
        return found
    if percent:
        scaled = _by_value(given.value, expected.value * 100 if given.unit else expected.value / 100, bool(given.unit))
        return "proportion" if scaled == "equal" else scaled
    in_coins = given.unit in _SMALL_COINS or expected.unit in CURRENCY_SIGNS
    if in_coins and _by_value(given.value, expected.value * 100, False) in ("equal", "rounded", "coarse"):
        return "proportion" if given.unit else "unscaled"
    return "different"


def rounds_to(given: Quantity, rough: Quantity, written_places: int = 0) -> bool:
    """Whether `given` rounds to `rough`, as 1.96% does to "about 2%". `written_places` tells 14.0 from 14."""
    value = value_in(given, rough.unit)
    places = decimal_places(rough.value)
    if value is None or places is None:
        return False
    if "%" in (given.unit, rough.unit) and not (given.unit and rough.unit) and min(abs(value), abs(rough.value)) < 1:
        value = value / 100 if given.unit else value * 100
    places = max(places, 2) if abs(rough.value) < 1 else places  # "about 0.5" stands beside "about 0.52"
    return abs(value - rough.value) <= Fraction(1, 2 * 10 ** max(places, written_places))


def value_in(amount: Quantity, unit: str) -> Fraction | None:
    """`amount` in `unit`, or None where it measures something else. A bare number takes the unit."""
    if amount.unit == unit or amount.unit not in UNITS or unit not in UNITS:
        return None if amount.unit in UNITS and unit and unit not in UNITS else amount.value
    return convert(amount.value, amount.unit, unit)


def _by_value(given: Fraction, exact: Fraction, percent: bool) -> Likeness:
    if given.as_integer_ratio() == exact.as_integer_ratio():  # many times quicker than comparing fractions
        return "equal"
    if exact.denominator == 1 or (places := decimal_places(given)) is None:
        return "different"
    needed = decimal_places(exact)
    if (needed is not None and needed <= places) or abs(exact - given) * 10**places >= 1:
        return "different"
    return _as_rounding(given, places, exact, needed, percent)


def _as_rounding(given: Fraction, places: int, exact: Fraction, needed: int | None, percent: bool) -> Likeness:
    """How well `given`, to its `places`, stands for `exact`, which needs more, or with None never ends."""
    nearest = 2 * abs(exact - given) * 10**places <= 1
    precise = places >= 2 or (places == 1 and abs(given) >= 10)
    if precise and ((needed is None and (nearest or abs(given) < abs(exact))) or (percent and nearest)):
        return "rounded"
    if places and (needed is None or needed > 2):
        return "coarse"
    return "near" if nearest and (percent or needed is None) and given else "different"
