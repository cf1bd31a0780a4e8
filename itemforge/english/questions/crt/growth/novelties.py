"""Words that only one level has: a verb, a name for the whole, or a condition."""

from itemforge.english.questions.crt.clauses import Passage, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, name_at, story_words
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.growth.levels import Level
from itemforge.english.questions.crt.growth.naming import acts, article_of, specific
from itemforge.english.questions.crt.tokens import Tokens

_TELLING = ("harm", "nearing", "part", "contrast", "weather", "rate", "being")  # kinds that are never guessed at


def check_deed(text: Passage, law: Law, asked: Level, given: Level) -> list[str]:
    """In 'it takes 9 days to cross the whole lake', nothing says that it is the growth which does so."""
    tokens = text.tokens
    again = [tokens[at].word for at in (*asked.places, *law.clause)]
    for at in given.places:
        word = tokens[at].word
        nobody = tokens[at - 1].tag == "to" and tokens[at - 2].is_time and tokens[at - 4].tag == "it"
        nobody |= tokens[at - 1].tag == "it" and any(LEXICON.knows(kind, word) for kind in ("harm", "nearing"))
        if (
            nobody
            and law.factor
            and tokens[at].tag == ""
            and tokens[at + 1].tag in ("det", "whole")
            and not among(word, again)
        ):
            if any(LEXICON.knows(kind, word) for kind in ("labour", "watching", "plain", *_TELLING)):
                unaccounted(tokens[at])
            return [f'"{word}" tells how far the growth has got']
    return []


def check_new_words(text: Passage, law: Law, asked: Level, given: Level, known: list[str]) -> list[str]:
    """A word that only the question has may be its verb, or a name for the whole. Any other could be a condition."""
    tokens = text.tokens
    start = next(at for at in asked.places if tokens[at].tag in ("ask", "blank"))
    opens_text = asked.places[0] < given.places[0] and tokens[start].tag == "ask"
    later = [token for at, token in enumerate(tokens) if at > asked.places[-1]]
    referred_to = opens_text and any(token.word.split()[-1] in ("it", "they", "them") for token in later if token.word)
    lead = tokens[asked.places[0] : start]
    is_reported = any(token.tag == "say" or LEXICON.knows("asking", token.word) for token in lead)
    of_grower = any(among(word, story_words(text.part(law.clause))[:1]) for word in asked.goal)
    of_grower |= bool(given.goal) and any(tokens[at].word == "them" for at in asked.places)
    stated = story_words([tokens[at] for at in given.places])
    guesses = []
    for at in asked.places:
        word = tokens[at].word
        if tokens[at].tag not in NAMING or not specific((word,)) or among(word, known) or acts(tokens, at):
            continue
        asker = at < start and (opens_text or is_reported)
        article = article_of(tokens, at)
        introduced = referred_to and (article.word in ("a", "an") or (article.tag == "det" and not given.goal))
        shortened = len(word) > 2 and any(other.endswith(word) for other in given.goal)  # "the cloth", of a tablecloth
        if asker or introduced or shortened or (opens_text and acts(tokens, name_at(tokens, at).end - 1)):
            continue
        elsewhere = LEXICON.knows("distinct", word) and any(LEXICON.knows("distinct", other) for other in stated)
        if elsewhere or any(LEXICON.knows(kind, word) for kind in _TELLING):
            unaccounted(tokens[at])
        if _is_verb(tokens, at, known) and not of_grower and not _is_other_work(tokens, word, law, given):
            guesses.append(f'"{word}" tells how far the growth has got')
        elif asked.goal[-1:] == (word,) and article.word not in ("a", "an") and tokens[at - 1].tag == "det":
            guesses.append(f'"{word}" stands for the whole')
        else:
            unaccounted(tokens[at])
    return guesses


def _is_verb(tokens: Tokens, at: int, known: list[str]) -> bool:
    """Whether the word takes the share as its object, or is said of it at the end of the clause."""
    previous = token_at(tokens, at - 1)
    if (
        tokens[at].word.endswith("ly")
        or tokens[at].word.startswith(("un", "dis"))
        or previous.tag in ("det", "of", "owner", "place", "prep", "with")
    ):
        return False
    if tokens[after(tokens, at + 1, "it", "they", "prep", "to")].tag in ("share", "number"):
        return True
    said_of = previous.tag in ("share", "be", "have", "it", "they") or among(previous.word, known)
    return said_of and tokens[after(tokens, at + 1, "it", "prep")].tag in ("stop", "comma", "link")


def _is_other_work(tokens: Tokens, verb: str, law: Law, given: Level) -> bool:
    """Painting is not what weeds do, nor how a tank fills."""
    filled = any(tokens[at].word.startswith(("ful", "fill", "cover")) for at in given.places)
    return LEXICON.knows("labour", verb) and (filled or not law.steady)
