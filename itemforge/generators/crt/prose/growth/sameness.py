"""One thing must grow, and fill one place, throughout a growth problem."""

from itertools import pairwise

from itemforge.generators.crt.prose.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, name_at, story_words
from itemforge.generators.crt.prose.growth.law import LEXICON, Law
from itemforge.generators.crt.prose.growth.levels import Level
from itemforge.generators.crt.prose.reading import Flawed, Unread
from itemforge.generators.crt.prose.spelling import akin, is_participle, is_plural, same, stem
from itemforge.generators.crt.prose.tokens import Token, Tokens

_TELLING = (
    "harm",
    "nearing",
    "part",
    "contrast",
    "weather",
    "rate",
    "being",
)  # kinds of word that are never guessed at


def check_same_goal(text: Passage, law: Law, asked: Level, given: Level) -> list[str]:
    """Both clauses must be about one place. Gives what that assumes."""
    tokens = text.tokens
    stated = story_words([tokens[at] for at in given.places])
    others = [token for at, token in enumerate(tokens) if at not in asked.places]
    known = story_words(others) + [token.word.split()[-1] for token in tagged(others, "whole")]  # "every seat"
    known += [f"{word}top" for word in given.goal]
    goal, old = _specific(asked.goal), _specific(given.goal)
    kinds = tuple(one.amount.tag if one.amount else "" for one in (asked, given))
    if kinds == ("share", "number"):  # "reaches 250 degrees ... half of the temperature"
        stated += story_words(text.part(law.clause))
        if not _is_share_of_amount(text, law, asked, given):
            raise Unread("The share may be of the whole, and not of the stated amount.")
    if kinds == ("share", "share") and any(tokens[at].word in ("that", "this") for at in asked.places):
        raise Unread("The reader cannot tell what the share is of.")
    guesses = []
    if goal and old and not among(goal[-1], stated) and not among(old[-1], asked.goal):
        guesses = _check_other_place(text, law, asked, old[-1], known)
        known.append(goal[-1])
    if len(given.goal) > 1 and len(asked.goal) > 1 and same(given.goal[-1], asked.goal[-1]):
        forbid((Token(word) for word in asked.goal if not among(word, known)), "")  # the small and the large lake
    for word in asked.goal[:-1]:
        if LEXICON.knows("contrast", word) and not among(word, known):
            unaccounted(Token(word))
    _check_contents(text, asked, given)
    return guesses + _check_deed(text, law, asked, given) + _check_new_words(text, law, asked, given, known)


def _check_contents(text: Passage, asked: Level, given: Level) -> None:
    """'Full of water' is not 'full of fish'."""
    tokens = text.tokens
    old, new = (
        [
            w
            for at in one.places
            if tokens[at].word == "full"
            for w in name_at(tokens, at + 2).words[-1:]
            if tokens[at + 1].tag == "of"
        ]
        for one in (given, asked)
    )
    if old and new and not among(new[0], old):
        unaccounted(Token(old[0]))


def _check_deed(text: Passage, law: Law, asked: Level, given: Level) -> list[str]:
    """In 'it takes 9 days to cross the whole lake', nothing says that it is the growth which does so."""
    tokens = text.tokens
    again = [tokens[at].word for at in (*asked.places, *law.clause)]
    for at in given.places:
        word = tokens[at].word
        nobody = tokens[at - 1].tag == "to" and tokens[at - 2].is_time and tokens[at - 4].tag == "it"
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


def _is_share_of_amount(text: Passage, law: Law, asked: Level, given: Level) -> bool:
    """'Covers 9 acres of the lake' does not tell when half of the lake is covered, but 'all 9 acres' does."""
    tokens = text.tokens
    amount, share = (next(at for at in one.places if tokens[at] is one.amount) for one in (given, asked))
    if tokens[before(tokens, amount, "of")].tag == "whole" or _names_the_place(tokens, amount, asked):
        return True
    if tagged(tokens[given.places[0] : amount], "whole") and tokens[amount - 1].tag in ("with", "of"):
        return True  # "is full, with 80 tonnes"
    head = token_at(tokens, after(tokens, share + 1, "of", "to"))
    if tokens[amount - 1].tag == "of" and head.word == tokens[amount - 2].word and LEXICON.knows("limit", head.word):
        return True  # "its goal of 900 members ... half of its goal"
    pointing = any(token.word in ("that", "this", "as much", "as many") for token in tokens[share + 1 : share + 3])
    measure = not head.tag and not among(head.word, story_words([tokens[at] for at in given.places]))
    after_of = [t.word for n, t in enumerate(text.part(law.clause), law.clause.start) if tokens[n + 1].tag == "of"]
    return pointing or (measure and among(head.word, after_of)) or (head.tag == "size" and head.word in after_of)


