"""The several ways in which people type one option, brought to one. Stories need none of this."""

import re
from decimal import Decimal

from itemforge.english.sameness import is_none_of_them

_LONGEST = 80  # characters of an option that may be an amount or a list
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_IN_WORDS = re.compile(rf"({'|'.join(_COUNTS)})[ -]({'|'.join(_PARTS)})s?", re.IGNORECASE)
_LATEX = re.compile(r"\$?\\[dt]?frac\{(\d+)\}\{(\d+)\}\$?|\$(-?\d+(?:\.\d+)?)\$")
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[-+]?\d\d?")
_BOUND = re.compile(r"([$€£]?\d[\d.,]*%?) or (?:(more|over|above)|less|fewer|under|below)")
_LABELS = re.compile(r"(?:[Bb]oth |[Oo]nly )?((?:(?:[IV]{1,3}|[A-H]),? )+and (?:[IV]{1,3}|[A-H]))(?: only)?")
_SUM = re.compile(r"(\d*[a-z]|\d+) ?\+ ?(\d*[a-z]|\d+)")
_ORDER_MATTERS = re.compile(r"\b(?:respective|order|sequence|first|then|commut)|__|\.\.\.|…", re.IGNORECASE)


def one_spelling(option: str, question: str) -> str:
    text = option.translate(_QUOTES).strip().removesuffix(".")
    if len(text) > _LONGEST:
        return text
    if match := _IN_WORDS.fullmatch(text):
        return f"{_COUNTS.get(match[1].lower(), match[1])}/{_PARTS.get(match[2].lower(), match[2])}"
    if match := _LATEX.fullmatch(text):
        return match[3] or f"{match[1]}/{match[2]}"
    if _EXPONENT.fullmatch(text):
        return f"{Decimal(text):f}"
    if match := _BOUND.fullmatch(text):
        return f"at {'least' if match[2] else 'most'} {match[1]}"
    if text.lower().startswith("none of") and is_none_of_them(text):
        return "none of the above"
    if (match := _LABELS.fullmatch(text)) and not _ORDER_MATTERS.search(question):
        only = " only" if "only" in text.lower() else ""  # "I and II" leaves III open
        return " & ".join(sorted(re.findall("[A-Z]+", match[1]))) + only
    if (match := _SUM.fullmatch(text)) and not _ORDER_MATTERS.search(question):
        return " + ".join(sorted(match.groups())) if re.search("[a-z]", text) else text
    return text
