"""A self-contained JSON Schema of each file format, from its type."""

import json
from typing import Any

import msgspec

from itemforge.bank.item import Item
from itemforge.bank.workspace import Settings
from itemforge.evaluation.row import Row
from itemforge.generators.story import StoryFile

FORMATS: dict[str, Any] = {
    "item": Item,
    "settings": Settings,
    "stories": StoryFile,
    "row": Row,
}


def schema(kind: Any) -> dict[str, Any]:
    generated = msgspec.json.schema(kind)
    definitions = generated.pop("$defs")
    # The root stands at the top, where people and tools look for `required` and `properties`.
    root = definitions.pop(generated["$ref"].rpartition("/")[2]) if "$ref" in generated else generated
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return head | root | ({"$defs": definitions} if definitions else {})


def files() -> dict[str, bytes]:
    return {
        f"schemas/{name}.schema.json": f"{json.dumps(schema(kind), indent=2, ensure_ascii=False)}\n".encode()
        for name, kind in FORMATS.items()
    }
