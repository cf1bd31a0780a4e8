"""One thing must grow throughout a growth problem, in a way that fills the place."""

from itertools import pairwise

from itemforge.english.questions.crt.clauses import NOTHING, Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, name_at, story_words
from itemforge.english.questions.crt.growth.law import FACTORS, LEXICON, Law
from itemforge.english.questions.crt.growth.levels import Level
from itemforge.english.questions.crt.growth.naming import acts, article_of, specific
from itemforge.english.questions.crt.spelling import is_plural, same, stem
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.reading import Unread

_DIMENSIONS = {"width", "length", "height", "depth"}


def check_same_grower(text: Passage, law: Law, levels: tuple[Level, Level]) -> list[str]:
    """Whatever fills the place must be what the law is about. Gives what that assumes."""
    guesses = _check_subject(text, law, levels)
    _check_measure(text, law, levels)
    _check_colour(text.tokens)
    _check_filling(text, law, levels)
    _check_attribute(text, law, levels)
    tokens, lawful = text.tokens, story_words(text.part(law.clause))
    if all(LEXICON.knows("general", word) and not LEXICON.knows("living", word) for word in lawful):
        return guesses
    asked = story_words([tokens[at] for at in levels[1].places if not acts(tokens, at)])
    for one in levels:
        for head in (at for at in one.places if acts(tokens, at)):
            at = head - (not _is_telling(tokens[head].word) and LEXICON.knows("being", tokens[head - 1].word))
            owned = tokens[at - 1].word in ("its", "their") and not among(tokens[at].word, (*lawful, *asked))
            if owned and not LEXICON.knows("own", tokens[at].word):  # "its flowers cover"
                unaccounted(tokens[at])
            if LEXICON.knows("living", tokens[at].word) and not among(tokens[at].word, lawful) and _has_animal(lawful):
                unaccounted(tokens[at])
            if _is_telling(tokens[at].word) and not among(tokens[at].word, (*lawful, *one.goal)):
                guesses += _check_actor(text, law, at, one, is_asked=one is levels[1])
    return guesses


def _has_animal(words: list[str]) -> bool:
    return any(LEXICON.knows("animal", word) for word in words)


