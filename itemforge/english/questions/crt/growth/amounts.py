"""Amounts outside the two levels of a growth problem: where it starts, its step, and the size of the whole."""

from itemforge.bank.units import CURRENCY_SIGNS, UNITS, convert
from itemforge.english.questions.crt.clauses import Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, before, name_at, names, story_words
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.growth.levels import Level, is_start
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Unread

_MOST_PERIODS = 200
_LONGEST_OPENING = 120  # tokens
_MOST_MENTIONS = 4
_MEASURES = {
    "area": ("square",),
    "volume": ("cubic", "volume", "mass"),
    **dict.fromkeys(("mass", "weight"), ("mass", "cubic", "volume")),
    **dict.fromkeys(("height", "length", "depth", "thickness"), ("length",)),
}


def other_amounts(text: Passage, law: Law, levels: tuple[Level, Level]) -> set[int]:
    """The places of numbers in the opening scene, or in a statement of how the growth starts."""
    opening = min(*law.spent, law.clause.stop, *(one.places[0] for one in levels))
    return {
        at
        for at in text.find("number")
        if at not in law.spent and text.tokens[at].value and (at < opening or is_start(text.tokens, at))
    }


def with_capacity(text: Passage, others: set[int], given: Level, asked: Level) -> Level:
    """Give the whole its size, where the scene has said it: 'a town of 8,000 people'."""
    tokens, wanted = text.tokens, asked.amount
    if given.amount or not wanted or wanted.tag != "number" or len(others) != 1:
        return given
    (at,) = others
    size = tokens[at]
    owner = before(tokens, at, "of", "be", "have", "aux", "size", "whole", "with")
    owner = before(tokens, owner, "aux") if among(token_at(tokens, owner).word, ("hold", "measure", "seat")) else owner
    owners = name_at(tokens, at + 1).words if token_at(tokens, at - 1).tag == "det" else (token_at(tokens, owner).word,)
    filled = given.goal[-1:] or story_words([tokens[n] for n in given.places])
    larger = (convert(wanted.value, wanted.unit or size.unit, size.unit) or size.value) < size.value
    if (
        not larger
        or tokens[at + 1].word in ("deep", "long", "tall", "high")
        or not any(among(word, filled) for word in owners)
    ):
        return given
    others.clear()
    return given._replace(amount=size, size_at=at)


def check_start(text: Passage, law: Law, starts: set[int], given: Level, time: Token) -> None:
    """Growth by a factor does not depend on its start, but a start and a later amount must agree."""
    tokens = text.tokens
    for at in starts:
        # Two patches may each follow the law, while the stated time is for one of them.
        noun = name_at(tokens, at + 1).words[:1]
        if law.steady or (tokens[at].value != 1 and any(LEXICON.knows("patch", word) for word in noun)):
            unaccounted(tokens[at])
        if given.amount and given.amount.tag == "number" and not _grows_to(tokens[at], law, time, given.amount):
            raise Unread("The text gives more amounts than the question needs, and they do not agree.")


def _grows_to(start: Token, law: Law, time: Token, end: Token) -> bool:
    span = convert(time.value, time.unit, law.period.unit) if law.period else None
    if span is None or law.period is None or law.factor is None or start.unit != end.unit:
        return False
    periods = span / law.period.value
    if periods.denominator != 1 or periods > _MOST_PERIODS:
        return False
    # "One cell on day 1" has grown for a period less.
    return any(start.value * law.factor ** (int(periods) - late) == end.value for late in (0, 1))


def starts_from_nothing(text: Passage, law: Law, given: Level, time: Token) -> bool:
    tokens = text.tokens
    if len(text.find("nothing")) > _MOST_MENTIONS:
        raise Unread("The text speaks of its start too often for the reader.")
    for at in text.find("nothing"):
        lacking = name_at(tokens, at + 1).words[-1:] if tokens[at].word.endswith("no") else ()
        if lacking and not among(lacking[0], story_words(tokens[:at] + tokens[name_at(tokens, at + 1).end :])):
            unaccounted(tokens[at])  # "no ducks", where lilies grow
    if text.find("nothing") or any(token.word in ("0", "zero") or _is_zero(token) for token in tokens):
        return True
    bare = [at for at in range(len(tokens)) if is_bare_at_first(text, at)]
    if not law.steady:  # "an empty tank gains 5% an hour"
        return bool(bare) and any(tokens[at].unit == "%" and tokens[at].value < 1 for at in law.spent)
    steps = [tokens[at] for at in law.spent if tokens[at].tag == "number" and not tokens[at].is_time]
    if steps and law.period and given.amount and given.amount.tag == "number":
        span = convert(time.value, time.unit, law.period.unit) or 0
        if convert(steps[0].value * span / law.period.value, steps[0].unit, given.amount.unit) != given.amount.value:
            raise Unread("The text gives both a step and an amount, which do not agree with a start from nothing.")
        return True
    return any(_is_of_the_place(text, law, given, at) for at in bare[:_MOST_MENTIONS])


def _is_of_the_place(text: Passage, law: Law, given: Level, at: int) -> bool:
    """Whether what is empty is the thing that fills, and not a bucket beside it."""
    tokens, sentence = text.tokens, text.sentence(at)
    if (
        at in text.sentence(law.clause.start)
        or at in given.places
        or len(names(tokens, sentence)) <= 2 - (tokens[at + 1].tag in NAMING)
    ):
        return True
    return any(among(word, story_words(tokens[sentence.stop :])) for word in name_at(tokens, at).words[1:])


def _is_zero(token: Token) -> bool:
    return token.is_number and not token.value and not token.is_time


def is_bare_at_first(text: Passage, at: int) -> bool:
    """'An empty tank', or an opening such as 'The tank is empty.'"""
    tokens = text.tokens
    degree = token_at(tokens, at - 1)  # "mostly empty"
    if tokens[at].word not in ("empty", "bare", "blank") or LEXICON.knows("degree", degree.word):
        return False
    if token_at(tokens, at + 1).tag in (*NAMING, "size") and token_at(tokens, at - 1).tag != "share":
        return True
    end = after(tokens, at + 1, "place", "prep")
    return end < _LONGEST_OPENING and not tagged(tokens[:end], "number", "share", "every", "period", "even")


def check_units(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """A doubled area says nothing of an amount in metres or in dollars."""
    measures = [token.word.split()[-1] for token in tagged(text.part(law.clause), "size")]
    for amount in (one.amount for one in levels if one.amount and one.amount.tag == "number" and one.amount.unit):
        kind = UNITS[amount.unit].dimension if amount.unit in UNITS else amount.unit.split()[0]
        priced = amount.unit in CURRENCY_SIGNS and "size" in measures
        if priced or any(kind not in _MEASURES.get(measure, (kind,)) for measure in measures):
            raise Unread(f'"{amount.word}" may not measure what grows.')
