"""Trying each family's reader on a text."""

from msgspec.structs import replace

from itemforge.english.questions.crt.clauses import passage
from itemforge.english.questions.crt.growth import reader as growth
from itemforge.english.questions.crt.sums import reader as sums
from itemforge.english.questions.crt.tokens import tokenise
from itemforge.english.questions.crt.work import reader as work
from itemforge.english.questions.crt.wrapping import unwrapped
from itemforge.english.questions.reading import Flawed, Reading, Unlike, Unread

_READERS = {"crt1": sums, "crt2": work, "crt3": growth}
_MOST_NUMBERS = 16


def read_closely(question: str, families: list[str]) -> Reading | None:
    """None where the text has the outline of no family."""
    stem, has_options = unwrapped(question)
    reading = _read_stem(stem, families)
    if not (reading and has_options) or reading.status == "unread":
        return reading
    if reading.status == "flawed":
        return Reading("unread", reason=f"{reading.reason} One of its options may say so.")
    # The key of such a question may be a letter, which the amount found here must not refute.
    reason = f"Assumes that the answer is an amount, and not the letter of an option. {reading.reason}"
    return replace(reading, assumption=reason.strip(), reason=reason.strip())


def _read_stem(question: str, families: list[str]) -> Reading | None:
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
