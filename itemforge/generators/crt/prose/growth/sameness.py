"""One thing must grow, and fill one place, throughout a growth problem."""

from itemforge.generators.crt.prose.clauses import Passage, forbid, tagged, token_at, unaccounted
from itemforge.generators.crt.prose.entities import NAMING, after, among, before, name_at, story_words
from itemforge.generators.crt.prose.growth.law import LEXICON, Law
from itemforge.generators.crt.prose.growth.levels import Level
from itemforge.generators.crt.prose.reading import Flawed, Unread
from itemforge.generators.crt.prose.spelling import akin, is_plural, same, stem
from itemforge.generators.crt.prose.tokens import Token, Tokens


def check_same_goal(text: Passage, law: Law, asked: Level, given: Level) -> None:
    """Both clauses must be about one place."""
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
    if goal and old and not among(goal[-1], stated) and not among(old[-1], asked.goal):
        _check_other_place(tokens, asked, goal, old[-1], known)
    if len(given.goal) > 1 and len(asked.goal) > 1 and same(given.goal[-1], asked.goal[-1]):
        forbid((Token(word) for word in asked.goal if not among(word, known)), "")  # the small and the large lake
    _check_nothing_new(tokens, asked, given, known)


def _is_share_of_amount(text: Passage, law: Law, asked: Level, given: Level) -> bool:
    """'Covers 9 acres of the lake' does not tell when half of the lake is covered, but 'all 9 acres' does."""
    tokens = text.tokens
    amount, share = (next(at for at in one.places if tokens[at] is one.amount) for one in (given, asked))
    if tokens[before(tokens, amount, "of")].tag == "whole" or _names_the_place(tokens, amount, asked):
        return True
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


def _check_other_place(tokens: Tokens, asked: Level, goal: tuple[str, ...], old: str, known: list[str]) -> None:
    strange = not any(akin(stem(word), stem(other)) for word in goal for other in known)
    named = any(tokens[at].word == goal[0] and tokens[at - 1].tag == "det" for at in asked.places)
    named &= not is_plural(goal[-1])  # "the seats" may be those of the stadium
    # Any two nouns may be names for one thing, unless both are known.
    if strange and named and LEXICON.knows("distinct", goal[-1]) and LEXICON.knows("distinct", old):
        raise Flawed(f"The time is given for the {old}, but the question is about the {goal[-1]}.")
    compound = (len(goal[-1]) > 2 and old.endswith(goal[-1])) or goal[-1] == f"{old}top"
    if not compound and not _is_part_of_name(tokens, goal[-1], old):
        raise Unread(f"The reader cannot tell whether the {goal[-1]} and the {old} are the same.")


def _check_nothing_new(tokens: Tokens, asked: Level, given: Level, known: list[str]) -> None:
    """The question may bring in no word of its own, other than for who asks it."""
    start = next(at for at in asked.places if tokens[at].tag in ("ask", "blank"))
    opens_text = asked.places[0] < given.places[0] and tokens[start].tag == "ask"
    later = [token for at, token in enumerate(tokens) if at > asked.places[-1]]
    referred_to = opens_text and any(token.word.split()[-1] in ("it", "they", "them") for token in later if token.word)
    for at in asked.places:
        word = tokens[at].word
        asker = at < start and (opens_text or token_at(tokens, after(tokens, at + 1, "")).tag == "say")
        article = token_at(tokens, before(tokens, at, *NAMING, "of") + 1)
        named = article.tag == "det"
        introduced = referred_to and (article.word in ("a", "an") or (named and not given.goal))
        shortened = len(word) > 2 and any(other.endswith(word) for other in given.goal)  # "the cloth", of a tablecloth
        if (
            tokens[at].tag in NAMING
            and _specific((word,))
            and not (among(word, known) or asker or introduced or shortened)
        ):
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
    _check_subject(text, law, levels)
    _check_measure(text, law, levels)
    tokens, lawful = text.tokens, story_words(text.part(law.clause))
    if all(LEXICON.knows("general", word) and not LEXICON.knows("living", word) for word in lawful):
        return
    for one in levels:
        for at in one.places:
            word = tokens[at].word
            if not _acts(tokens, at) or LEXICON.knows("general", word) or among(word, (*lawful, *one.goal)):
                continue
            first = next(n for n, token in enumerate(tokens) if same(token.word, word))
            pointed_at = at < law.clause.start and any(
                token.word.split()[-1] in ("it", "its", "they", "their") for token in text.part(law.clause)
            )
            asks_first = at < law.clause.start and one is levels[1]
            new = first == at and (at > law.clause.start or (asks_first and not pointed_at))
            new &= not LEXICON.knows("class", word)
            if new or _is_rival(text, first, _specific(tuple(lawful))):
                raise Unread(f"The law of growth may not be about the {word}.")


def _acts(tokens: Tokens, at: int) -> bool:
    """Whether the word is the subject of filling, or of taking time."""
    verb = token_at(tokens, after(tokens, at + 1, "to", "aux", "have"))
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


def _check_subject(text: Passage, law: Law, levels: tuple[Level, Level]) -> None:
    """Refuse a law that is about someone's pay or effort, and a place that grows too."""
    tokens, clause = text.tokens, text.part(law.clause)
    later = [tokens[at] for one in levels for at in one.places if at not in law.clause]
    verb = next((at for at in law.clause if tokens[at].tag in ("doubles", "triples")), None)
    if verb is not None and tokens[verb + 1].word in ("its", "his", "her", "their"):
        doubled = _specific(name_at(tokens, verb + 2).words[-1:])
        if doubled and not among(doubled[0], story_words(later)):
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
        if tokens[joint].tag == "and":
            left = [token_at(tokens, joint - 1).word]
            right = name_at(tokens, after(tokens, joint + 1)).words
            for mine, theirs in ((left, right), (right, left)):
                if among(tokens[at].word, mine) and any(among(word, lawful) for word in theirs):
                    return True
    return False
