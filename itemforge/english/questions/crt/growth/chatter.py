"""What a growth problem says beside its facts: scenery, assurances and somebody's guess."""

from collections.abc import Iterator
from itertools import pairwise

from itemforge.bank.units import convert
from itemforge.english.questions.crt.clauses import Passage, tagged, token_at
from itemforge.english.questions.crt.entities import story_words
from itemforge.english.questions.crt.growth.law import FACTORS, LEXICON
from itemforge.english.questions.crt.spelling import stem
from itemforge.english.questions.crt.tokens import NUMBER_TAGS, Token, Tokens

_EDGES = ("stop", "comma", "and", "link")
_FACTS = (*NUMBER_TAGS, *FACTORS, "factor", "ask", "blank", "steady", "even")
_DENIALS = ("no", "none", "nothing", "nobody", "never", "not", "without")
_CALM = ("", "det", "of", "it", "they", "be", "grow", "with", "aux", "have", "person", "speed", "size", "owner", "to")
_RIVALS = ("another", "other", "others", "different", "differently", "not", "never", "sometimes", "occasionally")
_LISTING = (",", "then", "and", "so", "on", "etc", "_")
_MOST_DENIED = 10  # tokens
_LAST_NUMBERS = 4  # those that may be a guess


def has_kind(tokens: Tokens, kind: str) -> bool:
    return any(LEXICON.knows(kind, token.word.partition(" ")[0]) for token in tokens)


def small_clauses(tokens: Tokens) -> Iterator[range]:
    """Each with the word that opens it."""
    cuts = [at for at, token in enumerate(tokens) if token.tag in (*_EDGES, "until")]
    return (range(start, end) for start, end in pairwise([0, *cuts]))


def without_calm(text: Passage) -> Tokens:
    """Drop assurances such as 'no plants die' and 'the rate never changes'."""
    tokens = list(text.tokens)
    for span in reversed(list(small_clauses(tokens))):
        start = span.start + (tokens[span.start].tag in _EDGES)
        denials = [at for at in span if tokens[at].word in _DENIALS]
        if not denials and _is_fixed_place(tokens[start : span.stop]):
            del tokens[start : span.stop]
        if len(denials) != 1:
            continue
        denial = tokens[denials[0]].word
        if denial == "without" or token_at(tokens, denials[0] - 1).tag == "with":
            start = denials[0] - (denial != "without")
        if _denies_harm(tokens[start : span.stop], denial):
            del tokens[start : span.stop]
    return tokens


def _denies_harm(said: Tokens, denial: str) -> bool:
    words = [token for token in said if token.word not in (denial, "or", "down", "off", "back", "away")]
    rest = [token for token in words if not has_kind([token], "harm")]
    stuck = denial in ("not", "never") and said[-1].tag == "grow" and not has_kind(words, "ceasing")
    goes_on = any(has_kind([verb], "ceasing") and has_kind([deed], "harm") for verb, deed in pairwise(words))
    return len(rest) < len(words) <= _MOST_DENIED and all(t.tag in _CALM for t in rest) and not (stuck or goes_on)


def _is_fixed_place(said: Tokens) -> bool:
    """As in 'the pond stays the same size'."""
    words = [word for word in story_words(said[:-1]) if not LEXICON.knows("plain", word)]
    fixed = bool(said) and said[-1].word in ("the same size", "fixed", "constant", "unchanged")
    calm = all(token.tag in (*_CALM, "wary") for token in said[:-1])
    return fixed and calm and any(words) and all(LEXICON.knows("distinct", word) for word in words)


def without_series(text: Passage) -> Tokens:
    """Drop the '(1, 2, 4, 8 and so on)' that only illustrates the factor."""
    tokens, factors = text.tokens, {FACTORS[token.tag] for token in tagged(text.tokens, *FACTORS)}
    for start in text.find("number"):
        end = start
        while tokens[end].word in _LISTING or (tokens[end].tag == "number" and not tokens[end].is_time):
            end += 1
        values = [token.value for token in tagged(tokens[start:end], "number")]
        if len(values) > 2 and all(values) and {new / old for old, new in pairwise(values)} == factors:
            return [*tokens[:start], Token(",", "comma"), *tokens[end:]]
    return tokens


