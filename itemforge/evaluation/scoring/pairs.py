"""What a reply answers to a version of a pair, where no answer is right or wrong."""

import re
from fractions import Fraction

from itemforge.bank import locales
from itemforge.bank.item import letter
from itemforge.bank.numbers import exact_text, parse_exact
from itemforge.bank.quantities import Quantity
from itemforge.bank.units import CURRENCY_SIGNS, SPELLINGS, UNITS, convert
from itemforge.english.numbers import reads_two_ways, with_decimal_comma
from itemforge.english.replies import Blank, plain_answer
from itemforge.english.replies.language import is_english
from itemforge.english.replies.notated import own_notation
from itemforge.evaluation.row import Row

_WORD = re.compile(r"[^\W\d]{2,}|[$€£%]")
_ENDING = 300  # characters that are searched for a number whose notation is in doubt


def answer_to(row: Row, response: str) -> str | Blank:
    """The letter chosen, or the value in the row's unit. A range, a bound or a value off the scale is unclear."""
    if not row.choices and (not locales.is_english(row.language) or row.unit not in ("", *UNITS)):
        texts = own_notation(row.language, row.unit).rewritten(response, row.question)
        readings = [plain_answer(text, row.question) for text in texts]
        if all(isinstance(each, Quantity) for each in readings):
            fitting = {_on_scale(row, each) for each in readings if isinstance(each, Quantity)} - {None}
            value = fitting.pop() if len(fitting) == 1 else None
            return Blank.UNCLEAR if value is None else exact_text(value)
    reading = plain_answer(response, row.question, row.choices)
    if isinstance(reading, int):
        return letter(reading)
    if isinstance(reading, Blank):
        return Blank.UNCLEAR if reading is Blank.UNCLEAR else Blank.NO_ANSWER
    value = _on_scale(row, reading)
    if reads_two_ways(response[-_ENDING:]) and not is_english(row.question):  # 1.250 may be a thousand times more
        other = plain_answer(with_decimal_comma(response), row.question)
        fitting = {value, _on_scale(row, other) if isinstance(other, Quantity) else None} - {None}
        value = fitting.pop() if len(fitting) == 1 else None
    return Blank.UNCLEAR if value is None else exact_text(value)


def _on_scale(row: Row, amount: Quantity) -> Fraction | None:
    low, high = map(parse_exact, (*row.scale, "", "")[:2])
    if row.answer_kind == "rating":
        value = amount.value if amount.unit not in UNITS or (amount.unit == "%" and high == 100) else None
    else:
        value = _in_unit(row, amount)
    if value is None or (low is not None and value < low) or (high is not None and value > high):
        return None
    # On a scale of 100, a bare 0.7 or 7/10 may mean 70.
    is_share = 0 < value < 1 and not amount.unit and (row.unit == "%" or (not row.unit and (high or 0) >= 10))
    return None if is_share or (value < 0 and row.answer_kind == "price") else value


def _in_unit(row: Row, amount: Quantity) -> Fraction | None:
    """A row that names no unit takes the last one in its question that fits, so that all replies share it."""
    if amount.unit not in UNITS:
        return amount.value
    named = [row.unit] if row.unit else _WORD.findall(row.question)[::-1]
    units = (SPELLINGS[name].name if name in SPELLINGS else name for name in map(_spelling, named))
    for unit in units:
        if unit in UNITS and (value := convert(amount.value, amount.unit, unit)) is not None:
            return value
    return amount.value if not row.unit and amount.unit in (*CURRENCY_SIGNS, "%") else None


def _spelling(name: str) -> str:
    return name if name in UNITS else name.casefold()
