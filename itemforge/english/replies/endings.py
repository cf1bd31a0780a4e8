"""Where a reply really ends: before a question that it goes on to invent, or cut off in mid-sentence."""

import re
from collections.abc import Sequence

_NEXT_TURN = re.compile(
    r"\n[ \t#]{0,8}(?:(?:Next |New )?(?:Question|QUESTION|Problem|Exercise|Q)(?: ?\d{1,3}[:.)]|:)|(?:User|Human|USER):)"
)
_MOST_QUESTIONS = 8
_PUZZLE_CHARS = 1_500
_FIGURE = re.compile(r"\d++(?:[.,]\d++)*+")
_FRAME = re.compile(r"\s*+(?:Let's think step|Think carefully|(?:Answer|A|Solution|Choices):)")
_TWO_OPTIONS = re.compile(r"\s*+(?:Choices:\s*+)?\(?A[.)] ([^\n]{1,300}+)\n\(?B[.)] ([^\n]{1,300}+)")
_MUSING = re.compile(r"=|\b(?:we|i|us|let|wait|hmm|so|but|step|why|that|this)\b", re.I)
_DANGLING = re.compile(
    r"""(?:[=+×*/(,:-]|\b(?:the|an|and|but|or|of|by|to|is|are|be|we|with|for|than|then|which|because|since|if|its|their
    |has|will|would|must|gives|equals|at|from|let's))$""",
    re.VERBOSE,
)
_CLOSERS = ".!?)]\"'"


def opens_with_question(text: str) -> bool:
    return _NEXT_TURN.match("\n" + text.lstrip()) is not None


def first_turn(text: str, question: str, options: Sequence[str] = ()) -> str:
    """`text` up to where a base model goes on to invent the next question, and to answer that."""
    for turn in _NEXT_TURN.finditer(text):
        if not text[max(0, turn.start() - 5) : turn.start()].rstrip().endswith((":", "!")):
            text = text[: turn.start()].rstrip()
            break
    end = text.find("?\n") if question and "?" in text else -1
    for _ in range(_MOST_QUESTIONS):
        if end < 0:
            break
        start = text.rfind("\n\n", max(0, end - _PUZZLE_CHARS), end)
        start = start if start > 0 else text.rfind("\n", max(0, end - _PUZZLE_CHARS), end)
        if start > 0 and _is_new_puzzle(text, start, end + 1, question, options):
            return text[:start].rstrip()
        end = text.find("?\n", end + 1)
    return text


def _is_new_puzzle(text: str, start: int, end: int, question: str, options: Sequence[str]) -> bool:
    """Whether a paragraph that ends in a question has options or figures of its own. A reply's own musing has not."""
    before, asked = text[:start].rstrip(), text[start:end]
    if before.endswith((":", "!")):
        return False
    if options and (listed := _TWO_OPTIONS.match(text, end)):
        theirs = [each.strip(" .").lower() for each in listed.groups()]
        ours = [each.strip(" .").lower() for each in options]
        answered = len(before) < 200 and re.match(r"\W*+[A-Z][.)]|\W*+[A-Z]$", before) is not None
        return answered and not any(one in other or other in one for one in theirs for other in ours)
    new = set(_FIGURE.findall(asked)).difference(_FIGURE.findall(f"{question} {before[-_PUZZLE_CHARS:]}"))
    if _FRAME.match(text, end):
        return bool(new) and len(asked) > 60 and "=" not in asked
    return len(new) > 1 and len(asked) > 60 and not _MUSING.search(asked)


def without_cut_off_repeat(text: str) -> str:
    """`text` without the unfinished last sentence of a model that loops, in which "10 days" may be cut to "1"."""
    if text.endswith("."):
        return text
    cut = max(text.rfind(". "), text.rfind("\n")) + 1
    last = text[cut:].strip()
    return text[:cut].rstrip() if cut > 200 and len(last) > 8 and text.count(last) > 3 else text


def breaks_off(lower: str) -> bool:
    """Whether a lower-case reply stops in mid-sentence: on a word that ends none, or unlike its other sentences."""
    if not lower or lower[-1] in _CLOSERS:
        return False
    if _DANGLING.search(lower, max(0, len(lower) - 10)):
        return len(lower) > 40 and not lower.endswith(("as is", "it is", "must be"))
    return lower.endswith((" it", " they", " he", " she", " a")) and lower.count(". ") > 1
