"""The values that a story allows on each of its family's axes."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from itemforge.bank.numbers import Exact, exact_text, parse_exact
from itemforge.errors import ItemforgeError
from itemforge.generators.family import Axis, Value
from itemforge.generators.story import Span

MAX_VALUES = 20_000  # an axis is held in memory, and no plausible range needs more

Choices = dict[str, Value]
"""An axis's values, by the text under which an item's `params` stores them."""


def choices(axis: Axis, own: Span | tuple[int | str, ...] | None, varied: bool) -> Choices:
    """The story's `own` values, once checked against the axis, or else the family's."""
    values = (varied and axis.varied) or axis.values if own is None else _checked(axis, own)
    return dict(_choice(value, axis.handed) for value in values)


@lru_cache(maxsize=MAX_VALUES, typed=True)
def _choice(value: Value, handed: Callable[[Exact], Exact]) -> tuple[str, Value]:
    """Stories then share their texts and values, which makes looking a draw up quicker."""
    return (value, value) if isinstance(value, str) else (exact_text(value), handed(value))


def _checked(axis: Axis, own: Span | tuple[int | str, ...]) -> Sequence[Value]:
    defaults = [*axis.values, *axis.varied, *axis.labels]
    labels = list(dict.fromkeys(value for value in defaults if isinstance(value, str)))
    if labels:
        if isinstance(own, Span) or not own or not set(own) <= set(labels):
            raise ItemforgeError(f"must be a list drawn from {', '.join(labels)}")
        return own
    values = numbers_of(own)
    numbers = [value for value in defaults if not isinstance(value, str)]
    low, high = axis.limits or (min(numbers), max(numbers))
    if min(values) < low or max(values) > high:
        raise ItemforgeError(f"must stay within {exact_text(low)} to {exact_text(high)}")
    finest = 1 if axis.whole else 0 if axis.places is None else 10**axis.places
    if finest and any(finest % value.denominator for value in values):
        raise ItemforgeError(f"must be multiples of {exact_text(Fraction(1, finest))}")
    return values


def numbers_of(given: Span | tuple[int | str, ...]) -> list[int | Fraction]:
    values = _spanned(given) if isinstance(given, Span) else [number_of(value) for value in given]
    if not values:
        raise ItemforgeError("holds no value; give at least one, with `from` no higher than `to`")
    return values


def _spanned(span: Span) -> list[int | Fraction]:
    first, last, step = number_of(span.first), number_of(span.last), number_of(span.step)
    if step <= 0 or (last - first) // step >= MAX_VALUES:
        raise ItemforgeError(f"needs a positive step that gives at most {MAX_VALUES:,} values")
    return [first + index * step for index in range((last - first) // step + 1)]


def number_of(value: int | str) -> int | Fraction:
    number = value if isinstance(value, int) else parse_exact(value.removesuffix("%"))
    if number is None:
        raise ItemforgeError(f"has {value!r}, which is not a number; write such as 12, 2.5 or '1/3'")
    return number
