"""The words around the counts of a parallel-work problem, none of which may change the work."""

from itemforge.generators.crt.prose.clauses import (
    Passage,
    strength,
    tagged,
    token_at,
    unaccounted,
)
from itemforge.generators.crt.prose.counts import (
    LEXICON,
    Count,
    Frame,
    narrows,
    verb_of,
)
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, check_asides, story_words
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import same, stem
from itemforge.generators.crt.prose.tokens import Token, Tokens


def check_words(text: Passage, base: Frame, new: list[Count | None], counts: list[Count], time: int, ask: int) -> None:
    """The question must be about the same work, and bring in nothing new."""
    tokens = text.tokens
    for old, count in zip(base, new, strict=True):
        if count and (word := narrows(count, old) if count.at > old.at else narrows(old, count)):
            unaccounted(Token(word))
    used = {at for place in (time, ask, *(count.at for count in counts)) for at in text.sentence(place)}
    nouns = [word for count in counts for word in count.words]
    verbs = [v.word for c in counts if (v := verb_of(tokens, c, counts)) and not LEXICON.knows("wanting", v.word)]
    _check_verbs(tokens, verbs)
    _check_time(tokens, time)
    _check_alone(tokens, counts, time, ask)
    for at in used:
        if tokens[at].word == "after" and at + 1 != time:
            unaccounted(tokens[at])
    for at in sorted(used):
        if tokens[at].tag == "wary" and not _is_repeated(tokens, at, (*nouns, *verbs)):
            unaccounted(tokens[at])
    start = min(time, ask, counts[0].at)
    for at in sorted(used):
        word = tokens[at].word
        if tokens[at].tag not in NAMING or at < start or among(word, (*nouns, *verbs)):
            continue
        if token_at(tokens, at + 1).tag == "and" and among(token_at(tokens, at + 2).word, verbs):
            unaccounted(tokens[at])  # "to sand and paint"
        if any(LEXICON.knows(kind, word) for kind in ("plain", "making", "job", "wanting")):
            continue
        elsewhere = among(word, story_words(tokens[:at] + tokens[at + 1 :]))
        setting = token_at(tokens, before(tokens, at, "")).tag in ("place", "same") or _is_occasion(tokens, at)
        if not (elsewhere or setting or _is_doer(tokens, at) or _leads_to_count(tokens, at, counts)):
            unaccounted(tokens[at])
    check_asides(text, used, nouns, LEXICON)


def _check_alone(tokens: Tokens, counts: list[Count], time: int, ask: int) -> None:
    """Nothing may be added to a count ('5 workers and a foreman'), nor the time measure something else."""
    for count in counts:
        joined = tokens[count.end].tag == "and" and (tokens[count.end + 1].word in ("a", "an") or count.end + 1 == time)
        if joined and not any(other.at == count.end + 1 for other in counts):
            unaccounted(tokens[count.end + 1])
    if tokens[ask + 1].tag == "of":
        unaccounted(tokens[ask + 2])


def _check_verbs(tokens: Tokens, verbs: list[str]) -> None:
    """'Make' may stand for 'bake' or follow 'paint', but 'paint' is other work than 'make' or 'sand'."""
    own = [verb for verb in verbs if not LEXICON.knows("making", verb)]
    narrowed = own and LEXICON.knows("making", verbs[0]) and not LEXICON.knows("creating", own[0])
    paired = [at for at, token in enumerate(tokens) if token.tag == "and" and among(tokens[at + 1].word, verbs)]
    twofold = any(among(tokens[at - 1].word, verbs) for at in paired)
    begun = any(stem(verb) in ("start", stem("begin")) for verb in verbs)
    if (
        begun
        or twofold
        or (narrowed and not LEXICON.knows("ending", verbs[0]))
        or not all(same(verb, own[0]) for verb in own)
    ):
        raise Unread("The question is about other work than the rate is given for.")


def _is_repeated(tokens: Tokens, at: int, named: tuple[str, ...]) -> bool:
    return among(tokens[at].word, named) and sum(same(tokens[at].word, word) for word in story_words(tokens)) > 1


def _leads_to_count(tokens: Tokens, at: int, counts: list[Count]) -> bool:
    """Whether the word opens a clause that goes on to a count, as in 'a wedding party orders 10 suits'."""
    start = next((n for n in range(at, -1, -1) if strength(tokens, n) > 1), -1)
    end = next(n for n in range(at, len(tokens)) if strength(tokens, n) > 1)
    inside = [count.at for count in counts if start < count.at < end]
    return bool(inside) and at < inside[0]


def _is_occasion(tokens: Tokens, at: int) -> bool:
    """Whether the word is in a phrase that opens its sentence, as in 'For the harvest festival, ...'."""
    start = before(tokens, at, "", "owner", "of")
    return token_at(tokens, start).word == "for" and token_at(tokens, start - 1).tag == "stop"


def _is_doer(tokens: Tokens, at: int) -> bool:
    """Whether the word names someone who hires, needs or wonders."""
    return token_at(tokens, after(tokens, at + 1, "aux", "", "to")).tag in ("staff", "say")


def one_each(text: Passage, workers: Count, outputs: Count) -> int | None:
    """The place of 'each' in '5 machines each make 1 widget' and its like."""
    places = (workers.at - 2, after(text.tokens, workers.end, "aux"), outputs.end)
    return next((at for at in places if token_at(text.tokens, at).word == "each" and outputs.value == 1), None)


def check_each(text: Passage, counts: list[Count], time: int, each: int | None) -> None:
    """'Each works at the same rate' changes nothing; 'each makes 5' does."""
    tokens = text.tokens
    for at in text.find("each"):
        if any(count.at == at for count in counts) or at + 1 == time or at == each:
            continue
        end = next((n for n in range(at + 1, len(tokens)) if strength(tokens, n) and tokens[n].tag != "with"), at)
        phrase = tokens[at:end]
        if not tagged(phrase, "rate") or any(token.is_number or token.tag == "ask" for token in phrase):
            unaccounted(tokens[at])


def _check_time(tokens: Tokens, time: int) -> None:
    """The time must be how long the work takes, and not a break or a head start."""
    if token_at(tokens, time + 1).tag in NAMING and not (
        LEXICON.knows("plain", tokens[time + 1].word)
        or tokens[time + 1].word.endswith("ing")
        or tokens[time - 1].word == "in"
    ):
        unaccounted(tokens[time + 1])
    if token_at(tokens, time - 1).word == "after" and not tagged(tokens[max(0, time - 4) : time + 6], "be", "have"):
        unaccounted(tokens[time - 1])
    if not tokens[time].value or (token_at(tokens, time - 1).word == "for" and not _is_spent_working(tokens, time)):
        unaccounted(tokens[time])


def _is_spent_working(tokens: Tokens, time: int) -> bool:
    return stem(token_at(tokens, time - 2).word) in ("work", "run") or tokens[time + 1].tag == "to"
