"""Questions from a stream, and readings as `solve` prints them."""

from collections.abc import Iterator
from fractions import Fraction
from io import StringIO
from typing import BinaryIO

from itemforge.bank.item import Answer
from itemforge.bank.numbers import exact_text
from itemforge.bank.units import convert
from itemforge.english.questions import Reading, read
from itemforge.errors import ItemforgeError
from itemforge.files.decoding import decoded
from itemforge.limits import MAX_DOCUMENT_BYTES


def read_lines(stream: BinaryIO) -> Iterator[Reading]:
    """One reading for each line, blank and oversized ones too, so that output and input stay in step."""
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise ItemforgeError("Standard input is over the limit of 500 MB. Split it.")
    for line in StringIO(decoded(data, "Standard input")):
        yield read(line.strip()) if line.strip() else Reading("unread", reason="The line is empty.")


def record(reading: Reading) -> dict[str, str | None]:
    """Values are in the unit of the question's own total or time, whatever unit it asks for."""
    unit = reading.unit or (reading.key.unit if reading.key else "")

    def value(answer: Answer | None, rounded: bool = False) -> str | None:
        if answer and not answer.value:
            return answer.text
        found = convert(Fraction(answer.value), answer.unit, unit) if answer else None
        return None if found is None else exact_text(round(found, 6) if rounded else found)

    return {
        "status": reading.status,
        "family": reading.family or None,
        "correct": value(reading.key, reading.rounded),
        "intuitive": value(reading.lure),
        "unit": unit or None,
        "reason": reading.reason or None,
    }


def described(reading: Reading) -> str:
    kind = f" ({reading.family}{' control' * reading.is_control})" if reading.family else ""
    answers = (("Key", reading.key), ("Lure", reading.lure), ("Memorised reply", reading.memorised))
    lines = [f"{reading.status}{kind}", *(f"  {step}" for step in reading.steps)]
    lines += [f"Formula: {reading.formula}"] * bool(reading.formula)
    lines += [f"{name}: {answer.text}" for name, answer in answers if answer]
    lines += [f"Passed over: {'; '.join(reading.passed_over)}"] * bool(reading.passed_over)
    return "\n".join([*lines, reading.reason] if reading.reason else lines)
