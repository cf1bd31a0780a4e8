"""Parse, solve and explain a formula. The language is described in docs/formulas.md."""

from itemforge.formula.errors import FormulaError, NoSingleAnswer, TooHard
from itemforge.formula.explanation import explain
from itemforge.formula.numerals import numbers_in, write_number
from itemforge.formula.result import Result, Witness
from itemforge.formula.solver import is_formula, solve
from itemforge.formula.template import Template

__all__ = [
    "FormulaError",
    "NoSingleAnswer",
    "Result",
    "Template",
    "TooHard",
    "Witness",
    "explain",
    "is_formula",
    "numbers_in",
    "solve",
    "write_number",
]
