"""Telling verbs from nouns by their place, as no list of verbs is ever whole."""

from itertools import pairwise
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage, token_at
from itemforge.english.questions.crt.entities import NAMING, after
from itemforge.english.questions.crt.spelling import is_plural, stem
from itemforge.english.questions.crt.sums.patterns import matches, pattern
from itemforge.english.questions.crt.sums.words import LEXICON, ORDER, VERBS, is_past, rank
from itemforge.english.questions.crt.tokens import Token, Tokens

PARTICLES = ("up", "in", "out", "down", "back", "home")

_SUBJECTS = ("he", "she", "we", "i", "they", "who")
_BEFORE_NOUNS = ("det", "owner", "of", "place", "than", "with", "prep", "halves")
_OBJECTS = ("det", "halves", "both", "they", "it")
_AMOUNTS = ("number", "times", "multiple", "share")
_WITH_PERSON = ("take", "takes", "took", "costs")
_EXTENTS = ("long", "tall", "high", "wide", "deep", "thick")
_JOINED = pattern(
    "(<name|late|wary|buy|sell|pay|measure>) 'and|or' (<det>)? <be>? (<name|late|wary|buy|sell|pay|measure>)"
)


def with_verbs(tokens: Tokens) -> Tokens:
    activities, joined = _joined_words(tokens)
    nouns = {t.word for at, t in enumerate(tokens) if token_at(tokens, at - 1).tag in ("det", "than", "owner")}
    nouns |= {t.word for at, t in enumerate(tokens) if token_at(tokens, at - 1).tag == "number" and is_plural(t.word)}
    tokens = [Token(t.word) if stem(t.word) in activities and t.word.isalpha() else t for t in tokens]
    for at, token in enumerate(tokens):
        lead = token_at(tokens, at - 1)
        if token.tag not in (*NAMING, "late") or rank(token) or token.word in ORDER or stem(token.word) in activities:
            continue
        if lead.tag in ("person", "they") and stem(token.word) in joined:
            continue  # "a swim and a ride", then "she swims"
        if (not token.tag or LEXICON.knows("deed", token.word)) and _is_verb(_Word(tokens, at, token.word in nouns)):
            tokens[at] = Token(token.word, "verb")
    return [
        token
        for at, token in enumerate(tokens)
        if not (token.word in PARTICLES and tokens[at - 1].tag == "verb" and _ends_verb(tokens, at + 1))
    ]


def _joined_words(tokens: Tokens) -> tuple[set[str], set[str]]:
    """The stems of joined activities, such as 'washing and drying' or 'won or lost', and of all joined words."""
    activities, joined = set(), set()
    for (left,), det, (right,) in matches(_JOINED, tokens):
        words = tokens[left].word, tokens[right].word
        stems = set(map(stem, words))
        joined |= stems if det else set()
        if not det and (all(word.endswith("ing") for word in words) or all(map(is_past, words))):
            activities |= stems
    return activities, joined


def _ends_verb(tokens: Tokens, at: int) -> bool:
    return token_at(tokens, at).tag in ("stop", "comma", "link", "total", "and", "prep") or starts_amount(tokens, at)


def starts_amount(tokens: Tokens, at: int) -> bool:
    """As '5 kg' does, or 'a combined mass of 5 kg'."""
    start = after(tokens, at, "sole")
    if start > at:
        start = after(tokens, start + (token_at(tokens, start).tag == "total"), "sole")
        start = after(tokens, start + 2 * (token_at(tokens, start + 1).tag == "of"), "of")
    return token_at(tokens, start).tag in _AMOUNTS


class _Word(NamedTuple):
    """A word in its place."""

    tokens: Tokens
    at: int
    noun: bool  # elsewhere in the text

    @property
    def word(self) -> str:
        return self.tokens[self.at].word

    @property
    def lead(self) -> Token:
        return token_at(self.tokens, self.at - 1 - (token_at(self.tokens, self.at - 1).tag in ("total", "sole")))

    @property
    def following(self) -> Token:
        return token_at(self.tokens, self.at + 1)

    @property
    def ongoing(self) -> bool:
        return self.word.endswith("ing") and len(self.word) > 5

    @property
    def participle(self) -> bool:
        return self.ongoing or is_past(self.word)

    @property
    def inflected(self) -> bool:
        return self.participle or is_plural(self.word)

    @property
    def deed(self) -> bool:
        return LEXICON.knows("deed", self.word) and not self.word.endswith("ees")


