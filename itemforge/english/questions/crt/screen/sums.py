"""Whether a text has the words of a sum and difference."""

import re

from itemforge.english.questions.crt.screen.glance import Glance, word_set

_MOST_AMOUNTS = 2
_JOINED = word_set(
    "and or plus with together total combined both sum altogether two pair all added each full between 2 + & pool "
    "pooled including its pot frame other "
    "loaded upstairs outnumber add return girls women female children tails weekend empty rest"
)
_MEASURED = word_set(
    "than then more less fewer difference differ differs exceeds exceed twice times double triple half extra "
    "cheaper dearer $ € £ ¥ ₹ ¢ cost costs price priced pay pays paid dollar dollars euro euros cents pounds weigh "
    "weighs weight together combined sum length measure last worth ages alone outnumber outnumbered outnumbering "
    "outweighs winner boys beat beats lasts take takes took hold holds other tall old won senior junior altogether "
    "measures mixture longer shorter heavier lighter older younger taller added total between "
    "either only two consists all many much mass"
)
_FILLED = re.compile(r"^an? \w+ (?:of|filled with) ")
_NO_SUM = re.compile(r"how m(?:any|uch) (?:more|fewer|less)|left\W*$|(?<!of )\beach(?:[.,]| cost)")
_NO_AMOUNT = re.compile(
    r", or \W?\d|^\W*[a-z]{0,8} ?#?\d+[.:)] "
    r"|\b(?:year|grade|class|room) \d|\d (?:in|out of) \d|\d% of (?:people|adults|students)"
    r"|\b(?:in|over|during) \d+ (?:hours|days|weeks|months|years)|^in \d{4}\b|\b(\w+) \d+ and \1 \d"
)


def fits(seen: Glance) -> bool:
    if seen.numbers > _MOST_AMOUNTS + 2 or _MEASURED.isdisjoint(seen.words):
        return False
    if seen.numbers > _MOST_AMOUNTS and not _NO_AMOUNT.search(seen.text):
        return False
    return (not _JOINED.isdisjoint(seen.words) or bool(_FILLED.search(seen.text))) and not _NO_SUM.search(seen.text)
