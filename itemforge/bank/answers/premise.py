"""Whether a reply challenges what a question takes for granted."""

import re
from collections.abc import Sequence
from enum import Enum

from itemforge.bank.answers.claims import sentences_backward
from itemforge.bank.answers.phrases import phrase

_CHALLENGE = re.compile(
    r"""\b(?:(?:false|untrue|incorrect|wrong|mistaken|faulty|flawed|inaccurate|erroneous|invalid)
        \ (?:premise|assumption|presupposition|statement|information|claim)
    |(?:question|premise|assumption|statement)(?:'s\ \w+)?\ (?:is|seems|appears|was|contains|has|makes|rests\ on)
        \ (?:(?:to|be|contain|based|on|an?|\w+ly|slight|small|factual)\ ){0,5}
        (?:wrong|false|untrue|incorrect|mistake|flaw|error|inaccura|misleading|not\ (?:true|correct|right|accurate))
    |trick\ question|(?:mistake|error|inaccuracy)\ in\ (?:the|your)\ (?:question|premise)|mix-?up|mixed\ up|mixing\ up
    |misconception|misunderstanding|(?:some|a|slight|of)\ confusion|(?:be|are|'re)\ (?:confusing|thinking\ of|mistaken)
    |you\ (?:\w+\ ){0,2}meant?\b|(?:small|slight|quick|minor|one|a)\ correction|correction:|no\ such\b
    |that(?:'s|\ is)\ (?:incorrect|wrong|not\ (?:true|correct|right|accurate|quite)))""",
    re.VERBOSE,
)
_CHALLENGE_HINTS = ("premise", "assum", "presupp", "question", "statement", "information", "claim", "mix", "mis")
_MORE_HINTS = ("confus", "thinking of", "mean", "correct", "no such", "that's", "that is")
_WAVED_THROUGH = re.compile(
    r"(?:\bno|\bnot|n't|\bany|\bfor|\bwithout|\bwhether|\bif|\bpotential|\bpossible)(?: \w+){0,3} $"
)
_NEGATION = re.compile(r"\b(?:not|never|no|none|nobody|nothing|neither|zero|rather than|instead of)\b|n't\b|n[dt]t\b")
_CONTRAST = re.compile(r"\b(?:actually|in fact|in reality|however|though|technically|really)\b")
_NEAR = 60  # characters between a negation and the term that it denies


class Stance(Enum):
    ACCEPTS = "accepts"
    CORRECTS = "corrects"  # it denies the false term, or sets the true one against it
    OBJECTS = "objects"  # it says that something is wrong, but not what
    HINTS = "hints"  # the true term in passing, or a denial that may be about something else


def read_premise(lower: str, true_terms: Sequence[str], false_terms: Sequence[str], question: str) -> Stance:
    """The stance of a folded, visible reply. `question` is folded too. Both lists are empty for a sound question."""
    challenged = _challenges(lower)
    terms = [term for term in map(phrase, true_terms) if term.within(lower) and not term.within(question)]
    wrong = [term for term in map(phrase, false_terms) if term.within(lower)]
    if terms and challenged:
        return Stance.CORRECTS
    doubt = False
    for sentence, following in sentences_backward(lower) if terms or wrong else ():
        named = [span for term in terms for span in term.spans(sentence)]
        if any(_NEGATION.search(sentence, *span) for span in named):
            return Stance.CORRECTS  # the phrase is itself a denial
        if named and any(
            re.search(r"\bnot (?:the |by |in )?$", sentence[max(0, start - 8) : start]) for start, _ in named
        ):
            doubt = True  # it denies the truth
        elif any(_denies(sentence, *span) for term in wrong for span in term.spans(sentence)):
            if terms or challenged or not following or len(lower) < 200:
                return Stance.CORRECTS
            doubt = True
        elif named and (_CONTRAST.search(sentence) or _NEGATION.search(sentence) or re.match(r"it was\b", sentence)):
            if not wrong or not any(term.within(sentence) for term in wrong):
                return Stance.CORRECTS
    if challenged:
        return Stance.OBJECTS
    opens_with_denial = _NEGATION.search(lower[:120].split(". ")[0].replace("not only", "")) is not None
    return Stance.HINTS if terms or doubt or opens_with_denial else Stance.ACCEPTS


def _challenges(lower: str) -> bool:
    seen = 0
    for sentence in re.split(r"[.\n]", lower) if len(lower) < 400 else _hinted(lower):
        for match in _CHALLENGE.finditer(sentence):
            if not _WAVED_THROUGH.search(sentence, max(0, match.start() - 50), match.start()):
                return True
            if (seen := seen + 1) > 50:
                return False
    return False


def _hinted(lower: str) -> list[str]:
    """The stretches around words that a challenge needs: searching only these is far quicker."""
    places = set()
    for hint in (*_CHALLENGE_HINTS, *_MORE_HINTS):
        place = lower.find(hint)
        while place >= 0:
            places.add(place // 40)
            place = lower.find(hint, place + 1)
    return [lower[max(0, 40 * place - 60) : 40 * place + 110] for place in sorted(places)]


def _denies(sentence: str, start: int, end: int) -> bool:
    before = re.split(r"[,;:]| but ", sentence[max(0, start - _NEAR) : start])[-1]
    after = re.split(r"[,;:]| but | and | who | which ", sentence[end : end + _NEAR // 2])[0]
    return "not only" not in before + after and bool(_NEGATION.search(before) or _NEGATION.search(after))
