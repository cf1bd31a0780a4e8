"""What the first look at a text sees."""

import re
from typing import NamedTuple

from itemforge.english.questions.crt.clocks import STEPS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = re.compile(r"[a-z]+|[$€£¥₹¢+&%_]|\d[\d,.]*+")
_MOST_NUMBERS = 9

_TIME = word_set(
    "second seconds sec secs s ms minute minutes min mins minuts hour hours hr hrs h day days week weeks wk wks "
    "fortnight fortnights month months year years yr yrs decade decades century centuries"
)
_STEP = "|".join(sorted(STEPS))
_STEP_WORDS = STEPS | {f"{step}s" for step in STEPS}
ASKS_TIME = re.compile(
    r"(?:how (?:l[on]{2}g|much time|quickly|fast|soon)|time|duration|(?:what|how) about|when w|_|\.\.\.|…|takes?\W*$"
    r"|(?:how m[an]{2}y|what|which|number of) (?:full |whole |working |business |calendar )?"
    r"(?:interval|span|stretch|sec|min|h[our]{1,3}s?\b|da?ys?\b|week|mon|year|per"
    rf"|fortn|decade|centur|(?:{_STEP})s?\b))"
)


class Glance(NamedTuple):
    text: str  # in lower case
    words: set[str]
    numbers: int  # distinct ones in digits, apart from the 1 and 2 of "1 bat" or "2 items"

    @classmethod
    def at(cls, question: str) -> "Glance":
        text = question.lower()
        words = set(_WORD.findall(text))
        return cls(text, words, len({word.rstrip(",.") for word in words if word[0].isdigit()} - {"1", "2"}))

    @property
    def timed(self) -> bool:
        return self.numbers <= _MOST_NUMBERS and not (
            _TIME.isdisjoint(self.words) and _STEP_WORDS.isdisjoint(self.words)
        )