def _names_the_place(tokens: Tokens, at: int, asked: Level) -> bool:
    """As in 'the 10-acre lake'."""
    name = name_at(tokens, at + 1)
    if (
        token_at(tokens, at - 1).tag != "det"
        or not name.words
        or len(name.heads) > 1
        or tokens[name.end].tag in ("of", "size")
    ):
        return False
    unnamed = not asked.goal and not LEXICON.knows("general", name.words[-1])
    return not is_plural(name.words[-1]) and (unnamed or among(name.words[-1], asked.goal))


def _check_other_place(text: Passage, law: Law, asked: Level, old: str, known: list[str]) -> list[str]:
    """'The X' points back to the place, unless X is known to be another kind of place, or a part of one."""
    tokens, goal = text.tokens, _specific(asked.goal)
    new = goal[-1]
    first, later = (new, old) if tokens[asked.places[0]].tag == "ask" and not asked.places[0] else (old, new)
    if (len(later) > 2 and first.endswith(later)) or new == f"{old}top" or _is_part_of_name(tokens, new, old):
        return []
    strange = not any(akin(stem(word), stem(other)) for word in goal for other in known)
    leads = [_article(tokens, at) for at in asked.places if tokens[at].word == goal[0]]
    named = any(lead.tag == "det" for lead in leads) and not is_plural(new)  # "the seats" may be a stadium's
    distinct = LEXICON.knows("distinct", new) and LEXICON.knows("distinct", old)
    if strange and named and distinct:
        raise Flawed(f"The time is given for the {old}, but the question is about the {new}.")
    apart = distinct
    if among(new, story_words(text.part(law.clause))):  # "half of the tickets are sold", but not "half of the lilies"
        apart |= not tagged((tokens[at] for at in asked.places), "reach") or LEXICON.knows("being", new)
    else:
        apart |= among(new, known) and not is_plural(new)  # the scene has told of both
    wider = is_plural(new) or akin(stem(new), stem(old)) or LEXICON.knows("whole", new) or LEXICON.knows("whole", old)
    apart |= not wider and not is_plural(old) and not among(new, known)
    apart |= any(LEXICON.knows(kind, new) for kind in ("nearing", "labour")) and is_participle(new)
    apart |= LEXICON.knows("being", new) and LEXICON.knows("distinct", old)
    apart |= len(goal) > 1 and among(goal[0], known) and LEXICON.knows("distinct", goal[0])  # "Lake Huron"
    if apart or any(lead.word in ("a", "an") for lead in leads) or LEXICON.knows("part", new):
        raise Unread(f"The reader cannot tell whether the {new} and the {old} are the same.")
    return [f'"{new}" and "{old}" stand for the same whole']


def _check_new_words(text: Passage, law: Law, asked: Level, given: Level, known: list[str]) -> list[str]:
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
        if tokens[at].tag not in NAMING or not _specific((word,)) or among(word, known) or _acts(tokens, at):
            continue
        asker = at < start and (opens_text or is_reported)
        article = _article(tokens, at)
        introduced = referred_to and (article.word in ("a", "an") or (article.tag == "det" and not given.goal))
        shortened = len(word) > 2 and any(other.endswith(word) for other in given.goal)  # "the cloth", of a tablecloth
        if asker or introduced or shortened or (opens_text and _acts(tokens, name_at(tokens, at).end - 1)):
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


def _article(tokens: Tokens, at: int) -> Token:
    """What opens the name at `at`, such as the 'a' of 'a patch of moss'."""
    while token_at(tokens, at).tag in (*NAMING, "nothing", "whole") or (
        token_at(tokens, at).tag == "of" and token_at(tokens, at - 1).tag in NAMING
    ):
        at -= 1
    return token_at(tokens, at)


def _specific(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if not LEXICON.knows("general", word) and not LEXICON.knows("plain", word))


def _is_part_of_name(tokens: Tokens, one: str, other: str) -> bool:
    """Whether the text has both words in one name, as in 'a loaf of bread'."""
    named = (
        name_at(tokens, at).words for at, token in enumerate(tokens) if same(token.word, one) or same(token.word, other)
    )
    return any(among(one, words) and among(other, words) for words in named)


def check_same_grower(text: Passage, law: Law, levels: tuple[Level, Level]) -> list[str]:
    """Whatever fills the place must be what the law is about. Gives what that assumes."""
    guesses = _check_subject(text, law, levels)
    _check_measure(text, law, levels)
    _check_colour(text.tokens)
    tokens, lawful = text.tokens, story_words(text.part(law.clause))
    if all(LEXICON.knows("general", word) and not LEXICON.knows("living", word) for word in lawful):
        return guesses
    for one in levels:
        for head in (at for at in one.places if _acts(tokens, at)):
            at = head - (not _is_telling(tokens[head].word) and LEXICON.knows("being", tokens[head - 1].word))
            if _is_telling(tokens[at].word) and not among(tokens[at].word, (*lawful, *one.goal)):
                guesses += _check_actor(text, law, at, one, is_asked=one is levels[1])
    return guesses


