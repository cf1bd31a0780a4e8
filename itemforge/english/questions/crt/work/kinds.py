"""Classes of words, and which words name the same things or the same work. The lists are in words/work.toml."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from itemforge.english.questions.crt.lexicon import Lexicon
from itemforge.english.questions.crt.spelling import same, stem, word_lists

LEXICON = Lexicon("work")
_DEEDS = ("ion", "ions", "ment", "al", "ery", "ance", "sis")
_AMERICAN = re.compile(r"(?<=...)[iy]z")


@lru_cache(maxsize=16_384)
def is_a(word: str, *kinds: str) -> bool:
    return any(LEXICON.knows(kind, word) for kind in kinds)


@cache
def _groups(key: str) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for number, group in enumerate(word_lists("work")[key]):
        for word in group.split():
            found.setdefault(stem(word), set()).add(number)
    return found


def _grouped(key: str, one: str, other: str) -> bool:
    return not _groups(key).get(stem(one), set()).isdisjoint(_groups(key).get(stem(other), ()))


@lru_cache(maxsize=8_192)
def same_noun(one: str, other: str) -> bool:
    """'Copiers' is no slip for 'copies'."""
    if one.endswith("ers") != other.endswith("ers") and (one.endswith("es") or other.endswith("es")):
        return False
    return same(one, other) or _grouped("known_namesakes", one, other)


def is_same_work(verb: str, others: Iterable[str]) -> bool:
    """Also where one is the other's noun, as 'inspection' is for 'inspect'."""
    return any(
        same(_spelt(verb), _spelt(other))
        or _grouped("known_kin", verb, other)
        or _derives(verb, other)
        or _derives(other, verb)
        for other in others
    )


def _spelt(verb: str) -> str:
    """The same on both sides of the Atlantic."""
    return _AMERICAN.sub(lambda found: f"{found[0][0]}s", verb)


def _derives(noun: str, verb: str) -> bool:
    root = stem(verb)
    return len(root) > 3 and noun.startswith(root[:-1]) and noun.endswith(_DEEDS)


def is_their_trade(verb: str, nouns: Iterable[str]) -> bool:
    """As 'scan' is that of scanners, and 'wash' that of washing machines."""
    return any(
        (noun.endswith("ing") and same(noun, verb))
        or (noun.endswith(("ers", "ors", "er", "or")) and stem(noun.removesuffix("s")[:-2] + "ed") == stem(verb))
        for noun in nouns
    )


def sounds_like_workers(noun: str) -> bool:
    endings = ("er", "or", "ist", "ian", "man", "men", "smith", "ant")
    return is_a(noun, "machine", "trade", "person") or noun.removesuffix("s").endswith(endings)
