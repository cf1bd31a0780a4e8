"""Text with slots: `{name}`, `{Name}` for a capital, and `{a name}` for "a" or "an" before a number.

That is the whole language. Stories come from users and models, so their text is only ever split and joined.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

_SLOT = re.compile(r"\{((?:[aA] )?[A-Za-z][a-z0-9_]*)\}")
_VOWEL_SOUND = re.compile(r"\W?(?:8|1[18](?:,\d{3})*(?![\d]|,\d)|eight|eleven)")


class Template:
    """A wording, split once so that filling it is a join."""

    def __init__(self, text: str) -> None:
        self._parts = _SLOT.split(text)
        self._slots = self._parts[1::2]
        self.names = frozenset(_name(slot) for slot in self._slots)
        self.fixed_text = " ".join(self._parts[::2])

    def __str__(self) -> str:
        return "".join(f"{{{part}}}" if index % 2 else part for index, part in enumerate(self._parts))

    def bind(self, words: Mapping[str, str]) -> "Template":
        """A copy with the slots that `words` has already filled."""
        parts = [self._parts[0]]
        for slot, after in zip(self._slots, self._parts[2::2], strict=True):
            if _name(slot) in words:
                parts[-1] += _inflected(slot, words) + after
            else:
                parts += [slot, after]
        bound = Template("")
        bound._parts, bound._slots = parts, parts[1::2]
        bound.names, bound.fixed_text = self.names - words.keys(), " ".join(parts[::2])
        return bound

    def fill(self, values: Mapping[str, str]) -> str:
        parts = self._parts.copy()
        for place in range(1, len(parts), 2):
            slot = parts[place]
            parts[place] = values[slot] if slot in values else _inflected(slot, values)
        return "".join(parts)


template = lru_cache(maxsize=4096)(Template)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _name(slot: str) -> str:
    return slot.rpartition(" ")[2].lower()


def _inflected(slot: str, values: Mapping[str, str]) -> str:
    text = values[_name(slot)]
    if " " in slot:
        text = f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"
    return capitalised(text) if slot[0].isupper() else text
