"""Bringing the many ways to say a total, a comparison or a question to the few that the readers of sums know."""

from itemforge.english.questions.crt.clauses import Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import among, before, name_at, names, story_words
from itemforge.english.questions.crt.spelling import same
from itemforge.english.questions.crt.sums.patterns import holds, matches, pattern, rewritten
from itemforge.english.questions.crt.sums.words import COMPARING, LEXICON
from itemforge.english.questions.crt.tokens import NUMBER_TAGS, Token, Tokens, is_time_unit

_WHAT = pattern("(?:<stop|comma|link> <place|prep>? ('what|which') (?=<det|name|measure|cost|be>))")
_BARE_QUESTION = pattern(
    "<stop> <link|and>? (?:<be> <comma>)? (?:<det>? <cost|measure> <of>)? <det>? <more|less|measure>? NP "
    "(?:<owner> <cost|measure>)? <stop> $"
)
_OPENING = 60  # tokens
_PERIODS = {"daily": "day", "annual": "year", "annually": "year"}
_PURPOSE = pattern("<to> (<name|wary|buy>) (?=<stop|comma|than|det|and|total>)")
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
_REMINDER = pattern(
    "(PAIR) <total>? <cost|measure|be|total>+ <number> <total>? "
    "(?:(<comma>? 'including' NP) | (?:<[a-z_]+>){1,30}? <ask> ANY{1,6}? ('without' NP)) (?=<stop>)"
)
_CONTAINER = pattern(
    "('full|loaded|filled|packed')? (<name>) (?:(<of> | 'full|filled' <of|with>) <name>{1,2})? "
    "<cost|measure|be|sell> <number> (?!<more|less>)"
)


def rephrased(text: Passage) -> Passage:
    _check_contest(text.tokens)
    tokens = rewritten(_with_quiet_scene(_with_subjects_parted(_without_patter(text))), "speech")
    for step in (_without_purpose, _without_period, _with_units_joined):
        tokens = step(tokens)
    tokens = rewritten(tokens, "phrases")
    for step in (_without_exclusion, _with_it_named, _with_contents, _without_reminder, _with_question):
        tokens = step(tokens)
    return text._replace(tokens=tokens)


def _check_contest(tokens: Tokens) -> None:
    """The winner of a race or a round of golf has the smaller amount."""
    if any(token.is_time or LEXICON.knows("penalty", token.word) for token in tokens):
        for token in tokens:
            if LEXICON.knows("contest", token.word) and not token.word.startswith("wine"):
                unaccounted(token)


def _without_patter(text: Passage) -> Tokens:
    """Drop openings that speak only of the puzzle, such as 'Only 1 in 5 get this right!' or 'An old riddle:'."""
    tokens, start = text.tokens, 0
    for end in (at for at, token in enumerate(tokens[:_OPENING]) if token.tag == "stop" or token.word == ":"):
        if _is_patter(tokens[start:end], tokens[end:]):
            return [*tokens[:start], *_without_patter(text._replace(tokens=tokens[end + 1 :]))]
        if any(token.is_number for token in tokens[start:end]):
            break
        start = end + 1
    return tokens


def _is_patter(opening: Tokens, rest: Tokens) -> bool:
    words = [word for token in opening if not token.is_number for word in token.word.split() if word.isalpha()]
    numbers = [token for token in opening if token.is_number]
    of_puzzle = any(LEXICON.knows("puzzle", word) for word in words)
    if any(token.unit not in ("", "%", "second") for token in opening):
        return False
    if all(LEXICON.knows("patter", word) or LEXICON.knows("puzzle", word) for word in words):
        return of_puzzle or ("you" in words and all(token.word == "one" for token in numbers))
    later = story_words(rest[:_OPENING])
    apart = not any(among(word, later) for word in story_words(opening))
    return of_puzzle and apart and not numbers and not tagged(opening, "cost", "measure", "total", "more", "less")


def _with_subjects_parted(tokens: Tokens) -> Tokens:
    """The lexicon takes 'that she' for one word."""
    pairs = ((t.word.split() if t.word in ("that he", "that she") else [], t) for t in tokens)
    return [new for words, t in pairs for new in ([Token("that", "link"), Token(words[1], "person")] if words else [t])]


def _with_quiet_scene(tokens: Tokens) -> Tokens:
    """In an opening that speaks of no amounts, 'nearly' and 'a week away' have no part in the sum."""
    opening = Passage(tokens, "").sentence(0) if tokens else range(0)
    idle = [
        t
        for t in tokens[: opening.stop]
        if t.word in ("nearly", "almost") or (t.is_time and t.word[:2] in ("a ", "an"))
    ]
    others = [token for token in tokens[: opening.stop] if token not in idle]
    if (
        tagged(others, *NUMBER_TAGS, *COMPARING, "cost", "pay", "sell", "measure", "total", "ask")
        or len(tagged(tokens[opening.stop :], *NUMBER_TAGS)) < 2
    ):
        return tokens
    return others + tokens[opening.stop :]


