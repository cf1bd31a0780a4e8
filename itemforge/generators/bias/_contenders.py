"""Questions that ask which of a few named things comes out on top."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from typing import TypeVar

from itemforge.generators.family import Axis, Word

PLACES = ("first", "second", "third")
PLACE_OPTIONS = {place: Word(f"names the {place} one", f"{{{place.title()}}}") for place in PLACES}
ORDER = Axis(
    "which figures go to the first, second and third name",
    ["-".join(order) for order in permutations(("key", "lure", "filler"))],
)

T = TypeVar("T")


def placed(order: str, **parts: T) -> dict[str, T]:
    """The key's, lure's and filler's figures, by the place that `order` gives each."""
    return {place: parts[part] for place, part in zip(PLACES, order.split("-"), strict=True)}


def leader(scores: Mapping[str, Fraction]) -> str:
    """The label with the highest score, or 'same' where the top is shared."""
    top = max(scores.values())
    best = [label for label, score in scores.items() if score == top]
    return best[0] if len(best) == 1 else "same"


def leads(scores: Mapping[str, Fraction], factor: Fraction) -> bool:
    """Whether the highest of these positive scores is at least `factor` times the next."""
    *_, second, first = sorted(scores.values())
    return first >= second * factor


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}"
