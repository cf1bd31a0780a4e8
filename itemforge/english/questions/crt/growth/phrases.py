"""Putting the many ways to word a growth problem into the few that its reader knows."""

from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from itemforge.bank.units import convert
from itemforge.english.questions.crt.clauses import Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, name_at, story_words
from itemforge.english.questions.crt.growth.chatter import (
    with_plain_scenery,
    without_calm,
    without_guess,
    without_series,
)
from itemforge.english.questions.crt.growth.law import FACTORS, LEXICON
from itemforge.english.questions.crt.growth.question import with_question, without_origins
from itemforge.english.questions.crt.patterns import Rewrites
from itemforge.english.questions.crt.spelling import is_participle
from itemforge.english.questions.crt.tokens import Token, Tokens, is_time_unit, unit_named

_RULES = Rewrites("growth-rewrites")
_EDGES = ("stop", "comma", "and", "link")


def plainly(text: Passage) -> Passage:
    for step in (
        _with_nouns,
        _in_context,
        _without_outset,
        _with_units,
        _with_dates,
        _by_rules,
        _with_measures,
        without_origins,
        _with_results,
        _with_nothing_left,
        without_calm,
        without_series,
        without_guess,
        with_plain_scenery,
        _with_offspring,
        with_question,
    ):
        text = text._replace(tokens=step(text))
    return text


def _with_nouns(text: Passage) -> Tokens:
    """'The swamp' and 'a carpet' are things, though moss may swamp or carpet a lawn."""
    tokens = list(text.tokens)
    for at in text.find("reach"):
        word = tokens[at].word
        bare = word.isalpha() and word != "coverage" and not is_participle(word) and not word.endswith("ing")
        if bare and token_at(tokens, at - 1).word in ("the", "a", "an") and tokens[at + 1].tag != "of":
            tokens[at] = Token(word)
    return tokens


def _by_rules(text: Passage) -> Tokens:
    tokens = [replace(token, tag="time") if token.is_time else token for token in text.tokens]
    return [replace(token, tag="number") if token.tag == "time" else token for token in _RULES.applied(tokens, "all")]


def _with_measures(text: Passage) -> Tokens:
    """A width is a measure like any other where no area comes into it. So are 'grams per litre' and a 'weekly wage'."""
    tokens = list(text.tokens)
    flat = any(LEXICON.knows("areal", word) for token in tokens for word in token.word.split())
    lengths = [token for token in tokens if token.word in ("length", "height") or token.tag == "breadth"]
    flat |= len(lengths) < 2 and not any(convert(1, token.unit, "metre") for token in tagged(tokens, "number"))
    lengthwise = not flat and any(token.word in ("length", "height") or token.tag == "breadth" for token in _law(text))
    for at, token in enumerate(text.tokens[:-1]):
        last, following = token_at(tokens, at - 1), tokens[at + 1]
        if token.tag == "breadth":
            tokens[at] = Token(token.word, "size" if lengthwise else "risk")
        elif token.word == "per" and last.unit and following.tag == "unit" and not is_time_unit(following.unit):
            tokens[at : at + 2] = Token("per"), Token(following.word)
        elif token.tag == "period" and last.tag in ("owner", "whole") and following.tag == "":
            tokens[at] = Token(token.word)
    return tokens


def _law(text: Passage) -> Tokens:
    """The words around the first verb of multiplying."""
    return [token for at in text.find(*FACTORS)[:1] for token in text.tokens[max(at - 6, 0) : at + 3]]


def _in_context(text: Passage) -> Tokens:
    """Phrases that are risky in one position and harmless in another."""
    tokens: Tokens = []
    multiplies = bool(text.find("doubles", "triples", "quadruples"))
    for at, token in enumerate(text.tokens):
        last, following = token_at(text.tokens, at - 1), token_at(text.tokens, at + 1)
        if token.word == "to go" and following.tag in (*NAMING, "reach"):  # "to go brown"
            tokens += [Token("to", "to"), Token("go", "be")]
        elif token.word == "after the first" and last.is_time and following.tag == "":
            tokens += [Token("after", "place"), Token("the", "det")]
        elif token.word == "after the first" and last.is_time and following.tag == "be":
            tokens += [Token("after", "place"), Token("it", "it")]
        elif token.tag == "first":  # the size on day 1 has no part in growth by a factor
            tokens.append(Token(token.word, "outset" if multiplies else "risk"))
        elif token.tag == "unit" and last.word in ("a further", "an additional", "an extra"):
            tokens.append(Token(token.word, "number", Fraction(1), token.unit))
        elif token.tag == "removal" and last.word in ("of", "at"):  # "the start of harvest"
            tokens.append(Token(token.word))
        elif token.word == "well" and last.tag == "det":
            tokens.append(Token("well"))
        else:
            tokens.append(token)
    return tokens


def _with_units(text: Passage) -> Tokens:
    """The step that time is counted in is a unit throughout, and 'after 54' is in the unit that is asked for."""
    units = {token.unit for token in text.tokens if is_time_unit(token.unit)}
    tokens = [Token(t.word, "unit", unit=t.word) if t.word in units and t.tag == "wary" else t for t in text.tokens]
    asked = {unit_named(token.word.split()[-1]) for token in tagged(tokens, "ask")} - {""}
    if len(asked) == 1 and units <= asked and not any(token.is_time for token in tokens):
        for at in text.find("number"):
            if tokens[at - 1].word in ("after", "takes", "took") and tokens[at + 1].tag in ("stop", "comma"):
                tokens[at] = Token(tokens[at].word, "number", tokens[at].value, tokens[at].unit or min(asked))
    return tokens


