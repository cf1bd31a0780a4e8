"""When two answers in words are the same."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_MARK = re.compile(
    r"""(?<![\w)%])[-−–](?=[^\w\s]?\d)|[<>≤≥≠±√]\ ?(?=[^\w\s]?\d)|(?<=\d)(?:[.,](?!\d{3}\b)|[./:^])(?=\d)
    |(?<=[^\W\d])[+#♯♭]+(?![\w#])|(?<=\b[A-Z])[-−](?![\w-])|‰""",
    re.VERBOSE,
)
_ONE_MINUS = str.maketrans("−–", "--")
_LEFT_OUT = frozenset({"a", "an", "the", "own", "his", "her", "its", "their", "s"})
_POLARITY = dict.fromkeys(["yes", "true", "valid"], True) | dict.fromkeys(
    ["no", "false", "invalid", "not valid"], False
)
UNANSWERABLE = re.compile(
    r"""\b(?:(?:can\ ?not|can't)\ be\ (?:answered|determined|known|solved|calculated|worked\ out|told)|unanswerable
    |(?:impossible|not\ possible|no\ way)\ to\ (?:answer|determine|know|tell|say|calculate)
    |(?:(?:not|n't)\ (?:\w+\ )?enough|isn't\ enough|insufficient)\ (?:information|info|data))\b""",
    re.VERBOSE,
)
_ONLY_UNANSWERABLE = re.compile(
    rf"""(?:(?:it|this|there|the\ (?:answer|question|problem))\ (?:is\ )?)?(?:{UNANSWERABLE.pattern})
    (?:\ (?:from|with|is|to|as)\ [\w\ ]{{1,40}}|\ given|\ provided|[:;]\ .*)?\.?""",
    re.VERBOSE,
)


def folded(text: str) -> str:
    """`text` in lower case and without accents."""
    lower = text.lower()
    if lower.isascii():
        return lower
    return "".join(char for char in unicodedata.normalize("NFD", lower) if not "\u0300" <= char <= "\u036f")


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    """A lower-case word without its plural ending."""
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    return word[:-2] if word.endswith(("ches", "shes", "xes", "sses")) else word[:-1]


@lru_cache(maxsize=16_384)
def key_word(word: str) -> str:
    """One word as `key_words` has it; empty if it is left out."""
    lower = folded(word)
    return "" if lower in _LEFT_OUT else stem(lower)


def key_words(text: str) -> tuple[str, ...]:
    """The words that tell an answer from another. Case, accents, plurals, articles and possessives do not."""
    words = _WORD.findall(folded(text))
    return tuple(filter(None, map(key_word, words))) or tuple(words)


def marks(text: str) -> list[str]:
    """What `key_words` drops though it changes an answer: the sign of -5, the point of 1.5, the ending of C++."""
    return [mark.strip().translate(_ONE_MINUS) for mark in _MARK.findall(text)]


def polarity(text: str) -> bool | None:
    """True for yes, true or valid, False for their opposites, and None for any other answer."""
    return _POLARITY.get(text.strip(" .!").lower())


def says_unanswerable(text: str) -> bool:
    """Whether a key or an option says that the question cannot be answered."""
    return _ONLY_UNANSWERABLE.fullmatch(text.strip().lower()) is not None
