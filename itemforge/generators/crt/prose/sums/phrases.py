"""Bringing the many ways to say a total, a comparison or a question to the few that the readers of sums know."""

from itemforge.generators.crt.prose.clauses import Passage, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import among, before, name_at, names, story_words
from itemforge.generators.crt.prose.sums.pair import LEXICON
from itemforge.generators.crt.prose.sums.patterns import holds, matches, pattern, rewritten
from itemforge.generators.crt.prose.tokens import Token, Tokens, is_time_unit

_BARE_QUESTION = pattern("<stop> <link|and>? (NP) <stop> $")
_PERIODS = {"daily": "day", "annual": "year", "annually": "year"}
_NUMBERED = pattern("(<name>) ('one|two|1|2') (?=<be|have|cost|measure|and|stop|comma|total|owner|prep|place>)")
_PURPOSE = pattern("<to> (<name|wary|buy>) (?!<name>)")
_PARTED_UNIT = pattern("(<number>) <more|less> (<unit>)")
_WITH_IT = pattern(
    "<stop> (NP) <cost|measure|be>+ <number> <measure>? (?:<stop> | <comma>? <and|link> | <comma>) <link>? "
    "(<with|and> NP) 'included|added'? <comma>? "
    "(<it> | <det> <total> <cost|measure>? | <det> (?:'bill' | <cost|measure>))"
)
_WITHOUT = pattern(
    "<stop> (NP) <with|and> (NP) ANY+ <stop> <link>? (<it> | NP)? ('without' NP) (<comma>? <it>)? "
    "(?=<comma>? NP? <cost|measure|be>+ <number> <measure>? <stop>)"
)
_CONTAINER = pattern(
    "('full|loaded|filled|packed')? (<name>) (?:(<of> | 'full|filled' <of|with>) <name>{1,2})? "
    "<cost|measure|be|sell> <number>"
)


def rephrased(text: Passage) -> Passage:
    _check_contest(text.tokens)
    tokens = _without_patter(text)
    for step in (_with_numbers_as_names, _without_purpose, _without_period, _with_units_joined):
        tokens = step(tokens)
    tokens = rewritten(tokens, "phrases")
    for step in (_without_exclusion, _with_it_named, _with_contents, _with_question):
        tokens = step(tokens)
    return text._replace(tokens=tokens)


def _check_contest(tokens: Tokens) -> None:
    """The winner of a race or a round of golf has the smaller amount."""
    if any(token.is_time or LEXICON.knows("penalty", token.word) for token in tokens):
        for token in tokens:
            if LEXICON.knows("contest", token.word) and not token.word.startswith("wine"):
                unaccounted(token)


def _without_patter(text: Passage) -> Tokens:
    """Drop sentences that speak only of the puzzle, such as 'Only 1 in 5 get this right!'."""
    kept: Tokens = []
    begun = False
    for span in text.sentences():
        sentence = text.part(span)
        words = [word for token in sentence if not token.is_number for word in token.word.split() if word.isalpha()]
        patter = all(LEXICON.knows("patter", word) or LEXICON.knows("puzzle", word) for word in words)
        patter &= any(LEXICON.knows("puzzle", word) for word in words) or (
            "you" in words and all(token.word == "one" for token in sentence if token.is_number)
        )
        patter &= not begun
        if not patter or any(token.unit not in ("", "%", "second") for token in sentence):
            kept += text.tokens[span.start : span.stop + 1]
            begun |= any(token.is_number for token in sentence)
    return kept


def _without_period(tokens: Tokens) -> Tokens:
    """Drop 'a month' or 'per day' where the first amount has it and no other period is named."""
    found: list[tuple[range, str]] = []
    for at, token in enumerate(tokens):
        following = token_at(tokens, at + 1)
        if token.word in ("per", "each", "every") and is_time_unit(following.unit) and following.tag == "unit":
            found.append((range(at, at + 2), following.unit))
        elif token.is_time and token.word.startswith(("a ", "an ")) and _follows_amount(tokens, at):
            found.append((range(at, at + 1), token.unit))
        elif token.tag == "periodic":
            found.append((range(at, at + 1), _PERIODS.get(token.word, token.word.removesuffix("ly"))))
    if not found:
        return tokens
    dropped = {at for span, _ in found for at in span}
    first = next((at for at, token in enumerate(tokens) if token.is_number and at not in dropped), 0)
    if len({unit for _, unit in found}) > 1 or found[0][0].start > Passage(tokens, "").sentence(first).stop:
        unaccounted(tokens[found[-1][0].start])
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _follows_amount(tokens: Tokens, at: int) -> bool:
    """Whether 'a month' is a rate, unlike that of 'is a month older'."""
    previous, following = token_at(tokens, at - 1), token_at(tokens, at + 1)
    closing = following.tag in ("stop", "comma", "total", "and", "than", "place", "prep")
    return (
        previous.tag == "number"
        or (closing and previous.tag in ("", "more", "less", "pay", "cost", "total"))
        or (closing and previous.tag == "measure" and following.tag == "stop" and at == len(tokens) - 2)
    )


