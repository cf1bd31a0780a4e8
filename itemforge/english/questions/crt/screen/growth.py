"""Whether a text has the words of a growth problem."""

import re

from itemforge.english.questions.crt.screen.glance import ASKS_TIME, Glance

_ASKS_DATE = re.compile(
    r"when|how old|how far in|how many [dcn]"
    r"|(?:what|which|the) (?:point|moment|age|day|hour|week|month|year|min|sec|dec|ins|mark)"
    r"|(?:\b(?:at|after|on|in|by|day|hour|minute|week|month|year)s?|=) ?\?"
)
_GROWS = re.compile(
    r"d[ou]{1,2}b[el]|tr[ie][pb]|upl|twice|thrice|times|fold|\dx|[x×]\d|factor|split|divid|duplic|%|per ?cent|gr[eo]w"
    r"|spread|expand|increas|ris[ei]|multipl|creep|swell|gain|same|equal|fixed|constant|stead|linear|even"
    r"|uniform|unchang|from (?:zero|nothing|scratch)|copy of"
)
_FACTOR = re.compile(r"doubl|tripl|twice as")
_SHARE = re.compile(r"hal[fv]|quarter|third|fourth|fifth|eighth|ninth|tenth|\d/\d|\d ?%")
_RECURS = re.compile(r"each|every|per |ly\b| an? (?:sec|min|hour|day|week|month|year)")


def fits(seen: Glance) -> bool:
    text = seen.text
    if not seen.timed or not (_GROWS.search(text) or (_SHARE.search(text) and _RECURS.search(text))):
        return False
    return bool(ASKS_TIME.search(text) or _ASKS_DATE.search(text) or (_SHARE.search(text) and _FACTOR.search(text)))
