"""Tagging the words and phrases that have a part in a puzzle. The lists are in words/."""

import re
from functools import cached_property
from itertools import product

from itemforge.english.questions.crt.spelling import stem, word_lists
from itemforge.english.questions.crt.tokens import Token, Tokens, unit_named

_CHOICE = re.compile(r"\(([^()]*)\)")
_MARKS = {
    **dict.fromkeys(".?!;", "stop"),
    **dict.fromkeys(",:()[]", "comma"),
    **dict.fromkeys("&+", "and"),
    "=": "be",
    "_": "blank",
}

_ONLY_VERBS = ("aux", "say", "buy", "staff")


def _is_noun(phrase: str, earlier: Tokens) -> bool:
    """As 'can' is in 'a can of paint'."""
    return phrase.isalpha() and bool(earlier) and earlier[-1].word in ("a", "an", "the")


def spelled_out(pattern: str) -> list[str]:
    """The phrases that a pattern such as 'in (all|total)' or 'cost(|s)' stands for."""
    parts = [part.split("|") if n % 2 else [part] for n, part in enumerate(_CHOICE.split(pattern))]
    return [" ".join("".join(choice).split()) for choice in product(*parts)]


class Lexicon:
    """The common lists, overridden by a family's own. The longest phrase wins.

    A list's name is the tag that its phrases get. `skip` drops them, and `open` makes them words of the story again.
    Lists named `known_*` tag nothing: they are sets of stems for `knows`.
    """

    def __init__(self, name: str) -> None:
        self._names = ("common", name)

    def tag(self, tokens: Tokens) -> Tokens:
        tagged: Tokens = []
        tags, starts, at = self._tags, self._starts, 0
        while at < len(tokens):
            token, end = tokens[at], at + 1
            phrase, reach = token.word, at + 1
            found = phrase if phrase in tags and not (token.is_number or token.unit) else ""
            while phrase in starts and reach < len(tokens):
                phrase, reach = f"{phrase} {tokens[reach].word}", reach + 1
                if phrase in tags:
                    found, end = phrase, reach
            if not found:
                unit = "" if token.tag else unit_named(token.word)
                if unit in ("yard", "foot", "pound") and not (tagged and tagged[-1].word in ("in", "how many", "_")):
                    unit = ""  # also everyday nouns
                mark = "unit" if unit else _MARKS.get(token.word)
                tagged.append(Token(token.word, mark, unit=unit) if mark else token)
            elif tags[found] == "open" or (tags[found] in _ONLY_VERBS and _is_noun(found, tagged)):
                tagged.extend(map(Token, found.split()))
            elif tags[found] != "skip":
                tagged.append(Token(found, tags[found]))
            at = end
        return tagged

    def knows(self, kind: str, word: str) -> bool:
        return stem(word) in self._known[kind]

    @cached_property
    def _known(self) -> dict[str, set[str]]:
        known: dict[str, set[str]] = {}
        for name in self._names:
            for key, entries in word_lists(name).items():
                if key.startswith("known_"):
                    known.setdefault(key.removeprefix("known_"), set()).update(map(stem, " ".join(entries).split()))
        return known

    @cached_property
    def _tags(self) -> dict[str, str]:
        return {
            phrase: tag
            for name in self._names
            for tag, patterns in word_lists(name).items()
            if not tag.startswith("known_")
            for pattern in patterns
            for phrase in spelled_out(pattern)
        }

    @cached_property
    def _starts(self) -> set[str]:
        return {phrase[:at] for phrase in self._tags for at, letter in enumerate(phrase) if letter == " "}
