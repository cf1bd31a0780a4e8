"""Randomness as a hash, so that a seed gives the same items on every machine and Python version."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of draws named by its parts. Streams whose parts differ at all are unrelated."""

    def __init__(self, *parts: str | int) -> None:
        name = "\0".join(map(str, parts)).encode(errors="surrogatepass") + b"\0"
        self._numbers = _numbers(name)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. Its 256 bits make the remainder's bias negligible."""
        return next(self._numbers) % limit

    def permutation(self, size: int) -> Iterator[int]:
        """0 to `size` - 1 in random order: a Fisher-Yates shuffle that stores only what it has moved."""
        moved: dict[int, int] = {}
        for last, number in zip(range(size - 1, -1, -1), self._numbers, strict=False):
            pick = number % (last + 1)
            yield moved.get(pick, pick)
            moved[pick] = moved.pop(last, last)

    def shuffled(self, things: Iterable[T]) -> list[T]:
        """In the order of `permutation`."""
        pool, order = list(things), []
        for size, number in zip(range(len(pool), 0, -1), self._numbers, strict=False):
            order.append(pool[pick := number % size])
            pool[pick] = pool[-1]
            pool.pop()
        return order


def _numbers(name: bytes) -> Iterator[int]:
    started, from_bytes = blake2b(name, digest_size=32).copy, int.from_bytes  # copying is quicker than starting a hash
    for drawn in count(1):
        draw = started()
        draw.update(b"%d" % drawn)
        yield from_bytes(draw.digest())
