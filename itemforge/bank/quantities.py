"""An exact amount with its unit."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.units import convert


class Quantity(NamedTuple):
    value: Fraction
    unit: str = ""  # a name from `units.UNITS`, any other noun, or empty for a bare number

    def equals(self, other: "Quantity") -> bool:
        """Whether both are the same amount. A bare number takes the other's unit."""
        if not self.unit or not other.unit:
            return self.value == other.value
        return convert(self.value, self.unit, other.unit) == other.value
