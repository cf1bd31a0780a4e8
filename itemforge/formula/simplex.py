"""Finding a point that satisfies linear inequalities, strict ones too, in exact arithmetic.

This is the simplex method with bounds on variables, and Bland's rule so that it ends. A strict bound is moved by an
infinitesimal: the pair (a, b) stands for a + b * epsilon, and pairs compare as tuples do.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

_Pair = tuple[Fraction, Fraction]


class Inequality(NamedTuple):
    """The sum of each weight times its variable, plus `constant`, is at least 0, or above 0 if `strict`."""

    weights: dict[int, Fraction]
    constant: Fraction
    strict: bool = False

    def holds(self, point: Sequence[Fraction]) -> bool:
        total = self.constant + sum(weight * point[index] for index, weight in self.weights.items())
        return total > 0 if self.strict else total >= 0

    def opposite(self, *, strict: bool) -> "Inequality":
        return Inequality({index: -weight for index, weight in self.weights.items()}, -self.constant, strict)


def feasible_point(inequalities: Sequence[Inequality], size: int) -> list[Fraction] | None:
    """Values for variables 0 to `size` - 1 that satisfy every inequality; None if there are none."""
    rows = {size + place: dict(inequality.weights) for place, inequality in enumerate(inequalities)}
    least = {size + place: (-each.constant, Fraction(each.strict)) for place, each in enumerate(inequalities)}
    values: list[_Pair] = [(Fraction(0), Fraction(0))] * (size + len(inequalities))
    while (low := min((index for index in rows if index in least and values[index] < least[index]), default=-1)) >= 0:
        row = rows.pop(low)
        movable = [index for index, weight in row.items() if weight > 0 or index < size or values[index] > least[index]]
        if not movable:
            return None
        entering = min(movable)
        weight = row.pop(entering)
        shift = ((least[low][0] - values[low][0]) / weight, (least[low][1] - values[low][1]) / weight)
        solved = {index: -other / weight for index, other in row.items()} | {low: 1 / weight}
        values[low], values[entering] = least[low], _moved(values[entering], Fraction(1), shift)
        for index, other_row in rows.items():
            if scale := other_row.pop(entering, None):
                values[index] = _moved(values[index], scale, shift)
                _add_to(other_row, scale, solved)
        rows[entering] = solved
    epsilon = Fraction(1)
    while True:
        point = [whole + epsilon * small for whole, small in values[:size]]
        if all(inequality.holds(point) for inequality in inequalities):
            return point
        epsilon /= 10


def _moved(value: _Pair, scale: Fraction, shift: _Pair) -> _Pair:
    return value[0] + scale * shift[0] if shift[0] else value[0], value[1] + scale * shift[1] if shift[1] else value[1]


def _add_to(row: dict[int, Fraction], scale: Fraction, other: dict[int, Fraction]) -> None:
    for index, weight in other.items():
        row[index] = total = row[index] + scale * weight if index in row else scale * weight
        if not total:
            del row[index]
