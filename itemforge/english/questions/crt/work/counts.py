"""The counts of a parallel-work problem, and what each one counts."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, name_at
from itemforge.english.questions.crt.spelling import is_plural, same
from itemforge.english.questions.crt.tokens import Tokens
from itemforge.english.questions.crt.work.kinds import is_a, same_noun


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
    start = after(tokens, start, "as_many", "of", "same", "added", "rate")
    end = start if _is_verb(tokens, at, start) else _noun_end(tokens, start, single=value < 2 and not relative)
    owned = next((n + 1 for n in range(start, end) if tokens[n].tag == "owner"), start)  # "9 of Santa's elves"
    words = [t.word for t in tokens[owned if tokens[at + 1].tag == "of" else start : end] if t.tag in NAMING]
    first_part = next((n for n in range(start, end) if tokens[n].tag == "of"), end)
    head = token.unit or (tokens[first_part - 1].word if words else "")
    kept = tuple(word for word in words if word == head or not is_a(word, "alike"))
    return Count(at, end if words or start > at + 1 else at + 1, value, relative, token.unit, head, kept, added)


def _is_verb(tokens: Tokens, at: int, start: int) -> bool:
    """Whether the noun is left out, as in 'a crew of 4 mows 8 lawns' and 'those three bake 9 pies'."""
    following = token_at(tokens, after(tokens, start + 1, "particle"))
    if following.is_time or following.tag not in ("number", "times") or tokens[start].tag not in NAMING:
        return False
    lead = token_at(tokens, at - 1)
    return lead.tag == "group" or (tokens[at].value > 1 and lead.tag == "det" and not is_plural(tokens[start].word))


def _noun_end(tokens: Tokens, start: int, *, single: bool) -> int:
    """Where the noun ends and its verb begins, in a run such as 'coffee machines brew'."""
    stop = name_at(tokens, start).end
    following = token_at(tokens, after(tokens, stop, "particle"))
    if stop - start > 1 and tokens[stop - 2].tag in NAMING and following.tag in ("number", "times", "group"):
        plural = any(is_plural(token.word) for token in tokens[start : stop - 1])
        stop -= not following.is_time and (plural or single or not is_plural(tokens[stop - 1].word))
    for at in range(start, stop):
        if tokens[at].tag not in NAMING or not is_plural(tokens[at].word):
            continue
        if single and at > start and tokens[at - 1].tag in NAMING:
            return at
        goes_on = at + 1 < stop and (tokens[at + 1].tag == "of" or _is_noun_again(tokens, at + 1))
        if not (goes_on or (single and at == start)):
            return at + 1
    ends = (at for at in range(start + 1, stop) if tokens[at - 1].tag != "of" and is_a(tokens[at].word, "making"))
    return next(ends, stop)


def _is_noun_again(tokens: Tokens, at: int) -> bool:
    """As 'rovers' is in '3 Mars rovers', where another count is of rovers."""
    word = tokens[at].word
    return is_plural(word) and any(
        n != at and same(token.word, word) and any(t.tag == "number" for t in tokens[max(0, n - 2) : n])
        for n, token in enumerate(tokens)
    )


def same_kind(one: Count, other: Count) -> bool:
    if one.unit or other.unit:
        return bool(one.unit and other.unit)
    if not (one.head and other.head):
        return False
    if narrows(one, other) and narrows(other, one):  # "enzyme molecules" and "sugar molecules"
        return False
    return same_noun(one.head, other.head) or "".join(one.words) == "".join(other.words)  # "baby sitters"


def narrows(later: Count, earlier: Count) -> str:
    """A word of `later` that `earlier` lacks, as 'large' is in 'large cakes'."""
    if "".join(later.words) == "".join(earlier.words):
        return ""
    return next((w for w in later.words if w != later.head and not any(same_noun(w, e) for e in earlier.words)), "")
