"""Whether a text has the words of a growth problem."""

import re

from itemforge.generators.crt.prose.screen.glance import ASKS_TIME, Glance

_ASKS_DATE = re.compile(
    r"when|how old|how many [dcn]|(?:what|which|the) (?:point|moment|age|day|hour|week|month|year|min|sec|dec)"
)
_GROWS = re.compile(
    r"d[ou]{1,2}b[el]|tr[ie][pb]|uple|twice|thrice|times|fold|\dx|factor|split|divid|duplic|%|per ?cent|gr[eo]w"
    r"|spread|expand|increas|ris[ei]|multipl|creep|swell|gain|same|equal|fixed|constant|stead|linear|even"
)


def fits(seen: Glance) -> bool:
    text = seen.text
    return bool(seen.timed and _GROWS.search(text) and (ASKS_TIME.search(text) or _ASKS_DATE.search(text)))