def _with_numbers_as_names(tokens: Tokens) -> Tokens:
    """As in 'tank 1' and 'tank 2'."""
    labels = [(noun, at) for (noun,), (at,) in matches(_NUMBERED, tokens)]
    ones, twos = ({tokens[noun].word for noun, at in labels if tokens[at].value == value} for value in (1, 2))
    named = {at for noun, at in labels if tokens[noun].word in ones & twos}
    return [Token(f"no{token.value}") if at in named else token for at, token in enumerate(tokens)]


def _without_purpose(tokens: Tokens) -> Tokens:
    """Drop 'to install' where the total, the second fact and the question all have it."""
    places = [at for ((at,),) in matches(_PURPOSE, tokens)]
    sentences = {Passage(tokens, "").sentence(at) for at in places}
    if len({tokens[at].word for at in places}) != 1 or len(sentences) != 3:
        return tokens
    if not all(tagged(tokens[span.start : span.stop], "number", "ask") for span in sentences):
        return tokens
    return [token for at, token in enumerate(tokens) if at not in places and at + 1 not in places]


def _with_units_joined(tokens: Tokens) -> Tokens:
    """'Ten more hours' is 'ten hours more'."""
    tokens = list(tokens)
    for (at,), (unit,) in reversed(list(matches(_PARTED_UNIT, tokens))):
        if not tokens[at].unit:
            tokens[at] = Token(f"{tokens[at].word} {tokens[unit].word}", "number", tokens[at].value, tokens[unit].unit)
            del tokens[unit]
    return tokens


def _with_question(tokens: Tokens) -> Tokens:
    """A last sentence that only names a thing asks for its amount."""
    if not tagged(tokens, "ask", "blank") and holds(_BARE_QUESTION, tokens):
        return [*tokens[:-1], Token("is", "be"), Token("_", "blank"), tokens[-1]]
    return tokens


def _without_exclusion(tokens: Tokens) -> Tokens:
    """After 'a phone with a case', both 'the phone without the case' and 'without the case, it' are the phone."""
    for thing, joined, lead, (start, *left_out), it in matches(_WITHOUT, tokens):
        if tokens[joined[-1]].word == tokens[left_out[-1]].word and not (it and lead):
            subject = [tokens[at] for at in thing] if it or (lead and tokens[lead[0]].tag == "it") else []
            cut = start - bool(lead and subject)
            return [*tokens[:cut], *subject, *tokens[(it or left_out)[-1] + 1 :]]
    return tokens


def _with_it_named(tokens: Tokens) -> Tokens:
    """In 'The violin costs $300. With the bow, it comes to $320', 'it' is both."""
    for thing, other, it in matches(_WITH_IT, tokens):
        both = [*(tokens[at] for at in thing), Token("and", "and"), *(tokens[at] for at in other[1:])]
        return [*tokens[: other[0]], *both, *tokens[it[-1] + 1 :]]
    return tokens


def _with_contents(tokens: Tokens) -> Tokens:
    """'A jar of honey' or 'a full jar' is a jar and its contents, where the two are named apart later."""
    for full, (vessel,), joint in matches(_CONTAINER, tokens):
        name = name_at(tokens, joint[-1] + 1 if joint else vessel)
        later = names(tokens, range(name.end, len(tokens)))
        if not LEXICON.knows("vessel", tokens[vessel].word) or any(len(other.heads) > 1 for other in later):
            continue
        if token_at(tokens, before(tokens, (full or [vessel])[0])).tag == "and":
            continue
        inside = list(name.words) if joint else [w for w in story_words(tokens) if LEXICON.knows("contents", w)][:1]
        if (full or joint) and inside and not among("full", story_words(tokens[name.end :])):
            both = [tokens[vessel], Token("and", "and"), Token("the", "det"), *map(Token, inside)]
            rest = [Token("the", "det") if token.word in ("a", "an") else token for token in tokens[name.end :]]
            return [*tokens[: (full or [vessel])[0]], *both, *rest]
    return tokens
