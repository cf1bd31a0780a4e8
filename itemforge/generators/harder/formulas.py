"""The formulas of harder items: one with a given left open, and one with further steps."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache

from itemforge.bank.numbers import Exact
from itemforge.formula import FormulaError, Template, solve, write_number
from itemforge.generators.declared.values import Values
from itemforge.generators.family import Mistake
from itemforge.generators.harder.form import HarderForm, Step

_ASK = re.compile(r"\bask\b")

Taken = Sequence[tuple[Step, Exact]]
"""Steps, each with the number that was drawn for it."""


def left_open(values: Values, form: HarderForm, shown: Collection[str]) -> str:
    """The trap's formula, with an unknown in place of the number that is left out."""
    theory, unknown = values.theory, form.leaves_out

    def term(name: str) -> str:
        if name == unknown:
            return name
        if name in shown or name not in theory.formulas or theory.derived[name].places is not None:
            return values.filled(name, shown, set())
        return f"({filled(values.needed(theory.formulas[name], f'derived.{name}'))})"

    def filled(formula: str) -> str:
        template = theory.templates[formula]
        return template.fill({name: term(name) for name in template.uses})

    statements, asked = _parts(values.key_formula(()))
    try:
        return filled("; ".join(filter(None, [statements, form.still_known.strip("; "), f"ask {asked}"])))
    except FormulaError as error:
        raise Mistake(f"harder.still_known: {error}") from None


@lru_cache(maxsize=4096)
def two_answers(formula: str, unknown: str, usual: Exact) -> tuple[str, str]:
    """Two answers that fit `formula`, if possible with `unknown` near its `usual` value. Fewer is a mistake."""
    try:
        result = solve(formula)
    except FormulaError as error:
        raise Mistake(f"harder.leaves_out: The solver cannot settle `{formula}`: {error}") from None
    if result.outcome != "several" or len(result.witnesses) < 2:
        found = f"has the one answer {result.answer}" if result.outcome == "one" else "has no two answers"
        raise Mistake(f"harder.leaves_out: `{formula}` {found}. Leave out a number that the key needs.")
    near = [usual, 2 * usual, usual + 1, 3 * usual, Fraction(usual, 2), Fraction(usual + 1, 2)]
    near += [usual + offset for offset in range(-1, 30)]
    answers = filter(None, (_answer_where(formula, unknown, value) for value in near))
    first = next(answers, "")
    other = next((answer for answer in answers if answer != first and _is_as_round(answer, first)), "")
    return (first, other) if other else (result.witnesses[0].answer, result.witnesses[1].answer)


def _answer_where(formula: str, unknown: str, value: Exact) -> str:
    try:
        result = solve(f"{unknown} = {write_number(value)}; {formula}")
    except FormulaError:
        return ""
    return result.answer if result.outcome == "one" else ""


def _is_as_round(answer: str, model: str) -> bool:
    """Whether it is a short decimal, and whole where `model` is: nobody should read of half a worker."""
    return bool(re.fullmatch(r"\d+" if model.isdigit() else r"\d+(?:\.\d{1,4})?", answer))


def with_steps(formula: str, steps: Taken) -> str:
    """`formula`, with each step starting from the answer before it."""
    statements, asked = _parts(formula)
    for step, number in steps:  # nested, since names for the steps would be further unknowns to the solver
        asked = written_step(step, asked if asked.isidentifier() else f"({asked})", number)
    return "; ".join(filter(None, [statements, f"ask {asked}"]))


def written_step(step: Step, before: str, number: Exact) -> str:
    return _template(step.value).fill({"before": before, "number": write_number(number)})


def after_each(start: Exact, steps: Taken) -> list[Exact]:
    """`start`, and then the answer of each step."""
    amounts = [start]
    for step, number in steps:
        try:
            amounts.append(_template(step.value).evaluate({"before": amounts[-1], "number": number}))
        except FormulaError as error:
            raise Mistake(f"harder.chains: `{step.value}`: {error}") from None
    return amounts


@lru_cache(maxsize=1024)
def _template(value: str) -> Template:
    try:
        template = Template(value, givens=["before", "number"])
    except FormulaError as error:
        raise Mistake(f"harder.chains: `{value}`: {error}") from None
    if template.unknowns or len(template.uses) < 2 or re.search(r"[;\n=<>]|\bask\b", value):
        raise Mistake(
            f"harder.chains: `{value}` must be one expression that uses `before`, `number` and no other name."
        )
    return template


def _parts(formula: str) -> tuple[str, str]:
    """Its statements, and what it asks for."""
    *before, asked = _ASK.split(formula)
    asked, *after = re.split(r"[;\n]", asked, maxsplit=1)
    return "; ".join(filter(None, (part.strip("; \n") for part in (*before, *after)))), asked.strip()
