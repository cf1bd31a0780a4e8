"""Whether a text has the words of a problem of parallel work."""

from itemforge.generators.crt.prose.screen.glance import ASKS_TIME, Glance


def fits(seen: Glance) -> bool:
    return bool(seen.timed and ASKS_TIME.search(seen.text))