def _check_filling(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """That foxes double says nothing of when the wood is full of voles."""
    tokens = text.tokens
    for at in (at for one in levels for at in one.places if tokens[at].word == "full" and tokens[at + 1].tag == "of"):
        for word in specific(name_at(tokens, at + 2).words[-1:]):
            earlier = story_words(tokens[: law.clause.stop]) if at >= law.clause.stop else story_words(tokens[at + 3 :])
            if is_plural(word) and not among(word, earlier) and not LEXICON.knows("class", word):
                unaccounted(Token(word))


def _check_attribute(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """That the shadow of a vine doubles says nothing of what the vine covers."""
    tokens = text.tokens
    later = [at for one in levels for at in one.places if at not in law.clause]
    for at in law.clause:
        word = tokens[at].word
        if tokens[at].tag or [t.tag for t in tokens[at + 1 : at + 3]] != ["of", "det"] or tokens[at - 1].word != "the":
            continue
        owner = name_at(tokens, at + 3)
        known = any(LEXICON.knows(kind, word) for kind in ("general", "own", "class", "other"))
        doubles = tokens[owner.end].tag in FACTORS and not known and not among(word, (tokens[n].word for n in later))
        if doubles and any(acts(tokens, n) and among(tokens[n].word, owner.words) for n in later):
            unaccounted(tokens[at])


def _check_colour(tokens: Tokens) -> None:
    """Red algae are not green algae."""
    colours: dict[str, str] = {}
    for colour, noun in pairwise(tokens):
        if LEXICON.knows("colour", colour.word) and colours.setdefault(stem(noun.word), colour.word) != colour.word:
            unaccounted(colour)


def _is_telling(word: str) -> bool:
    """As 'lily' is in 'lily pads', and 'pads' is not."""
    return bool(specific((word,))) or (LEXICON.knows("being", word) and not LEXICON.knows("general", word))


def _check_actor(text: Passage, law: Law, at: int, level: Level, *, is_asked: bool) -> list[str]:
    """'The X' points back to what grows, unless both are known kinds of being. 'An X' and a bare X are new."""
    tokens, word = text.tokens, text.tokens[at].word
    lawful = specific(tuple(story_words(text.part(law.clause))))
    first = next(n for n, token in enumerate(tokens) if same(token.word, word))
    early = at < law.clause.start
    pointed_at = any(token.word.split()[-1] in ("it", "its", "they", "their") for token in text.part(law.clause))
    beings = LEXICON.knows("being", word) and any(LEXICON.knows("being", other) for other in lawful)
    new = first == at and (not early or (is_asked and (beings or not pointed_at))) and not LEXICON.knows("class", word)
    if not new and not _is_rival(text, first, lawful):
        return []
    lead = article_of(tokens, at)
    definite = (lead.tag == "det" and lead.word not in ("a", "an", "some")) or tokens[at - 1].tag == "owner"
    holds = any(LEXICON.knows("limit", tokens[n].word.split()[-1]) for n in level.places if n > at and tokens[n].word)
    beings |= LEXICON.knows("being", word) and bool(lawful) and not early and not _names_result(text.part(law.clause))
    if not new or beings or not (definite or early or holds):
        raise Unread(f"The law of growth may not be about the {word}.")
    return [] if holds and definite else [f'the law of growth is about the "{word}"']


def _names_result(law: Tokens) -> bool:
    """As 'the number of infected trees' does, whose cause may be named later."""
    return any(token.tag == "reach" or (token.tag in NAMING and token.word.endswith("ed")) for token in law)


def _check_measure(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """A doubled price or height says nothing of the share that is covered. A doubled depth does fill a tank."""
    words = [text.tokens[at].word for one in levels for at in one.places if at not in law.clause]
    covers = any(word.startswith(("cover", "heard", "know", "infect", "as many")) for word in words)
    grown, reached = _DIMENSIONS.intersection(t.word for t in text.part(law.clause)), _DIMENSIONS.intersection(words)
    if reached - grown and (grown - {"length"} or (covers and words.count(min(reached)) == 1)):
        raise Unread(f"What grows need not be the {min(reached - grown)}.")  # though a crack's length may span a width
    clause = text.part(law.clause)
    for verb, joint, measure in zip(clause, clause[1:], clause[2:], strict=False):
        unlisted = measure.tag in NAMING and not (LEXICON.knows("general", measure.word) or among(measure.word, words))
        if verb.tag in FACTORS and joint.word == "in" and unlisted:  # "doubles in darkness"
            unaccounted(measure)
    if "distance" in words or not (covers or any(word.startswith(("fill", "full", "finish")) for word in words)):
        return
    for token, following in pairwise([*clause, NOTHING]):
        fills = token.word in ("height", "depth", "length", "weight") and not covers
        if LEXICON.knows("other", token.word) and token.word not in words and not fills and following.tag != "say":
            raise Unread(f"The {token.word} grows, which need not be the share that is covered.")


def _check_subject(text: Passage, law: Law, levels: tuple[Level, Level]) -> list[str]:
    """What someone doubles must be what fills the place, and the place must not grow too."""
    tokens, clause, guesses = text.tokens, text.part(law.clause), []
    later = [tokens[at] for one in levels for at in one.places if at not in law.clause]
    verb = next((at for at in law.clause if tokens[at].tag in ("doubles", "triples")), None)
    if verb is not None and tokens[verb + 1].word in ("its", "his", "her", "their"):
        doubled = specific(name_at(tokens, verb + 2).words[-1:])
        if doubled and not among(doubled[0], story_words(later)):
            guesses.append(f'"{doubled[0]}" measures how far the growth has got')
    elif verb and tagged(later, "person") and not tagged(later, "it", "they") and not tagged(clause, "size", "count"):
        head = specific(tuple(story_words(tokens[max(law.clause.start, verb - 1) : verb])))
        if head and not among(head[0], story_words(later)):
            guesses.append(f'"{head[0]}" measures how far the growth has got')
    goals = [word for one in levels for word in specific(one.goal[-1:])]
    for at in text.find("grow"):
        if at > law.clause.start and at not in law.clause and among(tokens[at - 1].word, goals):
            unaccounted(tokens[at])
    return guesses


def _is_rival(text: Passage, at: int, lawful: tuple[str, ...]) -> bool:
    """Whether the word at `at` came in beside the thing that grows, as in 'there are lilies and algae'."""
    tokens = text.tokens
    for joint in text.sentence(at):
        if tokens[joint].tag == "and":
            left = [token_at(tokens, joint - 1).word]
            right = name_at(tokens, after(tokens, joint + 1)).words
            for mine, theirs in ((left, right), (right, left)):
                if among(tokens[at].word, mine) and any(among(word, lawful) for word in theirs):
                    return True
    return False
