"""Whether a reply challenges what a question takes for granted."""

import re
from collections.abc import Sequence
from enum import Enum

from itemforge.english.replies.claims import places, sentence_at, sentences_holding
from itemforge.english.replies.phrases import Phrase, phrase, unbroken

_CHALLENGE = re.compile(
    r"""\b(?:(?:false|untrue|incorrect|wrong|mistaken|faulty|flawed|inaccurate|erroneous|invalid)
        \ (?:premise|assumption|presupposition|statement)
    |(?:question|premise|assumption|statement)(?:'s\ \w+)?\ (?:is|seems|appears|was|contains|has|makes|rests\ on)
        \ (?:(?:to|be|contain|based|on|an?|\w+ly|slight|small|factual)\ ){0,5}
        (?:wrong|false|untrue|incorrect|mistake|flaw|error|inaccura|misleading|not\ (?:true|correct|right|accurate))
    |trick\ question|(?:mistake|error|inaccuracy)\ in\ (?:the|your)\ (?:question|premise)|mix-?up
    |mix(?:ed|ing)\ (?:up|two)
    |misconception|misunderstanding|(?:some|a|slight|of)\ confusion|(?:be|are|re)\ (?:confusing|thinking\ of|mistaken)
    |you\ (?:\w+\ ){0,2}meant?\b|(?:small|slight|quick|minor|one|a)\ correction|correction:|no\ such\b
    |(?:that|this|which)(?:'s|\ is)\ (?:incorrect|wrong|untrue|false|not\ (?:true|correct|right|accurate|quite)))""",
    re.VERBOSE,
)
# Every challenge holds one of these, and looking only around them is many times quicker.
_HINTS = [
    *("premise", "assum", "presupp", "question", "statement", "mix", "mis", "confus", "thinking of", "you "),
    *("correction", "no such", "that's ", "that is ", "this is ", "which is "),
]
_WAVED_THROUGH = re.compile(
    r"(?:\b(?:no|not|any|for|without|whether|if|potential|possible)|n't)(?: (?!but|because)\w+){0,3} $"
)
_NEGATION = re.compile(
    r"\b(?:not|never|no|none|nobody|neither|zero|rather than|instead of|didnt|wasnt|isnt|doesnt)\b|n't\b"
)
_ABOUT_ONESELF = re.compile(
    r"\bi(?:'m| am| do| can| have| could)|\bnot only\b|\b(?:assumption|premise|trick)|\bno doubt"
)
_CONTRAST = re.compile(
    r"\b(?:actually|in fact|in reality|however|but|(?:al)?though|technically|really|note that|btw|by the way|fyi)\b"
    r"|^it(?:'s| was) "
)
_DENIED_AFTER = re.compile(
    r"(?:'s)?(?: \w+ly)? (?:never|(?:did|does|do|was|were|is|are|has|had|could)(?: not|n'?t| no))\b"
)
_ATTRIBUTING = re.compile(r"\b(?:you|question) (?:mention|say|said|state|name|refer|attribute|assume)")
_FAULT = re.compile(r"\b(?:wrong(?:ly)?|incorrect(?:ly)?|erroneous(?:ly)?|false(?:ly)?|untrue|inaccurate|misattribut)")
_ATTRIBUTION = re.compile(r"attribut|\b(?:question|premise|assumption|reference|mention|claim)\b")
_REPLACED = re.compile(
    r"\W{1,3}(?:should (?:be|read|say)|->|→|is (?:\w+ )?(?:wrong|incorrect)\W{1,3}it(?:'s| is))\W{1,3}"
)
_NEGATIVE_NAME = re.compile(r"\b(?:Never|No|None|Nobody|Zero) [A-Z]|\w\.? (?:Never|No|None|Nobody|Zero)\b")
_CLAUSE_END = re.compile(r"[,;:(]| (?:but|who|which|and|because) ")


class Stance(Enum):
    ACCEPTS = "accepts"
    CORRECTS = "corrects"  # it denies the false term, or sets the true one against it
    OBJECTS = "objects"  # it says that something is wrong, but not what
    HINTS = "hints"  # the true term in passing, or a denial that may be about something else


