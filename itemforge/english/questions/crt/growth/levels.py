"""How far the growth has got in one clause: all the way, a share of it, or an amount."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.english.questions.crt.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, before, name_at, story_words
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.solutions import in_unit
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.reading import Unread

_FROM = ("with", "from", "as", "at")


class Level(NamedTuple):
    amount: Token | None  # None for the whole
    places: tuple[int, ...]  # its clause, without the law's own words
    goal: tuple[str, ...]  # the name of what is filled or reached, if any
    size_at: int = -1  # the place of the amount, where the scene gives it as the size of the whole


def level(text: Passage, span: range, law: Law, time: int, asked: Level | None = None) -> Level:
    tokens = text.tokens
    own_clause = law.clause if time not in law.clause and not tagged(text.part(law.clause), "ask", "whole") else ()
    places = tuple(at for at in span if at not in law.spent and (at not in own_clause or tokens[at].is_number))
    amounts = [at for at in places if tokens[at].is_number and at != time and tokens[at].value]
    amounts = [at for at in amounts if not _is_all(tokens[at]) and not is_start(tokens, at)]
    wholes = [at for at in places if tokens[at].tag == "whole" or _is_all(tokens[at])]
    reaching = [at for at in places if tokens[at].tag == "reach" or _is_as_large(tokens, at)]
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
            apart = whole < at and not (tokens[whole].word == "full" and [t.word for t in between] in (["on"], ["to"]))
            if tokens[at].tag == "share" and (apart or tagged(between, "ask", "link", "until", "comma", "and")):
                raise Unread("The reader cannot tell the share from the whole.")
            if tokens[before(tokens, whole)].tag == "to" and whole > at:
                unaccounted(tokens[whole])  # "from half to the whole"
        if tokens[at].tag == "number" and not _is_reached(tokens, at):
            unaccounted(tokens[at])
        return Level(tokens[at], places, _goal(tokens, at + 1, places))
    if not wholes and not reaching and not (asked and _is_measure_for(tokens, places, asked, law)):
        raise Unread("The reader cannot tell how far the growth has got.")
    goals = [_goal(tokens, at + 1, places) for at in (*wholes, *reaching) if not tokens[at].word.endswith(" another")]
    return Level(None, places, next((goal for goal in goals if goal), ()))


def _is_measure_for(tokens: Tokens, places: tuple[int, ...], asked: Level, law: Law) -> bool:
    """Whether the stated clause is the whole, whatever its verb: as it is before 'When was it half that size?'."""
    stated = [tokens[at] for at in places]
    if law.steady and tagged(stated, "take") and not tagged(stated, "to"):
        return True  # "it takes 18 minutes in all"
    shares = [at for at in asked.places if tokens[at].tag == "share"]
    if not shares or tagged((tokens[at] for at in asked.places), "reach", "whole"):
        return False
    owned = [at + 2 for at in places if tokens[at].tag == "have" and tokens[at + 1].word == "the"]
    if tokens[shares[0] - 1].tag == "have" and any(name_at(tokens, at).words[:1] == asked.goal[:1] for at in owned):
        return bool(asked.goal)  # "had the price of the car ... have half of the price"
    return tokens[shares[0] + 1].word.startswith(("as ", "that", "this"))


def _is_reached(tokens: Tokens, at: int) -> bool:
    """Whether the amount is a subject or an object, or a measure as in 'a mass of 80 grams': not 'in 17 places'."""
    lead = token_at(tokens, before(tokens, at, "whole"))
    if lead.tag == "of":
        measure = token_at(tokens, before(tokens, at, "whole", "of"))
        full = token_at(tokens, before(tokens, at, "whole", "of", *NAMING) + 2).tag == "whole"  # "a full album of 600"
        known = LEXICON.knows("general", measure.word) or LEXICON.knows("limit", measure.word)
        return full or known or measure.tag in ("size", "count", "reach") or tokens[at - 2].tag == "whole"
    if lead.tag == "with":  # "full, with 80 tonnes"
        return token_at(tokens, before(tokens, at, "with", "comma")).tag == "whole"
    if lead.word in ("at", "to"):
        return token_at(tokens, before(tokens, at, "whole") - 1).tag in ("", "be", "grow", "reach", "it", "they")
    return lead.tag not in ("place", "prep", "owner", "every", "until", "take") or lead.word == "there"


def is_start(tokens: Tokens, at: int) -> bool:
    """As in 'starts with 3 cells'."""
    lead = before(tokens, at)
    if tokens[at].tag != "number" or tokens[at].is_time or token_at(tokens, lead).word not in _FROM:
        return False
    verb = token_at(tokens, lead - 1 - (token_at(tokens, lead - 1).word in ("out", "off")))
    return among(verb.word, ("start", "begin"))


def _is_as_large(tokens: Tokens, at: int) -> bool:
    """As in 'is as tall as the house'."""
    return tokens[at].word.startswith("as ") and tokens[at].word.endswith(" as") and tokens[at - 1].tag == "be"


def _is_all(token: Token) -> bool:
    return token.unit == "%" and token.value == 1


def _check_plain_share(text: Passage, at: int, places: tuple[int, ...]) -> None:
    """The amount must be the level that is reached: not a step ('grows by half'), nor a condition of the question."""
    tokens = text.tokens
    previous = token_at(tokens, at - 1)
    if (
        previous.word in ("by", "new", "fresh")
        or previous.tag in ("say", "doubles", "triples")
        or previous.word.startswith(("leav", "add", "gain"))
    ):
        unaccounted(previous)
    if (
        token_at(tokens, at + 1).word.startswith("as ")
        and previous.tag == "be"
        and tagged([tokens[n] for n in places], "reach")
    ):
        unaccounted(tokens[at + 1])  # "if the lake were half as large"
    asks = [n for n in places if n > at and tokens[n].tag == "ask"]
    if asks and tagged(tokens[at : asks[0]], "comma") and tagged(tokens[asks[0] : places[-1] + 1], "reach", "whole"):
        unaccounted(tokens[at])


def _goal(tokens: Tokens, start: int, places: tuple[int, ...]) -> tuple[str, ...]:
    """The name after a share or a verb of filling, or else the subject in 'the lake is half covered'."""
    at = after(tokens, start, "of", "whole", "size", "count")
    content = any(tokens[n].word == "full" and tokens[n + 1].tag == "of" for n in range(start - 1, at))
    content |= at == start and tokens[at].word.endswith("ed") and tokens[at + 1].tag == "stop"  # "half utilised"
    if at in places and tokens[at].tag in NAMING and not content:
        name = name_at(tokens, at)
        whose = after(tokens, name.end + 1) if tokens[name.end].tag == "of" else name.end
        return name.words + name_at(tokens, whose).words
    opener = before(tokens, start - 1, *NAMING)
    inverted = token_at(tokens, opener).word.endswith(("is", "was")) and tokens[opener + 1].tag == "det"
    if inverted and tokens[start].word == "full":  # "was the lake half full"
        words = name_at(tokens, after(tokens, opener + 1)).words
        return words if words and among(words[-1], story_words(tokens[:opener])) else ()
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
