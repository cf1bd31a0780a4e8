"""The rows of an export, by id."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from itemforge.bank.item import DIRECTIONS, letter
from itemforge.bank.numbers import exact_text, parse_exact
from itemforge.english.numbers import find_quantities
from itemforge.errors import ItemforgeError
from itemforge.evaluation.design import design_beside
from itemforge.evaluation.replies.reply import Reply, fingerprint
from itemforge.evaluation.row import ROWS_FILE, Row
from itemforge.files.cells import unguarded
from itemforge.files.jsonl import open_binary, read_records
from itemforge.files.tables import column_key, read_table

_FIELDS = {column_key(field.name): field for field in msgspec.structs.fields(Row)}
_REPEATED = ("item_id", "family", "role", "set", "story", "condition", "question", "target", "intuitive", "review")


class ExportedRows:
    """Prompts are dropped as they are read, since with their examples they are most of a file."""

    def __init__(self, export: Path) -> None:
        self.path = export / ROWS_FILE if export.is_dir() else export
        if export.is_dir() and not self.path.exists():
            raise ItemforgeError(f"{export} holds no {ROWS_FILE}. Name a file or folder that `itemforge export` wrote.")
        self.by_id: dict[str, Row] = {}
        self.prompts: dict[str, str] = {}  # the fingerprint of each row's input
        for line, row in read_rows(self.path):
            self._check(row, f"{self.path}:{line}")
            self.prompts[row.id] = fingerprint(row.input)
            row.question, row.input = row.question or row.input[-2000:], ""
            for name in _REPEATED:
                setattr(row, name, sys.intern(getattr(row, name)))
            self.by_id[row.id] = row
        if not self.by_id:
            raise ItemforgeError(f"{self.path} has no rows. Make an export with `itemforge export`.")
        self.scorable = Counter(row.condition for row in self.by_id.values() if row.is_scored)
        self.design = design_beside(self.path)
        self.tool = self.design.tool if self.design else ""
        checks = self.design.checks if self.design else ()
        self.check_ids = {check.id for check in checks}
        for check in checks:  # read like any question, but never scored
            self.by_id[check.id], self.prompts[check.id] = check, fingerprint(check.input)

    def planned(self, reply: Reply) -> int:
        """How many questions a study's design gives the person who replied; 0 for a model, and outside a study."""
        return self.design.per_person if self.design and reply.respondent and not reply.repeat else 0

    def id_of(self, name: str) -> str | None:
        """The row that a survey's column stands for: by its id, or else its item's id or its question."""
        return name if name in self.by_id else self._other_names.get(_digest(name))

    def anchor(self, row: Row) -> str:
        """The one number that an anchoring item shows and the other of its pair does not."""
        other = self._anchored.get((row.set, {"trap": "twin", "twin": "trap"}.get(row.role, "")))
        if other is None:
            return ""
        mine, theirs = (Counter(m.quantity.value for m in find_quantities(text)) for text in (row.question, other))
        return exact_text(next(iter(mine - theirs))) if len(mine - theirs) == 1 else ""

    @cached_property
    def _anchored(self) -> dict[tuple[str, str], str]:
        return {(row.set, row.role): row.question for row in self.by_id.values() if row.family == "anchoring"}

    @cached_property
    def _other_names(self) -> dict[bytes, str | None]:
        names: dict[bytes, str | None] = {}
        for row in self.by_id.values():
            for name in {_digest(text) for text in (row.item_id, row.question) if text}:
                names[name] = None if name in names else row.id
        return names | {_digest(row_id): row_id for row_id in self.by_id}

    def _check(self, row: Row, place: str) -> None:
        if row.format > 1:
            raise ItemforgeError(f"{place}: This is format {row.format}, and this release reads 1. Upgrade itemforge.")
        if row.id in self.by_id:
            raise ItemforgeError(f"{place}: The id {row.id!r} is used twice. Export all conditions in one command.")
        if row.choices and row.target and row.target.strip().upper() not in map(letter, range(len(row.choices))):
            raise ItemforgeError(f"{place}: `target` is {row.target!r}. Where there are choices, give its letter.")
        if row.values and (len(row.values) != 3 or any(parse_exact(value) is None for value in row.values if value)):
            raise ItemforgeError(f"{place}: `values` must be empty, or three exact numbers or blanks. Export it again.")
        pulls = [letter(place) for place in range(len(row.choices))] or DIRECTIONS
        if row.pull and (row.target or row.pull not in pulls):
            raise ItemforgeError(f"{place}: `pull` must be one of {', '.join(pulls)}, beside an empty `target`.")


def _digest(name: str) -> bytes:
    return blake2b(" ".join(name.casefold().split()).encode(errors="replace"), digest_size=8).digest()


def read_rows(path: Path) -> Iterator[tuple[int, Row]]:
    if path.is_file() and path.suffix.lower() != ".jsonl":
        with open_binary(path) as stream:
            if not re.match(rb"(?:\xef\xbb\xbf)?\s*(?:\{|$)", stream.read(1000)):
                yield from _from_table(path)
                return
    try:
        yield from read_records(path, Row)
    except ItemforgeError as error:
        if "missing required field" not in str(error):
            raise
        place = str(error).partition(": Object")[0]
        raise ItemforgeError(
            f"{place}: This is not an exported row, which has `id` and `target`. "
            "The first argument must be what `itemforge export` wrote."
        ) from None


def _from_table(path: Path) -> Iterator[tuple[int, Row]]:
    table = read_table(path, lambda name: column_key(name) in _FIELDS)
    fields = {n: _FIELDS[key] for n, name in enumerate(table.columns) if (key := column_key(name)) in _FIELDS}
    if not {"id", "target"} <= {field.name for field in fields.values()}:
        raise ItemforgeError(f"{path} lacks the column `id` or `target`. Name the export first, and the replies after.")
    for line, cells, problem in table.rows:
        if problem:
            raise ItemforgeError(f"{path}:{line}: {problem}")
        values: dict[str, Any] = {}
        for place, field in fields.items():
            cell = unguarded(cells[place])
            try:
                if field.type is str:
                    values[field.name] = cell
                elif cell:
                    values[field.name] = msgspec.json.decode(
                        cell.lower() if field.type is bool else cell, type=field.type
                    )
            except (msgspec.DecodeError, RecursionError) as error:
                raise ItemforgeError(f"{path}:{line}: `{field.name}` is damaged ({error}). Export it again.") from None
        yield line, Row(**values)