def _is_verb(word: _Word) -> bool:
    tokens, at, lead = word.tokens, word.at, word.lead
    relative = lead.tag in ("it", "which") or (lead.word == "that" and token_at(tokens, at - 2).tag in NAMING)
    if lead.word in _SUBJECTS or (relative and lead.word != "whose" and word.inflected):
        return True
    if lead.tag in _BEFORE_NOUNS:
        return False
    if starts_amount(tokens, at + 1 + (word.following.word in PARTICLES and word.following.word != "in")):
        return _takes_amount(word)
    if word.following.word in ("in", "for", "on") and starts_amount(tokens, at + 2) and (word.deed or word.ongoing):
        return not word.noun
    if (by_lead := _follows_function_word(word)) is not None:
        return by_lead
    if word.following.tag in _OBJECTS and word.following.word not in ("this", "that"):
        return not word.noun and (lead.tag in NAMING or word.participle or (word.inflected and lead.tag != "number"))
    if lead.tag == "number":
        return is_past(word.word) and word.following.tag not in NAMING
    return lead.tag in (*NAMING, "it", "person") and not word.noun and _follows_subject(word)


def _takes_amount(word: _Word) -> bool:
    if token_at(word.tokens, word.at + 2).word in _EXTENTS and not word.inflected:
        return word.deed  # "a rope 13 m long"
    if word.lead.word in _WITH_PERSON and token_at(word.tokens, word.at - 2).tag not in ("det", "total"):
        return word.participle  # "takes James 5 hours"
    if word.lead.tag in ("and", "stop", "number", "cost", "pay", "sell"):
        return word.participle or (word.inflected and not word.noun)
    return True


def _follows_function_word(word: _Word) -> bool | None:
    """None where the word before it does not tell."""
    tokens, at, lead, following = word.tokens, word.at, word.lead.tag, word.following.tag
    noun = word.noun or word.word in _conjuncts(tokens[:at])
    if lead in ("be", "have") and word.participle and not noun:
        return following not in NAMING or (lead == "be" and token_at(tokens, at - 2).tag in NAMING)
    lead = "ask" if lead == "unit" and tokens[at - 2].tag == "ask" else lead
    if lead in ("and", "comma", "ask") and following in ("place", "prep", "with", "to", "stop"):
        return not noun and (is_past(word.word) or (word.deed and not is_plural(word.word)))
    if lead == "aux" and token_at(tokens, at - 2).tag in (*NAMING, "person", "they", "it"):
        return not _is_asking(tokens, at - 1)
    if lead == "to":
        return following == "det" or (word.deed and not word.noun and not word.inflected)
    return None


def _follows_subject(word: _Word) -> bool:
    following = word.following.tag
    if _ends_subject(word.tokens, word.at):
        return True
    if following in (*VERBS, "owner"):
        return False
    if is_past(word.word) and following != "aux":
        return following not in NAMING or not (rank(word.lead) or _recurs(word.tokens, word.at))
    agrees = word.deed and not word.ongoing and is_plural(word.word) != is_plural(word.lead.word)
    return following not in ("and", "than", "more") and (agrees or (word.ongoing and following == "place"))


def _recurs(tokens: Tokens, at: int) -> bool:
    """As 'roasted coffee' does, where it is a name."""
    pairs = [(one.word, other.word) for one, other in pairwise(tokens)]
    return pairs.count(pairs[at]) > 1


def _conjuncts(tokens: Tokens) -> set[str]:
    return {token_at(tokens, n).word for at, token in enumerate(tokens) if token.tag == "and" for n in (at - 1, at + 1)}


def _is_asking(tokens: Tokens, at: int) -> bool:
    """Whether the auxiliary at `at` stands before its subject, as in 'how many pies does'."""
    start = Passage(tokens, "").sentence(at).start
    earlier = [token for token in tokens[start:at] if token.tag not in (*NAMING, "unit", "of", "measure", "cost")]
    return bool(earlier) and earlier[-1].tag == "ask"


def _ends_subject(tokens: Tokens, at: int) -> bool:
    """Whether the word closes 'how far did the gull fly', in a question that has no other verb."""
    if token_at(tokens, at + 1).tag in (*NAMING, "of", "owner"):
        return False
    span = Passage(tokens, "").sentence(at)
    for n in reversed(range(span.start, at)):
        token = tokens[n]
        if (token.tag == "aux" and _is_asking(tokens, n)) or (token.tag == "ask" and " d" in token.word):
            return token_at(tokens, at + 1).tag not in VERBS
        if token.tag == "be" and _is_asking(tokens, n):
            return (
                tokens[at].word.endswith("ing")
                and tokens[at + 1].tag == "stop"
                and LEXICON.knows("deed", tokens[at].word)
            )
        if token.tag not in (*NAMING, "det", "of", "owner", "it", "person"):
            break
    return False
