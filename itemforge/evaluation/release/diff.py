"""How two versions of a bank differ, item by item."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from itemforge.bank.files import read_items
from itemforge.bank.item import Answer, Item, letter
from itemforge.errors import ItemforgeError
from itemforge.evaluation.release.public import CONTENT_FIELDS
from itemforge.files.printable import counted

Scores = Literal["hold", "score-again", "ask-again"]

CONSEQUENCES: dict[Scores, str] = {
    "ask-again": "Earlier replies and scores no longer hold: ask it again.",
    "score-again": "Earlier replies hold, but their scores do not: score them again.",
    "hold": "Earlier scores hold.",
}

_SHOWN = {"question", "options", "filler", "harder"}  # the last holds the sentence that allows "cannot be answered"
_UNSCORED = {"formula", "difference", "rationale", "wording", "params", "language"}


class Change(NamedTuple):
    id: str
    fields: dict[str, tuple[Any, Any]]  # the old and the new value of each that differs

    @property
    def scores(self) -> Scores:
        """What becomes of results that were had with the old item."""
        if self.fields.keys() & _SHOWN:
            return "ask-again"
        return "score-again" if self.fields.keys() - _UNSCORED else "hold"

    @property
    def in_words(self) -> list[tuple[str, str, str]]:
        """Each field's name, old value and new value."""
        return [(name, *_told_apart(old, new)) for name, (old, new) in self.fields.items()]


class BankDiff(NamedTuple):
    added: list[Item]
    removed: list[Item]
    changed: list[Change]
    unchanged: int

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.removed or self.changed)

    @property
    def summary(self) -> str:
        counts = f"{len(self.added):,} added, {len(self.removed):,} removed, {len(self.changed):,} changed"
        void = len(self.removed) + sum(change.scores != "hold" for change in self.changed)
        scores = f"Earlier scores no longer hold for {counted(void, 'item')}." if void else "Earlier scores hold."
        return f"{counts}, {self.unchanged:,} unchanged. {scores}"

    def as_json(self) -> bytes:
        def named(items: Iterable[Item]) -> list[dict[str, str]]:
            return [{"id": item.id, "family": item.family, "role": item.role} for item in items]

        changed = [
            {
                "id": change.id,
                "scores": change.scores,
                "fields": {name: {"old": old, "new": new} for name, (old, new) in change.fields.items()},
            }
            for change in self.changed
        ]
        document = {"added": named(self.added), "removed": named(self.removed), "changed": changed}
        return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def items_by_id(files: Sequence[Path]) -> dict[str, Item]:
    items: dict[str, Item] = {}
    for item, file, line in read_items(files):
        if items.setdefault(item.id, item) is not item:
            raise ItemforgeError(f"{file}:{line}: the id {item.id!r} stands twice, so it matches no one item. Mend it.")
    return items


def compare(old: Mapping[str, Item], new: Mapping[str, Item]) -> BankDiff:
    """Items are matched by id. Origins, flags and extra columns are not compared, so a bank equals its release."""
    changes = [change_of(old[name], item) for name, item in new.items() if name in old]
    changed = [change for change in changes if change.fields]
    return BankDiff(
        [item for name, item in new.items() if name not in old],
        [item for name, item in old.items() if name not in new],
        changed,
        len(changes) - len(changed),
    )


def change_of(old: Item, new: Item) -> Change:
    values = {name: (getattr(old, name, None), getattr(new, name, None)) for name in CONTENT_FIELDS}
    values["filler"] = old.extra.get("filler"), new.extra.get("filler")
    return Change(new.id, {name: pair for name, pair in values.items() if pair[0] != pair[1]})


def _told_apart(old: object, new: object) -> tuple[str, str]:
    plain = _plain(old), _plain(new)
    is_clear = plain[0].split() != plain[1].split()
    return plain if is_clear else (msgspec.json.encode(old).decode(), msgspec.json.encode(new).decode())


def _plain(value: object) -> str:
    if isinstance(value, Answer):
        return value.text if value.option is None else f"({letter(value.option)}) {value.text}"
    if isinstance(value, msgspec.Struct):
        return msgspec.json.encode(value).decode()
    if isinstance(value, tuple | dict):
        parts = [f"{name} = {part}" for name, part in value.items()] if isinstance(value, dict) else map(str, value)
        return "; ".join(parts) or "(none)"
    return str(value or "(none)")
