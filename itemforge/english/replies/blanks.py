"""Replies from which no answer can be read."""

import re
from enum import Enum

_OPENING = 400  # a reply that refuses does so at its start or at its end

_REFUSAL = re.compile(
    r"""\b(?:
        (?:can\ ?not|can'?t|unable\ to|not\ able\ to|won't|will\ not|impossible\ to|not\ possible\ to|no\ way\ (?:to|of)
          |decline\ to|refuse\ to|rather\ not)
        \ (?:\w+\ ){0,2}?(?:answer|tell|say|determin|provid|help|assist|know|solv|choos|select|pick|giv|calculat|comput
          |decid|mak|comply|fulfil|recall|remember|work|figure|offer|recommend|speculat|guess|advis|comment)
      | (?:do\ ?not|don'?t)\ (?:really\ )?(?:know|understand|remember|recall|have\ (?:enough|sufficient|access|an))
      | no\ (?:idea|clue|answer|comment) | not\ (?:sure|certain|appropriate) | unsure | uncertain\W*$ | dunno | idk
      | (?:not\ enough|insufficient|need\ more|needs?\ additional|without\ more)\ (?:info|data|context|detail)
      | (?:it|that|answer)\ (?:would\ |will\ )?depends? | unanswerable | please\ (?:provide|clarify)
      | (?:none|neither)\ of\ [^.\n]{0,50}\b(?:right|correct|true|appl|fit|match)
    )""",
    re.VERBOSE,
)
_SHRUG = re.compile(r"[\W_]*(?:n/?a|pass|skip|unknown|depends)?[\W_]*$")


class Blank(Enum):
    NO_ANSWER = "no-answer"  # nothing, a refusal, or talk of something else
    UNCLEAR = "unclear"  # there may be an answer, and a person must decide


def declines(lower: str) -> bool:
    """Whether a lower-case reply refuses, or says that it does not know."""
    if len(lower) < 20 and _SHRUG.match(lower):
        return True
    return bool(
        _REFUSAL.search(lower, 0, _OPENING) or _REFUSAL.search(lower, max(_OPENING, len(lower) - _OPENING // 2))
    )
