"""Which of two counts is of workers. No one sign is sure, so the signs are weighed."""

from itemforge.english.questions.crt.clauses import tagged, token_at
from itemforge.english.questions.crt.entities import NAMING, after, before
from itemforge.english.questions.crt.spelling import is_participle
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.counts import Count
from itemforge.english.questions.crt.work.kinds import is_a, sounds_like_workers

_DEEDS = ("ing", "ion", "ment", "ure", "bly", "ery", "sis", "al")
SURE = 3  # the weight of a sign that grammar gives


def lead_of(tokens: Tokens, count: Count) -> int:
    """The place of the word that governs a count."""
    return before(tokens, count.at, "same", "total", "group", "particle", "of", "rate")


def verb_of(tokens: Tokens, count: Count, others: list[Count]) -> Token | None:
    """What is done to the things counted: 'bake' in 'bake 5 cakes' and in '5 cakes are baked'."""
    at = after(tokens, count.end, "aux", "be", "have", "to")
    if tagged(tokens[count.end : at], "be") and tokens[at].tag in NAMING and is_participle(tokens[at].word):
        return tokens[at]
    at = lead_of(tokens, count)
    lead = token_at(tokens, at)
    if lead.tag not in NAMING or any(other.at <= at < other.end for other in others):
        return None
    if tokens[at + 1].tag == "of" and not lead.word.endswith(_DEEDS):  # "paint the doors of 4 houses"
        at = next((n - 1 for n in range(at - 1, max(at - 4, 0), -1) if tokens[n].tag == "det"), at)
        lead = tokens[at]
        if lead.tag not in NAMING or any(other.at <= at < other.end for other in others):
            return None
    opener = token_at(tokens, before(tokens, at, *NAMING, "owner"))
    first = not any(other.at < at and not tagged(tokens[other.at : at], "stop", "comma") for other in others)
    return None if first and opener.tag == "place" and not lead.word.endswith("ing") else lead  # "in my shop 5 cooks"


def agency(tokens: Tokens, count: Count, others: list[Count]) -> int:
    """Above zero for workers and below for outputs, by the grammar around one count."""
    if count.unit:
        return -2 * SURE
    lead = token_at(tokens, lead_of(tokens, count))
    if lead.word in ("by", "using"):
        return SURE + 1
    if _is_subject(tokens, count, others):
        return SURE
    verb = verb_of(tokens, count, others)
    if verb and not is_a(verb.word, "wanting", "joining"):
        return -SURE if verb is not lead or _has_doer(tokens, count, others) else -1
    following = tokens[after(tokens, count.end, "aux", "rate")]
    busy = following.is_time or is_a(following.word, "toiling") or tokens[count.end].tag == "rate"
    hired = lead.tag in ("staff", "with") or tokens[count.at - 1].tag == "group"
    return 2 * (lead.tag == "staff" or busy) + (hired and not is_a(tokens[count.at - 1].word.split(" ")[0], "job"))


def _is_subject(tokens: Tokens, count: Count, others: list[Count]) -> bool:
    """Whether a verb follows that has the next count as its object."""
    later = next((other for other in others if other.at > count.at), None)
    if not later or tagged(tokens[count.end : later.at], "stop"):
        return False
    if tagged(tokens[count.end : later.at], "ask") and not tagged(tokens[count.end : later.at], "they"):
        return False
    at = lead_of(tokens, later)
    if at < count.end or tokens[at].tag not in NAMING or is_a(tokens[at].word, "hiring"):
        return False
    joined = tagged(tokens[count.end : at], "and", "link") and not tagged(tokens[count.end : at], "they", "take")
    return not (joined or tokens[later.end].is_time or is_a(tokens[at].word, "occupying"))


def _has_doer(tokens: Tokens, count: Count, others: list[Count]) -> bool:
    at = lead_of(tokens, count)
    return (
        token_at(tokens, at - 1).tag in ("to", "they")
        or tokens[at].word.endswith("ing")
        or any(
            other.at < at and _is_subject(tokens, other, others) and not _between(other, count, others)
            for other in others
        )
    )


def _between(first: Count, last: Count, others: list[Count]) -> bool:
    return any(first.at < other.at < last.at for other in others)


def by_name(count: Count) -> int:
    return int(any(map(sounds_like_workers, count.words[-1:])) and not is_a(count.head, "animal"))
