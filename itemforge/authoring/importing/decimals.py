"""Decimal commas in answers and options. A bank holds decimal points, as replies and harnesses do."""

import re
from collections.abc import Iterable, Sequence

from itemforge.english.numbers import parse_quantity

_AMOUNT = re.compile(r"([^\d,]{0,5})(\d{1,3}(?:[. \xa0\u202f]\d{3}){1,9}|\d{1,30}),(\d{1,30})([^\d,]{0,30})")
_ENGLISH = re.compile(r"\d\.\d\d?(?!\.?\d)|[$£][1-9]\d{0,2},\d{3}(?!\d)|\d,000(?!\d)")
_LIST = re.compile(r"\d,\d{1,2},\d")
_PRICE_IN_PROSE = re.compile(r"[$€£] ?\d+,\d\d(?![\d,])|\d,\d\d ?(?:€|euro)", re.IGNORECASE)


def shows_decimal_comma(question: str, answers: Iterable[str], options: Iterable[str], delimiter: str) -> bool:
    """Whether a row leaves no doubt. 1,250 may be thousands, and an option such as 0,1 may be a list."""
    given = [*((text, True) for text in answers), *((text, False) for text in options)]
    return any(_is_surely_decimal(text, is_answer, question, delimiter) for text, is_answer in given if "," in text)


def _is_surely_decimal(text: str, is_answer: bool, question: str, delimiter: str) -> bool:
    if not (match := _AMOUNT.fullmatch(text)) or with_point(text) == text:
        return False
    before, whole, part, after = match.groups()
    if len(part) == 3 and whole != "0" and whole.isdigit():
        return False
    if before or after or "." in whole or _PRICE_IN_PROSE.search(question):
        return True
    if whole == "0" and (is_answer or delimiter == ";"):
        return True
    return delimiter in (";", "\t") and (is_answer or len(part) == 2)


def shows_decimal_point(texts: Iterable[str]) -> bool:
    """Whether a row has a number in the English style, such as 0.5 or $1,000."""
    return any(_ENGLISH.search(text) for text in texts)


def options_with_points(options: Sequence[str]) -> Sequence[str]:
    """Beside an option such as 1,2,3, an option such as 1,2 is a list too."""
    return options if any(map(_LIST.search, options)) else list(map(with_point, options))


def with_point(text: str) -> str:
    """ "1250.50 €" for "1.250,50 €". Any text that is not one amount stays as it is."""
    if "," not in text or not (match := _AMOUNT.fullmatch(text)):
        return text
    before, whole, part, after = match.groups()
    rewritten = f"{before}{''.join(filter(str.isdigit, whole))}.{part}{after}"
    return rewritten if parse_quantity(rewritten) else text


def doubtful_mark(text: str) -> str:
    """The comma or point of an amount such as 1,250 or 1.250, where it may part either thousands or decimals."""
    match = re.fullmatch(r"\D{0,5}[1-9]\d{0,2}([.,])\d{3}\D{0,30}", text)
    return match[1] if match else ""
