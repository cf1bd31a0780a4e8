"""Numbers that are no amounts: 'one bat', 'the red one', 'two pieces', 'tank 2', a date or the time that it took."""

from collections import Counter

from msgspec.structs import replace

from itemforge.english.questions.crt.clauses import Passage, tagged, token_at
from itemforge.english.questions.crt.clocks import STEPS
from itemforge.english.questions.crt.entities import NAMING, before, name_at, without_scene_counts
from itemforge.english.questions.crt.spelling import stem
from itemforge.english.questions.crt.sums.patterns import matches, pattern, rewritten
from itemforge.english.questions.crt.sums.words import LEXICON, VERBS
from itemforge.english.questions.crt.tokens import Token, Tokens

OWN_UNIT = "~"

_NUMBERED = pattern("(<name>) (<number>) (?=<be|have|cost|measure|and|stop|comma|total|owner|prep|place|name>)")
_LABELLED = pattern("<stop|place|of> (<name|unit>) (<number>) (?=<be|have|stop|comma>)")
_DURING = pattern("('in|over|during|within|across|over the course of|in the course of') <det>? (<number>) (<name>)?")
_YEAR = pattern("<stop> ('in' '1[0-9]{3}|20[0-9]{2}' <comma>?) (?!<unit>)")


def with_amounts_only(text: Passage) -> Passage:
    tokens = _with_ones(rewritten(_with_numbers_as_names(_with_measures(text.tokens)), "counts"))
    for step in (_with_two_parts, _without_dates):
        tokens = step(tokens) if _has_spare(tokens) else tokens
    text = text._replace(tokens=tokens)
    return without_scene_counts(text) if _has_spare(tokens) else text


def _with_measures(tokens: Tokens) -> Tokens:
    """Give an amount of acres or kilowatt-hours a unit of its own, which converts to no other."""
    tokens = [Token("degrees") if token.word == "°" else token for token in tokens]
    counted = Counter(stem(token.word) for at, token in enumerate(tokens) if token_at(tokens, at - 1).tag == "number")
    found: Tokens = []
    for token in tokens:
        lead, unit = token_at(found, len(found) - 1), OWN_UNIT + stem(token.word)
        measures = not token.tag and LEXICON.knows("units", token.word)
        measures &= counted[stem(token.word)] > LEXICON.knows("also_things", token.word)
        if token.unit in STEPS:
            count, _, noun = token.word.rpartition(" ")
            found += [*[Token(count, "number", token.value)] * token.is_number, Token(noun)]
        elif token.word in ("hour", "hours") and "watt" in lead.word:
            found[-1] = replace(lead, unit=f"{lead.unit} hour")
        elif measures and lead.tag == "number" and not lead.unit:
            found[-1] = Token(f"{lead.word} {token.word}", "number", lead.value, unit)
        elif measures and lead.tag not in ("det", *NAMING):
            found.append(Token(token.word, "unit", unit=unit))
        else:
            found.append(token)
    return found


def _has_spare(tokens: Tokens) -> bool:
    return len(tagged(tokens, "number", "times", "share", "multiple")) > 2


def _with_numbers_as_names(tokens: Tokens) -> Tokens:
    """As in 'tank 1' and 'tank 2', or 'Year 5' and 'Year 6': a noun has two numbers, and each comes again."""
    found: dict[str, list[int]] = {}
    for (noun,), (at,) in matches(_NUMBERED, tokens):
        if not tokens[at].unit and tokens[at].value.denominator == 1 and not LEXICON.knows("deed", tokens[noun].word):
            found.setdefault(tokens[noun].word, []).append(at)
    named = {
        at for places in found.values() if len({tokens[n].value for n in places}) == 2 < len(places) for at in places
    }
    tokens = [Token(f"no{token.value}") if at in named else token for at, token in enumerate(tokens)]
    for (noun,), (at,) in matches(_LABELLED, tokens):
        if LEXICON.knows("numbered", tokens[noun].word) and not tokens[at].unit and _has_spare(tokens):
            tokens[noun], tokens[at] = Token(tokens[noun].word), Token(f"no{tokens[at].value}")
    return tokens


def _with_ones(tokens: Tokens) -> Tokens:
    """'One bat' is 'a bat', 'the red one' is a name, and so is the 'one' of 'one is longer than the other'."""
    tokens, picks = list(tokens), bool(tagged(tokens, "other")) and not tagged(tokens, "one")
    bare = [at for at, token in enumerate(tokens) if token.word in ("one", "1", "ones")]
    for at in reversed(bare):
        lead, following = token_at(tokens, at - 1), token_at(tokens, at + 1)
        named = lead.tag in (*NAMING, "more", "less", "measure", "first", "second", "other")
        if (
            lead.word == "the"
            or (named and tokens[at].word == "ones")
            or (named and (following.tag != "aux" or following.word in ("did", "does")) and _ends_name(tokens, at))
        ):
            tokens[at] = Token("thing")
        elif tokens[at].word == "ones":
            continue
        elif following.tag == "aux":
            tokens[at] = Token("one", "person")
        elif picks and following.tag != "stop" and (lead.tag not in VERBS or following.tag in NAMING):
            tokens[at], picks = Token("one", "one"), False
        elif following.tag in NAMING:
            tokens[at] = Token("a", "det")
    return tokens


def _ends_name(tokens: Tokens, at: int) -> bool:
    """As 'one' does in 'the red one'."""
    start = before(tokens, at, "", tokens[at - 1].tag) + 1
    return token_at(tokens, start).tag == "det"


def _with_two_parts(tokens: Tokens) -> Tokens:
    """Tag each 'two' that counts the parts."""
    found: Tokens = []
    for at, token in enumerate(tokens):
        if token.tag == "number" and token.value == 2 and _counts_parts(tokens, at):
            found += [Token("two", "halves"), *map(Token, token.word.split()[1:])]
        else:
            found.append(token)
    return found


def _counts_parts(tokens: Tokens, at: int) -> bool:
    token, lead = tokens[at], token_at(tokens, before(tokens, at, "sole"))
    if token.unit:
        spans = token.is_time and lead.word in ("over", "in", "across", "on", "during")
        named = any(LEXICON.knows("occasion", t.word) or t.tag in ("first", "other") for t in tokens)
        alone = sum(other.unit == token.unit for other in tagged(tokens, "number")) == 1
        return spans and named and alone and not any(t.word in ("will", "would") for t in tokens)
    start = at + 1 + (token_at(tokens, at + 1).tag == "measure")
    words = name_at(tokens, start).words
    if words:
        earlier = tagged(tokens[:at], "number")
        return not any(name_at(tokens, tokens.index(other) + 1).words[:1] == words[:1] for other in earlier)
    return False


def _without_dates(tokens: Tokens) -> Tokens:
    """Drop 'in 1850' and 'in one week' from the first statement, where the amounts are not times."""
    amounts = [at for at, token in enumerate(tokens) if token.is_number]
    dropped = {at for (places,) in matches(_YEAR, tokens) for at in places if places[1] == amounts[0]}
    amounts = [at for at in amounts if at not in dropped]
    times = [at for at in amounts if tokens[at].is_time]
    opening = Passage(tokens, "").sentence(next((at for at in amounts if at not in times), 0))
    if len(times) == 1 and times[0] < opening.stop and not any(t.word in ("will", "would") for t in tokens):
        for (lead,), (at,), _ in matches(_DURING, tokens):
            dropped |= set(range(lead, at + 1)) if at == times[0] else set()
    return [token for at, token in enumerate(tokens) if at not in dropped]
