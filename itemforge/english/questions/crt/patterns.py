"""Regular expressions over tagged tokens.

In a pattern, <tag|tag> is a token by its tag and 'word|word' one by its words; spaces between them mean nothing.
A word in capitals is a macro of the rules' file: NAME is a run of story words, NP is one with its determiners.
A replacement is a list of group numbers and new tokens, each written word:tag.
"""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files

from itemforge.english.questions.crt.tokens import Token, Tokens

_ATOM = re.compile(r"<([^<>]+)>|'([^']+)'|\s+")
_WRITTEN = re.compile(r"<(\w+)/([^/]*)/(\d*)>")
_RESERVED = str.maketrans("<>/", "???")


class Rewrites:
    """The macros and the lists of rules in one file of words/."""

    def __init__(self, name: str) -> None:
        self._file = tomllib.loads((files(__package__) / "words" / f"{name}.toml").read_text(encoding="utf-8"))
        self._rules: dict[str, list[tuple[re.Pattern[str], str]]] = {}

    def pattern(self, source: str) -> re.Pattern[str]:
        for name, meaning in self._file["macros"].items():
            source = source.replace(name, f"(?:{meaning})")
        return re.compile(_ATOM.sub(_atom, source))

    def applied(self, tokens: Tokens, rules: str) -> Tokens:
        """The tokens after each rule of one list."""
        if rules not in self._rules:
            lines = self._file["rules"][rules].replace("\n ", " ").splitlines()
            split = [line.rpartition(" ->") for line in lines if line and not line.startswith("#")]
            self._rules[rules] = [(self.pattern(old), "".join(map(_piece, new.split()))) for old, _, new in split]
        text = _written(tokens)
        for wanted, result in self._rules[rules]:
            if wanted.search(text):  # seldom, and `sub` is slow to start
                text = wanted.sub(result, text)
        return [
            tokens[int(at)] if at else Token(word, "" if tag == "name" else tag)
            for tag, word, at in _WRITTEN.findall(text)[1:]
        ]


def _atom(found: re.Match[str]) -> str:
    if found[1]:
        return rf"(?:<(?:{found[1]})/[^/]*/\d*>)"
    return rf"(?:<\w+/(?:{found[2]})/\d*>)" if found[2] else ""


def _written(tokens: Tokens) -> str:
    """The tokens after an opening stop, so that every sentence starts alike."""
    return "<stop//>" + "".join(
        f"<{token.tag or 'name'}/{token.word.translate(_RESERVED)}/{at}>" for at, token in enumerate(tokens)
    )


def matches(wanted: re.Pattern[str], tokens: Tokens) -> Iterator[list[list[int]]]:
    """For each match, the places of the tokens in each of its groups."""
    for found in wanted.finditer(_written(tokens)):
        yield [[int(at) for _, _, at in _WRITTEN.findall(group or "") if at] for group in found.groups()]


def holds(wanted: re.Pattern[str], tokens: Tokens) -> bool:
    return bool(wanted.search(_written(tokens)))


def _piece(piece: str) -> str:
    word, _, tag = piece.partition(":")
    return rf"\g<{piece}>" if piece.isdigit() else f"<{tag or word}/{word.replace('-', ' ')}/>"
