"""What a growth problem says beside its facts: scenery, assurances and somebody's guess."""

from collections.abc import Iterator
from itertools import pairwise

from itemforge.bank.units import convert
from itemforge.generators.crt.prose.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, among, story_words
from itemforge.generators.crt.prose.growth.law import FACTORS, LEXICON, Law
from itemforge.generators.crt.prose.spelling import stem, word_lists
from itemforge.generators.crt.prose.tokens import NUMBER_TAGS, Token, Tokens

_EDGES = ("stop", "comma", "and", "link")
_FACTS = (*NUMBER_TAGS, *FACTORS, "factor", "ask", "blank", "steady", "even")
_DENIALS = ("no", "none", "nothing", "nobody", "never", "not", "without")
_CALM = ("", "det", "of", "it", "they", "be", "grow", "with", "aux", "have", "person", "speed", "size", "owner", "to")
_CONDITIONS = ("if", "when", "while", "whilst", "provided", "but", "though", "although", "where", "until", "till")
_RIVALS = ("another", "other", "others", "different", "differently", "not", "never", "sometimes", "occasionally")
_MOST_DENIED = 10  # tokens
_MOST_GUESSES = 4


def _has(tokens: Tokens, kind: str) -> bool:
    return any(LEXICON.knows(kind, token.word.partition(" ")[0]) for token in tokens)


def _clauses(tokens: Tokens) -> Iterator[range]:
    """Each with the word that opens it."""
    cuts = [at for at, token in enumerate(tokens) if token.tag in (*_EDGES, "until")]
    return (range(start, end) for start, end in pairwise([0, *cuts]))


def without_calm(text: Passage) -> Tokens:
    """Drop assurances such as 'no plants die' and 'the rate never changes'."""
    tokens = list(text.tokens)
    for span in reversed(list(_clauses(tokens))):
        start = span.start + (tokens[span.start].tag in _EDGES)
        denials = [at for at in span if tokens[at].word in _DENIALS]
        if len(denials) != 1:
            continue
        if tokens[denials[0]].word == "without" or token_at(tokens, denials[0] - 1).tag == "with":
            start = denials[0] - (tokens[denials[0]].word != "without")
        words = [t for t in tokens[start : span.stop] if t.word not in (*_DENIALS, "or", "down", "off", "back", "away")]
        rest = [token for token in words if not _has([token], "harm")]
        stuck = token_at(tokens, span.stop - 1).tag == "grow" and tokens[denials[0]].word in ("not", "never")
        stuck &= not _has(words, "ceasing")  # "it does not stop growing"
        stuck |= any(_has([verb], "ceasing") and _has([deed], "harm") for verb, deed in pairwise(words))
        if len(rest) < len(words) <= _MOST_DENIED and all(token.tag in _CALM for token in rest) and not stuck:
            del tokens[start : span.stop]
    return tokens


def without_guess(text: Passage) -> Tokens:
    """Drop 'Sam thinks that half takes 24 days', where that is the tempting answer, and the verdict on it."""
    tokens = text.tokens
    times = [at for at in text.find("number") if tokens[at].is_time]
    shares = {tokens[at].value for at in text.find("share")}
    for at in text.find("number")[-_MOST_GUESSES:]:
        span, guess = text.sentence(at), tokens[at]
        said = text.part(span)
        wholes = [tokens[n] for n in times if n not in span]
        tempting = any(
            convert(guess.value, guess.unit or whole.unit, whole.unit) == whole.value * share
            for whole in wholes
            for share in shares
        )
        doubted = _has(said, "belief") or any(token.word == "not" for token in said)
        if not (tempting and doubted) or len(tagged(said, "number")) > 1 or tagged(said, *FACTORS, "every", "ask"):
            continue
        end = span.stop + 1
        verdict = text.part(text.sentence(end)) if end < len(tokens) else []
        if any(
            a.tag in ("be", "which") and b.word in ("true", "right", "correct") for a, b in pairwise([*said, *verdict])
        ):
            continue
        if _has(verdict, "verdict") and not tagged(verdict, *_FACTS):
            end += len(verdict) + 1
        rest = tokens[end:]
        if not _has(rest, "belief") and not any(token.word == "according to" for token in rest):
            return tokens[: span.start] + rest
    return tokens


