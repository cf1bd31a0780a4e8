"""A formula with named givens, for use with many sets of numbers."""

import unicodedata
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

from itemforge.formula.clock import NeedsClock
from itemforge.formula.errors import NoSingleAnswer, Undefined
from itemforge.formula.evaluation import Function, compiled
from itemforge.formula.numerals import NUMBER, read_number, tidy, write_number
from itemforge.formula.result import Result
from itemforge.formula.solver import Shape, check_length, solve
from itemforge.formula.tree import Number, Values, with_numbers


class Template:
    """Parsed and solved once; raises FormulaError as `solve` does.

    >>> ball = Template("bat + ball = total; bat - ball = gap; ask ball", givens=["total", "gap"])
    >>> ball.evaluate({"total": 110, "gap": 100}), ball.fill({"total": 110, "gap": 100})
    (5, 'bat + ball = 110; bat - ball = 100; ask ball')
    """

    def __init__(self, text: str, givens: Collection[str] = ()) -> None:
        from itemforge.formula.syntax import NAME

        check_length(text)
        self.text, self.givens = text, tuple(givens)
        tidied = tidy(unicodedata.normalize("NFC", text))
        self._shape = shape = Shape(tidied, frozenset(givens))
        self._numbers: Values = dict(enumerate(map(read_number, NUMBER.findall(tidied))))
        self._pieces: list[tuple[str, str]] = []  # the text before a given, and the given
        end, source = 0, unicodedata.normalize("NFC", text)
        for match in NAME.finditer(NUMBER.sub(lambda number: "0" * len(number.group()), tidied)):
            if match.group() in givens and not tidied[match.end() :].lstrip().startswith("("):
                beside_number = tidied[: match.start()][-1:].isdigit() or tidied[: match.start()].endswith("%")
                self._pieces.append((source[end : match.start()] + " * " * beside_number, match.group()))
                end = match.end()
        self._end = source[end:]
        self.uses = tuple(dict.fromkeys(given for _, given in self._pieces))
        self.unknowns = tuple(shape.unknowns)  # names of amounts that are not givens; in a guard, likely a slip
        self.kind = shape.problem.kind
        self._quick = _quick_way(shape, self._numbers, self.uses)

    def __reduce__(self) -> tuple[type["Template"], tuple[str, tuple[str, ...]]]:
        return Template, (self.text, self.givens)

    def evaluate(self, values: Mapping[str, Any]) -> Number:
        """The amount, the truth value or the option's index. Raises NoSingleAnswer unless there is exactly one."""
        try:
            answer: Number | None = self._quick(values)
        except (Undefined, NeedsClock):
            answer = None
        if isinstance(answer, int):
            return answer
        if type(answer) is Fraction:
            return answer.numerator if answer.denominator == 1 else answer
        result = self.solve(values)
        if result.outcome != "one" or not result.exact:
            raise NoSingleAnswer(f"{self.fill(values)} has no one exact answer: {result.reason or 'it is irrational'}.")
        if result.value is not None:
            return result.value.numerator if result.value.denominator == 1 else result.value
        return bool(result.truth) if result.option is None else result.option

    def solve(self, values: Mapping[str, Any]) -> Result:
        if self._shape.is_logic or not self.uses or any(isinstance(values[given], str) for given in self.uses):
            return solve(self.fill(values))
        return self._shape.solve(self._numbers | {given: values[given] for given in self.uses})

    def fill(self, values: Mapping[str, Any]) -> str:
        """The text with each given written out. A value that is text is put in as it is."""
        text = ""
        for before, given in self._pieces:
            value = values[given]
            if type(value) is not str:
                value = str(value).lower() if type(value) is bool else write_number(value)
            text += before + value
        return text + self._end


def _quick_way(shape: Shape, numbers: Values, uses: tuple[str, ...]) -> Function:
    """A function that gives the answer where the plan plainly does, and otherwise None."""
    if shape.is_logic or shape.plan.free or shape.problem.kind == "option":
        return lambda values: None
    if not shape.problem.facts:
        return compiled(with_numbers(shape.problem.asked[0], numbers))
    steps, checks, asked = shape.steps, shape.checks, shape.asked[0]

    def run(values: Mapping[str, Any]) -> Any:
        known = numbers.copy()
        for given in uses:
            known[given] = values[given]
        for key, step in steps:
            known[key] = step(known)
        return asked(known) if not checks or all(check(known) for check in checks) else None

    return run
