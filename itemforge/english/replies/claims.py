"""Telling what a lower-case reply asserts from what it supposes, asks, quotes or rejects."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_BLOCK = 400  # the most that is read of one sentence
_STEP = 160  # sentences are split a little at a time from the end, since the last few mostly settle the matter
_MOST_PLACES = 8
_SENTENCE_END = re.compile(
    r"[.!?\n](?:(?<=\n)|(?<!approx\.)(?<!\b(?:i\.e|e\.g)\.)(?<!\b(?:vs|st|mr|dr)\.)[\"')]{0,2} )"
)
_JOINT = re.compile(
    r"""[,;:](?=\ )|—|\.\.\.|…|\((?=[a-z]{2})|\)(?=[,\ ]\ ?[a-z]{2})
    |\ (?:[-–]\ (?=[a-z]{2})
        |(?=(?:but|because|bc|cos|cuz|since|if|so|while|whereas|which|rather\ than|instead\ of|followed\ by
            |regardless)\ )
        |(?=then\ )(?<!\bis\ )(?<!\bbe\ )(?<!\bare\ )(?<!\bcosts\ )
        |(?=and\ (?:the|an?|not)\ (?!half|quarter)))""",
    re.VERBOSE,
)
_LEAD = re.compile(
    r"""[\s"'>•-]*+(?:(?:and|but|now|well)\ )?
    (?:(?P<supposed>if|suppose|supposing|assuming|assume|unless)
    |(?P<aside>because|bc|cos|cuz|since|given\ that|(?:al|even\ )?though|rather\ than|instead\ of|as\ opposed\ to|unlike
        |regardless|no\ matter|as\ long\ as|not(?!\ sure)
        |why\ not|compared\ (?:with|to)|as\ (?:the|it|each|there))
    |(?P<runners_up>followed\ by)
    |(?P<onward>so|then|therefore|thus|hence|consequently|meaning|(?:which|that|this)\ means
        |in\ (?:conclusion|short|summary|fact)|finally|actually))\b""",
    re.VERBOSE,
)
_QUOTED = re.compile(
    r"""\b(?:tempt|intuiti|instinct|naive|gut\b|knee-jerk|at\ first\b|first\ (?:glance|thought|guess|impulse)|initially
    |(?:might|may|could|would|often|usually|commonly|people|many|most)\ (?:\w+ly\ )?(?:think|assume|expect|jump|believe)
    |(?:one|you|people|many|most|some)\ (?:might|may|would|will|often|could)\ (?:\w+ly\ )?
        (?:say|answer|guess|pick|choose)\b|inclined\ to
    |(?:people|many)\ (?:\w+ly\ )?(?:say|answer|guess|pick|choose)\b
    |(?:common|obvious|wrong|incorrect|usual|popular|quick|classic)\ (?:\w+\ )?(?:answer|mistake|error|guess|response)
    |(?:can't|cannot|don't)\ (?:just|simply)\ |would\ suggest|pitfall
    |mistakenly|mistake\ (?:of|is|to)|misconception|trap\ (?:is|answer)|easy\ to\ (?:think|say|assume))""",
    re.VERBOSE,
)
_TURN = re.compile(r"\s*+(?:but|however|yet|actually|in fact|in reality)\b|.{0,30}\b(?:correct|real|right) answer")
_REJECTION = re.compile(
    r"""\s*+(?:(?:but|however|and|wait|hmm|oh),?\ )?
    (?:(?:that|this|which|it)(?:\ answer)?(?:'s|\ is|\ was|\ would\ be)\ (?:\w+ly\ )?
        (?:wrong|incorrect|not\ (?:right|correct|it|the\ case|true|so)|a\ (?:mistake|trap)|false)
      |(?:that|this|which)\ (?:isn't|can't\ be|cannot\ be)\ (?:right|correct)|(?:no|nope|wrong)\W*$|scratch\ that)""",
    re.VERBOSE,
)
_ASKING = re.compile(r"\b(?:how (?:long|much|many|old|far)|what|which of)\b")
_CORRECTION = re.compile(
    r"""\b(?:wait\b(?!\ (?:for|until|\d))|actually|correction|oops|i\ mean|sorry|scratch\ that|second\ thought
    |on\ reflection|my\ mistake|i\ was\ wrong|i\ made\ a|reconsider|no[,.:][ ]
    |(?:(?<=that's\ )|(?<=that\ is\ )|(?<=this\ is\ )|(?<=that\ was\ ))(?:wrong|not\ right)\b)""",
    re.VERBOSE,
)
_CORRECTION_STARTS = ("wait", "actually", "correction", "oops", "i ", "sorry", "scratch", "second th", "on refl")
_MORE_STARTS = ("my mis", "reconsider", "no,", "no.", "no:", "wrong", "not right")
_DENIED_BEFORE = re.compile(
    r"(?:\b(?:not|never|nor|neither|cannot)|n't|≠)(?: (?:be|take|cost|\w+ly|just|the|an?|in|on|by))*+ *$"
)
_DENIED_AFTER = re.compile(
    r"[\"') ]*+(?:is|was|would be|are) (?:\w+ly )?(?:wrong|incorrect|a (?:trap|mistake)|false"
    r"|not (?:right|correct|it|the (?:right |correct )?answer)|the (?:wrong|intuitive|tempting|trap))"
)


_OTHER_CASE = re.compile(
    r"""\b(?:if\ [^,]{0,60}?\b(?:were|was|had|did|cost|grew|took|said|[a-z]{2,12}[a-df-z]ed)|had\ (?:it|the))\b
        .{0,120}?(?:\bwould|'d)\b
    |\b(?:would|'d)\ be\ .{0,40}?\bif\ [^,]{0,60}?\b(?:were|had)\b
    |\b(?:would|'d)\ [^.]{0,60}?\bonly\ (?:if|when|for)\b
    |\bif\ (?:you|it|the\ question)\ (?:\w+ly\ )?(?:meant|intended)\b
    |\b(?:without\ [a-z]{2,12}ing|otherwise)\b.{0,40}?(?:\bwould|'d)\b
    |\b(?:whose|where\ the)\ answer|\b(?:unlike|classic|famous|original)\ [^,.]{0,60}\(answer""",
    re.VERBOSE,
)


class Clause(NamedTuple):
    text: str
    stance: str  # "asserted", "supposed", or "aside" for reasons, quotations and all that is rejected
    concludes: bool


def sentences_backward(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence from the last to the first, with the one that follows it."""
    end, following = len(text), ""
    while end > 0:
        start, reach = 0, _STEP
        while end > reach:
            if (cut := _SENTENCE_END.search(text, end - reach, end - 1)) is not None:
                start = cut.end()
                break
            reach *= 4
        cuts = [start, *(cut.end() for cut in _SENTENCE_END.finditer(text, start, end)), end]
        for n in range(len(cuts) - 1, 0, -1):
            if sentence := text[cuts[n - 1] : cuts[n]].strip():
                yield sentence, following
                following = sentence
        end = start


def sentence_at(text: str, start: int) -> str:
    """The text from `start` to the end of its sentence."""
    end = _SENTENCE_END.search(text, start, start + _BLOCK)
    return text[start : end.end() if end else start + _BLOCK].rstrip()


def sentences_holding(text: str, places: Iterable[int]) -> list[tuple[str, str]]:
    """As `sentences_backward`, but only those at `places`; of very many, the first few and the last few."""
    ordered = sorted(places, reverse=True)
    del ordered[_MOST_PLACES:-_MOST_PLACES]
    found, start = [], len(text)
    for place in ordered:
        if place < start:
            reach = max(0, place - _BLOCK)
            start = max([reach, *(cut.end() for cut in _SENTENCE_END.finditer(text, reach, place))])
            end = place + len(sentence_at(text, place))
            found.append((text[start:end].strip(), sentence_at(text, end + 1)))
    return found


def clauses(sentence: str, following: str = "") -> list[Clause]:
    """The parts of a sentence, each with the stance that the writer takes to it."""
    if sentence.endswith(("?", "..")) and _ASKING.search(sentence):
        return [Clause(sentence, "aside", False)]
    parts = [part for part in _JOINT.split(sentence) if part.strip()]
    any_quoted = quoted(sentence)
    found: list[Clause] = []
    quoting = concluding = trailing = False
    for part, after in zip(parts, [*parts[1:], following], strict=False):
        lead = _LEAD.match(part)
        kind = lead.lastgroup if lead else None
        concluding = concluding or kind == "onward"
        trailing = trailing or kind == "runners_up" or (bool(found) and part.startswith("regardless"))
        if any_quoted:
            starts = _QUOTED.search(part) is not None
            quoting = (starts and kind != "aside") or (quoting and not _TURN.match(part))
            if starts and found and part.lstrip().startswith("which"):
                found[-1] = found[-1]._replace(stance="aside")
        if quoting or trailing or kind == "aside" or _REJECTION.match(after):
            stance = "aside"
        else:
            stance = "supposed" if kind == "supposed" else "asserted"
        found.append(Clause(part, stance, concluding))
    return found


def denied(text: str, start: int, end: int) -> bool:
    """Whether the words around text[start:end] say that it is not the answer."""
    before = text[max(0, start - 30) : start]
    return bool((("n" in before or "≠" in before) and _DENIED_BEFORE.search(before)) or _DENIED_AFTER.match(text, end))


def quoted(text: str) -> bool:
    """Whether `text` speaks of what others answer, or of a first impression."""
    return _QUOTED.search(text) is not None


def of_another_case(sentence: str) -> bool:
    """Whether `sentence` tells what the answer would be if things were otherwise, or what it is in another puzzle."""
    hinted = "would" in sentence or "'d " in sentence or "answer" in sentence or "meant" in sentence
    return hinted and _OTHER_CASE.search(sentence[-_BLOCK:]) is not None


def after_correction(text: str, start: int) -> str:
    """What follows the first sign, past `start`, that the writer takes something back; empty where there is none."""
    if len(text) - start < 100:
        sign = _CORRECTION.search(text, start)
        return text[sign.start() :] if sign else ""
    starts = places(text, (*_CORRECTION_STARTS, *_MORE_STARTS), start)
    return text[min((place for place in starts if _CORRECTION.match(text, place)), default=len(text)) :]


def places(text: str, words: Iterable[str], start: int = 0) -> Iterator[int]:
    """Where any of `words` stands. On a long text this is many times quicker than a pattern of alternatives."""
    for word in words:
        place = text.find(word, start)
        while place >= 0:
            yield place
            place = text.find(word, place + 1)
