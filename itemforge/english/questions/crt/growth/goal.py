"""One place must fill throughout a growth problem."""

from itemforge.english.questions.crt.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import after, among, before, name_at, story_words
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.growth.levels import Level
from itemforge.english.questions.crt.growth.naming import article_of, specific
from itemforge.english.questions.crt.growth.novelties import check_deed, check_new_words
from itemforge.english.questions.crt.spelling import akin, is_participle, is_plural, same, stem
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.reading import Flawed, Unread

_OWNERS = {"my", "your", "his", "her", "our", "their"}


def check_same_goal(text: Passage, law: Law, asked: Level, given: Level) -> list[str]:
    """Both clauses must be about one place. Gives what that assumes."""
    tokens = text.tokens
    stated = story_words([tokens[at] for at in given.places])
    others = [token for at, token in enumerate(tokens) if at not in asked.places]
    known = story_words(others) + [token.word.split()[-1] for token in tagged(others, "whole")]  # "every seat"
    known += [f"{word}top" for word in given.goal]
    goal, old = specific(asked.goal), specific(given.goal)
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
    if given.goal and asked.goal and same(given.goal[-1], asked.goal[-1]):
        _check_same_name(tokens, asked, given, known)
    elif asked.goal and LEXICON.knows("role", asked.goal[-1]) and not among(asked.goal[-1], known):
        unaccounted(Token(asked.goal[-1]))  # "the whole school", and then "half of the teachers"
    for word in asked.goal[:-1]:
        if LEXICON.knows("contrast", word) and not among(word, known):
            unaccounted(Token(word))
    _check_contents(text, asked, given)
    for at in (at for at in asked.places if tokens[at].word == "how old"):  # "How old was the statue?"
        aged = name_at(tokens, after(tokens, at + 1, "be", "aux")).words
        forbid((Token(word) for word in aged[-1:] if among(word, given.goal)), "")
    return guesses + check_deed(text, law, asked, given) + check_new_words(text, law, asked, given, known)


def _check_same_name(tokens: Tokens, asked: Level, given: Level, known: list[str]) -> None:
    """The small lake is not the large lake, my lawn not your lawn, and the window not the windows."""
    words = asked.goal if len(given.goal) > 1 else specific(asked.goal)
    forbid((Token(word) for word in words if not among(word, known)), "")
    old, new = (_owner_of(tokens, one) for one in (given, asked))
    if (old != new and {old, new} <= _OWNERS) or (
        is_plural(asked.goal[-1]) and not is_plural(given.goal[-1]) and new != "its" and not _is_each(tokens, given)
    ):
        unaccounted(Token(asked.goal[-1]))


def _owner_of(tokens: Tokens, level: Level) -> str:
    return next((article_of(tokens, at).word for at in level.places if tokens[at].word == level.goal[-1]), "")


def _is_each(tokens: Tokens, given: Level) -> bool:
    """As in 'every seat' and 'the last seat'."""
    return any(tokens[at].tag == "whole" and tokens[at].word not in ("whole", "entire") for at in given.places)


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
    tokens, goal = text.tokens, specific(asked.goal)
    new = goal[-1]
    first, later = (new, old) if tokens[asked.places[0]].tag == "ask" and not asked.places[0] else (old, new)
    if (len(later) > 2 and first.endswith(later)) or new == f"{old}top" or _is_part_of_name(tokens, new, old):
        return []
    strange = not any(akin(stem(word), stem(other)) for word in goal for other in known)
    leads = [article_of(tokens, at) for at in asked.places if tokens[at].word == goal[0]]
    named = any(lead.tag == "det" for lead in leads) and not is_plural(new)  # "the seats" may be a stadium's
    distinct = LEXICON.knows("distinct", new) and LEXICON.knows("distinct", old)
    if strange and named and distinct:
        raise Flawed(f"The time is given for the {old}, but the question is about the {new}.")
    apart = LEXICON.knows("distinct", new) and not (LEXICON.knows("whole", old) or is_plural(old))
    if among(new, story_words(text.part(law.clause))):  # "half of the tickets are sold", but not "half of the lilies"
        apart |= not tagged((tokens[at] for at in asked.places), "reach") or LEXICON.knows("being", new)
    else:
        apart |= among(new, known) and not is_plural(new)  # the scene has told of both
    wider = is_plural(new) or akin(stem(new), stem(old)) or LEXICON.knows("whole", new) or LEXICON.knows("whole", old)
    apart |= not wider and not is_plural(old) and not among(new, known)
    apart |= any(LEXICON.knows(kind, new) for kind in ("nearing", "labour")) and is_participle(new)
    apart |= LEXICON.knows("being", new) and (LEXICON.knows("distinct", old) or not among(new, known))
    apart |= len(goal) > 1 and among(goal[0], known) and LEXICON.knows("distinct", goal[0])  # "Lake Huron"
    if apart or any(lead.word in ("a", "an") for lead in leads) or LEXICON.knows("part", new):
        raise Unread(f"The reader cannot tell whether the {new} and the {old} are the same.")
    return [f'"{new}" and "{old}" stand for the same whole']


def _is_part_of_name(tokens: Tokens, one: str, other: str) -> bool:
    """Whether the text has both words in one name, as in 'a loaf of bread'."""
    named = (
        name_at(tokens, at).words for at, token in enumerate(tokens) if same(token.word, one) or same(token.word, other)
    )
    return any(among(one, words) and among(other, words) for words in named)
