"""Options that are three numbers: the norm's, the heuristic's, and a filler that settles their ranks."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from itemforge.bank.numbers import Exact, number_text
from itemforge.generators.family import Axis, Version, Word

PLACES = ("beyond-key", "between", "beyond-lure")
FILLER = Axis("where the third option lies, seen from the trap's key and lure", PLACES)


class Estimates(NamedTuple):
    """Probabilities on offer, in hundredths, by option label. Written as 0.07 or 0.85, they are all one length."""

    values: Mapping[str, int]

    def apart(self, gap: int) -> bool:
        """Whether each is a probability short of certainty, at least `gap` hundredths from the others."""
        values = self.values.values()
        return all(0 < value < 100 for value in values) and all(abs(a - b) >= gap for a, b in combinations(values, 2))

    def nearest(self, chance: Fraction) -> str:
        return nearest(self.values, chance * 100)

    def version(
        self, slots: dict[str, str], rationale: str, *, norm: Fraction, heuristic: Fraction, memorised: str | None
    ) -> Version:
        key, lure = self.nearest(norm), self.nearest(heuristic)
        shown = {label: decimal(Fraction(value, 100)) for label, value in self.values.items()}
        return Version(slots | shown, key, rationale, None if lure == key else lure, memorised, tuple(shown))


def nearest(values: Mapping[str, int], target: Exact) -> str:
    return min(values, key=lambda label: abs(values[label] - Fraction(target)))


def filler(key: int, lure: int, place: str, gap: int) -> int:
    """A third value: midway, or `gap` past one of the two."""
    if place == "between":
        return (key + lure) // 2
    near, far = (key, lure) if place == "beyond-key" else (lure, key)
    return near + gap if near > far else near - gap


def hundredths(chance: Fraction) -> int:
    """Rounded as `decimal` rounds it."""
    return (chance * 200 + 1) // 2


def decimal(chance: Fraction) -> str:
    return number_text(chance, 2)


def estimate_slots(meanings: Mapping[str, str]) -> dict[str, str]:
    return {label: f"for its option only, never in the text: {about}" for label, about in meanings.items()}


def estimate_options(meanings: Mapping[str, str], unit: str = "") -> dict[str, Word]:
    return {label: Word(about, f"About {{{label}}}{unit}", (label,)) for label, about in meanings.items()}
