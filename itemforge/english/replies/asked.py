"""What a question gives and what it asks for, so that a reply's other numbers are not taken for its answer."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from itemforge.bank.quantities import Quantity
from itemforge.bank.units import UNITS
from itemforge.english.replies.amounts import Amount, find_amounts, same_amount

_ASK = re.compile(r"\b(?:how|what|which|when|find|calculate|give|work out|estimate|determine|state)\b")
_PREMISE_AFTER = re.compile(r",? (?:if|given that|assuming|supposing) ")
_COUNTED = re.compile(r"\b(?:how many|number of|which|what) ((?:[a-z-]+ ?){1,3})")
_WORD = re.compile(r"[a-z]{3,}+")
_COMMON = frozenset(
    _WORD.findall(
        """the and for how what which when much many doe did was were are has have had will would that thi than then
        with from more les cost price take long find its their they there you your each one must should can therefore
        thu hence answer"""
    )
)


class _Parts(NamedTuple):
    premises: str
    ask: str


def content_words(lower: str) -> set[str]:
    return {word[:-1] if word[-1] == "s" and len(word) > 3 else word for word in _WORD.findall(lower)} - _COMMON


class Asked:
    """A question and the amounts that replies are expected to give. It is parsed only as far as a reply needs."""

    def __init__(self, question: str, expected: Sequence[Quantity]) -> None:
        self.question = question
        self.expected = expected
        self.unit = expected[0].unit if expected else ""
        self._bearings: dict[str, int] = {}

    def which(self, amount: Quantity) -> int | None:
        """The place of `amount` among the expected ones."""
        for place, expected in enumerate(self.expected):
            if same_amount(amount, expected):
                return place
        return None

    def gives(self, amount: Quantity) -> bool:
        """Whether the premises state `amount`."""
        units = _givens(self.question).get(amount.value.as_integer_ratio(), ())
        return any((unit == "%") == (amount.unit == "%") or not (unit and amount.unit) for unit in units)

    def restated_by(self, amounts: Sequence[Amount]) -> bool:
        return all(self.gives(amount.quantity) for amount in amounts)

    def bearing(self, lower: str) -> int:
        """1 where a clause is about what is asked for, -1 where it names only the premises' other things, else 0."""
        if lower not in self._bearings:
            words = content_words(lower) - {self.unit}
            wanted, others = _subjects(self.question)
            hits, misses = len(words & wanted), len(words & others)
            self._bearings[lower] = 1 if hits > misses else -1 if misses and not hits else 0
        return self._bearings[lower]

    def names_in_full(self, lower: str) -> bool:
        """Whether a clause has every word of what is counted: "pear trees", where "apple trees" has but one."""
        things = _counted(self.question)
        return len(things) > 1 and things <= content_words(lower)

    def counts(self, name: str) -> bool:
        """Whether "5 `name`" can be the count asked for. It may go by a new name, but not by another thing's."""
        stem = name.removesuffix("s")[:5]
        if self.unit.startswith(stem):
            return True
        things = _counted(self.question)
        if not things or any(thing.startswith(stem) for thing in things):
            return True
        wanted, others = _subjects(self.question)
        return name not in UNITS and not any(word.startswith(stem) for word in wanted | others)


@lru_cache(maxsize=1024)
def _parts(question: str) -> _Parts:
    lower = question.lower().rstrip()
    last = max(lower.rfind(". "), lower.rfind("\n"), 0)
    if (mark := lower.rfind("?")) > 0:
        last = max(lower.rfind(". ", 0, mark), lower.rfind("\n", 0, mark), 0)
    ask = _ASK.search(lower, last) or _ASK.search(lower)
    start = ask.start() if ask else last
    after = _PREMISE_AFTER.search(lower, start)
    end = after.start() if after else mark if mark > start else len(lower)
    return _Parts(f"{lower[:start]} {lower[end:]}", lower[start:end])


@lru_cache(maxsize=1024)
def _givens(question: str) -> dict[tuple[int, int], list[str]]:
    """The units in which the premises give each value. A `Fraction` is slow to hash, so its terms stand for it."""
    units: dict[tuple[int, int], list[str]] = {}
    for amount in find_amounts(_parts(question).premises):
        units.setdefault(amount.quantity.value.as_integer_ratio(), []).append(amount.quantity.unit)
    return units


def _counted(question: str) -> set[str]:
    counted = _COUNTED.search(_parts(question).ask)
    return content_words(counted[1]) if counted and counted[1].split()[0] not in ("are", "of", "is", "do") else set()


@lru_cache(maxsize=1024)
def _subjects(question: str) -> tuple[set[str], set[str]]:
    premises, ask = _parts(question)
    wanted = content_words(ask)
    return wanted, content_words(premises) - wanted
