"""Whether a text has the words of a problem of parallel work."""

import re

from itemforge.english.questions.crt.screen.glance import ASKS_TIME, Glance

_ASKS_WITHOUT_UNIT = re.compile(r"how many (?:pass|elapse|(?:would|will|do|does) it take|for)\b")


def fits(seen: Glance) -> bool:
    return bool(seen.timed and (ASKS_TIME.search(seen.text) or _ASKS_WITHOUT_UNIT.search(seen.text)))