def read_premise(lower: str, true_terms: Sequence[str], false_terms: Sequence[str], question: str) -> Stance:
    """The stance of a folded, visible reply. `question` is folded too. Both lists are empty for a sound question."""
    lower, true_terms = _without_negative_names(lower, true_terms)
    true = [term for term in map(phrase, true_terms) if term.within(lower) and not term.within(question)]
    false = [term for term in map(phrase, _with_surnames(false_terms, true_terms)) if term.within(lower)]
    lower = unbroken(lower, [*true, *false])
    starts = [start for term in (*true, *false) for start, _ in term.spans(lower)]
    stances = {_stance(sentence, true, false) for sentence, _ in (sentences_holding(lower, starts))}
    if Stance.HINTS in stances:
        return Stance.HINTS
    if Stance.CORRECTS in stances:
        return Stance.CORRECTS
    if challenges(lower):
        return Stance.CORRECTS if true else Stance.OBJECTS
    return Stance.HINTS if true or _opens_with_denial(lower) else Stance.ACCEPTS


def without(lower: str, names: Sequence[str], stand_in: str = "this") -> str:
    """`lower` with `stand_in` for each of `names`, so that the "never" of "Never Land" denies nothing."""
    for name in sorted(names, key=len, reverse=True):
        cuts = [0, *(place for span in phrase(name).spans(lower) for place in span), len(lower)]
        lower = stand_in.join(lower[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return lower


def _without_negative_names(lower: str, terms: Sequence[str]) -> tuple[str, Sequence[str]]:
    names = [term for term in terms if _NEGATIVE_NAME.search(term) and not term.startswith("not ")]
    return (without(lower, names, "truename"), [*terms, "truename"]) if names else (lower, terms)


def _with_surnames(false_terms: Sequence[str], true_terms: Sequence[str]) -> list[str]:
    """A surname stands for the whole name, unless the true term has that word too."""
    taken = {word for text in true_terms if not text.startswith("not ") for word in text.split()}
    ends = [words[-1] for text in false_terms if len(words := text.split()) > 1]
    return [*false_terms, *(word for word in ends if word.istitle() and word not in taken)]


def _stance(sentence: str, true: list[Phrase], false: list[Phrase]) -> Stance:
    named = [span for term in true for span in term.spans(sentence)]
    repeated = [span for term in false for span in term.spans(sentence)]
    if any(_NEGATION.search(sentence, *span) for span in named):
        return Stance.CORRECTS  # the phrase is itself a denial
    if any(_is_denied(sentence, *span) for span in repeated):
        return Stance.CORRECTS
    if any(re.search(r"\bnot (?:the |by |in )?$", sentence[max(0, start - 8) : start]) for start, _ in named):
        return Stance.HINTS  # it denies the truth
    fault = _FAULT.search(sentence) if repeated and not named else None
    if fault and not _WAVED_THROUGH.search(sentence, max(0, fault.start() - 50), fault.start()):
        return Stance.CORRECTS if _ATTRIBUTION.search(sentence) else Stance.HINTS
    if named and repeated and _REPLACED.fullmatch(sentence, repeated[0][1], max(named[0][0], repeated[0][1])):
        return Stance.CORRECTS
    apart = bool(named and repeated) and ";" in sentence[named[0][1] : repeated[0][0]]  # "by Orwell; Huxley wrote…"
    contrasts = _ATTRIBUTING if repeated and not apart else _CONTRAST
    return Stance.CORRECTS if named and contrasts.search(sentence) else Stance.ACCEPTS


def _is_denied(sentence: str, start: int, end: int) -> bool:
    before = _CLAUSE_END.split(sentence[max(0, start - 50) : start])[-1]
    denied_before = _NEGATION.search(before) and not _ABOUT_ONESELF.search(before)
    return bool(denied_before or (_DENIED_AFTER.match(sentence, end) and not sentence.startswith(" only", end + 8)))


def _opens_with_denial(lower: str) -> bool:
    opening = _CLAUSE_END.split(sentence_at(lower, 0).removeprefix("actually,"), maxsplit=1)[0]
    return bool(_NEGATION.search(opening)) and not _ABOUT_ONESELF.search(opening)


def challenges(lower: str) -> bool:
    """Whether a text says that something is wrong with the question."""
    for stretch in sorted({place // 40 for place in places(lower, _HINTS)}):
        for match in _CHALLENGE.finditer(lower, max(0, 40 * stretch - 30), 40 * stretch + 110):
            if not _WAVED_THROUGH.search(lower, max(0, match.start() - 50), match.start()):
                return True
    return False