def _with_results(text: Passage) -> Tokens:
    """What is 'frosted over' is covered."""
    tokens = list(text.tokens)
    for at in text.find(""):
        if is_participle(tokens[at].word) and tokens[at + 1].word == "over" and tokens[at + 2].tag in ("place", "stop"):
            tokens[at : at + 2] = Token(tokens[at].word, "reach"), Token("all", "whole")
    return tokens


def _with_dates(text: Passage) -> Tokens:
    """'Day 48', 'the 48th day' and 'the 48 day mark' are times, like '48 days'."""
    tokens: Tokens = []
    for token in text.tokens:
        last = token_at(tokens, len(tokens) - 1)
        unit, number = (last, token) if token.tag == "number" else (token, last)
        dated = unit.tag == "unit" and is_time_unit(unit.unit) and not number.unit
        recurring = token_at(tokens, len(tokens) - 2).tag == "every" and token.tag == "number"
        if dated and (number.tag == "ordinal" or token.tag == "number") and not recurring:
            tokens[-1] = Token(f"{last.word} {token.word}", "number", number.value, unit.unit)
        elif not ((token.word in ("later", "mark", "old") and last.is_time) or _is_day_number(last, token)):
            tokens.append(token)
        if [t.word for t in tokens[-3:-1]] in ([",", "on"], ["(", "on"]) and _is_same_time(tokens[-4:][0], tokens[-1]):
            tokens[-4:] = tokens[-1:]  # "after 3 weeks, on day 21"
    return tokens


def _is_same_time(one: Token, other: Token) -> bool:
    return one.is_time and other.is_time and convert(one.value, one.unit, other.unit) == other.value


def _is_day_number(last: Token, token: Token) -> bool:
    return token.word == "number" and last.tag == "unit" and is_time_unit(last.unit)


def _without_outset(text: Passage) -> Tokens:
    """'At first' is harmless, except in the law. With 'no lilies', it is a start from nothing."""
    tokens = list(text.tokens)
    for at in reversed(text.find("outset")):
        start, end = at, at + 1 + (token_at(tokens, at - 1).tag == "stop" and tokens[at + 1].tag == "comma")
        while token_at(tokens, start - 1).tag not in (*_EDGES, "which"):
            start -= 1
        while tokens[end].tag not in _EDGES:
            end += 1
        if tagged(
            tokens[start:end], "every", "period", "doubles", "triples", "quadruples", "even", "steady", "ask", "share"
        ):
            unaccounted(tokens[at])
        del tokens[at]
        tokens[start : end - 1] = map(_at_outset, tokens[start : end - 1], tokens[start + 1 : end])
    return tokens


def _at_outset(token: Token, following: Token) -> Token:
    bare = token.word in ("empty", "bare") and following.tag in _EDGES
    return Token(token.word, "nothing") if bare or token.word == "no" else token


def _with_nothing_left(text: Passage) -> Tokens:
    """'No bare ground is left' says that the place is full."""
    tokens = list(text.tokens)
    for at in reversed(text.find("hedge")):
        start = after(tokens, at + 1)
        if tokens[at].word not in ("no", "not"):
            continue
        end = after(tokens, start + 1, *NAMING, "size", "be") if start < len(tokens) - 1 else start
        end -= tokens[end - 1].word == "remained"
        grower = story_words(tokens[: min(at, text.sentence(0).stop)])
        other = tokens[start].tag in NAMING and not any(among(word, grower) for word in story_words(tokens[start:end]))
        other = other and among(
            tokens[end - 1 - (tokens[end - 1].tag == "be")].word, story_words(tokens[end : end + 40])
        )
        if not (other or LEXICON.knows("vacant", tokens[start].word)):
            continue
        if tokens[end].word in ("left", "remains", "remained", "remaining", "visible") and end < at + 6:
            tokens[at : end + 1] = [Token("full", "whole")]
    return tokens


def _with_offspring(text: Passage) -> Tokens:
    """Where each cell splits in two, the cells double. Where every house is struck at the stated time, all are."""
    tokens = list(text.tokens)
    shared = [word for at in text.find("share") for word in story_words(tokens[at : at + 6])]
    for at in reversed(text.find("every")):
        name = name_at(tokens, at + 1)
        verb = tokens[name.end]
        whole = name.words and not any(LEXICON.knows("stage", word) for word in name.words)
        if whole and verb.tag in ("doubles", "triples") and verb.word.startswith(("split", "divid", "duplic")):
            tokens[at] = Token("the", "det")
        elif whole and tokens[at].word == "every" and among(name.words[-1], shared) and _is_dated(text.tokens, at):
            tokens[at] = Token("all", "whole")
    return tokens


def _is_dated(tokens: Tokens, every: int) -> bool:
    """Whether 'every' stands by a time, in a clause that is not the law."""
    rest = takewhile(lambda token: token.tag not in _EDGES, tokens[every + 1 : every + 12])
    lawful = tagged(rest, *FACTORS, "every", "period") or tokens[every - 1].tag in FACTORS
    return not lawful and any(token.is_time for token in tokens[max(every - 4, 0) : every + 9])
