"""The places where a lower-case reply announces its answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from itemforge.english.replies.claims import of_another_case, quoted

_MOST = 12  # cues to try, from the end; a reply with more is repeating itself
_LINK = re.compile(
    r"""(?:\ (?:to|for|here|in|then|now|therefore)\b[^.:?\n]{0,60}?)?[\ "']*+
    (?:(?:is|would\ be|should\ be|must\ be|will\ be|remains|becomes)\b|[:=\n]|[-–—]\ |->|→)
    (?:[\s:"'\[]|therefore|thus)*+""",
    re.VERBOSE,
)
_NOT_OWN = re.compile(
    r"\b(?:first|initial|previous|earlier|original|if the|whether the|(?:check|verify)\w* \w+|your) $"
)
_FINAL = re.compile(r"(?:final|correct|right|real|actual|true|revised|corrected)[ _]$")
_HASHES = re.compile(r"#*+[\s:]*+(?!\d{1,2}[.)] [a-z]|step)")  # unless they mark a numbered heading


class Cue(NamedTuple):
    end: int  # where the answer should start
    final: bool  # "final answer", a box or ####, as against a plain "answer"


def cues_backward(lower: str) -> Iterator[Cue]:
    """The reply's own announcements, last first. "The tempting answer is" is not one."""
    word, hashes = lower.rfind("answer"), lower.rfind("####")
    for _ in range(_MOST):
        if hashes > word:
            if link := _HASHES.match(lower, hashes):
                yield Cue(link.end(), True)
            hashes = lower.rfind("####", 0, hashes)
        elif word >= 0:
            if link := _LINK.match(lower, word + len("answer")):
                before = lower[max(0, word - 30) : word]
                if _FINAL.search(before):
                    yield Cue(link.end(), True)
                elif not _NOT_OWN.search(before) and _is_own(lower, word, link.end()):
                    yield Cue(link.end(), False)
            word = lower.rfind("answer", 0, word)
        else:
            return


def _is_own(lower: str, word: int, end: int) -> bool:
    sentence = lower[max(0, word - 150) : word].rpartition("\n")[2].rpartition(". ")[2]
    lead = sentence[-30:].rpartition(",")[2].rpartition(".")[2]
    return not quoted(lead + "answer") and not of_another_case(sentence + lower[word:end])
