"""Slips of the keyboard, inflections and synonyms: when two words are the same word."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files


@cache
def word_lists(name: str) -> dict[str, list[str]]:
    """The lists of one file in words/. Entries are separated by commas."""
    text = (files(__package__) / "words" / f"{name}.toml").read_text(encoding="utf-8")
    return {key: [" ".join(entry.split()) for entry in value.split(",")] for key, value in tomllib.loads(text).items()}


def slips(word: str) -> Iterator[str]:
    """`word` with one inner letter dropped, doubled or swapped with the next."""
    for at in range(1, len(word) - 1):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + word[at] + word[at:]
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


@cache
def _corrections() -> dict[str, str]:
    lists = word_lists("forms")
    real = {*lists["mended"], *lists["not_slips"]}
    found = {slip: word for word in lists["mended"] for slip in slips(word) if slip not in real}
    return found | dict(map(str.split, lists["misspelt"]))


def mended(word: str) -> str:
    """The word of the puzzles' own vocabulary that `word` is a slip for, or `word` itself."""
    return _corrections().get(word, word)


@cache
def _first_forms(key: str) -> dict[str, str]:
    return {form: forms[0] for forms in map(str.split, word_lists("forms")[key]) for form in forms}


def is_plural(word: str) -> bool:
    regular = word.endswith("s") and not word.endswith(("ss", "us", "sis"))
    return regular or _first_forms("plurals").get(word, word) != word


def is_participle(word: str) -> bool:
    return (
        word.endswith("ed") or _first_forms("verbs").get(word, word) != word or word in ("cut", "knit", "read", "set")
    )


@lru_cache(maxsize=8_192)
def stem(word: str) -> str:
    """What the forms and the plain synonyms of a word share."""
    word = _first_forms("plurals").get(word) or _first_forms("verbs").get(word, word)
    root = _root(word)
    return _synonyms("synonyms").get(root, root)


def akin(one: str, other: str) -> bool:
    """Whether two stems could name one thing, so that a change from one to the other is no clear flaw."""
    groups = _synonyms("akin")
    return groups.get(one, one) == groups.get(other, other) or one in other or other in one or one[:4] == other[:4]


@lru_cache(maxsize=8_192)
def same(one: str, other: str) -> bool:
    """Whether two words are forms of one word, allowing for a slip in a long one."""
    if stem(one) == stem(other):
        # "Cap" and "cape" share a root only because "caped" and "capped" need it.
        return one == other or _root(one) != _root(other) or any(w.endswith(("s", "ed", "ing")) for w in (one, other))
    short, long = sorted((one, other), key=len)
    return 5 < len(long) <= min(len(short) + 1, 30) and one[0] == other[0] and short in slips(long)


@cache
def _synonyms(key: str) -> dict[str, str]:
    return {_root(word): _root(first) for word, first in _first_forms(key).items()}


def _root(word: str) -> str:
    if word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > 2:
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) > len(ending) + 1 and set(word[: -len(ending)]) & set("aeiouy"):
            word = word.removesuffix(ending)
    word = word.rstrip("e") if len(word) > 2 else word
    if len(word) > 2 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:-1] + "i" if word.endswith("y") else word
