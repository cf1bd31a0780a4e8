"""Texts that have the outline of a growth problem, and ask something else."""

from itertools import pairwise, takewhile

from itemforge.bank.units import convert
from itemforge.english.questions.crt.clauses import Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, among, before, name_at, story_words
from itemforge.english.questions.crt.growth.law import LEXICON, Law, is_own_measure
from itemforge.english.questions.crt.growth.levels import Level
from itemforge.english.questions.crt.growth.question import WHEN
from itemforge.english.questions.crt.spelling import is_participle, is_plural
from itemforge.english.questions.reading import Unread

_CAUSES = ("cold", "fire", "trade")  # each has a list of its words, and one of the verbs of filling that need it


def check_doubts(text: Passage, law: Law, given: Level, asked: Level) -> None:
    _check_duration(text, asked)
    _check_time_left(text, asked)
    _check_verb(text, asked)
    _check_shape(text)
    if law.factor:
        _check_labour(text, law, given)
        _check_subject(text, law)
        _check_intensity(text, law, given, asked)
    _check_arrival(text, given, asked)
    if given.amount and asked.amount and given.amount.tag == asked.amount.tag == "number":
        _check_counted(text, law, given, asked)
    elif law.steady or any(text.tokens[at].word in ("gone", "eaten") for at in given.places):
        _check_direction(text, given, asked)
    if law.steady:
        _check_steady_subject(text, law)
        _check_step(text, law, asked)


def is_workforce(text: Passage, law: Law, given: Level) -> bool:
    """Where the painters double, so does each day's painting, and not quite the area that is painted."""
    if not law.factor or (given.amount and given.amount.tag == "number"):
        return False
    clause, stated = text.part(law.clause), [text.tokens[at].word for at in given.places]
    eats = tagged(clause, "count") and any(word.startswith(("eat", "finish", "devour")) for word in stated)
    workers = [word for word in story_words(clause) if LEXICON.knows("worker", word) and is_plural(word)]
    return bool(eats) or any(not among(word, stated) for word in workers)


def _check_duration(text: Passage, asked: Level) -> None:
    """'How long is it half full?' asks how long that lasts."""
    words = [text.tokens[at] for at in asked.places]
    for ask, verb in pairwise(words):
        lasting = ask.word == "how long" or (ask.word.startswith("how many") and ask is words[0])
        if lasting and verb.tag == "be" and not tagged(words, "until", "take", "to", "link", "prep"):
            raise Unread("The question may ask how long something lasts, and not when it is reached.")


def _check_time_left(text: Passage, asked: Level) -> None:
    """'How long has he got when it is half full?' and 'the day before it is' do not ask when that is."""
    words = [text.tokens[at] for at in asked.places]
    for ask, following in pairwise(words):
        if ask.tag == "ask" and following.word == "before" and not ask.word.startswith("how"):
            unaccounted(following)
    lasts = any(token.tag == "ask" and token.word.startswith(("how long", "how m")) for token in words)
    joints = [at for at, token in enumerate(words) if token.word in WHEN and token.tag == "link"]
    gone = any(LEXICON.knows("passing", token.word) for token in words)
    gone |= any(a.tag == "ask" and b.tag == "have" for a, b in pairwise(words))  # "how many days had gone by"
    if lasts and joints and not gone and tagged(takewhile(lambda t: t.tag != "ask", words[joints[-1] :]), "share"):
        raise Unread("The question may ask how much time is left then.")


def _check_arrival(text: Passage, given: Level, asked: Level) -> None:
    """To reach a field is not to cover it, and a time before the end does not count from the start."""
    old, new = ([text.tokens[at] for at in one.places] for one in (given, asked))
    arrives = [token.word[:5] for token in tagged(old, "reach", "whole")] == ["reach"] and not given.amount
    if arrives and given.goal and among(given.goal[-1], asked.goal) and any(t.word.startswith("cover") for t in new):
        raise Unread("What is reached need not be covered.")
    for at in asked.places:
        lead = token_at(text.tokens, before(text.tokens, at))
        ending = LEXICON.knows("ending", text.tokens[at].word) and text.tokens[at].tag in NAMING
        if ending and lead.word in ("before", "from", "until", "to"):
            unaccounted(text.tokens[at])


def _check_subject(text: Passage, law: Law) -> None:
    """Neither 'some of the cells', nor 'the free space', nor 'the time' is the thing that fills the place."""
    for token, following in pairwise(text.part(law.clause)):
        some = token.word == "some" and following.tag == "of"
        some |= token.tag == "every" and LEXICON.knows("stage", following.word)
        vacant = token.tag == "wary" and LEXICON.knows("vacant", token.word) and following.tag == "size"
        vacant |= (token.tag in ("be", "which") and following.tag == "wary") or (
            token.word == "left" and following.tag != "to"
        )
        if some or vacant or (token.word, following.word) == ("the", "time"):
            unaccounted(following)


def _check_intensity(text: Passage, law: Law, given: Level, asked: Level) -> None:
    """A doubled pressure or chance says nothing of the share that is filled."""
    later = story_words([text.tokens[at] for at in (*given.places, *asked.places)])
    counted = (given.amount and given.amount.tag == "number") or is_own_measure(text.tokens)
    for word in story_words(text.part(law.clause)):
        if LEXICON.knows("intensity", word) and not among(word, later) and not counted:
            raise Unread(f"The {word} grows, which need not be the share that is filled.")


