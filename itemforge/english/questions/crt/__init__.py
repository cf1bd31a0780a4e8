"""The reader of the three classic CRT problems: a sum and a difference, parallel work, and growth.

`text` turns a question into words and amounts. A family's reader (`sums`, `work`, `growth`) finds the role of each
amount, and notes in an `Account` whatever its grammar does not cover. `solutions` gives the formula and the answers.
"""

import re
from functools import cache
from importlib import import_module
from types import ModuleType

from msgspec.structs import replace

from itemforge.english.questions.reading import UNKNOWN_KIND, Flawed, Reading, Unlike, Unread, over_limit

__all__ = ["Reading", "read"]

_TIMED = re.compile(
    r"sec|min|hour|hr|day|week|month|year|decade|centur"
    r"|night|morning|summer|season|round|turn|cycle|generation|\d ?[sh]\b"
)
# Words of which a family's question has at least one, in the order in which the families are tried.
_CUES = {
    ("crt3", "growth"): re.compile(
        r"d[ou]{1,2}b[el]|tr[ie][pb]|upl|twice|times|fold|multipl|same|equal|stead|constant"
        r"|\dx|factor|split|divide|%|per ?cent|hal[fv]|quarter|third|\d/\d"
    ),
    ("crt2", "work"): re.compile(r"how (?:l[on]{2}g|m|quickly|fast|soon)|time|duration|number of|when|what|which|_"),
    ("crt1", "sums"): re.compile(r"and|plus|together|total|both|two|than|combined|each|sum|exceed|differ|[&+]"),
}
_MAY_BE_WRAPPED = re.compile(r"[:=*]|\s[(\[]?[Bb][).\]]")


def read(question: str) -> Reading:
    """Solve `question` if it is one of the three problems, or one of their controls."""
    return over_limit(question) or _read_wrapped(question) or UNKNOWN_KIND


def _read_wrapped(question: str) -> Reading | None:
    if not _MAY_BE_WRAPPED.search(question):
        return _read_stem(question)
    stem, has_options = _module("wrapping").unwrapped(question)
    reading = _read_stem(stem)
    if not (reading and has_options) or reading.status == "unread":
        return reading
    if reading.status == "flawed":
        return Reading("unread", reason=f"{reading.reason} One of its options may say so.")
    # The key of such a question may be a letter, which the amount found here must not refute.
    letter = "Assumes that the answer is an amount, and not the letter of an option."
    return replace(
        reading,
        is_only_wording=False,
        assumption=f"{letter} {reading.assumption}".strip(),
        reason=f"{letter} {reading.reason}".strip(),
    )


def _read_stem(question: str) -> Reading | None:
    lower = question.lower()
    text = _module("text").prepared(question)
    if text is None:
        return None
    unread = None
    for (family, name), cue in _CUES.items():
        if not cue.search(lower) or (family != "crt1" and not _TIMED.search(lower)):
            continue
        try:
            reading: Reading = _module(name).read(text)
        except Unlike:
            continue
        except Unread as obstacle:
            unread = unread or Reading("unread", reason=str(obstacle))
        except Flawed as flaw:
            return Reading("flawed", family, "crt", reason=str(flaw))
        else:
            return reading
    return unread


@cache
def _module(name: str) -> ModuleType:
    """Imported on first use, since compiling a grammar takes some milliseconds."""
    return import_module(f"{__name__}.{name}")
