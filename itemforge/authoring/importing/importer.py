"""Importers: each turns one kind of file into records, and knows nothing of what their fields mean."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from itemforge.authoring.importing import formats


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]  # by column; columns without names are "1", "2" and so on
    problem: str = ""  # why it cannot be read, with the remedy


class Request(NamedTuple):
    path: Path  # a regular file, so it can be read more than once
    knows: Callable[[str], bool]  # whether a text is the name of a column
    sheet: str | None = None


class Source(NamedTuple):
    records: Iterator[Record]
    describe: Callable[[], str]  # how the file was read; complete once the records are
    delimiter: str = ""


class Importer(NamedTuple):
    fit: Callable[[Request], int]
    """3 where the content shows that the file is its kind, 2 where the name does, 1 as a last resort, else 0."""
    read: Callable[[Request], Source]


def importer_for(request: Request) -> Importer:
    names = [f"{formats.__name__}.{module.name}" for module in pkgutil.iter_modules(formats.__path__)]
    importers: list[Importer] = [importlib.import_module(name).IMPORTER for name in names if "._" not in name]
    return max(importers, key=lambda importer: importer.fit(request))
