"""Text with slots: `{name}`, `{Name}` for a capital, and `{a name}` for "a" or "an" before a number.

A family file gives meaning to two more, `{name:format}` and `{= formula}`. Stories come from users and models, so
their text is only ever split and joined.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import itemgetter

_SLOT = re.compile(r"\{((?:[aA] )?[A-Za-z][a-z0-9_]*(?::[^{}:]+)?|=[^{}]+)\}")
_ARTICLES = ("a ", "A ")
_VOWEL_SOUND = re.compile(r"\W?(?:8|1[18](?:,\d{3})*(?![\d]|,\d)|eight|eleven)")


class Template:
    """A wording, split once so that filling it is a join."""

    def __init__(self, parts: list[str]) -> None:
        """`parts` are fixed texts and slots by turns."""
        self._parts, self._slots = parts, parts[1::2]
        self._mentions = list(map(_name, self._slots))  # the name in each slot
        self.names = frozenset(self._mentions)
        self.fixed_text = " ".join(parts[::2])
        is_simple = len(self._slots) > 1 and self._mentions == self._slots  # itemgetter then gives a tuple
        self._fillings: Callable[[Mapping[str, str]], Iterable[str]] = (
            itemgetter(*self._slots) if is_simple else lambda values: [_inflected(slot, values) for slot in self._slots]
        )

    def __str__(self) -> str:
        return "".join(f"{{{part}}}" if index % 2 else part for index, part in enumerate(self._parts))

    @property
    def has_article(self) -> bool:
        return any(slot.startswith(_ARTICLES) for slot in self._slots)

    def count(self, name: str) -> int:
        return self._mentions.count(name)

    def filling(self, name: str, values: Mapping[str, str]) -> str:
        """What `fill` puts in the first slot of this name."""
        return _inflected(self._slots[self._mentions.index(name)], values) if name in self.names else ""

    def bind(self, words: Mapping[str, str]) -> "Template":
        """The same with the slots that `words` has already filled."""
        if self.names.isdisjoint(words):
            return self
        parts = [self._parts[0]]
        for slot, name, after in zip(self._slots, self._mentions, self._parts[2::2], strict=True):
            if name in words:
                parts[-1] += _inflected(slot, words) + after
            else:
                parts += [slot, after]
        return Template(parts)

    def fill(self, values: Mapping[str, str]) -> str:
        parts = self._parts.copy()
        parts[1::2] = self._fillings(values)
        return "".join(parts)


@lru_cache(maxsize=16_384)
def template(text: str) -> Template:
    return Template(_SLOT.split(text))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def _name(slot: str) -> str:
    bare = slot[2:] if slot.startswith(_ARTICLES) else slot
    return bare[0].lower() + bare[1:]


def _inflected(slot: str, values: Mapping[str, str]) -> str:
    text = values[_name(slot)]
    if slot.startswith(_ARTICLES):
        text = f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"
    return capitalised(text) if slot[0].isupper() else text
