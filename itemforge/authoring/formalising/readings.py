"""One reply of a model: whether it is a formula for the question, and whether two such replies agree."""

import re
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from itemforge.authoring.proof.agreement import against_formula, key_amount
from itemforge.authoring.proof.numbers import numbers_not_in_question, uses_a_number_of_question
from itemforge.bank.item import Answer, Item
from itemforge.bank.units import UNITS, convert
from itemforge.english.numbers import stated_amount
from itemforge.english.sameness import Agreement
from itemforge.formula import FormulaError, Result, numbers_in, solve, write_number

_ASK = re.compile(r"\bask\b", re.IGNORECASE)
_LONE_NUMBER = re.compile(r"[-+($€£\s]*[\d.,]+[%)\s]*")
_TRUTH = re.compile(r"\btrue\b", re.IGNORECASE)
_HAS_CHANCES = re.compile(r"\bP\s*\(")
_NAME = re.compile(r"\b(?!(?:ask|otherwise|false|not|and|or)\b)[^\W\d]\w*\b(?!\s*\()", re.IGNORECASE)
_STATES_THE_ANSWER = (
    "It only states an answer. Write down the question's facts, so that the solver derives the answer from them; "
    "or leave the formula empty if none fits."
)


class Reading(NamedTuple):
    """A usable formula, in the key's unit, and the key that it calls for."""

    formula: str
    result: Result
    answer: Answer
    agreement: Agreement | None  # of the item's key with `answer`
    other_unit: str = ""  # the unit that it gives, where that cannot be converted to the key's

    def agrees_with(self, other: "Reading") -> bool:
        if self.agreement == other.agreement == "same":  # one of them may round, as the question asks
            return True
        if self.result.value is not None and other.result.value is not None:
            return self.result.value == other.result.value
        return self.answer.text == other.answer.text


def checked_reading(item: Item, formula: str, unit: str) -> Reading:
    """The reading that a model's `formula` makes. A FormulaError says why it makes none, and never tells the key."""
    result = solve(formula)
    # Options that are amounts hold the answer, so their numbers are no facts.
    options = () if result.kind == "number" and all(map(stated_amount, item.options)) else item.options
    blind = replace(item, formula=formula, options=options, key=Answer(f"1 {unit}"))
    if _asks_what_it_states(formula, result):
        raise FormulaError(_STATES_THE_ANSWER)
    if numbers := numbers_not_in_question(blind):
        raise FormulaError(
            f"It has {', '.join(numbers[:5])}, which the question does not give. Build it from the question's numbers."
        )
    if _draws_on_nothing(blind, result):
        raise FormulaError(_STATES_THE_ANSWER)
    if item.options and result.options not in (0, len(item.options)):
        raise FormulaError(f"It has {result.options} claims for {len(item.options)} options. Give one for each.")
    rate = _rate_to_key(item, unit) if result.value is not None else Fraction(1)
    if rate not in (None, 1):
        result = solve(formula := _scaled(formula, rate))
    return Reading(formula, result, *against_formula(item, result), unit if rate is None else "")


def _asks_what_it_states(formula: str, result: Result) -> bool:
    facts, asked = _parts(formula)
    stated = [statement.strip() for statement in facts.split(";")]
    values = {name.strip(): value.strip() for name, _, value in (each.partition("=") for each in stated)}
    for _ in stated:
        asked = values.get(asked) or asked
    return bool(_LONE_NUMBER.fullmatch(asked) or _TRUTH.search(asked) or (result.kind == "truth" and asked in stated))


def _draws_on_nothing(item: Item, result: Result) -> bool:
    """Whether the formula works with neither the question's numbers nor logic."""
    numbers, has_names = numbers_in(item.formula), bool(_NAME.search(item.formula))
    if not has_names and [number for number in numbers if number not in (0, 1)] == [result.value]:
        return True  # such as 5 * 1
    if uses_a_number_of_question(item) or _HAS_CHANCES.search(item.formula):
        return False
    if result.kind == "number":  # such as "twice as many" or "a coin", which give no number to use
        return result.outcome == "one" and not has_names
    return not has_names or (result.kind == "option" and bool(numbers) and not re.search("[<>]", item.formula))


def _parts(formula: str) -> tuple[str, str]:
    """The statements, and what is asked."""
    *facts, asked = _ASK.split(formula)
    return "".join(facts), asked.strip(" ;")


def _rate_to_key(item: Item, unit: str) -> Fraction | None:
    """What turns an amount in `unit` into one in the key's; None where the two measure different things."""
    given, key = stated_amount(f"1 {unit}"), key_amount(item.key) if item.key else None
    if given is None or key is None:
        return Fraction(1)
    if given.unit == "%" and key.unit not in UNITS:
        return Fraction(100)  # the key is "44", and the formula gives 44%
    if given.unit == "percentage" and key.unit == "%":
        return Fraction(1, 100)
    source = "GBP" if (given.unit, key.unit) == ("pound", "penny") else given.unit
    size = Fraction(given.value)  # more than 1 for "million dollars"
    return convert(size, source, key.unit) if source in UNITS and key.unit in UNITS else size


def _scaled(formula: str, rate: Fraction) -> str:
    facts, asked = _parts(formula)
    by = f"/ {rate.denominator}" if rate.numerator == 1 else f"* {write_number(rate)}"
    return f"{facts}ask ({asked}) {by}"
