"""How far the growth has got in one clause: all the way, a share of it, or an amount."""

from fractions import Fraction
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, forbid, strength, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, name_at, story_words
from itemforge.generators.crt.prose.law import LEXICON, Law
from itemforge.generators.crt.prose.reading import Flawed, Unread
from itemforge.generators.crt.prose.solutions import in_unit
from itemforge.generators.crt.prose.spelling import akin, same, stem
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
    amounts = [at for at in amounts if (tokens[at].unit, tokens[at].value) != ("%", 1)]
    wholes = [at for at in places if tokens[at].tag == "whole" or (tokens[at].unit, tokens[at].value) == ("%", 1)]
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
            if tokens[at].tag == "share" and (
                whole < at or tagged(between, "ask", "link", "until", "comma", "and", "to")
            ):
                raise Unread("The reader cannot tell the share from the whole.")
        if (
            tokens[at].tag == "number"
            and not reaching
            and not tagged([tokens[n] for n in places], "be", "have", "grow")
        ):
            unaccounted(tokens[at])
        return Level(tokens[at], places, _goal(tokens, at + 1, places))
    if not wholes and not reaching:
        raise Unread("The reader cannot tell how far the growth has got.")
    goals = [_goal(tokens, at + 1, places) for at in (*wholes, *reaching)]
    return Level(None, places, next((goal for goal in goals if goal), ()))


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


def check_same_goal(text: Passage, law: Law, asked: Level, given: Level) -> None:
    """Both clauses must be about one thing that fills one place."""
    tokens = text.tokens
    stated = story_words([tokens[at] for at in given.places])
    outside = [token for at, token in enumerate(tokens) if at not in asked.places]
    known = story_words(outside)
    goal, old = _specific(asked.goal), _specific(given.goal)
    counted = given.amount is not None and given.amount.tag == "number"
    lawful = story_words(text.part(law.clause))
    if (
        goal
        and old
        and not (counted and asked.amount and asked.amount.tag == "share" and among(goal[-1], lawful))
        and not among(goal[-1], stated)
        and not among(old[-1], asked.goal)
    ):
        strange = not any(akin(stem(word), stem(other)) for word in goal for other in known)
        named = any(tokens[at].word == goal[0] and tokens[at - 1].tag == "det" for at in asked.places)
        if strange and named and not LEXICON.knows("class", goal[-1]) and not LEXICON.knows("class", old[-1]):
            raise Flawed(f"The time is given for the {old[-1]}, but the question is about the {goal[-1]}.")
        if not _is_part_of_name(tokens, goal[-1], old[-1]):
            raise Unread(f"The reader cannot tell whether the {goal[-1]} and the {old[-1]} are the same.")
    if asked.amount and given.amount and (asked.amount.tag, given.amount.tag) == ("share", "number"):
        if any(among(word, known) and not among(word, (*stated, *lawful)) for word in goal):
            raise Unread("The share may be of the whole, and not of the stated amount.")
    if asked.amount and given.amount and (asked.amount.tag, given.amount.tag) == ("share", "share"):
        if any(tokens[at].word in ("that", "this") for at in asked.places) or not (asked.amount.unit or asked.goal):
            raise Unread("The reader cannot tell what the share is of.")
    if len(given.goal) > 1 and len(asked.goal) > 1 and same(given.goal[-1], asked.goal[-1]):
        for word in asked.goal:
            if not among(word, known):
                unaccounted(Token(word))
    later = asked if asked.places[0] > given.places[0] else given
    start = next(at for at in asked.places if tokens[at].tag in ("ask", "blank"))
    start = asked.places[0] if tokens[start].tag == "blank" else start
    for at in asked.places:
        word = tokens[at].word
        if (
            tokens[at].tag in NAMING
            and _specific((word,))
            and not among(word, known)
            and (at > start or later is asked)
        ):
            if not (at < start and token_at(tokens, after(tokens, at + 1, "")).tag == "say"):
                unaccounted(tokens[at])


def _specific(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if not LEXICON.knows("general", word) and not LEXICON.knows("plain", word))


def _is_part_of_name(tokens: Tokens, one: str, other: str) -> bool:
    """Whether the text has both words in one name, as in 'a loaf of bread'."""
    named = (
        name_at(tokens, at).words for at, token in enumerate(tokens) if same(token.word, one) or same(token.word, other)
    )
    return any(among(one, words) and among(other, words) for words in named)


def check_same_grower(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """Whatever fills the place must be what the law is about."""
    tokens = text.tokens
    lawful = _specific(tuple(story_words(text.part(law.clause))))
    _check_subject(text, law, levels)
    asked_words = [tokens[at].word for one in levels for at in one.places]
    if any(word.startswith(("cover", "fill")) for word in asked_words) and "distance" not in asked_words:
        for token in text.part(law.clause):
            filled = token.word in ("height", "depth") and not any(word.startswith("cover") for word in asked_words)
            if LEXICON.knows("other", token.word) and token.word not in asked_words and not filled:
                raise Unread(f"The {token.word} grows, which need not be the share that is covered.")
    for one in levels:
        for at in one.places:
            word = tokens[at].word
            verb = token_at(tokens, after(tokens, at + 1, "to", "aux", "have", "be"))
            acts = verb.tag == "take" or (
                verb.tag == "reach" and tokens[after(tokens, at + 1, "to", "aux", "have")].tag != "be"
            )
            if (
                tokens[at].tag not in NAMING
                or not acts
                or LEXICON.knows("general", word)
                or among(word, (*lawful, *one.goal))
            ):
                continue
            first = next(n for n, token in enumerate(tokens) if same(token.word, word))
            if lawful and first == at and at > law.clause.start and not LEXICON.knows("class", word):
                unaccounted(tokens[at])
            if lawful and _is_rival(text, first, lawful):
                raise Unread(f"The law of growth may not be about the {word}.")


def _check_subject(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """Refuse a law that is about someone's pay or effort, and a place that grows too."""
    tokens, clause = text.tokens, text.part(law.clause)
    later = [tokens[at] for one in levels for at in one.places if at not in law.clause]
    verb = next((at for at in law.clause if tokens[at].tag in ("doubles", "triples")), None)
    if verb is not None and tokens[verb + 1].word in ("its", "his", "her", "their") and tokens[verb + 2].tag in NAMING:
        if _specific(name_at(tokens, verb + 2).words[-1:]) and not among(tokens[verb + 2].word, story_words(later)):
            unaccounted(tokens[verb + 2])
    if verb and tagged(later, "person") and not tagged(later, "it", "they") and not tagged(clause, "size", "count"):
        head = _specific(tuple(story_words(tokens[max(law.clause.start, verb - 1) : verb])))
        if head and not among(head[0], story_words(later)):
            unaccounted(tokens[verb - 1])
    goals = [word for one in levels for word in _specific(one.goal[-1:])]
    for at in text.find("grow"):
        if at > law.clause.start and at not in law.clause and among(tokens[at - 1].word, goals):
            unaccounted(tokens[at])


def _is_rival(text: Passage, at: int, lawful: tuple[str, ...]) -> bool:
    """Whether the word at `at` came in beside the thing that grows, as in 'there are lilies and algae'."""
    tokens = text.tokens
    for joint in text.sentence(at):
        if tokens[joint].tag == "and" and strength(tokens, joint):
            left = [token_at(tokens, joint - 1).word]
            right = name_at(tokens, after(tokens, joint + 1)).words
            for mine, theirs in ((left, right), (right, left)):
                if among(tokens[at].word, mine) and any(among(word, lawful) for word in theirs):
                    return True
    return False
