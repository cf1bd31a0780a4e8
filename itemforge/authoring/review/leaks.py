"""Words that would tell an assistant what the study is about."""

import re

from itemforge.bank.item import Item

# Only words that no story needs: a fishing lure, a mouse trap and a biased coin give nothing away.
_TELLING = re.compile(
    r"\b(?:itemforge|(?-i:CRT)\d?|crt\d|cognitive (?:reflection|illusions?)|bias(?:es)?|heuristics?|fallac(?:y|ies)"
    r"|(?:counter-?)?intuiti(?:ve|vely|ons?)|(?:semantic|moses|money) illusions?|illusion of control|sunk[ -]costs?"
    r"|(?:trick|trap) questions?|reasoning traps?|(?:anchoring|framing|endowment) effect|loss aversion"
    r"|(?:correct answer|answer key|lure) ?[:=])(?!(?<=\w)\w)",
    re.IGNORECASE,
)
_SHORTEST_TELLING_ID = 8  # an id such as "12" or "q1" may stand in a question by chance


def telling_word(text: str) -> str:
    """The first telling word of `text`; empty where there is none."""
    found = _TELLING.search(text)
    return found[0] if found else ""


def leak_in(item: Item) -> str:
    """What in an item's own text would unblind its reader; empty where nothing would."""
    text = "\n".join([item.question, *item.options])
    labels = (name for name in (item.id, item.set) if len(name) >= _SHORTEST_TELLING_ID and re.search(r"\d", name))
    return telling_word(text) or next((name for name in labels if name in text), "")
