"""The things that a text names, and whether two names are for one thing."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.lexicon import Lexicon
from itemforge.generators.crt.prose.spelling import same, stem
from itemforge.generators.crt.prose.tokens import NUMBER_TAGS, Tokens

NAMING = ("", "wary")  # a wary word is harmless as part of a name, as "tip" is in "a meal and a tip"


class Name(NamedTuple):
    """A run of story words, such as 'set of wine glasses'."""

    start: int
    end: int
    words: tuple[str, ...]
    heads: tuple[str, ...]  # the last word before each "of", and the last of all
    text: str


def name_at(tokens: Tokens, start: int) -> Name:
    """The name that starts at `start`; it has no words where none does."""
    end, heads = start, []
    while token_at(tokens, end).tag in NAMING:
        end += 1
        joint = token_at(tokens, end).tag
        if joint in ("of", "owner") and token_at(tokens, end + 1).tag in NAMING:
            heads += [tokens[end - 1].word] * (joint == "of")
            end += 1
    words = tuple(token.word for token in tokens[start:end] if token.tag in NAMING)
    text = " ".join(token.word for token in tokens[start:end]).replace(" 's", "'s")
    return Name(start, end, words, (*heads, *words[-1:]), text)


def names(tokens: Tokens, span: range) -> list[Name]:
    found, at = [], span.start
    while at < span.stop:
        name = name_at(tokens, at)
        found += [name] * bool(name.words)
        at = max(name.end, at + 1)
    return found


def before(tokens: Tokens, at: int, *passing: str) -> int:
    """The place of the token before `at`, passing over determiners and the tags in `passing`."""
    at -= 1
    while token_at(tokens, at).tag in ("det", *passing):
        at -= 1
    return at


def after(tokens: Tokens, at: int, *passing: str) -> int:
    """The first place from `at` on that holds no determiner and no tag in `passing`."""
    while token_at(tokens, at).tag in ("det", *passing):
        at += 1
    return at


def among(word: str, words: Iterable[str]) -> bool:
    return any(same(word, other) for other in words)


def story_words(tokens: Tokens) -> list[str]:
    return [token.word for token in tagged(tokens, *NAMING)]


def check_asides(text: Passage, used: Collection[int], things: Collection[str], lexicon: Lexicon, *tags: str) -> None:
    """Refuse a sentence outside the puzzle's clauses that could bear on it. `tags` are the family's relations.

    A sentence that sets the scene may say anything harmless. Once the facts have begun, one that speaks of the
    puzzle's `things` may use only words that are known.
    """
    first = min(used)
    forbid((text.tokens[at] for at in sorted(used)), "hedge")
    seen = {stem(word) for word in story_words(text.tokens[: text.sentence(first).stop])} | set(map(stem, things))
    for span in text.sentences():
        aside = [text.tokens[at] for at in span if at not in used]
        forbid(aside, *NUMBER_TAGS, "risk", *tags)
        words = story_words(aside)
        if not any(among(word, things) or lexicon.knows("topic", word) for word in words) and not (
            tagged(aside, "cost", "rate") or (span.start > first and tagged(aside, "it", "they"))
        ):
            continue
        forbid(aside, "hedge")
        for token in tagged(aside, *NAMING):
            if token.tag == "wary" and not among(token.word, things):
                unaccounted(token)
            if span.start > first and stem(token.word) not in seen and not lexicon.knows("plain", token.word):
                unaccounted(token)
