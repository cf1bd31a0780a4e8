"""A solved formula as `solve` prints it."""

from itemforge.bank.item import letter
from itemforge.bank.numbers import exact_text
from itemforge.formula import FormulaError, Result, explain, solve


def record(text: str) -> dict[str, str | None]:
    """The fields that `solve --json` gives for a question. `correct` is a number, yes or no, or an option's letter."""
    correct = None
    try:
        result = solve(text)
    except FormulaError as error:
        status, reason = "unread", str(error)
    else:
        status, correct, reason = "solved" if result.outcome == "one" else "flawed", _correct(result), _remark(result)
    empty = {"intuitive": None, "unit": None}
    return {"status": status, "family": None, "correct": correct, **empty, "reason": reason or None}


def described(text: str) -> str:
    try:
        result, steps = solve(text), explain(text)
    except FormulaError as error:
        return "\n".join(["unread", *(f"  {line}" for line in error.pointer(text).splitlines()), str(error)])
    lines = ["solved" if result.outcome == "one" else "flawed", *(f"  {step}" for step in steps)]
    if result.value is not None:
        recurring = f" (about {float(result.value):.4g})" if "/" in result.answer else ""
        lines.append(f"Key: {result.answer}{recurring}")
    elif result.outcome == "one":
        lines.append(f"Key: {_correct(result)}")
    return "\n".join(lines)


def _correct(result: Result) -> str | None:
    if result.value is not None:
        return exact_text(result.value if result.exact else round(result.value, 6))
    if result.option is not None:
        return letter(result.option)
    return None if result.truth is None else "yes" if result.truth else "no"


def _remark(result: Result) -> str:
    if result.outcome != "one":
        return f"It has {'no answer' if result.outcome == 'none' else 'several answers'}: {result.reason}."
    if result.with_members is not None:
        return f"If no class is empty, the answer is {_correct(result.with_members) or 'not settled'}."
    return "" if result.exact else "The answer is irrational, and rounded to six decimals."