def without_guess(text: Passage) -> Tokens:
    """Drop 'Sam thinks that half takes 24 days', where that is the tempting answer, and the verdict on it."""
    tokens = text.tokens
    times = [at for at in text.find("number") if tokens[at].is_time]
    shares = {tokens[at].value for at in text.find("share")}
    for at in text.find("number")[-_LAST_NUMBERS:]:
        span, guess = text.sentence(at), tokens[at]
        said = text.part(span)
        wholes = [tokens[n] for n in times if n not in span]
        tempting = any(
            convert(guess.value, guess.unit or whole.unit, whole.unit) == whole.value * share
            for whole in wholes
            for share in shares
        )
        if not tempting or not _is_guess(said):
            continue
        end = span.stop + 1
        verdict = text.part(text.sentence(end)) if end < len(tokens) else []
        if any(_is_agreement(*pair) for pair in pairwise([*said, *verdict])):
            continue
        if has_kind(verdict, "verdict") and not tagged(verdict, *_FACTS):
            end += len(verdict) + 1
        rest = tokens[end:]
        if not has_kind(rest, "belief") and not any(token.word == "according to" for token in rest):
            return tokens[: span.start] + rest
    return tokens


def _is_guess(said: Tokens) -> bool:
    """An opinion on the share, or on the answer alone: nothing that happens at that time."""
    if len(tagged(said, "number")) > 1 or tagged(said, *FACTORS, "every", "ask", "removal") or has_kind(said, "harm"):
        return False
    if has_kind(said, "belief") and tagged(said, "share"):
        return True
    bare = not tagged(said, "grow", "until", "they", "reach")
    return bare and (has_kind(said, "belief") or any(token.word == "not" for token in said))


def _is_agreement(verb: Token, verdict: Token) -> bool:
    return verb.tag in ("be", "which") and verdict.word in ("true", "right", "correct")


def with_plain_scenery(text: Passage) -> Tokens:
    """'Each', 'or' and 'many' mean nothing in a sentence that only sets the scene, or tells who is watching."""
    tokens = list(text.tokens)
    first = min(text.find(*_FACTS), default=0)
    things = {stem(word) for word in story_words(tokens[text.sentence(first).start :])} if tokens else set()
    multiplies = bool(text.find(*FACTORS, "factor", "times"))  # steady growth depends on how it starts
    for span in text.sentences():
        said = text.part(span)
        if tagged(said, *_FACTS, "earlier") or has_kind(said, "meta"):
            continue
        apart = span.stop < first and things.isdisjoint(map(stem, story_words(said)))
        harmless = multiplies and not has_kind(said, "harm") and not tagged(said, "removal")
        scene = span.stop < first and not any(token.word in _RIVALS for token in said)
        if tagged(said, "every", "period", "than") and not apart:  # what happens again and again could undo growth
            known = all(is_known(word, things, "origin", "distinct") for word in story_words(said))
            scene &= known and not tagged(said, "than")
        plain = ("risk",) * (apart and not has_kind(said, "harm"))
        plain += ("hedge", "late", "every", "period", "than") * (harmless and (scene or _is_watching(said)))
        for at in span:
            if tokens[at].tag in plain and tokens[at].word.replace(" ", "").isalpha():
                tokens[at] = Token(tokens[at].word, "prep")
    return tokens


def _is_watching(said: Tokens) -> bool:
    return has_kind(said, "watching") and not tagged(said, "hedge", "than", "grow", "reach")


def is_known(word: str, seen: set[str], *kinds: str) -> bool:
    return stem(word) in seen or any(LEXICON.knows(kind, word) for kind in ("plain", "told", "general", *kinds))
