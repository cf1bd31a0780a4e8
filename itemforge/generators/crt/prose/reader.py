"""Trying each family's reader on a text."""

from itemforge.generators.crt.prose import growth, sums, work
from itemforge.generators.crt.prose.clauses import passage
from itemforge.generators.crt.prose.reading import Flawed, Reading, Unlike, Unread
from itemforge.generators.crt.prose.tokens import tokenise


def read_closely(question: str, *, timed: bool, summed: bool) -> Reading | None:
    """None where the text has the outline of no family."""
    try:
        tokens = tokenise(question)
    except Unread as doubt:
        return Reading("unread", reason=str(doubt))
    if not any(token.is_number for token in tokens):
        return None
    readers = [("crt3", growth), ("crt2", work)] * timed + [("crt1", sums)] * summed
    unread = None
    for family, reader in readers:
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
