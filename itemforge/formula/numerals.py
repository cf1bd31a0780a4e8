"""The numbers in a formula's text: taking them out, and writing them back."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from itemforge.formula.errors import FormulaError, TooHard
from itemforge.formula.tree import Number
from itemforge.limits import MAX_DIGITS

MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0dff\u0e31-\u0e4e"  # parts of letters that \w leaves out
# It takes its first character before it looks back, so that the search can skip from digit to digit.
NUMBER = re.compile(
    rf"([\d.](?<![\w.{MARKS}].)(?:(?<=\.)\d+|(?<=\d)\d*(?:_\d\d\d)*(?:\.\d+)?)(?:[eE][-+]?\d+)?(?:[ \xa0\u202f]?%)?)"
)
_GROUPED = r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:,\d\d\d)+(?!\d|,\d)"
_PUNCTUATION = re.compile(rf"(?P<grouped>{_GROUPED})|(?P<word>[^\W\d]\w*+\s*+)?\(|[),\n\r]|[^\W\d]\w*")
_UNTIDY = re.compile(r",\d\d\d|[\n\r]")
_ONE_ARGUMENT = frozenset({"ceil", "ceiling", "floor", "abs", "sqrt", "ln", "exp", "whole", "factorial"})
_KEYWORDS = frozenset({"", "ask", "and", "or", "not", "to", "x"})
_TWO_OR_MORE = frozenset({"min", "max", "choose", "combin", "mod", "gcd", "lcm", "mean", "average", "power"})


def tidy(text: str) -> str:
    """The same length of text, with _ for a comma between thousands, and a space for a line break inside brackets."""
    if not _UNTIDY.search(text):
        return text
    letters = list(text)
    open_calls: list[str] = []
    for match in _PUNCTUATION.finditer(text):
        found = match.group()
        if match["grouped"]:
            if _marks_thousands(match, open_calls[-1] if open_calls else ""):
                letters[match.start() : match.end()] = found.replace(",", "_")
        elif found.endswith("("):
            open_calls.append((match["word"] or "").strip().lower())
        elif found == ")":
            del open_calls[-1:]
        elif found.isspace() and open_calls:
            letters[match.start()] = " "
    return "".join(letters)


def _marks_thousands(match: re.Match[str], function: str) -> bool:
    """Whether the commas of a number such as 1,200 mark thousands, where they might part a function's arguments."""
    digits = match.group()
    if function in _KEYWORDS or function in _ONE_ARGUMENT or all(part[0] == "0" for part in digits.split(",")[1:]):
        return True
    alone = match.string[match.start() - 1] == "(" and match.string[match.end() :].startswith(")")
    if alone and function in _TWO_OR_MORE and digits.count(",") == 1:
        return False
    raise FormulaError(
        f"{digits} could be one number or several. Write {digits.replace(',', '')} or {digits.replace(',', ', ')}.",
        match.start(),
    )


@lru_cache(maxsize=65_536)
def read_number(text: str) -> Number:
    """The exact value of a match of NUMBER."""
    digits = text.rstrip("% \xa0\u202f")
    if len(digits) > MAX_DIGITS or abs(int(digits.lower().partition("e")[2] or 0)) > MAX_DIGITS:
        raise TooHard(f"A number has over {MAX_DIGITS} digits. Write it as a power, or use a smaller one.")
    top, bottom = Decimal(digits).as_integer_ratio()
    value = Fraction(top, bottom * 100 if text.endswith("%") else bottom)
    return value.numerator if value.denominator == 1 else value


def numbers_in(text: str) -> tuple[Fraction, ...]:
    """The numbers written in a formula, in order and without their signs: `5% * 1,000` has 1/20 and 1000."""
    return tuple(Fraction(read_number(number)) for number in NUMBER.findall(tidy(text)))


def show_number(value: Number, *, exact: bool = True) -> str:
    """A number as a decimal if that is exact and short, or else as p/q. An inexact one is rounded."""
    top, bottom = value.numerator, value.denominator
    if not exact or max(abs(top), bottom).bit_length() > 3 * MAX_DIGITS:
        return f"about {Context(prec=8).divide(top, bottom):g}"
    if bottom == 1:
        return str(top)
    if 10**12 % bottom:
        return f"{top}/{bottom}"
    whole, rest = divmod(abs(top) * (10**12 // bottom), 10**12)
    return f"{'-' if top < 0 else ''}{whole}.{rest:012d}".rstrip("0")


def write_number(value: Number) -> str:
    """A number as text that means the same anywhere in a formula: 0.05, (1/3), (-2)."""
    if type(value) is int and value >= 0:
        return str(value)
    text = show_number(value)
    if text.startswith("about"):
        text = str(value)
    return f"({text})" if "/" in text or "-" in text else text
