"""A first look at a text, so that a reader spends no time on one that lacks its words."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import chain


class Cues:
    """Named patterns, or tests, for single words. Each word is tried once, and remembered."""

    def __init__(self, **patterns: str | Callable[[str], object]) -> None:
        tests = {name: re.compile(test).search if isinstance(test, str) else test for name, test in patterns.items()}
        self._of_word = lru_cache(maxsize=16_384)(
            lambda word: tuple([name for name, test in tests.items() if test(word)])
        )

    def found_in(self, lower: str) -> set[str]:
        """The names of the patterns that some word of `lower` has. A word runs from space to space."""
        return set(chain.from_iterable(map(self._of_word, lower.split())))
