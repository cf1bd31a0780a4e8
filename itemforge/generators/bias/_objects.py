"""Everyday objects with their usual uses and physical properties: the table in _objects.toml, and a story's own."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from itemforge.errors import ItemforgeError
from itemforge.files.printable import excerpt


class Thing(NamedTuple):
    name: str
    use: str
    properties: frozenset[str]


_TABLE = tomllib.loads(Path(__file__).with_name("_objects.toml").read_text(encoding="utf-8"))
PROPERTIES: dict[str, str] = _TABLE["properties"]
THINGS = {name: Thing(name, row["use"], frozenset(row["has"])) for name, row in _TABLE["objects"].items()}
OWN_FORM = "a name | its usual use | property, property"


def things(entries: Iterable[str]) -> list[Thing]:
    """Each entry is a name from the table, or an object written out in `OWN_FORM`."""
    return [THINGS.get(entry) or _own(entry) for entry in entries]


def _own(entry: str) -> Thing:
    parts = [part.strip() for part in entry.split("|")]
    if len(parts) != len(Thing._fields) or not all(parts[:2]):
        raise ItemforgeError(
            f"lists.objects has {excerpt(entry, 60)!r}, which is not in the table of objects. Use a name that "
            f"`itemforge families functional-fixedness` lists, or describe it as '{OWN_FORM}'."
        )
    name, use, properties = parts
    return Thing(name, use, frozenset(filter(None, map(str.strip, properties.split(",")))))
