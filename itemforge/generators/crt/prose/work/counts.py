"""The counts of a parallel-work problem: what each one counts, and whether those are workers or their outputs."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, name_at
from itemforge.generators.crt.prose.lexicon import Lexicon
from itemforge.generators.crt.prose.spelling import is_participle, is_plural, same
from itemforge.generators.crt.prose.tokens import Token, Tokens

LEXICON = Lexicon("work")


class Count(NamedTuple):
    at: int
    end: int
    value: Fraction
    relative: bool  # "twice as many"
    unit: str
    head: str  # the noun that is counted; empty in "100 of them"
    words: tuple[str, ...]  # the head with the words that narrow it down
    added: bool = False  # "6 more cooks"


Frame = tuple[Count, Count]  # workers and outputs, in the order of the text
Change = tuple[Count, Count | None]  # the first count of something, and the new one


def counts_in(text: Passage) -> list[Count]:
    return [count_at(text.tokens, at) for at in text.find("number", "times", "share") if not text.tokens[at].is_time]


def count_at(tokens: Tokens, at: int) -> Count:
    token, start = tokens[at], at + 1
    relative = token.tag in ("times", "share")
    value = token.value if token.is_number else Fraction(1)
    if relative != (token_at(tokens, start).tag == "as_many") or not value or token.unit == "%":
        unaccounted(token)
    added = tokens[start].tag == "added"
    start = after(tokens, start, "as_many", "of", "same", "added")
    run = name_at(tokens, start)
    end = _noun_end(tokens, start, run.end, single=value < 2 and not relative)
    words = [t.word for t in tokens[start:end] if t.tag in NAMING and not LEXICON.knows("alike", t.word)]
    first_part = next((n for n in range(start, end) if tokens[n].tag == "of"), end)
    head = token.unit or (tokens[first_part - 1].word if words else "")
    return Count(at, max(end, at + 1), value, relative, token.unit, head, tuple(words), added)


def _noun_end(tokens: Tokens, start: int, stop: int, *, single: bool) -> int:
    """Where the noun ends and its verb begins, in a run such as 'coffee machines brew'."""
    if start == stop:
        return start
    for at in range(start, stop):
        word, last = tokens[at].word, at == stop - 1
        if at > start and tokens[at - 1].tag in NAMING and tokens[at].tag in NAMING:
            has_object = last and token_at(tokens, stop).tag in ("number", "times", "det")
            if (single and is_plural(word)) or (
                has_object and not is_plural(word) and not token_at(tokens, stop).is_time
            ):
                return at
        if (
            is_plural(word)
            and tokens[at].tag in NAMING
            and (last or tokens[at + 1].tag != "of")
            and not (single and at == start)
        ):
            return at + 1
    return stop


def same_kind(one: Count, other: Count) -> bool:
    if one.unit or other.unit:
        return bool(one.unit and other.unit)
    return bool(one.head and other.head) and same(one.head, other.head)


def narrows(later: Count, earlier: Count) -> str:
    """A word of `later` that `earlier` lacks, as 'large' is in 'large cakes'."""
    return next((word for word in later.words if word != later.head and not among(word, earlier.words)), "")


def verb_of(tokens: Tokens, count: Count, others: list[Count]) -> Token | None:
    """What is done to the things counted: 'bake' in 'bake 5 cakes' and in '5 cakes are baked'."""
    if tokens[count.end].tag == "to" and any(count.end + 1 == before(tokens, c.at, "particle") for c in others):
        return None  # "orders 40 smiths to forge 40 swords"
    at = before(tokens, count.at, "same", "total", "group", "particle", "of")
    leads = ("in", "at", "a", "an") if token_at(tokens, at + 1).tag == "group" else ("in", "at")
    placed = token_at(tokens, at - 1).word in leads and not token_at(tokens, at).word.endswith("ing")
    if token_at(tokens, at).tag in (*NAMING, "make") and not (placed or any(c.at <= at < c.end for c in others)):
        return tokens[at]
    at = after(tokens, count.end, "aux", "be", "have")
    passive = at > count.end and tokens[at - 1].tag == "be" and is_participle(tokens[at].word)
    return tokens[at] if passive and tokens[at].tag in (*NAMING, "make") else None


def role(tokens: Tokens, count: Count, others: list[Count]) -> str:
    """'agent' or 'output' where the grammar shows it, and otherwise an empty string."""
    previous = token_at(tokens, before(tokens, count.at, "same", "group", "of"))
    if previous.word in ("by", "with", "using") or previous.tag == "staff":
        return "agent"
    if count.unit:
        return "output"
    verb = verb_of(tokens, count, others)
    if verb and not LEXICON.knows("wanting", verb.word):
        return "output"
    # The subject of a verb that has the other count as its object.
    later = next((other for other in others if other.at > count.at), None)
    verb = verb_of(tokens, later, others) if later else None
    if (
        later
        and verb
        and not LEXICON.knows("wanting", verb.word)
        and any(token is verb for token in tokens[count.end : later.at])
    ):
        return "" if any(token.tag == "stop" for token in tokens[count.end : later.at]) else "agent"
    return ""
