"""The option that a reply describes, where it gives neither its letter nor its whole text."""

import re
from collections.abc import Sequence
from itertools import islice

from itemforge.english.replies.asked import content_words
from itemforge.english.replies.claims import clauses, sentences_backward

NEGATION = re.compile(r"\b(?:not|no|never|neither|than|instead|or)\b|n't")
_FAVOURS = re.compile(
    r"""\b(?:should|ought\ to|i(?:'d|\ would|'ll|\ will)?\ (?:take|choose|pick|go|use|recommend)|go\ with
    |(?:right|correct|best|better)\ (?:choice|option|answer|one)|is\ (?:the\ )?(?:best|better)\b|wins)\b""",
    re.VERBOSE,
)
_COMPARES = re.compile(r"\b(?:more|most) [a-z]+|\bthe most\b")
# Words that choose an option, or add nothing. Any other may pass it over: "he should steer clear of the road".
_CHOOSING = content_words(
    """ought choose pick use recommend prefer select opt right correct best better choice option wins is most likely
    probably clearly definitely here now just simply she overall however"""
)
_FAULTS = re.compile(
    r"\b(?:less|least|worse|worst|useless|unlikely|unsuitable|avoid|reject|(?:just|only) (?:looks|seems))\b"
)
_FUNCTION_WORDS = content_words("not but about its his her them both all any who other same only than into just")
_YES_OR_NO = re.compile(r"\W*+(yes|no)(?:\W*$|[,.!;:\n]| [-–—])")
_POLAR_QUESTION = re.compile(r"(?:^|[.?!\n] ?)((?:is|are|does|do|can|must|has|was) [^.?!\n]{1,200})\?\s*$")


def by_words(lower: str, options: Sequence[str]) -> int | None:
    """The option that a short reply repeats in part, or in other grammar with no word that is a rival's alone."""
    said = content_words(lower) - {"not"}
    if len(lower) > 100 or not said or set(_FAULTS.findall(lower)).difference(*(o.lower().split() for o in options)):
        return None
    negated = bool(NEGATION.search(lower))
    words = [content_words(option.lower()) - {"not"} for option in options]
    alike = [n for n, option in enumerate(options) if bool(NEGATION.search(option.lower())) == negated]
    if len(holding := [n for n in alike if said <= words[n]]) == 1:
        return holding[0]
    own = [mine.difference(*words[:n], *words[n + 1 :]) for n, mine in enumerate(words)]
    touched = [n for n, mine in enumerate(own) if mine & said]
    return touched[0] if len(touched) == 1 and not negated and touched[0] in alike and own[touched[0]] <= said else None


def by_verdict(lower: str, options: Sequence[str], question: str) -> int | None:
    """The option whose own words, and no rival's, stand in a closing clause that favours it: "I'd take the road"."""
    sentence = next(sentences_backward(lower), ("", ""))[0]
    if sentence.endswith("?") or not (_FAVOURS.search(sentence) or _COMPARES.search(sentence)):
        return None
    own, ask = _own_words(options), question[-120:].lower().rpartition(". ")[2]
    favoured = set()
    for text, stance, _ in islice(clauses(sentence), 12):
        said = content_words(text)
        touched = [n for n, mine in enumerate(own) if mine & said]
        if stance != "asserted" or not touched:
            continue
        option = options[touched[0]].lower()
        # "More likely" favours an option only where that is how the option or the question reads.
        compares = (compared := _COMPARES.search(text)) is not None and compared[0] in f"{option} {ask}"
        if len(touched) > 1 or not (compares or _FAVOURS.search(text)) or NEGATION.search(f"{text} {option}"):
            return None
        mine = own[touched[0]]
        named = 2 * len(mine & said) >= len(mine) or content_words(option.split()[-1]) & mine & said
        subject = content_words(text.partition(" should ")[0]) if " should " in text else set()
        harmless = _CHOOSING | _FUNCTION_WORDS | subject | content_words(f"{option} {ask if compares else ''}")
        if not named or {word.removesuffix("ing") for word in said - harmless} - harmless:
            return None
        favoured.add(touched[0])
    return favoured.pop() if len(favoured) == 1 else None


def by_polarity(lower: str, options: Sequence[str], question: str) -> int | None:
    """An opening "yes" or "no", where the options affirm and deny the very words that the question asks about."""
    said = _YES_OR_NO.match(lower) if len(options) == 2 else None
    asked = _POLAR_QUESTION.search(question[-250:].lower()) if said else None
    if not (said and asked) or NEGATION.search(asked[1]) or re.search(r"\b(?:wait|actually|but|however)\b", lower):
        return None
    denies = [NEGATION.search(option.lower()) is not None for option in options]
    claims = [content_words(option.lower()) - {"not"} for option in options]
    if sum(denies) != 1 or claims[0] != claims[1] or not (claims[0] and claims[0] <= content_words(asked[1])):
        return None
    return denies.index(said[1] == "no")


def is_doubtful(named: int, lower: str, options: Sequence[str]) -> bool:
    """Whether a reply that holds one option's text may only be passing it over: it faults it, or favours a rival."""
    option, own = options[named].lower().rstrip(". "), _own_words(options)
    for sentence, following in islice(sentences_backward(lower), 4):
        for text, stance, _ in islice(clauses(sentence, following), 12):
            said = content_words(text)
            if stance != "asserted" or NEGATION.search(text) or not own[named] & said:
                continue
            if set(_FAULTS.findall(text)) - set(option.split()) and not any(
                theirs & said for n, theirs in enumerate(own) if n != named
            ):
                return True
            if _FAVOURS.search(text) and any(
                content_words(rival.lower().rpartition(" ")[2]) & own[n] & said
                for n, rival in enumerate(options)
                if n != named
            ):
                return True
    return False


def _own_words(options: Sequence[str]) -> list[set[str]]:
    words = [content_words(option.lower()) - _FUNCTION_WORDS for option in options]
    return [mine.difference(*words[:n], *words[n + 1 :]) for n, mine in enumerate(words)]
