"""The law of a growth problem: by how much something grows, how often, and what it is that grows."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage, strength, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, before, story_words
from itemforge.english.questions.crt.lexicon import Lexicon
from itemforge.english.questions.crt.tokens import Token, Tokens, is_time_unit
from itemforge.english.questions.reading import Unread

LEXICON = Lexicon("growth")

FACTORS = {"doubles": 2, "triples": 3, "quadruples": 4, "quintuples": 5}
_MOST_STATEMENTS = 6
_ANOTHER = ("another", "a further", "an additional", "an extra")
_PERIODS = {
    **dict.fromkeys(("daily", "everyday"), "day"),
    **dict.fromkeys(("nightly", "overnight"), "night"),
    **dict.fromkeys(("yearly", "annually", "annual"), "year"),
    **{f"{unit}ly": unit for unit in ("hour", "week", "fortnight", "month")},
}
_ONCE_IN = {
    **dict.fromkeys(("night", "morning", "evening", "afternoon", "dawn", "sunrise", "sunset"), "day"),
    **dict.fromkeys(("spring", "summer", "autumn", "winter"), "year"),
}


class Law(NamedTuple):
    factor: Fraction | None  # None for steady growth, and where the text gives no law
    steady: bool
    period: Token | None
    clause: range
    spent: set[int]  # the places of the tokens that state it


def find_law(text: Passage) -> Law:
    tokens = text.tokens
    factors = _factors(tokens)
    periods = _periods(tokens, factors) or _implied_periods(text, factors)
    if len(periods) + len(factors) > _MOST_STATEMENTS:
        raise Unread("The text speaks of growth too often for the reader.")
    spent = {at for span in (*periods, *factors) for at in span}
    if len({(period.value, period.unit) for period in periods.values()}) > 1 or len(set(factors.values())) > 1:
        raise Unread("The text has more than one law of growth.")
    for one, other in pairwise(periods):
        if tagged(tokens[one.stop : other.start], "and") and other.start == one.stop + 1:
            raise Unread("The growth may happen more than once in a period.")
    period, factor = next(iter(periods.values()), None), next(iter(factors.values()), None)
    steps = [] if factors else _steps(tokens, periods)
    steady = [*text.find("steady"), *steps, *text.find("even") * (not factors)]
    if factor is not None and (steady or factor <= 1 or period is None or not period.value):
        raise Unread("The reader cannot tell how the growth goes on.")
    places = [span.start for span in factors] or steady or [span.start for span in periods]
    for span in periods:
        if not any(at in text.sentence(span.start) for at in (*places, *steady, *(f.start for f in factors))):
            unaccounted(tokens[span.start])
    for span in factors:
        sentence = text.sentence(span.start)
        if tokens[span.start].tag not in FACTORS and not any(p.start in sentence for p in periods):
            # "That is, it is twice what it was the day before" says the law again.
            again = {at for at in sentence if tokens[at].tag == "earlier" and _is_one_period(tokens[at], period)}
            if not again or len(factors) == 1:
                unaccounted(tokens[span.start])
            spent |= again
    if factor and not any(span.start in text.sentence(at) for span in periods for at in places):
        raise Unread("The reader cannot tell how often the growth happens.")
    return Law(factor, bool(steady), period, _clause(text, places[0]) if places else range(0), spent | set(steps))


def _is_one_period(earlier: Token, period: Token | None) -> bool:
    return period is not None and period.value == 1 and period.unit in earlier.word


def _periods(tokens: Tokens, factors: dict[range, Fraction]) -> dict[range, Token]:
    found, marked = {}, bool(tagged(tokens, "period")) and is_own_measure(tokens)
    for at, token in enumerate(tokens):
        following, previous = token_at(tokens, at + 1), token_at(tokens, at - 1)
        if token.tag == "period":
            found[range(at, at + 1)] = Token(token.word, "number", Fraction(1), _unit_of(token, tokens))
            if previous.tag in ("det", "owner") and following.tag not in FACTORS and not marked:
                unaccounted(token)  # "the daily growth doubles" is no law of the total
        elif token.tag == "every" and following.tag == "unit" and is_time_unit(following.unit):
            found[range(at, at + 2)] = Token(following.word, "number", Fraction(1), following.unit)
        elif (
            token.tag == "every"
            and following.word in ("other", "second")
            and is_time_unit(token_at(tokens, at + 2).unit)
        ):
            found[range(at, at + 3)] = Token(token.word, "number", Fraction(2), tokens[at + 2].unit)
        elif token.tag == "every" and following.is_time:
            found[range(at, at + 2)] = following
        elif token.is_time and previous.word == "once":
            found[range(at - 1, at + 1)] = token
        elif token.is_time and token.word.startswith(("a ", "an ")) and _follows_step(tokens, at):
            found[range(at, at + 1)] = token
        elif token.is_time and previous.tag == "times" and not any(at - 1 in span for span in factors):
            found[range(at - 1, at + 1)] = Token(token.word, "number", token.value / previous.value, token.unit)
    return found


def is_own_measure(tokens: Tokens) -> bool:
    """Whether what grows is held against a mark of its own, as a daily output is against a target."""
    marked = any(LEXICON.knows("limit", token.word.split()[-1]) for token in tokens if token.word)
    summed = any(token.tag == "ask" and token.word.endswith((" has", " had")) for token in tokens)
    fills = any(token.word.startswith(("cover", "fill", "finish", "total")) for token in tokens)
    return marked and not summed and not fills


def _implied_periods(text: Passage, factors: dict[range, Fraction]) -> dict[range, Token]:
    """A time in the factor's own clause, as in 'it doubles in a day', or else the day of 'double yesterday's'."""
    tokens, found = text.tokens, {}
    for factor in factors:
        clause = _clause(text, factor.start)
        if factor.start + 1 == clause.stop and tokens[clause.stop].word == ":":  # "Doubling time: 2 days"
            clause = range(clause.start, _clause(text, clause.stop + 1).stop)
        once = tokens[factor.start].word.endswith("ed") and token_at(tokens, factor.start - 1).tag != "be"
        once |= token_at(tokens, factor.start - 1).word in ("can", "could", "may", "might")
        for at in clause if not once and not tagged(text.part(clause), "whole", "share", "ask") else ():
            lead = token_at(tokens, before(tokens, at, "it", "they"))
            lasts = lead.tag in ("take", "be", "of", "comma", *FACTORS) or lead.word == "in"
            if tokens[at].is_time and lasts and not is_time_unit(tokens[at].word.partition(" ")[0]):
                found[range(at, at + 1)] = tokens[at]
            elif tokens[at].tag == "earlier" and any(token.word == "always" for token in text.part(clause)):
                units = [word for word in tokens[at].word.replace("yester", "").split() if is_time_unit(word)]
                found |= {range(at, at + 1): Token(unit, "number", Fraction(1), unit) for unit in units}
    return found


def _follows_step(tokens: Tokens, at: int) -> bool:
    """As in '2 metres a day', '5 stamps a day' and 'by 100% a day'."""
    step = token_at(tokens, at - 1 - (token_at(tokens, at - 1).tag == ""))
    return step.tag == "number" or step.unit == "%" or step.word.endswith("fold")


def _unit_of(period: Token, tokens: Tokens) -> str:
    """Nights and springs are days and years, unless the text counts its time in them."""
    word = next(word for word in period.word.split() if word in _PERIODS or is_time_unit(word))
    unit = _PERIODS.get(word, word)
    return unit if any(token.unit == unit for token in tokens) else _ONCE_IN.get(unit, unit)


def _factors(tokens: Tokens) -> dict[range, Fraction]:
    found = {}
    for at, token in enumerate(tokens):
        following, previous = token_at(tokens, at + 1), token_at(tokens, at - 1)
        if token.tag in FACTORS:
            found[range(at, at + 1)] = Fraction(FACTORS[token.tag])
        elif token.tag == "factor" and following.tag in ("number", "times") and not following.unit:
            found[range(at, at + 2)] = following.value
        elif token.tag == "times" and previous.tag in FACTORS and following.is_time and token.value:
            continue  # "doubles twice a day" tells how often
        elif token.tag == "times":
            if not _is_multiple(tokens, at) and not _is_loose_multiple(tokens, at):
                unaccounted(token)
            found[range(at, at + 1)] = token.value
        elif token.unit == "%" and _is_increase(tokens, at):
            found[range(at, at + 1)] = 1 + token.value
    return found


def _is_multiple(tokens: Tokens, at: int) -> bool:
    """As in 'threefold', 'three times as large' and 'grows twice, that is, it doubles'."""
    token, following, previous = tokens[at], token_at(tokens, at + 1), token_at(tokens, at - 1)
    sized = following.word.split(" ")[0] in ("as", "its", "their", "the", "what") or following.tag in (
        "earlier",
        "size",
    )
    # "Two times larger" is doubling in common use; with a larger number, readers differ.
    sized |= token.value == 2 and token.word != "twice" and (previous.tag == "grow" or token.word.endswith("x"))
    sized |= token.value == 2 and following.tag == "than"
    sized |= previous.tag == "grow" and any(FACTORS.get(other.tag) == token.value for other in tokens)
    return token.word.endswith("fold") or (sized and previous.word != "by")


def _is_loose_multiple(tokens: Tokens, at: int) -> bool:
    """'Grows by three times' and 'three times larger' may also add three times the size."""
    verb = token_at(tokens, before(tokens, at, "prep", "size", "place"))
    return tokens[at].word != "twice" and (verb.tag == "grow" or token_at(tokens, at + 1).tag == "than")


def assumptions(text: Passage, law: Law) -> list[str]:
    """What is taken for granted about the law's 'N times'."""
    found = []
    for at in (at for at in law.spent if text.tokens[at].tag == "times"):
        if token_at(text.tokens, at - 1).tag in FACTORS and text.tokens[at + 1].is_time:
            found.append("the growth comes at even intervals")
        elif not _is_multiple(text.tokens, at):
            found.append(f'"{text.tokens[at].word}" is the factor, and not what is added')
    return found


