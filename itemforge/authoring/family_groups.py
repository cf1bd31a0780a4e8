"""`crt` and `bias` as names for all the families of their kind that a bank holds."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from itemforge.bank.files import bank_files
from itemforge.files.jsonl import Unreadable, decode_line, parts_of
from itemforge.generators.registry import family_names

GROUPS = ("crt", "bias")

_CRT = re.compile(r"crt(?:[123]|[123]?-.+)")  # with a user's own crt-NAME, and the crt1-control that `import` gives
_PART_BYTES = 400_000


class _Line(msgspec.Struct):
    family: str


def families_meant(names: Sequence[str], paths: Iterable[Path]) -> tuple[str, ...]:
    """`names`, with each group replaced by its families. A group with none stays, to be reported as unknown."""
    if not set(names) & set(GROUPS):
        return tuple(names)
    held, biases = sorted(_held(bank_files(paths))), family_names("bias")
    members = {
        "crt": [name for name in held if name == "crt" or _CRT.fullmatch(name)],
        "bias": [name for name in held if name == "bias" or name in biases],
    }
    return tuple(dict.fromkeys(family for name in names for family in members.get(name) or [name]))


def _held(files: Iterable[Path]) -> set[str]:
    decoder, found = msgspec.json.Decoder(_Line), set()
    for file in filter(Path.is_file, files):  # a pipe can be read only once
        for part in parts_of(file, _PART_BYTES):
            for _, line in part.lines():
                with suppress(Unreadable):  # the command reports it
                    found.add(decode_line(line, decoder).family)
    return found
