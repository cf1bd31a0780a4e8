"""Records as rows of a data frame, and the rows of one as replies. pandas itself is never imported."""

import csv
import dataclasses
import os
import reprlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec import Struct

from itemforge._api.arguments import entries_of, paths_of, scratch_file
from itemforge.bank.item import Answer, Item
from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.own import Line
from itemforge.evaluation.replies.people.sheet import WHO
from itemforge.files.tables import column_key
from itemforge.files.writing import write_jsonl


def _amount(answer: Answer | None) -> float | None:
    try:
        return float(Fraction(answer.value)) if answer and "e" not in answer.value.lower() else None
    except (ValueError, ArithmeticError):
        return None


ITEM_COLUMNS: dict[str, Callable[[Item], object] | None] = {  # None for a field that stands as it is
    **dict.fromkeys(("id", "family", "role", "set", "question", "options")),
    "key_text": lambda item: item.key and item.key.text,
    "key_value": lambda item: _amount(item.key),
    "key_unit": lambda item: item.key and item.key.unit,
    "lure_text": lambda item: item.lure and item.lure.text,
    "lure_value": lambda item: _amount(item.lure),
    "memorised_text": lambda item: item.memorised and item.memorised.text,
    "pull_text": lambda item: item.pull and item.pull.text,
    **dict.fromkeys(("formula", "rationale", "language", "story", "wording")),
    "harder_label": lambda item: item.harder.label if item.harder else "",
    "origin_method": lambda item: item.origin and item.origin.method,
    **dict.fromkeys(("flags", "params", "extra")),
}


def give_columns(kind: type[Struct], columns: Mapping[str, Callable[[Any], object] | None] | None = None) -> None:
    """Have `pandas.DataFrame` spread any list of `kind` over `columns`, by default its fields.

    pandas does so for mappings, named tuples and dataclasses. Only as the last does a record stay one object to numpy,
    and cost nothing more to make or read.
    """
    columns = columns or dict.fromkeys(kind.__struct_fields__)
    for name, getter in columns.items():
        if getter:
            setattr(kind, name, property(getter))
    row = dataclasses.make_dataclass(kind.__name__, list(columns), repr=False)
    for name in ("__dataclass_fields__", "__dataclass_params__"):
        setattr(kind, name, getattr(row, name))


@contextmanager
def replies_on_disk(replies: Any) -> Iterator[tuple[list[Path], bool]]:
    """The paths in `replies`, or a scratch file of its records or its data frame's rows; and whether it is that."""
    entries = _entries(replies)
    if entries and all(isinstance(entry, str | os.PathLike) for entry in entries):
        yield paths_of(entries, "replies"), False
        return
    if not entries or not all(isinstance(entry, Mapping) for entry in entries):
        raise ItemforgeError(
            f"`replies` cannot be {reprlib.repr(entries)}. Give paths, a data frame, or records such as "
            '{"id": "...", "response": "..."}.'
        )
    records = [{str(name): _plain(value) for name, value in entry.items()} for entry in entries]
    names = dict.fromkeys(name for record in records for name in record)
    is_table = _is_table(names)
    with scratch_file("replies.csv" if is_table else "replies.jsonl") as file:
        (_write_table if is_table else _write_lines)(file, records, list(names))
        yield [file], True


def _entries(replies: Any) -> list[Any]:
    if hasattr(replies, "columns") and hasattr(replies, "to_dict"):
        return list(replies.to_dict("records"))
    if isinstance(replies, Mapping) and "id" not in replies:
        return [{"id": name, "response": response} for name, response in replies.items()]
    return entries_of(replies, "replies")


def _is_table(names: Mapping[str, None]) -> bool:
    """Whether these columns need the reader of people's tables, since that of JSON Lines would pass some over."""
    names_people = any(name not in Line.__struct_fields__ and column_key(name) in WHO for name in names)
    return names_people or "id" not in names or not names.keys() & {"response", "error"}


def _write_table(file: Path, records: list[dict[str, Any]], names: list[str]) -> None:
    with file.open("w", encoding="utf-8", errors="replace", newline="") as stream:
        csv.writer(stream).writerows([names, *(map(record.get, names) for record in records)])


def _write_lines(file: Path, records: list[dict[str, Any]], names: list[str]) -> None:
    read = [name for name in names if name in Line.__struct_fields__]
    try:
        write_jsonl(file, ({name: record[name] for name in read if name in record} for record in records))
    except (TypeError, ValueError) as error:
        raise ItemforgeError(f"A reply cannot be read: {error}. Give each `response` as text.") from None


def _plain(value: Any) -> Any:
    """Undoes what a data frame does to cells: an empty one is NaN, which turns its column's integers into floats."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float):
        return None if value != value else int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value