def _check_verb(text: Passage, asked: Level) -> None:
    """Lilies do not freeze a lake."""
    others = [token.word.partition(" ")[0] for at, token in enumerate(text.tokens) if at not in asked.places]
    for token in tagged((text.tokens[at] for at in asked.places), "reach"):
        verb = token.word.partition(" ")[0]
        if verb == "gone" and not any(map(_dwindles, others)):
            unaccounted(token)
        for cause in _CAUSES:
            if LEXICON.knows(f"by_{cause}", verb) and not any(
                LEXICON.knows(cause, word) or LEXICON.knows(f"by_{cause}", word) for word in others
            ):
                unaccounted(token)


def _check_labour(text: Passage, law: Law, given: Level) -> None:
    """That a fence is painted in 20 days says nothing of the weeds."""
    tokens, lawful = text.tokens, story_words(text.part(law.clause))
    for at in given.places:
        word = tokens[at].word
        done = not tokens[at].tag and is_participle(word) and token_at(tokens, before(tokens, at, "whole")).tag == "be"
        if done and LEXICON.knows("labour", word) and not among(word, lawful):
            unaccounted(tokens[at])


def _check_shape(text: Passage) -> None:
    if any(LEXICON.knows("tapering", word) for word in story_words(text.tokens)) and any(
        token.word in ("height", "depth", "level") for token in text.tokens
    ):
        raise Unread("In a vessel of that shape, the depth is not in proportion to the amount.")


def _check_counted(text: Passage, law: Law, given: Level, asked: Level) -> None:
    """Both amounts must count one thing, and that must be what grows."""
    tokens, lawful = text.tokens, story_words(text.part(text.sentence(law.clause.start)))
    old, new = (
        name_at(tokens, after(tokens, at + 1, "of"))
        for one in (given, asked)
        for at in one.places
        if tokens[at] is one.amount
    )
    strange = [word for word in new.words if not among(word, old.words) and not LEXICON.knows("affected", word)]
    if old.words and any(not LEXICON.knows("people", word) for word in strange):
        raise Unread("The two amounts may not count the same thing.")
    if len(old.heads) > 1 and new.words and not among(old.heads[0], new.words):
        raise Unread("The two amounts may not count the same thing.")
    if tokens[new.end].tag in ("doubles", "triples"):
        unaccounted(tokens[new.end])
    for name in (old, new):
        if name.words and tokens[name.end].tag == "be":  # "800 pupils are at school"
            state = tokens[after(tokens, name.end, "be", "place", "whole")]
            if state.tag in NAMING and not among(state.word, lawful) and not LEXICON.knows("affected", state.word):
                unaccounted(state)


def _check_direction(text: Passage, given: Level, asked: Level) -> None:
    """A candle that is gone in 16 hours is a quarter gone after 4, but has a quarter of its height after 12."""
    old, new = (
        [token.word for token in tagged((text.tokens[at] for at in one.places), "reach", "whole")]
        for one in (given, asked)
    )
    tokens = text.tokens
    verbs = [
        t.word for at, t in enumerate(tokens[:-1]) if tokens[at - 1].tag != "det" and tokens[at + 1].word != "into"
    ]
    if any(map(_dwindles, verbs)) and not any(_dwindles(word) or word in ("done", "finished") for word in new):
        raise Unread("The share may be of what is gone, or of what is left.")
    sized = not new and any(text.tokens[at].tag == "size" or text.tokens[at].unit == "%" for at in asked.places)
    rises = text.find("grow", "nothing") or any(token.word.startswith(("fill", "cover", "ful")) for token in tokens)
    rises = rises or any(token.is_number and not token.value for token in tokens)
    rises = rises or any(word.startswith("reach") for word in old)
    if sized and not rises:
        raise Unread("The reader cannot tell whether the amount rises or falls.")
    starts_full = any(last.word == "a" and token.word == "full" for last, token in pairwise(text.tokens))
    fills = any(word.startswith(("ful", "fill", "cover", "reach", "capacity", "to the", "overflow")) for word in old)
    if "full" in new and (starts_full or not fills):
        raise Unread("The reader cannot tell that the place is full at the stated time.")


def _dwindles(phrase: str) -> bool:
    verb = phrase.partition(" ")[0]
    return verb in ("gone", "used") or LEXICON.knows("dwindling", verb)


def _check_steady_subject(text: Passage, law: Law) -> None:
    """Where a speed or a flow grows steadily, the amount does not."""
    tokens = text.tokens
    for at in text.sentence(law.clause.start):
        flow = tokens[at].tag == "speed" or LEXICON.knows("rate", tokens[at].word)
        grows = tagged(tokens[at + 1 : law.clause.stop], "grow") and token_at(tokens, at - 1).tag in ("det", "owner")
        for_each = tokens[at].tag == "every" and at not in law.spent  # "2 seeds per weed"
        if (flow and grows) or for_each or LEXICON.knows("quickening", tokens[at].word):
            unaccounted(tokens[at])
    for at, token in enumerate(tokens):
        ends = token_at(tokens, at - 1).tag in ("to", "reach")
        if ends and (token.word == "nothing" or (token.is_number and not token.value)):
            raise Unread("The amount falls, and does not grow.")


def _check_step(text: Passage, law: Law, asked: Level) -> None:
    """A patch that widens by 2 cm a day does not cover the same area each day."""
    lengths = [at for at in law.spent if convert(1, text.tokens[at].unit, "metre")]
    covers = any(text.tokens[at].word.startswith("cover") for at in asked.places)
    if lengths and covers and not text.tokens[lengths[0] - 1].word.startswith("cover"):
        unaccounted(text.tokens[lengths[0]])