def with_plain_scenery(text: Passage) -> Tokens:
    """'Each', 'or' and 'many' mean nothing in a sentence that only sets the scene, or tells who is watching."""
    tokens = list(text.tokens)
    first = min(text.find(*_FACTS), default=0)
    things = {stem(word) for word in story_words(tokens[text.sentence(first).start :])} if tokens else set()
    multiplies = bool(text.find(*FACTORS, "factor", "times"))  # steady growth depends on how it starts
    for span in text.sentences():
        said = text.part(span)
        if tagged(said, *_FACTS, "earlier") or _has(said, "meta"):
            continue
        apart = span.stop < first and things.isdisjoint(map(stem, story_words(said)))
        harmless = multiplies and not _has(said, "harm") and not tagged(said, "removal")
        scene = span.stop < first and not any(token.word in _RIVALS for token in said)
        # What happens to the puzzle's things again and again could undo their growth.
        recurs = tagged(said, "every", "period", "than") and not apart
        scene &= not recurs or (all(_is_known(word, things) for word in story_words(said)) and not tagged(said, "than"))
        plain = ("risk",) * (apart and not _has(said, "harm"))
        plain += ("hedge", "late", "every", "period", "than") * (harmless and (scene or _is_watching(said)))
        for at in span:
            if tokens[at].tag in plain and tokens[at].word.replace(" ", "").isalpha():
                tokens[at] = Token(tokens[at].word, "prep")
    return tokens


def _is_watching(said: Tokens) -> bool:
    return _has(said, "watching") and not tagged(said, "hedge", "than", "grow", "reach")


def check_asides(text: Passage, law: Law, puzzle: set[int], spared: set[int]) -> list[str]:
    """Refuse a clause beside the `puzzle` that could bear on it, and name the words that are taken not to.

    The numbers at `spared` are accounted for.
    """
    tokens = text.tokens
    things = [word for word in story_words([tokens[at] for at in sorted(puzzle)]) if not LEXICON.knows("plain", word)]
    first, opening = min(puzzle), text.sentence(min(puzzle)).start
    seen = {stem(word) for word in (*story_words(tokens[: max(first, law.clause.start)]), *things)}
    strange = []
    for span in _clauses(tokens):
        aside = [tokens[at] for at in span if at not in puzzle and at not in spared]
        forbid((token for token in aside if token.value), *NUMBER_TAGS)
        sentence = text.sentence(span.stop - 1) if len(span) > 1 else span
        beside = not puzzle.isdisjoint(sentence)
        closing = sentence.start > max(puzzle)  # it may change what is asked for
        if not (beside or closing or _touches(text.part(sentence), things, sentence.start > opening)):
            continue
        forbid(aside, "hedge", *["unit"] * closing)
        if span.stop <= first:
            continue
        forbid(aside, "late")
        forbid((token for token in aside if not among(token.word, things)), "wary")
        unknown = [token for token in tagged(aside, *NAMING) if not _is_known(token.word, seen)]
        limits = span.start >= law.clause.stop and span.start in text.sentence(law.clause.start)
        if not unknown:
            continue
        feels = _has(aside, "attitude") or (_has(aside, "watching") and not tagged(aside, "grow"))
        acts_on = _touches(aside, things, later=True) and not feels
        commands = closing and not feels and not tagged(aside, "person") and not _has(aside, "asking")
        if acts_on or commands or _has(unknown, "harm") or (limits and tokens[span.start].word in _CONDITIONS):
            unaccounted(unknown[0])
        strange += [unknown[0].word] * (not feels)
    return [f'the words about "{word}" have no bearing on the growth' for word in strange[:_MOST_GUESSES]]


def _touches(said: Tokens, things: list[str], later: bool) -> bool:
    """Whether a sentence speaks of the puzzle's things, by name or by pointing."""
    if any(
        among(token.word, things) or token.tag == "speed" or token.word == "growth"
        for token in tagged(said, *NAMING, "grow", "speed")
    ):
        return True
    return later and any(token.word in word_lists("forms")["pointing"] for token in said)


def _is_known(word: str, seen: set[str]) -> bool:
    return stem(word) in seen or any(LEXICON.knows(kind, word) for kind in ("plain", "told", "general"))
