"""Options that say which of two quantities is the larger, or that they are the same."""

from itemforge.bank.numbers import Exact


def larger(**quantities: Exact) -> str:
    """The name of the larger of two, or 'same'."""
    (first, one), (second, other) = quantities.items()
    return "same" if one == other else first if one > other else second