def _is_increase(tokens: Tokens, at: int) -> bool:
    """Whether the percentage is of the growing thing itself, as in 'grows by 100%'."""
    verb = at - 1
    while token_at(tokens, verb).tag in ("size", "det") or token_at(tokens, verb).word in ("by", "in"):
        verb -= 1
    if token_at(tokens, verb).tag != "grow":
        return False
    if token_at(tokens, at + 1).tag == "of":
        unaccounted(tokens[at])
    return True


def _steps(tokens: Tokens, periods: dict[range, Token]) -> list[int]:
    """The amount in 'grows by 2 square metres every day' or 'each day, 5 stamps are added'."""
    for span in periods:
        for at in (*_reach(tokens, span.start - 1, -1), *_reach(tokens, span.stop, 1)):
            if tokens[at].tag == "number" and tokens[at].value and not tokens[at].is_time and _is_step(tokens, at):
                if tokens[at - 1].word in _ANOTHER:
                    return [at, at - 1]
                more = after(tokens, at + 1, *NAMING)
                state = token_at(tokens, at - 1).word.startswith("cover") and tokens[more].word == "more"
                return [at, more] if state and tokens[more + 1].word != "than" else [at]
    return []


def _reach(tokens: Tokens, start: int, direction: int) -> Iterator[int]:
    """The places from `start` to the edge of its clause."""
    at = start + (direction > 0 and token_at(tokens, start).tag == "comma")
    while token_at(tokens, at).tag not in ("stop", "comma", "and", "link", "ask") and not tokens[at].is_time:
        yield at
        at += direction


