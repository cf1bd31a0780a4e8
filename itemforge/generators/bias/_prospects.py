"""Expected value, which gives keys, and cumulative prospect theory, which gives lures."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from itemforge.bank.numbers import Exact, exact_text
from itemforge.generators.bias._decisions import Picks, stated, winner
from itemforge.generators.family import Axis, Params

VALUE_EXPONENT = Fraction("0.88")
GAIN_WEIGHTING = Fraction("0.61")
LOSS_WEIGHTING = Fraction("0.69")
LOSS_AVERSION = Fraction("2.25")

FELT_GAP = 0.05  # prospect values are floats, so only a lead far beyond their error names a lure


def _constant(about: str, value: Fraction, low: Exact = Fraction(2, 5), high: Exact = 1) -> Axis:
    return Axis(f"{about}; normally left out", (value,), (low, high), whole=False)


GAIN_AXES = {
    "value_exponent": _constant("prospect theory's curvature of value", VALUE_EXPONENT),
    "gain_weighting": _constant("prospect theory's weighting of the chances of gains", GAIN_WEIGHTING),
}
GAIN_AND_LOSS_AXES = GAIN_AXES | {
    "loss_weighting": _constant("prospect theory's weighting of the chances of losses", LOSS_WEIGHTING)
}
LOSS_AVERSION_AXIS = _constant("how many times more a loss weighs than a gain", LOSS_AVERSION, 1, 5)

GAIN_THEORY = (
    f"Cumulative prospect theory (value exponent {exact_text(VALUE_EXPONENT)}, "
    f"probability weighting {exact_text(GAIN_WEIGHTING)})"
)
GAIN_AND_LOSS_THEORY = (
    f"Cumulative prospect theory (value exponent {exact_text(VALUE_EXPONENT)}, probability weighting "
    f"{exact_text(GAIN_WEIGHTING)} for gains and {exact_text(LOSS_WEIGHTING)} for losses; loss aversion cancels, "
    "as no choice mixes the two)"
)


class Prospect(NamedTuple):
    """`outcome` with `chance` per cent, else `otherwise`, which has the same sign and is nearer to zero."""

    outcome: int
    chance: int = 100
    otherwise: int = 0

    @property
    def expected(self) -> Fraction:
        return Fraction(self.chance * self.outcome + (100 - self.chance) * self.otherwise, 100)

    def felt(self, params: Params) -> float:
        """Its value in prospect theory, without loss aversion: compare it only with prospects of its own sign."""
        curve = float(params["gain_weighting" if self.outcome >= 0 else "loss_weighting"])
        exponent, chance = float(params["value_exponent"]), self.chance / 100
        weight = chance**curve / (chance**curve + (1 - chance) ** curve) ** (1 / curve)
        size: float = weight * abs(self.outcome) ** exponent + (1 - weight) * abs(self.otherwise) ** exponent
        return size if self.outcome >= 0 else -size

    def working(self, unit: str) -> str:
        """How the size of its expected value is found, such as '80% × £500 = £400'."""
        terms = [(self.chance, self.outcome), (100 - self.chance, self.otherwise)]
        total = " + ".join(f"{chance}% × {stated(abs(value), unit)}" for chance, value in terms if value)
        result = stated(abs(self.expected), unit)
        return result if self.chance == 100 else f"{total} = {result}"


def picks(prospects: Mapping[str, Prospect], params: Params) -> Picks:
    return Picks(
        winner({label: prospect.expected for label, prospect in prospects.items()}),
        winner({label: prospect.felt(params) for label, prospect in prospects.items()}, FELT_GAP),
    )
