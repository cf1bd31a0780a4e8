"""`crt`, `bias`, `further` and `pairs` as names for all the families of their kind that a bank holds."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from itemforge.bank.files import bank_files
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.jsonl import Unreadable, decode_line, read_lines
from itemforge.generators.library import Library
from itemforge.generators.registry import family_names
from itemforge.generators.request import GROUPS

_CRT = re.compile(r"crt(?:[123]|[123]?-.+)")  # with a user's own crt-NAME, and the crt1-control that `import` gives


class _Line(msgspec.Struct):
    family: str


def families_meant(names: Sequence[str], paths: Sequence[Path]) -> tuple[str, ...]:
    """`names`, with each group or common name replaced by its families. One with none stays, to be reported."""
    library = Library(Workspace.of(paths[0]) if paths else None)
    if all(name not in GROUPS and library.knows(name) for name in names):
        return tuple(names)
    held = sorted(_held(bank_files(paths)))
    members = {group: [name for name in held if name == group or _is_in(group, name)] for group in GROUPS}
    for name in set(names) - {*held, *GROUPS}:
        with suppress(ItemforgeError):
            members[name] = [library.resolve(name)]
    return tuple(dict.fromkeys(family for name in names for family in members.get(name) or [name]))


def _is_in(group: str, family: str) -> bool:
    if group == "crt":
        return bool(_CRT.fullmatch(family))
    return family.endswith("-pair") if group == "pairs" else family in family_names(group)


def _held(files: Iterable[Path]) -> set[str]:
    decoder, found = msgspec.json.Decoder(_Line), set()
    for file in filter(Path.is_file, files):  # a pipe can be read only once
        for _, line in read_lines(file):
            with suppress(Unreadable):  # the command reports it
                found.add(decode_line(line, decoder).family)
    return found
