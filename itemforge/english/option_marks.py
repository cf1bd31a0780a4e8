"""Marks that authors put on options to show which is right: `*Venus`, `Venus ✓`, `Venus (correct)`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_RIGHT = (
    r"[✓✔✅☑🗸]\ufe0f?|[(\[][✓✔*][)\]]"
    r"|[(\[](?:(?:the )?correct(?: answer| option| choice)?|right answer|answer|key)[.!]?[)\]]"
)
_WRONG = r"[✗✘❌☒]\ufe0f?|[(\[](?:incorrect|wrong)(?: answer)?[)\]]"
_ARROW = r"(?:<[-=]{1,3}|←|(?<= )[-–—]) ?correct(?: answer)?"
_MARKED_RIGHT = re.compile(rf"\A(?:{_RIGHT}|\[x\] )(.+)|\A(.+?)(?:{_RIGHT}|{_ARROW})\.?", re.IGNORECASE | re.DOTALL)
_MARKED_WRONG = re.compile(rf"\A(?:{_WRONG}|\[ \] )(.+)|\A(.+?)(?:{_WRONG})\.?", re.IGNORECASE | re.DOTALL)
_STARRED = re.compile(r"\A(?:\*\*([^*]+)\*\*|\*{1,3}([^*]+)|([^*]+)\*{1,3})")
_MAY_BE_MARKED = re.compile(r"[*✓✔✅☑🗸✗✘❌☒\[(]|correct", re.IGNORECASE)
_STAR_IS_NOTATION = re.compile(
    r"\b(?:pointers?|asterisks?|wildcards?|regex|regular expressions?|python|sql|markdown|syntax|declar\w+|glob"
    r"|dereferenc\w+|in C|footnote)\b|C\+\+",
    re.IGNORECASE,
)
_SYMBOL = re.compile(r"[^\W\d_]|IDA|SMA|[^|(\[\\^]*+[|(\[\\^].*+(?<![\w.])")  # A*, p*, (a|b)*


class Unmarked(NamedTuple):
    texts: list[str]
    right: list[int]  # the places of the options that were marked as right


def unmarked(options: Sequence[str], question: str) -> Unmarked:
    """The options without their marks. A star is no mark where all options have one, or where it is notation."""
    texts, right = list(options), list[int]()
    if len(texts) < 2 or not any(map(_MAY_BE_MARKED.search, texts)):
        return Unmarked(texts, right)
    for place, text in enumerate(options):
        if inner := _inside(_MARKED_RIGHT, text):
            right.append(place)
        texts[place] = inner or _inside(_MARKED_WRONG, text) or text
    stars = {place: _inside(_STARRED, text) for place, text in enumerate(texts) if "*" in text}
    stars = {place: inner for place, inner in stars.items() if inner}
    if stars and len(stars) < len(texts) and not _STAR_IS_NOTATION.search(question):
        are_letters = all(len(stars.get(place, text)) == 1 for place, text in enumerate(texts))
        for place, inner in stars.items():
            if (are_letters or not _SYMBOL.fullmatch(inner)) and inner not in texts:
                texts[place] = inner
                right.append(place)
    return Unmarked(texts, sorted(set(right)))


def _inside(mark: re.Pattern[str], text: str) -> str:
    match = mark.fullmatch(text.strip())
    return "".join(filter(None, match.groups())).strip() if match else ""