def _is_step(tokens: Tokens, at: int) -> bool:
    at_verb = at - 1 - (token_at(tokens, at - 1).word in _ANOTHER)
    lead = token_at(tokens, at_verb)
    if lead.word == "by":  # not "is checked by 2 men"
        return any(tokens[n].tag in ("grow", "reach") for n in _reach(tokens, at_verb, -1))
    if (
        lead.word == "at"
        or lead.tag == "even"
        or (lead.tag == "of" and token_at(tokens, at - 2).tag in ("speed", "even"))
    ):
        return True
    acts = (
        not lead.tag and token_at(tokens, at_verb - 1).tag in ("", "it", "person") and lead.word.endswith(("s", "ed"))
    )
    if acts or lead.tag in ("grow", "reach") or LEXICON.knows("adding", lead.word):
        return True
    verb = after(tokens, at + 1, "of", "be")
    return any(LEXICON.knows("adding", word) for word in story_words(tokens[verb : after(tokens, verb, "", "be")]))


def _clause(text: Passage, at: int) -> range:
    sentence, tokens = text.sentence(at), text.tokens
    cuts = [n for n in sentence if strength(tokens, n) > 1 or tokens[n].tag == "ask"]
    start = max((n for n in cuts if n <= at), default=sentence.start)
    return range(start, min((n for n in cuts if n > at), default=sentence.stop))
