"""What the law is about: an amount, a speed, or what is done in each period."""

from itertools import dropwhile, pairwise

from itemforge.english.questions.crt.clauses import Passage, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, after, story_words
from itemforge.english.questions.crt.growth.law import FACTORS, LEXICON, Law
from itemforge.english.questions.crt.tokens import Tokens
from itemforge.english.questions.reading import Unread


def _subject(text: Passage, law: Law) -> Tokens:
    """The words for what grows: those before the verb, and those of 'doubles its speed' or 'doubles in speed'."""
    return [text.tokens[at] for at in law.clause if at not in law.spent]


def grows_in_speed(text: Passage, law: Law) -> bool:
    words = _subject(text, law)
    marks = [at for at, token in enumerate(words) if token.tag == "speed"]
    if not marks or law.factor is None:
        return False
    first = next(token for token in words if token.tag in ("speed", "size", "count"))
    own = token_at(words, marks[0] - 1)
    if first.tag != "speed" or (words[marks[0]].word == "rate" and not own.tag and not own.word.endswith("ing")):
        unaccounted(words[marks[0]])  # "the infection rate" may be a share, and not a speed
    if words[marks[0]].word == "rate" and token_at(words, marks[0] + 1).tag == "of":
        what = token_at(words, after(words, marks[0] + 2))
        if what.tag != "grow" and not what.word.endswith("ing"):
            unaccounted(words[marks[0]])
    if any(token.word == "at" for token in words[: marks[0]]):
        unaccounted(words[marks[0]])
    return True


def may_be_flow(text: Passage, law: Law) -> bool:
    """Whether what grows may be the amount done in each period, as in 'the number of apples that fall'."""
    words = _subject(text, law)
    if any(token.word in ("total", "cumulative") for token in words) or law.factor is None:
        return False
    verb = next(
        at for at in law.clause if at in law.spent and text.tokens[at].tag in (*FACTORS, "factor", "times", "share")
    )
    lead = [text.tokens[at] for at in law.clause if at < verb and at not in law.spent]
    for last, token, following in zip(lead, lead[1:], lead[2:], strict=False):
        if (
            token.word in ("new", "newly")
            and last.tag in ("of", "count")
            and following.tag in (*NAMING, "reach")
            and tagged(lead, "count")
        ):
            unaccounted(token)
    if any(LEXICON.knows("flow", word) for word in story_words(words)) or any(t.word == "growth" for t in lead[-4:]):
        return True
    counted = dropwhile(lambda token: token.tag != "count", words)  # "the number of coins that she puts in"
    for doer, deed in pairwise(counted):
        acts = doer.tag in ("person", "which") or (doer.tag in NAMING and deed.word.startswith(("adds", "puts")))
        if acts and LEXICON.knows("adding", deed.word):
            return True
    twice = text.tokens[verb].tag == "times" and not text.tokens[verb].word.endswith("fold")
    deed = token_at(lead, len(lead) - 1)
    so_far = token_at(lead, len(lead) - 2).tag == "have"  # "has knitted twice as much"
    if twice and deed.tag in (*NAMING, "reach", "say") and not LEXICON.knows("state", deed.word.split()[0]):
        if so_far:
            return True
        raise Unread("What grows may be the amount of each period, and not the total.")
    measured = next((at for at, token in enumerate(lead) if token.tag in ("size", "count")), None)
    if measured is None or any(LEXICON.knows("state", token.word.split()[-1]) for token in lead[measured + 1 :]):
        return False
    rest = lead[measured + 1 :]
    rest = rest[:-1] if tagged(rest[-1:], "which") else rest  # "a surface which doubles"
    active = any(token.word.endswith("ing") and token_at(rest, n + 1).tag == "det" for n, token in enumerate(rest))
    return (
        active
        or bool(tagged(rest, "which", "it", "they", "person"))
        or token_at(rest, 0).tag == "det"
        or any(t.word == "that" for t in rest)
    )
