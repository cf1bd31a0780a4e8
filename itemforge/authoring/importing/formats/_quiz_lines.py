"""What one line of a typed quiz is: a numbered question, an option, an answer, a heading, or a sentence."""

import re
from typing import NamedTuple

NUMBERING = re.compile(r"(?:(?:Q|Question |Problem )?\(?(\d{1,6})[.):]|Q:|Question:)(?:\s+|$)", re.IGNORECASE)
OPTION = re.compile(r"([*✓✔✅]?) ?\(?([A-Za-z])(?:\) ?|:\s|\.(?:\s|(?=[^\W\d_]{2})))")
FIELD = re.compile(
    r"(answer|ans|correct(?: answer)?|key|intuitive(?: answer)?|lure|explanation|rationale|solution|formula)"
    r" ?[:=]\s*(.*)",
    re.IGNORECASE,
)

_HEADING_WORDS = 8
_WRAPPED_CHARS = 50  # a line of this length may have been broken by an editor
_BULLET = re.compile(r"[-*•]\s+")
_MARKDOWN_HEADING = re.compile(r"#{1,6} +|[-*_=]{3,}$")
_NUMBERED_ANSWER = re.compile(r"^A\d{1,4}[.:)] ")
_FORM_LINE = re.compile(r"(?:(?:name|date|class|id): ?_++ *+)++", re.IGNORECASE)
_BOLD = re.compile(r"\*\*(\S[^*]*+)\*\*")
_ASKS = re.compile(
    r"[?？]|___|(?:=|\.\.\.|…)$|\bhow (?:many|much|long|old|far|fast)\b|\btrue or false\b"
    r"|^[\s(]*+\d[\d\s.()]*+[-+*/×÷^]"
    r"|(?:^|[.,:] )(?:what|which|who|when|where|why|how|name|find|calculate|compute|solve|evaluate|estimate|determine"
    r"|give|state|list|write|tell|say|explain|describe|define|decide|guess|convert|work out"
    r"|therefore|so|thus|hence|conclusion)\b",
    re.IGNORECASE,
)
_CLAIMS = re.compile(r"\b(?:is|are|was|were|has|have|costs?|all|some|no|every|if)\b", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    raw: str
    text: str  # without the mark of a Markdown heading or list
    after_blank: bool

    @classmethod
    def of(cls, number: int, line: str, after_blank: bool) -> "Line":
        mark = _BULLET.match(line) or _MARKDOWN_HEADING.match(line)
        start = mark.end() if mark else 0
        if bold := _BOLD.match(line, start):  # only where it starts in bold, as a label does: 2**3**2 is no emphasis
            line = line[:start] + bold[1] + line[bold.end() :]
        return cls(number, line, _NUMBERED_ANSWER.sub("Answer: ", line[start:]), after_blank)

    @property
    def is_plain(self) -> bool:
        """Whether it has no number and no label."""
        return not (NUMBERING.match(self.text) or OPTION.match(self.text) or FIELD.match(self.text))

    @property
    def is_bullet(self) -> bool:
        return bool(_BULLET.match(self.raw))

    @property
    def is_surely_heading(self) -> bool:
        """Whether it is a Markdown heading or rule, or a line for the reader's name."""
        if _FORM_LINE.fullmatch(self.text):
            return True
        return bool(_MARKDOWN_HEADING.match(self.raw)) and "?" not in self.raw and not NUMBERING.match(self.text)

    @property
    def is_like_heading(self) -> bool:
        """Whether it is a few words that neither ask nor claim anything."""
        is_short = len(self.text.split()) <= _HEADING_WORDS and not self.text.endswith(".")
        has_words = bool(re.search(r"[^\W\d_]{2}", self.text))
        return (
            is_short
            and has_words
            and self.is_plain
            and not self.is_bullet
            and not asks(self.text)
            and not _CLAIMS.search(self.text)
        )

    def is_continued_by(self, below: "Line") -> bool:
        """Whether it breaks off in the middle of a sentence."""
        breaks_off = len(self.text) >= _WRAPPED_CHARS and self.text[-1] not in ".?!:" and not self.text[0].islower()
        return (
            breaks_off
            and not below.after_blank
            and (below.raw[0].islower() or below.raw[0] in "$€£0123456789")
            and below.is_plain
        )


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))