def _check_colour(tokens: Tokens) -> None:
    """Red algae are not green algae."""
    colours: dict[str, str] = {}
    for colour, noun in pairwise(tokens):
        if LEXICON.knows("colour", colour.word) and colours.setdefault(stem(noun.word), colour.word) != colour.word:
            unaccounted(colour)


def _is_telling(word: str) -> bool:
    """As 'lily' is in 'lily pads', and 'pads' is not."""
    return bool(_specific((word,))) or (LEXICON.knows("being", word) and not LEXICON.knows("general", word))


def _check_actor(text: Passage, law: Law, at: int, level: Level, *, is_asked: bool) -> list[str]:
    """'The X' points back to what grows, unless both are known kinds of being. 'An X' and a bare X are new."""
    tokens, word = text.tokens, text.tokens[at].word
    lawful = _specific(tuple(story_words(text.part(law.clause))))
    first = next(n for n, token in enumerate(tokens) if same(token.word, word))
    early = at < law.clause.start
    pointed_at = any(token.word.split()[-1] in ("it", "its", "they", "their") for token in text.part(law.clause))
    beings = LEXICON.knows("being", word) and any(LEXICON.knows("being", other) for other in lawful)
    new = first == at and (not early or (is_asked and (beings or not pointed_at))) and not LEXICON.knows("class", word)
    if not new and not _is_rival(text, first, lawful):
        return []
    lead = _article(tokens, at)
    definite = (lead.tag == "det" and lead.word not in ("a", "an", "some")) or tokens[at - 1].tag == "owner"
    holds = any(LEXICON.knows("limit", tokens[n].word.split()[-1]) for n in level.places if n > at and tokens[n].word)
    beings |= LEXICON.knows("being", word) and bool(lawful) and not early and not _names_result(text.part(law.clause))
    if not new or beings or not (definite or early or holds):
        raise Unread(f"The law of growth may not be about the {word}.")
    return [] if holds and definite else [f'the law of growth is about the "{word}"']


def _names_result(law: Tokens) -> bool:
    """As 'the number of infected trees' does, whose cause may be named later."""
    return any(token.tag == "reach" or (token.tag in NAMING and token.word.endswith("ed")) for token in law)


def _acts(tokens: Tokens, at: int) -> bool:
    """Whether the word names who fills, or who takes time."""
    verb = token_at(tokens, after(tokens, at + 1, "to", "aux", "have"))
    lead = before(tokens, at, *NAMING)
    if token_at(tokens, lead).word == "by" and token_at(tokens, lead - 1).tag == "reach":
        return tokens[at].tag in NAMING and tokens[at + 1].tag not in NAMING
    rest = [token.word for token in tokens[at + 3 : at + 6]]
    filled = rest == ["to", "fill", ""] or token_at(tokens, before(tokens, at, "of")).tag == "share"  # the place itself
    return tokens[at].tag in NAMING and verb.tag in ("take", "reach") and not filled


def _check_measure(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """A doubled price or height says nothing of the share that is covered. A doubled depth does fill a tank."""
    words = [text.tokens[at].word for one in levels for at in one.places if at not in law.clause]
    covers = any(word.startswith("cover") for word in words)
    if "distance" in words or not (covers or any(word.startswith(("fill", "finish")) for word in words)):
        return
    for token in text.part(law.clause):
        fills = token.word in ("height", "depth", "length") and not covers
        if LEXICON.knows("other", token.word) and token.word not in words and not fills:
            raise Unread(f"The {token.word} grows, which need not be the share that is covered.")


def _check_subject(text: Passage, law: Law, levels: tuple[Level, Level]) -> list[str]:
    """What someone doubles must be what fills the place, and the place must not grow too."""
    tokens, clause, guesses = text.tokens, text.part(law.clause), []
    later = [tokens[at] for one in levels for at in one.places if at not in law.clause]
    verb = next((at for at in law.clause if tokens[at].tag in ("doubles", "triples")), None)
    if verb is not None and tokens[verb + 1].word in ("its", "his", "her", "their"):
        doubled = _specific(name_at(tokens, verb + 2).words[-1:])
        if doubled and not among(doubled[0], story_words(later)):
            guesses.append(f'"{doubled[0]}" measures how far the growth has got')
    elif verb and tagged(later, "person") and not tagged(later, "it", "they") and not tagged(clause, "size", "count"):
        head = _specific(tuple(story_words(tokens[max(law.clause.start, verb - 1) : verb])))
        if head and not among(head[0], story_words(later)):
            guesses.append(f'"{head[0]}" measures how far the growth has got')
    goals = [word for one in levels for word in _specific(one.goal[-1:])]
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
