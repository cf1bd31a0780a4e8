"""Words of a sum-and-difference problem whose part shows only in context, and what its amounts measure."""

import re
from fractions import Fraction

from itemforge.bank.units import UNITS
from itemforge.generators.crt.prose.clauses import (
    Passage,
    tagged,
    token_at,
)
from itemforge.generators.crt.prose.comparison import VERBS
from itemforge.generators.crt.prose.entities import (
    NAMING,
    after,
    among,
    before,
    name_at,
    without_scene_counts,
)
from itemforge.generators.crt.prose.pair import LEXICON
from itemforge.generators.crt.prose.reading import Unlike, Unread
from itemforge.generators.crt.prose.spelling import same
from itemforge.generators.crt.prose.tokens import Token, Tokens

_DOTTED_THOUSANDS = re.compile(r"[1-9]0{0,2}\.\d{3}(?!\d)")
_MONEY = {"USD", "EUR", "GBP", "JPY", "INR", "CHF"}
_MEASURES = ("money", "weight", "long", "height", "width", "age", "duration")
_MEASURES_OF = {
    "mass": ("weight",),
    "length": ("long", "height", "width"),
    "time": ("long", "duration", "age"),
    "calendar": ("long", "duration", "age"),
}


def retagged(text: Passage) -> Passage:
    return _with_counted_noun(_without_counts_of_one(_with_plain_names(_with_unnamed_pair(without_scene_counts(text)))))


def _with_unnamed_pair(text: Passage) -> Passage:
    """Give names to the things in 'Two snacks cost $5. One snack costs $3 more than the other'."""
    tokens = text.tokens
    at = next((at for at, token in enumerate(tokens) if token.word in ("two", "2") and not tokens[at + 1].tag), None)
    if at is None or not text.find("other_thing") or tokens[at + 2].tag == "comma":
        return text
    noun = tokens[at + 1].word
    rest = [token for token in tokens[at + 2 :] if not same(token.word, noun)]
    return text._replace(tokens=[*tokens[:at], Token("first"), Token("and", "and"), Token("second"), *rest])


def _with_plain_names(text: Passage) -> Passage:
    """In 'a charging cable' or 'a long rope', a word of the lexicon is only part of a name."""
    tokens = text.tokens
    compounds = {
        (token.word, tokens[at + 1].word)
        for at, token in enumerate(tokens[:-1])
        if token.tag in (*VERBS, "say", "more", "less") and token.word.isalpha() and not tokens[at + 1].tag
        if token_at(tokens, at - 1).word in ("a", "an") and not LEXICON.knows("general", tokens[at + 1].word)
    }
    plain = [
        Token(t.word) if (t.word, token_at(tokens, at + 1).word) in compounds else t for at, t in enumerate(tokens)
    ]
    return text._replace(tokens=plain)


def _without_counts_of_one(text: Passage) -> Passage:
    """'One bat' is 'a bat', 'the red one' is a name, and 'double the price' is a multiple."""
    tokens = list(text.tokens)
    for at, token in enumerate(tokens):
        following = token_at(tokens, at + 1)
        if token.word in ("one", "1") and following.tag in NAMING and not LEXICON.knows("counted", following.word):
            tokens[at] = Token("a", "det")
        elif (
            token.word == "one"
            and text.find("other_thing")
            and following.tag in VERBS
            and token_at(tokens, at - 1).tag not in ("more", "less")
        ):
            tokens[at] = Token("one", "one_thing")
        elif token.word == "one" and token_at(tokens, at - 1).tag in ("", "more", "less", "det"):
            tokens[at] = Token("one")
        elif token.word in ("two", "2") and LEXICON.knows("general", following.word):
            tokens[at] = Token("two", "both")
        elif token.word == "two" and not following.tag and _pair_follows(tokens, at + 2):
            tokens[at : at + 2] = Token("two", "both"), Token("items")
        elif token.tag == "multiple":
            tokens[at] = Token(token.word, "times", Fraction(2 if token.word.startswith("d") else 3))
    return text._replace(tokens=tokens)


def _pair_follows(tokens: Tokens, at: int) -> bool:
    """As in 'two paintings, a landscape and a portrait'."""
    name = name_at(tokens, after(tokens, at + 1))
    return token_at(tokens, at).tag == "comma" and bool(name.words) and token_at(tokens, name.end).word == "and"


def _with_counted_noun(text: Passage) -> Passage:
    """Take out what a bare number counts ('110 marbles'), and tag a verb that both facts share ('scored')."""
    tokens, numbers = text.tokens, text.find("number")
    nouns = [name_at(tokens, after(tokens, at + 1, "more", "less")).words for at in numbers if not tokens[at].unit]
    counted = min((noun for noun in nouns if noun), key=len, default=())
    verbs = [token_at(tokens, before(tokens, at, "total", "of")) for at in text.find("number", "times")]
    verb = verbs[0].word if len(verbs) == 2 and not verbs[0].tag and same(verbs[0].word, verbs[1].word) else ""
    if (
        len(counted) > 2
        or (counted and has_unit(text))
        or any(noun and noun != counted and not same(noun[-1], counted[-1]) for noun in nouns)
    ):
        raise Unlike
    kept = [token for token in tokens if not (counted and not token.tag and among(token.word, counted))]
    if verb:
        kept = [Token(token.word, "verb") if not token.tag and same(token.word, verb) else token for token in kept]
    return text._replace(tokens=kept)


def has_unit(text: Passage) -> bool:
    return any(text.tokens[at].unit for at in text.find("number"))


def common_unit(text: Passage, total: Token, fact: Token, tokens: Tokens) -> str:
    """The total's unit, once every word of measure is seen to fit it."""
    unit = total.unit or (fact.unit if fact.tag == "number" else "")
    priced = any(token.tag in ("cost", "sell") or token.word.startswith(("pay", "paid")) for token in tokens)
    if unit == "pound" and (priced or tagged(tokens, "pay") or fact.unit in ("GBP", "penny")):
        unit = "GBP"
    dimension = UNITS[unit].dimension if unit in UNITS else ""
    measures = {"money"} if priced else set()
    for token in tagged(tokens, "measure", "more", "less", "ask"):
        words = token.word.split()
        measures |= {kind for kind in _MEASURES if any(LEXICON.knows(kind, word) for word in words)}
    if "long" in measures and len(measures) > 1:
        measures.discard("long")
    allowed = ("money",) if dimension in _MONEY else _MEASURES_OF.get(dimension, (*_MEASURES, "money") * (not unit))
    if len(measures) > 1 or not measures <= set(allowed):
        raise Unread("The amounts and the question do not all measure the same thing.")
    if any(token.word in ("sold", "resold") for token in tokens) and tagged(text.tokens, "buy", "pay"):
        raise Unread("The text has both buying and selling.")
    for amount in (total, fact):
        if dimension in _MONEY and _DOTTED_THOUSANDS.search(amount.word):
            raise Unread(f'The point in "{amount.word}" may mark decimals or thousands.')
    return unit
