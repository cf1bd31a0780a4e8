"""Finding, reading and rewriting bank files."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from itemforge.bank.item import Item
from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import Unreadable, decode_line, open_binary, read_records
from itemforge.files.locks import locked
from itemforge.files.writing import atomic_write

ITEM_DECODER = msgspec.json.Decoder(Item)

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

Notify = Callable[[str], None]
"""Takes a message for the user that is neither a result nor an error."""


class Placed(NamedTuple):
    item: Item
    file: Path
    line: int


def bank_files(paths: Iterable[Path], notify: Notify | None = None) -> list[Path]:
    """The named files, and the `*.jsonl` below the named folders, each once. `notify` hears what is skipped."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise ItemforgeError(f"{path} does not exist. Name a bank file (.jsonl) or a folder of them.")
        if path.suffix.lower() in _TABLES and not path.is_dir():
            raise ItemforgeError(f"{path} is a table. Make a bank of it first: itemforge import {path} -o BANK.jsonl")
        if path.suffix.lower() == ".json" and path.is_file() and _is_one_document(path):
            raise ItemforgeError(
                f"{path} is one JSON document. Make a bank of it first: itemforge import {path} -o BANK.jsonl"
            )
        files = list(_walk(path, notify)) if path.is_dir() else [path]
        if not files:
            raise ItemforgeError(
                f"{path} holds no .jsonl file. Make items with `itemforge generate` or `itemforge import`."
            )
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def read_items(files: Iterable[Path]) -> Iterator[Placed]:
    """Every item of `files`, in order. An unreadable line is an error."""
    for file in files:
        for line, item in read_records(file, Item, mistaken=_no_bank_line):
            yield Placed(item, file, line)


def append_items(file: Path, items: Iterable[Item]) -> None:
    """Add `items` at the end, atomically. Every other line keeps its bytes, even a damaged one."""
    with locked(file), atomic_write(file, force=True) as out:
        if file.exists():
            with open_binary(file) as old:
                out.writelines(line if line.endswith(b"\n") else line + b"\n" for line in old)
        out.writelines(msgspec.json.encode(item) + b"\n" for item in items)


def rewrite_items(file: Path, changes: Sequence[tuple[Item, Item]]) -> list[Item]:
    """Swap each old item for its new one, atomically, and return the old ones that `file` no longer holds."""
    new_for = {msgspec.json.encode(old): new for old, new in changes}
    found = set()
    with locked(file), atomic_write(file, force=True) as out, open_binary(file) as lines:
        for line in lines:
            if (old := msgspec.json.encode(_item_in(line))) in new_for:
                found.add(old)
            out.write(msgspec.json.encode(new_for[old]) + b"\n" if old in new_for else line)
    return [old for old, _ in changes if msgspec.json.encode(old) not in found]


def _no_bank_line(line: bytes) -> str:
    if b'"item_id"' in line and b'"condition"' in line:
        return "This is not a bank line, but an exported row or a score. Name the bank that it came from."
    if b'"format"' in line and (b'"question"' in line or b'"role"' in line):
        return ""
    return "This is not a bank line. Name a bank, or convert a file of items with `itemforge import`."


def _is_one_document(file: Path) -> bool:
    with open_binary(file) as stream:
        first = stream.readline(100).removeprefix(b"\xef\xbb\xbf").strip()
    return first == b"{" or first.startswith(b"[")


def _item_in(line: bytes) -> Item | None:
    try:
        return decode_line(line.removeprefix(b"\xef\xbb\xbf"), ITEM_DECODER)
    except Unreadable:
        return None


def _walk(folder: Path, notify: Notify | None) -> Iterator[Path]:
    # In a workspace's root only items/ is the bank: its logs, journals and exports are JSON Lines too.
    only = "items" if (folder / "items").is_dir() else None
    for name in sorted(os.listdir(folder)):  # noqa: PTH208 (names sort alike on every system, paths do not)
        path = folder / name
        if name.startswith("."):
            continue
        if only not in (None, name):
            reason = "only a workspace's items/ is its bank"
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path, notify)
            continue
        elif path.is_dir():
            reason = "a link to a folder; name it to have it read"
        elif path.suffix.lower() == ".jsonl":
            yield path
            continue
        else:
            reason = "not .jsonl"
        if notify:
            notify(f"Skipped {path} ({reason}).")
