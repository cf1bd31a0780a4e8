"""One JSON value as a record, with its numbers as they were typed."""

import json
import math
from typing import Any

from itemforge.authoring.importing.importer import Record
from itemforge.authoring.importing.values import TypedNumber
from itemforge.files.jsonl import deeper_than
from itemforge.limits import MAX_DIGITS, MAX_LINE_BYTES, MAX_NESTING

TOO_LONG = "The record is over the limit of 1 MB. Shorten it."
TOO_DEEP = f"The JSON is nested deeper than the limit of {MAX_NESTING}. Flatten it."


class _Refused(Exception):
    pass


def record_from(line: int, text: str | None) -> Record:
    if text is None or len(text) > MAX_LINE_BYTES + 1:
        return Record(line, {}, TOO_LONG)
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return Record(line, {}, f"This is not valid JSON ({cause}, at character {error.pos + 1}). Mend it.")
    except RecursionError:
        return Record(line, {}, TOO_DEEP)
    except _Refused as error:
        return Record(line, {}, str(error))
    if text.count("{") + text.count("[") > MAX_NESTING and deeper_than(value, MAX_NESTING):
        return Record(line, {}, TOO_DEEP)
    if isinstance(value, dict):
        return Record(line, value)
    if isinstance(value, str):
        return Record(line, {"question": value})
    if isinstance(value, list):
        return Record(line, {str(number): cell for number, cell in enumerate(value, 1)})
    return Record(line, {}, "This is a bare value. Give each item as an object with a `question`.")


def _checked(text: str) -> str:
    if len(text) > MAX_DIGITS + 2 or not math.isfinite(float(text)):
        raise _Refused(f"A number is over the limit of {MAX_DIGITS} digits. Put it in quotes.")
    return text


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            if fields[name] != value:
                raise _Refused(f"The field {name[:60]!r} is given twice, with different values. Keep one.")
    return fields


_DECODER = json.JSONDecoder(
    parse_float=lambda text: TypedNumber(_checked(text)),
    parse_int=lambda text: int(_checked(text)),
    parse_constant=lambda text: None if text == "NaN" else text,  # pandas writes NaN for an empty cell
    object_pairs_hook=_object,
    strict=False,
)
