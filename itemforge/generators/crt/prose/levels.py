"""How far the growth has got in one clause: all the way, a share of it, or an amount."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, before, name_at
from itemforge.generators.crt.prose.law import Law
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.solutions import in_unit
from itemforge.generators.crt.prose.tokens import Token, Tokens


class Level(NamedTuple):
    amount: Token | None  # None for the whole
    places: tuple[int, ...]  # its clause, without the law's own words
    goal: tuple[str, ...]  # the name of what is filled or reached, if any


def level(text: Passage, span: range, law: Law, time: int) -> Level:
    tokens = text.tokens
    own_clause = law.clause if time not in law.clause and not tagged(text.part(law.clause), "ask", "whole") else ()
    places = tuple(at for at in span if at not in law.spent and (at not in own_clause or tokens[at].is_number))
    amounts = [at for at in places if tokens[at].is_number and at != time and tokens[at].value]
    amounts = [at for at in amounts if not _is_all(tokens[at])]
    wholes = [at for at in places if tokens[at].tag == "whole" or _is_all(tokens[at])]
    reaching = [at for at in places if tokens[at].tag == "reach"]
    if len(amounts) > 1 and {(tokens[at].value, tokens[at].tag) for at in amounts} != {
        (tokens[amounts[0]].value, "share")
    }:
        raise Unread("A clause has more amounts than the reader can account for.")
    if len(amounts) > 1 and not tagged(tokens[amounts[0] : amounts[-1]], "ask", "comma"):
        unaccounted(tokens[amounts[-1]])
    if amounts:
        at = amounts[0]
        forbid([tokens[at]], "times", "ordinal")
        if token_at(tokens, before(tokens, at, "reach", "be")).word in ("from", "after", "past"):
            unaccounted(tokens[before(tokens, at, "reach", "be")])
        _check_plain_share(text, at, places)
        for whole in wholes:  # "half of the whole lake" and "half full" name one level
            between = tokens[at + 1 : whole] if whole > at else tokens[whole + 1 : at]
            if tokens[at].tag == "share" and (whole < at or tagged(between, "ask", "link", "until", "comma", "and")):
                raise Unread("The reader cannot tell the share from the whole.")
            if tokens[before(tokens, whole)].tag == "to" and whole > at:
                unaccounted(tokens[whole])  # "from half to the whole"
        if tokens[at].tag == "number" and not _is_reached(tokens, at):
            unaccounted(tokens[at])
        return Level(tokens[at], places, _goal(tokens, at + 1, places))
    if not wholes and not reaching:
        raise Unread("The reader cannot tell how far the growth has got.")
    goals = [_goal(tokens, at + 1, places) for at in (*wholes, *reaching)]
    return Level(None, places, next((goal for goal in goals if goal), ()))


def _is_reached(tokens: Tokens, at: int) -> bool:
    """Whether the amount follows its verb, as in 'reaches a mass of 80 grams' or 'was its mass 40 grams'."""
    verb = before(tokens, at, "whole", "size", "count", "of", "to", "it", "they")
    verb -= token_at(tokens, verb).word in ("worth", "at", "value", "temperature")
    return token_at(tokens, before(tokens, verb + 1, "it", "they")).tag in ("reach", "be", "have", "grow")


def _is_all(token: Token) -> bool:
    return token.unit == "%" and token.value == 1


def _check_plain_share(text: Passage, at: int, places: tuple[int, ...]) -> None:
    """The amount must be the level that is reached: not a step ('grows by half'), nor a condition of the question."""
    tokens = text.tokens
    previous = token_at(tokens, at - 1)
    if previous.word == "by" or previous.tag == "say" or previous.word.startswith(("leav", "add", "gain")):
        unaccounted(previous)
    asks = [n for n in places if n > at and tokens[n].tag == "ask"]
    if asks and tagged(tokens[at : asks[0]], "comma") and tagged(tokens[asks[0] : places[-1] + 1], "reach", "whole"):
        unaccounted(tokens[at])


def _goal(tokens: Tokens, start: int, places: tuple[int, ...]) -> tuple[str, ...]:
    """The name after a share or a verb of filling, or else the subject in 'the lake is half covered'."""
    at = after(tokens, start, "of", "whole", "size", "count")
    if at in places and tokens[at].tag in NAMING:
        name = name_at(tokens, at)
        whose = after(tokens, name.end + 1) if tokens[name.end].tag == "of" else name.end
        return name.words + name_at(tokens, whose).words
    verb = before(tokens, start - 1, "whole", "reach")
    if token_at(tokens, verb).tag != "be":
        return ()
    if token_at(tokens, start - 2).tag in NAMING or token_at(tokens, at).tag == "det":
        return ()
    end = before(tokens, verb, "aux", "to", "have", "be")
    return (tokens[end].word,) if end in places and tokens[end].tag in NAMING else ()


def share_of(asked: Level, given: Level) -> Fraction:
    """The level that is asked about, as a share of the one whose time is stated."""
    new, old = asked.amount, given.amount
    if new is None and old is None:
        raise Unread("The question asks for a time that the text states.")
    if new is None or old is None:
        known = new or old
        if known is None or known.tag != "share" or known.value >= 1:
            raise Unread("The reader cannot tell what share of the whole is meant.")
        return known.value if new else 1 / known.value
    if new.tag == "share" and old.tag == "number" and new.value < 1:
        return new.value
    if new.tag != old.tag or (old.unit and not new.unit and new.tag == "number" and new.value > old.value):
        raise Unread("The reader cannot compare the two amounts.")
    return (in_unit(new, old.unit) if new.tag == "number" and new.unit else new.value) / old.value
