"""Randomness as a hash, so that a seed gives the same items on every machine and Python version."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of draws named by its parts. Streams whose parts differ at all are unrelated."""

    def __init__(self, *parts: str | int) -> None:
        name = "\0".join(map(str, parts)).encode(errors="surrogatepass") + b"\0"
        self._named = blake2b(name, digest_size=32).copy  # copying a started hash is quicker than starting one
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. Its 256 bits make the remainder's bias negligible."""
        self._drawn += 1
        draw = self._named()
        draw.update(b"%d" % self._drawn)
        return int.from_bytes(draw.digest()) % limit

    def permutation(self, size: int) -> Iterator[int]:
        """0 to `size` - 1 in random order: a Fisher-Yates shuffle that stores only what it has moved."""
        moved: dict[int, int] = {}
        for last in range(size - 1, -1, -1):
            pick = self.below(last + 1)
            yield moved.get(pick, pick)
            moved[pick] = moved.pop(last, last)

    def shuffled(self, things: Iterable[T]) -> list[T]:
        """In the order of `permutation`."""
        pool, order = list(things), []
        for left in range(len(pool), 0, -1):
            pick = self.below(left)
            order.append(pool[pick])
            pool[pick] = pool[left - 1]
        return order
