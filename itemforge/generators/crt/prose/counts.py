"""The counts of a parallel-work problem: what each one counts, and whether those are workers or their outputs."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, name_at
from itemforge.generators.crt.prose.lexicon import Lexicon
from itemforge.generators.crt.prose.spelling import is_participle, is_plural, same
from itemforge.generators.crt.prose.tokens import Token, Tokens

LEXICON = Lexicon("work")

_MULTIPLES = {"double": 2, "triple": 3, "quadruple": 4}


class Count(NamedTuple):
    at: int
    end: int
    value: Fraction
    relative: bool  # "twice as many"
    unit: str
    head: str  # the noun that is counted; empty in "100 of them"
    words: tuple[str, ...]  # the head with the words that narrow it down


Frame = tuple[Count, Count]  # workers and outputs, in the order of the text


def with_plain_groups(text: Passage) -> Passage:
    """'A team of' only leads up to a count in 'a team of 5'. In '5 packs of rice' or '1 pack of rice' it is a name."""
    tokens: Tokens = []
    for at, token in enumerate(text.tokens):
        if token.tag == "group" and token.word != "all" and not text.tokens[at + 1].is_number:
            tokens += [Token(token.word.split()[0]), Token("of", "of")]
        else:
            tokens.append(token)
    return text._replace(tokens=tokens)


def with_scaled_counts(text: Passage) -> Passage:
    """'Double the number of cooks and the number of pies' is 'twice as many cooks and twice as many pies'."""
    tokens: Tokens = []
    factor = None
    for at, token in enumerate(text.tokens):
        following = token_at(text.tokens, at + 1 + (token_at(text.tokens, at + 1).word == "both"))
        if token.word in _MULTIPLES and following.tag == "as_many":
            factor = Token(token.word, "times", Fraction(_MULTIPLES[token.word]))
        elif factor and token.tag == "as_many":
            tokens += [factor, token]
        elif not (factor and token.word == "both"):
            factor = factor if token.tag in ("", "and") else None
            tokens.append(token)
    return text._replace(tokens=tokens)


def counts_in(text: Passage) -> list[Count]:
    return [count_at(text.tokens, at) for at in text.find("number", "times", "share") if not text.tokens[at].is_time]


def count_at(tokens: Tokens, at: int) -> Count:
    token, start = tokens[at], at + 1
    relative = token.tag in ("times", "share")
    value = token.value if token.is_number else Fraction(1)
    if relative != (token_at(tokens, start).tag == "as_many") or not value or token.unit == "%":
        unaccounted(token)
    start = after(tokens, start, "as_many", "of", "same")
    run = name_at(tokens, start)
    end = _noun_end(tokens, start, run.end, single=value == 1 and not relative)
    words = [t.word for t in tokens[start:end] if t.tag in NAMING and not LEXICON.knows("alike", t.word)]
    first_part = next((n for n in range(start, end) if tokens[n].tag == "of"), end)
    head = token.unit or (tokens[first_part - 1].word if words else "")
    return Count(at, max(end, at + 1), value, relative, token.unit, head, tuple(words))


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
    if token_at(tokens, at).tag in (*NAMING, "make") and not any(other.at <= at < other.end for other in others):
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
