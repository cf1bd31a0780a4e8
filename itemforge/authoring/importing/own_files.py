"""itemforge's own bank lines and exported rows."""

from typing import Any

import msgspec

from itemforge.authoring.importing.importer import Fields
from itemforge.authoring.importing.values import Unfit, as_list, as_text
from itemforge.bank.item import Item, letter
from itemforge.files.cells import unguarded

_ITEM_FIELDS = frozenset(Item.__struct_fields__)
_IN_EVERY_LINE = frozenset({"format", "id", "family", "role", "set", "question"})
_IN_EVERY_ROW = frozenset({"item_id", "family", "role", "set", "condition", "question", "target"})
_OF_THE_PROMPT = ("format", "item_id", "condition", "input", "proved", "key_status", "review", "shots", "order")
_OF_A_PAIR = {"pull": "pull", "answer_kind": "kind", "unit": "unit", "scale": "scale", "tag": "tag", "slot": "slot"}


def is_exported_row(fields: Fields) -> bool:
    return fields.keys() >= _IN_EVERY_ROW


def is_own(fields: Fields) -> bool:
    """Whether the record has the fields of an exported row or of a bank line."""
    return is_exported_row(fields) or fields.keys() >= _IN_EVERY_LINE


def bank_item(fields: Fields) -> Item | None:
    """The item, where the record is a bank line. Fields that a bank does not have move to `extra`."""
    if not fields.keys() >= _IN_EVERY_LINE or type(fields["format"]) is not int or is_exported_row(fields):
        return None
    _refuse_newer(fields)
    try:
        item = msgspec.convert({name: fields[name] for name in fields.keys() & _ITEM_FIELDS}, Item)
    except msgspec.ValidationError as error:
        raise Unfit(f"This bank line does not fit its schema: {error}. Mend that field.") from None
    item.extra = item.extra | {name: value for name, value in fields.items() if name not in _ITEM_FIELDS}
    return item


def item_fields(row: Fields) -> Fields:
    """An exported row without what its condition added, and with its options back in their stored order."""
    _refuse_newer(row)
    if isinstance(row.get("choices"), str):  # from CSV
        row = {name: unguarded(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
    fields = {name: value for name, value in row.items() if name not in (*_OF_THE_PROMPT, "answer_label", *_OF_A_PAIR)}
    if values := as_list(fields.pop("values", None)):
        fields["exact values"] = msgspec.json.encode([row.get("unit", ""), *values]).decode()
    fields["id"] = row["item_id"] or row.get("id")
    choices, order = as_list(row.get("choices")), [as_text(place) for place in as_list(row.get("order"))]
    if sorted(order) != sorted(map(str, range(len(choices)))):
        order = list(map(str, range(len(choices))))
    # As an object, the options keep the letters that the row's answers use.
    shown: list[dict[str, Any]] = [{"label": letter(place), "text": text} for place, text in enumerate(choices)]
    fields["choices"] = [option for _, option in sorted(zip(map(int, order), shown, strict=True))]
    return fields


def version_cells(row: Fields) -> dict[str, str]:
    """What an exported row says as a version of a pair, by the fields of `PAIR_NAMES`; nothing for any other row."""
    if not row.get("pull"):
        return {}
    cells = {field: as_text(row.get(name)) for name, field in _OF_A_PAIR.items() if name != "scale"}
    return cells | dict(zip(("low", "high"), map(as_text, as_list(row.get("scale"))), strict=False))


def _refuse_newer(fields: Fields) -> None:
    version = as_text(fields.get("format"))
    if version.isdecimal() and version.lstrip("0") not in ("", "1"):
        raise Unfit(f"This is format {version[:20]}, and this release reads up to format 1. Upgrade itemforge.")
