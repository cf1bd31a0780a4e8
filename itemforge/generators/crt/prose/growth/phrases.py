"""Putting the many ways to word a growth problem into the few that its reader knows."""

from fractions import Fraction

from itemforge.generators.crt.prose.clauses import NOTHING, Passage, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, name_at
from itemforge.generators.crt.prose.growth.law import LEXICON
from itemforge.generators.crt.prose.reading import Unread
from itemforge.generators.crt.prose.spelling import akin, is_participle, stem
from itemforge.generators.crt.prose.tokens import Token, Tokens, is_time_unit, unit_named

_MOST_TIMES = 3
_CALM = ("", "det", "of", "it", "they", "be", "grow", "with")
_EDGES = ("stop", "comma", "and", "link")
_OTHER_QUESTIONS = ("what", "how", "which", "why", "who", "where")


def plainly(text: Passage) -> Passage:
    for step in (
        _in_context,
        _without_outset,
        _with_units,
        _with_dates,
        _without_origins,
        _with_results,
        _with_nothing_left,
        _without_calm,
        _with_offspring,
        _with_question,
    ):
        text = text._replace(tokens=step(text))
    return text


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
        elif token.tag == "first":  # the size on day 1 has no part in growth by a factor
            tokens.append(Token(token.word, "outset" if multiplies else "risk"))
        elif token.tag == "unit" and last.word in ("a further", "an additional", "an extra"):
            tokens.append(Token(token.word, "number", Fraction(1), token.unit))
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
    return tokens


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


def _without_origins(text: Passage) -> Tokens:
    """Drop the 'after it was planted' of '9 days after it was planted', which only says where time starts."""
    tokens, dropped, events = list(text.tokens), set[int](), []
    from_now = _counts_from_now(text)
    for at, token in enumerate(tokens):
        last = token_at(tokens, at - 1)
        if token.word == "from now" and (last.is_time or (last.tag == "ask" and from_now)):
            dropped.add(at)
        if token.word not in ("after", "from", "since", "into", "of") or not (last.is_time or last.tag == "ask"):
            continue
        start = after(tokens, at + 1, "it", "they", "be", "which", "have")
        end = after(tokens, start + 1, "be") if not _is_origin(tokens[start]) and tokens[start].tag in NAMING else start
        if _is_origin(token_at(tokens, end)) and token_at(tokens, end + 1).tag not in ("to", "grow"):
            dropped.update(range(at, end + 1))
            start = end
            if last.word.startswith("how many"):
                tokens[at - 1] = Token(f"after {last.word}", "ask")
        if (
            token.word != "of"
            and tokens[start].tag in (*NAMING, "reach", "grow")
            and not among(tokens[start].word, ("start", "begin"))
        ):
            events.append(tokens[start].word)
    if not all(akin(stem(event), stem(events[0])) for event in events[-1:]):
        raise Unread("The two times may count from different events.")
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _counts_from_now(text: Passage) -> bool:
    """As 'it will be full in 9 days' does."""
    tokens = text.tokens
    times = [at for at in text.find("number") if tokens[at].is_time]
    return any(
        tokens[at + 1].word == "from now"
        or (tokens[at - 1].word == "in" and any(token.word == "will" for token in text.part(text.sentence(at))))
        for at in times[:_MOST_TIMES]
    )


def _is_origin(token: Token) -> bool:
    return token.tag in (*NAMING, "grow") and LEXICON.knows("origin", token.word)


def _with_nothing_left(text: Passage) -> Tokens:
    """'No bare ground is left' says that the place is full."""
    tokens = list(text.tokens)
    for at in reversed(text.find("hedge")):
        start = after(tokens, at + 1)
        if tokens[at].word not in ("no", "not") or not LEXICON.knows("vacant", tokens[start].word):
            continue
        end = after(tokens, start + 1, *NAMING, "size", "be")
        if tokens[end].word in ("left", "remains", "remaining", "visible") and end < at + 6:
            tokens[at : end + 1] = [Token("full", "whole")]
    return tokens


def _without_calm(text: Passage) -> Tokens:
    """Drop assurances such as 'no plants die' and 'nothing else affects its growth'."""
    tokens = list(text.tokens)
    for at in reversed(range(len(tokens))):
        if tokens[at].word not in ("no", "none", "nothing", "nobody") or token_at(tokens, at - 1).tag not in _EDGES:
            continue
        end = at + 1
        while tokens[end].tag not in _EDGES:
            end += 1
        words = tokens[at + 1 : end]
        harms = [token for token in words if LEXICON.knows("harm", token.word.partition(" ")[0])]
        rest = [token for token in words if token not in harms and token.word != "or"]
        if harms and len(words) < 8 and all(token.tag in _CALM for token in rest):
            del tokens[at:end]
    return tokens


def _with_offspring(text: Passage) -> Tokens:
    """Where each cell splits in two, the cells double."""
    tokens = list(text.tokens)
    for at in reversed(text.find("every")):
        name = name_at(tokens, at + 1)
        verb = tokens[name.end]
        whole = name.words and not any(LEXICON.knows("stage", word) for word in name.words)
        if whole and verb.tag in ("doubles", "triples") and verb.word.startswith(("split", "divid", "duplic")):
            tokens[at] = Token("the", "det")
    return tokens


def _with_question(text: Passage) -> Tokens:
    """Mark the question in a last sentence such as 'When half full?' or 'Half full on day?'."""
    tokens = list(text.tokens)
    if not tokens or text.find("ask", "blank"):
        return tokens
    last = text.sentence(len(tokens) - 1)
    words = [token.word for token in text.part(last)]
    if not words or any(word in _OTHER_QUESTIONS for word in words):
        return tokens
    if "when" in words:
        at = max(n for n in last if tokens[n].word == "when")
        if not tagged(tokens[at:], "comma") and tokens[at + 1].tag != "place":
            tokens[at] = Token("when", "ask")
    elif words[-1] in ("at", "after", "on", "in", "by", "=") or (tokens[-2].tag == "unit" and len(words) > 1):
        tokens[-1:] = [Token("_", "blank"), NOTHING]
    return tokens
