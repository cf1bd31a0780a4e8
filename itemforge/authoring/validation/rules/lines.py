"""Lines that cannot be read as items."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from itemforge.authoring.validation.findings import Problem
from itemforge.authoring.validation.rule import rule
from itemforge.bank.item import Item
from itemforge.files.jsonl import NewerFormat, Unreadable, WrongShape
from itemforge.files.printable import excerpt

_MOST_SCHEMA_ERRORS = 8


@rule("error", "line")
def damaged_line(line: bytes, error: Unreadable) -> Iterator[Problem]:
    """A line is not UTF-8 JSON, or is past a limit of size or nesting.

    Its item is lost to every command until it is mended. The other lines are still checked.

    Bad:
        {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "How ma
    Good:
        {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "How many?"}
    """
    if not isinstance(error, NewerFormat | WrongShape):
        yield Problem(error.problem, error.remedy)


@rule("error", "line")
def newer_format(line: bytes, error: Unreadable) -> Iterator[Problem]:
    """A line was written by a later release of itemforge.

    Reading it as an older format could lose or misread its fields.

    Bad:
        {"format": 99, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "How many?"}
    Good:
        {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "How many?"}
    """
    if isinstance(error, NewerFormat):
        yield Problem(error.problem, error.remedy)


@rule("error", "line")
def schema(line: bytes, error: Unreadable) -> Iterator[Problem]:
    """A line is JSON, but does not fit schemas/item.schema.json.

    Unknown fields are refused, so that a misspelt one is not ignored. Keep your own fields under `extra`.

    Bad:
        {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "Why?", "topic": "x"}
    Good:
        {"format": 1, "id": "a", "family": "quiz", "role": "trap", "set": "a", "question": "Why?", "extra": {"n": 1}}
    """
    if not isinstance(error, WrongShape):
        return
    try:
        record = json.loads(line)
    except ValueError:  # a number too long for Python to read
        record = None
    if isinstance(record, dict) and "format" not in record:
        yield Problem("This is not a bank line: it has no `format`.", "Convert other files with `itemforge import`.")
        return
    if isinstance(record, dict) and "item_id" in record:
        yield Problem("This is not a bank line, but an exported row or a score.", "Name the bank that it came from.")
        return
    faults = [] if record is None else islice(_validator().iter_errors(record), _MOST_SCHEMA_ERRORS)
    listed = "; ".join(f"{fault.json_path}: {_described(fault)}" for fault in faults)
    remedy = "Mend the field (see schemas/item.schema.json). Fields of your own belong under `extra`."
    yield Problem(f"{listed}." if listed else error.problem, remedy)


def _described(fault: Any) -> str:
    from jsonschema.exceptions import best_match

    fault = best_match([fault])
    if fault.validator == "maxLength":
        return f"over the limit of {fault.validator_value:,} characters"
    return excerpt(fault.message, 160)


@cache
def _validator() -> Any:
    # msgspec stops at the first error. jsonschema is far slower, but lists them all.
    from jsonschema import Draft202012Validator

    return Draft202012Validator(msgspec.json.schema(Item))
