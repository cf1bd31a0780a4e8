"""What a question gives and what it asks for, so that a reply's other numbers are not taken for its answer."""

import re
from collections.abc import Sequence
from functools import cached_property

from itemforge.bank.answers.amounts import find_amounts, same_amount
from itemforge.bank.quantities import Quantity

_ASK = re.compile(r"\b(?:how|what|which|when|find|calculate|give|work out|estimate|determine|state)\b")
_WORD = re.compile(r"[a-z]{3,}+")
_COMMON = frozenset(
    """the and for how what which when much many does did was were are has have had will would that this than then
    with from more less cost price take long find its their they there you your each one must should can""".split()  # noqa: SIM905
)


def content_words(lower: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(lower) if word not in _COMMON} - _COMMON


class Asked:
    """A question and the amounts that replies are expected to give. It is parsed only as far as a reply needs."""

    def __init__(self, question: str, expected: Sequence[Quantity]) -> None:
        self.question = question
        self.expected = expected
        self.unit = expected[0].unit if expected else ""

    def which(self, amount: Quantity) -> int | None:
        """The place of `amount` among the expected ones."""
        for place, expected in enumerate(self.expected):
            if same_amount(amount, expected):
                return place
        return None

    def gives(self, amount: Quantity) -> bool:
        """Whether the premises state `amount`."""
        return any(given.equals(amount) for given in self._givens)

    def bearing(self, lower: str) -> int:
        """Above 0 where a clause names what is asked for, and below 0 where it names only the premises' other things."""
        words = content_words(lower)
        wanted, others = self._subjects
        return len(words & wanted) - len(words & others)

    @cached_property
    def _parts(self) -> tuple[str, str]:
        lower = self.question.lower().rstrip()
        last = max(lower.rfind(". "), lower.rfind("\n"), 0)
        ask = _ASK.search(lower, last) or _ASK.search(lower)
        cut = ask.start() if ask else last
        return lower[:cut], lower[cut:]

    @cached_property
    def _givens(self) -> list[Quantity]:
        return [
            amount.quantity
            for amount in find_amounts(self._parts[0], self.unit)
            if not amount.noun or amount.noun == self.unit
        ]

    @cached_property
    def _subjects(self) -> tuple[set[str], set[str]]:
        premises, ask = self._parts
        wanted = content_words(ask)
        return wanted, content_words(premises) - wanted - {self.unit}
