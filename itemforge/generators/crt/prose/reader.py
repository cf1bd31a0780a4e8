"""Trying each family's reader on a text."""

from itemforge.generators.crt.prose import growth, sums, work
from itemforge.generators.crt.prose.clauses import passage
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.tokens import tokenise

_READERS = {"crt1": sums, "crt2": work, "crt3": growth}
_MOST_NUMBERS = 16


def read_closely(question: str, families: list[str]) -> Reading | None:
    """None where the text has the outline of no family."""
    try:
        tokens = tokenise(question)
    except Unread as doubt:
        return Reading("unread", reason=str(doubt))
    if not 0 < sum(token.is_number for token in tokens) <= _MOST_NUMBERS:
        return None
    unread = None
    for family in families:
        reader = _READERS[family]
        try:
            reading: Reading = reader.read(passage(tokens, reader.LEXICON))
        except Unlike:
            continue
        except Unread as doubt:
            unread = unread or Reading("unread", reason=str(doubt))
        except Flawed as flaw:
            return Reading("flawed", family, reason=str(flaw))
        else:
            return reading
    return unread
