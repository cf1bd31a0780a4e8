"""Where the question of a growth problem is, and from when its time counts."""

from itemforge.english.questions.crt.clauses import NOTHING, Passage, tagged, token_at
from itemforge.english.questions.crt.entities import NAMING, after, among, name_at, story_words
from itemforge.english.questions.crt.growth.law import FACTORS, LEXICON
from itemforge.english.questions.crt.spelling import akin, is_participle, stem
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.reading import Unread

_OTHER_QUESTIONS = ("what", "how", "which", "why", "who", "where")
_EMPTY = ("ask", "unit", "be", "aux", "person", "it", "they", "det", "which", "take", "place", "link", "say")
WHEN = ("when", "once", "as soon as", "on the day")
_MOST_TIMES = 3


def with_question(text: Passage) -> Tokens:
    tokens = list(text.tokens)
    if not tokens or text.find("blank"):
        return tokens
    return _with_antecedent(text) if text.find("ask") else _with_fragment(text)


def _with_fragment(text: Passage) -> Tokens:
    """Mark the question in a last sentence such as 'When half full?' or 'Half full on day?'."""
    tokens = list(text.tokens)
    last = text.sentence(len(tokens) - 1)
    words = [token.word for token in text.part(last)]
    if not words or any(word in _OTHER_QUESTIONS for word in words):
        return tokens
    if "when" in words:
        at = max(n for n in last if tokens[n].word == "when")
        if not tagged(tokens[at:], "comma") and tokens[at + 1].tag != "place":
            tokens[at] = Token("when", "ask")
    elif words[-1] in ("at", "after", "on", "in", "by", "=") or (tokens[-2].tag == "unit" and len(words) > 1):
        tokens[-1:] = [Token("_", "blank"), NOTHING]
    return tokens


def _with_antecedent(text: Passage) -> Tokens:
    """'She will act when it is half full. On what day will that be?' asks on what day it is half full."""
    tokens, ask = text.tokens, text.find("ask")[-1]
    question = text.sentence(ask)
    shares = [at for at in text.find("share") if at < question.start]
    if len(shares) != 1 or tagged(text.part(question), "share", "number"):
        return tokens
    sentence = text.sentence(shares[0])
    own = story_words(text.part(sentence))
    for token in text.part(question):
        if token.tag not in _EMPTY and not LEXICON.knows("happening", token.word) and not among(token.word, own):
            return tokens
    joints = [
        at for at in sentence if at < shares[0] and (tokens[at].tag in ("until", "ask") or tokens[at].word in WHEN)
    ]
    start = joint = joints[-1] if joints else sentence.start - 1
    while joints and start > sentence.start and not _ends_fact(tokens, start, sentence):
        start -= 1
    asking = tagged(text.part(question), "ask", "unit")
    dropped = tokens[start:joint]
    if joints and tokens[joint].tag != "ask" and tagged(text.part(question), "take"):
        return tokens  # "that" may be what she will do then
    if tagged(dropped, "number", *FACTORS, "every", "period") or not (joints or tagged(text.part(sentence), "someday")):
        return tokens
    head = [*tokens[:start], NOTHING] if joints else tokens[: sentence.start]
    return [*head, *asking, Token("is", "aux"), *tokens[joint + 1 : question.start], *tokens[question.stop + 1 :]]


def _ends_fact(tokens: Tokens, at: int, sentence: range) -> bool:
    """Whether a clause opens at `at`, after one that states a number or the law."""
    return tokens[at].tag in ("comma", "and", "link") and bool(
        tagged(tokens[max(sentence.start, at - 2) : at], "number", "unit", "period")
    )


def without_origins(text: Passage) -> Tokens:
    """Drop the 'after it was planted' of '9 days after it was planted', which only says where time starts."""
    tokens, dropped = list(text.tokens), set[int]()
    events: dict[bool, list[str]] = {}
    from_now = _counts_from_now(text)
    for at, token in enumerate(text.tokens):
        last = token_at(text.tokens, at - 1)
        if token.word == "from now" and (last.is_time or (last.tag == "ask" and from_now)):
            dropped.add(at)
        if token.word not in ("after", "from", "since", "into", "of") or not (last.is_time or last.tag == "ask"):
            continue
        end = _end_of_event(tokens, at + 1)
        words = [word.word for word in tagged(tokens[at + 1 : end], *NAMING, "grow")]
        opens = any(LEXICON.knows("origin", word) for word in words)
        if (token.word == "of" and not opens) or tokens[at + 1].word == "which":
            continue
        if not among("start", words) and not among("begin", words):
            events[last.is_time] = words or [tokens[end].word]
        if words and (opens or token.word in ("after", "since")) and tokens[end].tag not in ("to", "share", "reach"):
            dropped.update(range(at, end))
            if last.tag == "ask":
                tokens[at - 1] = Token(f"after {last.word}", "ask")
    _check_events(events)
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _end_of_event(tokens: Tokens, start: int) -> int:
    """The end of 'planting', 'the gates open' or 'it was first planted'."""
    start = after(tokens, start, "it", "they", "person", "be", "which", "have")
    end = start + 1 if tokens[start].tag == "grow" else name_at(tokens, start).end
    verb = after(tokens, end, "be", "have")
    passive = end < verb == end + 1 and tokens[verb].tag in NAMING and is_participle(tokens[verb].word)
    end = verb + 1 if passive and end > start else end
    if end > start and tokens[end].tag == "place" and tokens[end + 1].tag == "det":  # "placed in the tube"
        site = name_at(tokens, end + 2)
        return site.end if site.words and tokens[site.end].tag in ("be", "aux", "have", "comma", "stop") else end
    return end


def _check_events(events: dict[bool, list[str]]) -> None:
    """`events` has what the stated time counts from under True, and what the asked one does under False."""
    stated, asked = events.get(True), events.get(False)
    if stated and asked:
        short, long = sorted((stated, asked), key=len)
        same = all(any(akin(stem(word), stem(other)) for other in long) for word in short)
    else:
        same = not asked or any(LEXICON.knows("origin", word) for word in asked)
    if not same:
        raise Unread("The two times may count from different events.")


def _counts_from_now(text: Passage) -> bool:
    """As 'it will be full in 9 days' does."""
    tokens = text.tokens
    times = [at for at in text.find("number") if tokens[at].is_time]
    return any(
        tokens[at + 1].word == "from now"
        or (
            tokens[at - 1].word == "in"
            and any(token.word in ("will", "would") for token in text.part(text.sentence(at)))
        )
        for at in times[:_MOST_TIMES]
    )
