"""Reading a growth problem: a law, the time to reach one level, and a question about the time to reach another."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

from itemforge.english.questions.crt.clauses import (
    Passage,
    divisions,
    forbid,
    only_reading,
    tagged,
    the_question,
    token_at,
    unaccounted,
    wanted_unit,
)
from itemforge.english.questions.crt.growth.amounts import (
    check_start,
    check_units,
    other_amounts,
    starts_from_nothing,
    with_capacity,
)
from itemforge.english.questions.crt.growth.doubts import check_doubts, is_workforce
from itemforge.english.questions.crt.growth.goal import check_same_goal
from itemforge.english.questions.crt.growth.grower import check_same_grower
from itemforge.english.questions.crt.growth.law import LEXICON, Law, assumptions, find_law
from itemforge.english.questions.crt.growth.levels import Level, level, share_of
from itemforge.english.questions.crt.growth.phrases import plainly
from itemforge.english.questions.crt.growth.shares import check_share
from itemforge.english.questions.crt.growth.solution import Growth, solve
from itemforge.english.questions.crt.growth.subject import grows_in_speed, may_be_flow
from itemforge.english.questions.crt.growth.verbs import with_own_verb, with_share_filled
from itemforge.english.questions.crt.growth.words import check_words
from itemforge.english.questions.reading import Flawed, Reading, Unlike, Unread

__all__ = ["LEXICON", "read"]

_LAWS = ("doubles", "triples", "quadruples", "quintuples", "factor", "times", "steady", "nothing", "grow", "even")
_REMARKS = ("exponential", "loose", "rounding")  # they stand outside the clauses
_MOST_GUESSES = 2


def read(text: Passage) -> Reading:
    if not text.find(*_LAWS) and not text.find("share"):
        raise Unlike
    text = plainly(text)
    exponential, loose, rounding = (tagged(text.tokens, tag) for tag in _REMARKS)
    text = text._replace(tokens=[token for token in text.tokens if token.tag not in _REMARKS])
    ask, law = the_question(text), find_law(text)
    if law.steady:
        forbid(exponential, "exponential")
    times = [at for at in text.find("number") if text.tokens[at].is_time and at not in law.spent]
    times = [at for at in times if text.tokens[at].value] or times
    if not times or (law.factor is None and not law.steady and not (text.find("share") and text.find("grow"))):
        raise Unlike
    text = with_share_filled(text, exponential=law.factor is not None)
    text = with_own_verb(text, law, times[0])
    forbid(text.tokens, "risk", "removal")
    for at in times[1:]:
        unaccounted(text.tokens[at])
    problem = _likeliest(divisions(text, sorted([times[0], ask])), partial(_interpret, text, law, times[0], ask))
    inexact = [f'the figures are exact, in spite of "{token.word}"' for token in loose[:1]]
    guesses = tuple(dict.fromkeys([*problem.guesses, *assumptions(text, law), *inexact]))
    if len(guesses) > _MOST_GUESSES:
        raise Unread(f"The reader would have to assume too much: that {', that '.join(guesses[: _MOST_GUESSES + 1])}.")
    reading = solve(problem._replace(guesses=guesses))
    if reading.key and Fraction(reading.key.value).denominator != 1:
        forbid(rounding, "rounding")
    return reading


def _likeliest(candidates: Iterable[list[range]], interpret: Callable[[list[range]], Growth]) -> Growth:
    """The ways to divide the text into clauses must agree; the one that needs the fewest guesses counts."""
    found = []

    def without_guesses(clauses: list[range]) -> Growth:
        found.append(interpret(clauses))
        return found[-1]._replace(guesses=())

    only_reading(candidates, without_guesses)
    return min(found, key=lambda problem: len(problem.guesses))


def _interpret(text: Passage, law: Law, time: int, ask: int, clauses: list[range]) -> Growth:
    tokens = text.tokens
    stated, question = clauses if time < ask else clauses[::-1]
    if stated.start and not tagged(text.part(stated), "whole", "reach", "share") and tagged(text.part(stated), "take"):
        stated = range(text.sentence(stated.start - 1).start, stated.stop)  # "It covers the lake. That takes 9 days."
    if token_at(tokens, time - 1).word in ("for", "before"):
        raise Unread("The stated time may be how long something lasts or a limit, and not when the level is reached.")
    asked = level(text, question, law, time)
    given = level(text, stated, law, time, asked)
    starts = other_amounts(text, law, (given, asked))
    for at in starts:
        if at > time and (at > ask or at in text.sentence(ask)):
            raise Unread("The question may change how the growth starts.")
    sized = with_capacity(text, starts, given, asked)
    share = share_of(asked, sized)
    check_start(text, law, starts, given, tokens[time])
    check_units(text, law, (sized, asked))
    guesses = check_words(text, law, (given, asked), {*stated, *question}, starts | ({sized.size_at} - {-1}))
    check_share(text, law, given, asked)
    speed = grows_in_speed(text, law) and not any(tokens[at].tag == "speed" for at in asked.places)
    guesses += check_same_grower(text, law, (given, asked))
    guesses += check_same_goal(text, law, asked, given)
    if speed:
        raise Flawed("A speed grows, and not an amount, so the text does not fix when the share is reached.")
    if law.factor is None and not law.steady:
        _refuse_lawless(text, given, asked)
    if tokens[time].value == 0:
        unaccounted(tokens[time])
    check_doubts(text, law, given, asked)
    from_nothing = starts_from_nothing(text, law, given, tokens[time])
    if from_nothing and law.factor:
        raise Unread("Nothing grows by a factor from a start of nothing.")
    if share > 1 and tokens[ask].word.startswith(("how", "in how")) and not tagged(text.part(question), "take"):
        raise Unread("The time asked for may count from the start, or from the stated time.")
    wanted = wanted_unit(text, [tokens[at] for at in asked.places])
    flow = may_be_flow(text, law) or is_workforce(text, law, given)
    return Growth(law.factor, law.period, tokens[time], share, wanted, from_nothing, flow, tuple(guesses))


def _refuse_lawless(text: Passage, given: Level, asked: Level) -> None:
    spreads = any(LEXICON.knows("spreading", token.word.split()[0]) for token in tagged(text.tokens, "grow"))
    covers = any(text.tokens[at].word.startswith(("cover", "fill")) for at in asked.places) and tagged(
        text.tokens, "whole"
    )
    classic = given.amount is None and asked.amount and asked.amount.value <= Fraction(1, 2)
    if (
        spreads
        and covers
        and classic
        and not text.find("speed", "rate", "than", "earlier")
        and len(text.find("number", "share")) <= 3
    ):
        raise Flawed("The text does not say how the growth goes on, so the time for a share of it is not fixed.")
    raise Unread("The reader finds no law of growth.")
