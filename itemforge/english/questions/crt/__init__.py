"""The reader of the three classic CRT problems: a sum and a difference, parallel work, and growth.

`text` turns a question into words and amounts. A family's reader (`sums`, `work`, `growth`) finds the role of each
amount, and notes in an `Account` whatever its grammar does not cover. `solutions` gives the formula and the answers.
"""

import re
from functools import cache
from importlib import import_module
from types import ModuleType

from msgspec.structs import replace

from itemforge.english.questions.cues import Cues
from itemforge.english.questions.reading import UNKNOWN_KIND, Flawed, Reading, Unlike, Unread, over_limit

__all__ = ["Reading", "read"]

_UNIT = r"(?:sec|min|hour|hr|day|week|month|year|decade|centur|night|morning|summer|season|round|turn|cycle|generation)"
_ASKS_TIME = re.compile(
    r"how (?:long|quickly|fast|soon)|time|duration|period|when|moment|_|…|\.\.\.|on which|in which|at which"
    rf"|many {_UNIT}|of {_UNIT}|wh(?:at|ich) (?:{_UNIT}|point|age)"
)
_CUES = Cues(
    timed=rf"{_UNIT}|(?:\d|^)[sh]\b",
    grows=r"d[ou]{1,2}b[el]|tr[ie][pb]|upl|twice|times|fold|multipl|same|equal|stead|constant"
    r"|\dx|factor|split|divide|%|percent|^per$|hal[fv]|quarter|third|\d/\d",
    joins=r"and|plus|together|total|both|two|than|combined|each|sum|exceed|differ|[&+]",
    compares_or_totals=r"than|more|less|fewer|^then$|^by$|^as$|times|twice|half|differ|exceed|extra|gether|total|both"
    r"|two|combined|sum|add|^all|between|cost|pric|worth|pa[iy]|spen|weigh|bill|dollar|euro|pound|cent|[$€£¥₹]",
    wrapped=r"[:=*]|^[(\[]?b[).\]]",
)
_DIGITS = re.compile(r"\d[\d,./]*+")
_MOST_NUMBERS_OF_A_SUM = 5  # two amounts in two units each, and "the 2"


def read(question: str) -> Reading:
    """Solve `question` if it is one of the three problems, or one of their controls."""
    return over_limit(question) or _read_wrapped(question) or UNKNOWN_KIND


def _read_wrapped(question: str) -> Reading | None:
    cues = _CUES.found_in(question.lower())
    if "wrapped" not in cues:
        return _read_stem(question, cues)
    stem, has_options = _module("wrapping").unwrapped(question)
    reading = _read_stem(stem, _CUES.found_in(stem.lower()))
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


def _read_stem(question: str, cues: set[str]) -> Reading | None:
    families = _possible_families(question, cues)
    text = _module("text").prepared(question) if families else None
    if text is None:
        return None
    unread = None
    for family, name in families:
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


def _possible_families(question: str, cues: set[str]) -> list[tuple[str, str]]:
    """The families whose words the text has, with their readers, in the order in which they are tried."""
    families = []
    if "timed" in cues and _ASKS_TIME.search(question.lower()):
        families += [("crt3", "growth")] if "grows" in cues else []
        families.append(("crt2", "work"))
    if {"joins", "compares_or_totals"} <= cues and len(_DIGITS.findall(question)) <= _MOST_NUMBERS_OF_A_SUM:
        families.append(("crt1", "sums"))
    return families


@cache
def _module(name: str) -> ModuleType:
    """Imported on first use, since compiling a grammar takes some milliseconds."""
    return import_module(f"{__name__}.{name}")
