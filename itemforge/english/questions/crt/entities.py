"""The things that a text names, and whether two names are for one thing."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage, forbid, tagged, the_question, token_at, unaccounted
from itemforge.english.questions.crt.lexicon import Lexicon
from itemforge.english.questions.crt.spelling import same, stem, word_lists
from itemforge.english.questions.crt.tokens import NUMBER_TAGS, Token, Tokens

NAMING = ("", "wary")  # a wary word is harmless as part of a name, as "tip" is in "a meal and a tip"


_LOOSE = ("about", "around", "near", "under", "over")  # before a number
_FACTS = ("ask", "doubles", "triples", "every", "period")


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


def without_scene_counts(text: Passage) -> Passage:
    """Drop the count in an opening such as 'Two friends go shopping', where nothing else speaks of what it counts."""
    tokens, opening = text.tokens, text.sentence(0)
    numbers = [at for at in opening if tokens[at].is_number]
    if len(numbers) != 1 or tagged(text.part(opening), "cost", "pay", "buy", "sell", "have", "take", "ask", "total"):
        return text
    at = numbers[0]
    noun = tokens[at + 1]
    if (
        tokens[at].unit
        or noun.tag
        or tokens[at].tag != "number"
        or among(noun.word, story_words(tokens[opening.stop :]))
    ):
        return text
    return text._replace(tokens=tokens[:at] + tokens[at + 1 :])


def check_asides(text: Passage, used: Collection[int], things: Collection[str], lexicon: Lexicon, *tags: str) -> None:
    """Refuse a sentence outside the puzzle's clauses that could bear on it. `tags` are the family's relations.

    A sentence that sets the scene may say anything harmless. Once the facts have begun, one that speaks of the
    puzzle's `things` may use only words that are known.
    """
    first = min(used)
    forbid((text.tokens[at] for at in sorted(used) if token_at(text.tokens, at - 1).tag != "every"), "hedge")
    facts = next(at for at, token in enumerate(text.tokens) if token.is_number or token.tag in _FACTS)
    for at, token in enumerate(text.tokens):
        sized = token.word in ("larger", "bigger", "smaller") and lexicon.knows("premises", text.tokens[at + 1].word)
        if token.tag == "late" and at > facts and at in used and not sized:
            unaccounted(token)
        if token_at(text.tokens, at + 1).tag == "number" and (token.tag == "late" or token.word in _LOOSE):
            unaccounted(token)
    seen = {stem(word) for word in story_words(text.tokens[: text.sentence(first).stop])} | set(map(stem, things))
    for span in text.sentences():
        aside = [text.tokens[at] for at in span if at not in used]
        forbid(aside, *NUMBER_TAGS, "risk", *tags)
        words = story_words(aside)
        if span.start > max(used) and span.start > the_question(text):  # it may change what is asked for
            forbid(aside, "unit", "hedge")
            forbid((Token(word) for word in words if not _is_known(word, seen, lexicon)), "")
        if not any(among(word, things) or lexicon.knows("topic", word) for word in words) and not (
            tagged(aside, "cost", "rate")
            or (span.start > first and any(token.word in word_lists("forms")["pointing"] for token in aside))
        ):
            continue
        forbid(aside, "hedge", *["late"] * (span.start > first))
        for token in tagged(aside, *NAMING):
            if token.tag == "wary" and span.start > first and not among(token.word, things):
                unaccounted(token)
            if span.start > first and not _is_known(token.word, seen, lexicon):
                unaccounted(token)


def _is_known(word: str, seen: set[str], lexicon: Lexicon) -> bool:
    return stem(word) in seen or lexicon.knows("plain", word) or lexicon.knows("told", word)
