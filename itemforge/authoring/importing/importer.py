"""Importers: each turns one kind of file into records, and knows nothing of what their fields mean."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from itemforge.authoring.importing import formats
from itemforge.files.jsonl import open_binary

Fields = dict[str, Any]
"""A record's cells by column. Columns without names are "1", "2" and so on."""


class Record(NamedTuple):
    line: int
    fields: Fields
    problem: str = ""  # why it cannot be read, with the remedy
    version: Mapping[str, str] = {}  # in a file of pairs: the cells that only pairs have, by field


class Request(NamedTuple):
    path: Path  # a regular file, so it can be read more than once
    knows: Callable[[str], bool]  # whether a text is the name of a column
    sheet: str | None = None


class Source(NamedTuple):
    records: Iterator[Record]
    describe: Callable[[], str]  # how the file was read; complete once the records are
    delimiter: str = ""  # of a table's cells; a workbook counts as one with tabs


class Importer(NamedTuple):
    read: Callable[[Request], Source]
    fit: Callable[[Request], int] = lambda request: 0
    """For a text file: 3 where its content shows it to be of this kind, 2 where its name does, 1 as a last resort."""
    signatures: tuple[bytes, ...] = ()
    """The first bytes of its binary files."""


def importer_for(request: Request) -> Importer:
    """The importer whose signature starts the file, or else the one that fits it best."""
    names = [f"{formats.__name__}.{module.name}" for module in pkgutil.iter_modules(formats.__path__)]
    importers: list[Importer] = [importlib.import_module(name).IMPORTER for name in names if "._" not in name]
    with open_binary(request.path) as stream:
        start = stream.read(16)
    signed = (importer for importer in importers if start.startswith(importer.signatures))
    return next(signed, None) or max(importers, key=lambda importer: importer.fit(request))
