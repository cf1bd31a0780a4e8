"""Whether a text has the words of a sum and difference."""

import re

from itemforge.generators.crt.prose.screen.glance import Glance, word_set

_MOST_AMOUNTS = 2
_JOINED = word_set("and plus with together total combined both sum altogether two pair all added + &")
_MEASURED = word_set(
    "than then more less difference differ exceeds exceed twice times double half extra cheaper dearer $ € £ ¥ ₹ ¢ "
    "cost costs price priced pay pays paid dollar dollars euro euros cents pounds weigh weighs weight together "
    "combined sum length measure last"
)
_NO_SUM = re.compile(r"how m(?:any|uch) (?:more|fewer|less)|left\W*$|(?<!of )\beach\b")


def fits(seen: Glance) -> bool:
    summed = not _JOINED.isdisjoint(seen.words) and not _MEASURED.isdisjoint(seen.words)
    return summed and seen.numbers <= _MOST_AMOUNTS and not _NO_SUM.search(seen.text)