def _without_period(tokens: Tokens) -> Tokens:
    """Drop 'a month' or 'per person' where the first amount has it and no other such rate is named."""
    found: list[tuple[range, str]] = []
    for at, token in enumerate(tokens):
        following = token_at(tokens, at + 1)
        if token.word in ("per", "each", "every") and is_time_unit(following.unit) and following.tag == "unit":
            found.append((range(at, at + 2), following.unit))
        elif token.word in ("each", "every") and following.word in ("morning", "evening", "night"):
            found.append((range(at, at + 2), "day"))
        elif token.word == "per" and following.tag in ("", "unit") and _is_said_again(tokens, at):
            found.append((range(at, at + 2), following.word))
        elif token.is_time and token.word.startswith(("a ", "an ")) and _follows_amount(tokens, at):
            found.append((range(at - (tokens[at - 1].word == "in"), at + 1), token.unit))
        elif token.tag == "periodic":
            found.append((range(at, at + 1), _PERIODS.get(token.word, token.word.removesuffix("ly"))))
    if not found:
        return tokens
    dropped = {at for span, _ in found for at in span}
    first = next((at for at, token in enumerate(tokens) if token.is_number and at not in dropped), 0)
    if len({unit for _, unit in found}) > 1 or found[0][0].start > Passage(tokens, "").sentence(first).stop:
        unaccounted(tokens[found[-1][0].start])
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _is_said_again(tokens: Tokens, at: int) -> bool:
    """Whether 'per user' also stands in the last sentence, or is that one."""
    last = Passage(tokens, "").sentence(len(tokens) - 1)
    return any(tokens[n].word == "per" and tokens[n + 1].word == tokens[at + 1].word for n in last)


def _follows_amount(tokens: Tokens, at: int) -> bool:
    """Whether 'a month' is a rate, unlike that of 'is a month older'."""
    previous, following = token_at(tokens, at - 1), token_at(tokens, at + 1)
    closing = following.tag in ("stop", "comma", "total", "and", "than", "place", "prep")
    return (
        previous.tag == "number"
        or (closing and previous.word == "in" and not any(token.word in ("will", "would") for token in tokens))
        or (closing and previous.tag in ("", "more", "less", "pay", "cost", "total"))
        or (closing and previous.tag == "measure" and following.tag == "stop" and at == len(tokens) - 2)
    )


def _without_purpose(tokens: Tokens) -> Tokens:
    """Drop 'to install' where the total, the second fact and the question all have that verb."""
    places = [at for ((at,),) in matches(_PURPOSE, tokens)]
    if len(places) < 2 or len({tokens[at].word for at in places}) != 1:
        return tokens
    text, verb = Passage(tokens, ""), tokens[places[0]].word
    statements = [text.part(span) for span in text.sentences() if tagged(text.part(span), "number", "ask")]
    if len(statements) != 3 or not all(among(verb, (token.word for token in each)) for each in statements):
        return tokens
    gerunds = [at for at, t in enumerate(tokens) if same(t.word, verb) and tokens[at + 1].tag == "det"]
    leads_on = {at - 1 for at in places if tokens[at + 1].tag == "det"}  # "$9 to hire a boat" is "$9 for a boat"
    dropped = {*gerunds, *places, *(at - 1 for at in places)} - leads_on
    return [Token("for", "prep") if at in leads_on else t for at, t in enumerate(tokens) if at not in dropped]


def _with_units_joined(tokens: Tokens) -> Tokens:
    """'Ten more hours' is 'ten hours more'."""
    tokens = list(tokens)
    for (at,), (unit,) in reversed(list(matches(_PARTED_UNIT, tokens))):
        if not tokens[at].unit:
            tokens[at] = Token(f"{tokens[at].word} {tokens[unit].word}", "number", tokens[at].value, tokens[unit].unit)
            del tokens[unit]
    return tokens


def _with_question(tokens: Tokens) -> Tokens:
    """Find the question of 'What power does it draw?', 'Tell me what it costs', 'The roll?' or 'Weight of the lid?'."""
    if tagged(tokens, "ask", "blank"):
        return tokens
    for ((at,),) in matches(_WHAT, tokens):
        return [*tokens[:at], Token("what", "ask"), *tokens[at + 1 :]]
    if holds(_BARE_QUESTION, tokens):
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


def _without_reminder(tokens: Tokens) -> Tokens:
    """Drop the 'including the crate' of a total and the 'without the case' of a question, where that is a part."""
    for listed, included, left_out in matches(_REMINDER, tokens):
        said = included or left_out
        if among(tokens[said[-1]].word, (tokens[at].word for at in listed)):
            return [*tokens[: said[0]], *tokens[said[-1] + 1 :]]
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
