"""Questions from a stream, and readings as `solve` prints them."""

import codecs
from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from typing import BinaryIO

from itemforge.bank.item import Answer
from itemforge.bank.numbers import exact_text
from itemforge.bank.units import convert
from itemforge.english.questions.crt import Reading, read
from itemforge.errors import ItemforgeError
from itemforge.limits import MAX_LINE_BYTES


def read_lines(stream: BinaryIO) -> Iterator[Reading]:
    """One reading for each line, blank and oversized ones too, so that output and input stay in step."""
    line = stream.readline(MAX_LINE_BYTES)
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in line[:8]:
        raise ItemforgeError("Standard input is UTF-16 or binary data. Save the questions as UTF-8.")
    if b"\n" not in line and len(line) < MAX_LINE_BYTES:  # the whole input, so any CR in it ends a line
        stream = BytesIO(line.replace(b"\r", b"\n"))
        line = stream.readline()
    while line:
        rest = line
        while len(rest) == MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES)
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = line.decode("cp1252", errors="replace")
        yield read(text.strip()) if text.strip() else Reading("unread", reason="The line is empty.")
        line = stream.readline(MAX_LINE_BYTES)


def record(reading: Reading) -> dict[str, str | None]:
    """Values are in the unit of the question's own total or time, whatever unit it asks for."""
    unit = reading.unit or (reading.key.unit if reading.key else "")

    def value(answer: Answer | None, rounded: bool = False) -> str | None:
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
    lines += [f"{name}: {answer.text}" for name, answer in answers if answer]
    return "\n".join([*lines, reading.reason] if reading.reason else lines)
