"""Entries that depend on the role or on what was drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from itemforge.generators.family import Mistake

OTHER = "other"


class Cases(NamedTuple):
    by: str  # "role", "key", a label, a number or a formula
    branches: dict[str, "Entry"]


Entry = str | Cases
"""A text or a formula, or one for each case."""


def entry_of(written: object, where: str) -> Entry:
    """What stands in the file, as an entry. A table's `about` is left out."""
    if isinstance(written, str) or type(written) is int:
        return str(written)
    if not isinstance(written, dict) or not isinstance(by := written.get("by", "role"), str):
        raise Mistake(f'{where}: It must be in quotes, or be a table of cases such as {{ trap = "a", other = "b" }}.')
    if written.keys() - {"about"} in ({"text"}, {"value"}):
        return entry_of(written.get("text", written.get("value")), where)
    cases = {case: entry for case, entry in written.items() if case not in ("by", "about")}
    if not cases:
        raise Mistake(f"{where}: It is empty. Give a `value`, a `text`, or cases.")
    return Cases(by, {case: entry_of(entry, f"{where}.{case}") for case, entry in cases.items()})


def for_role(entry: Entry | None, role: str) -> Entry | None:
    """`entry` with its cases by role settled; None where it has nothing for this role."""
    if not isinstance(entry, Cases):
        return entry
    if entry.by == "role":
        return for_role(entry.branches.get(role, entry.branches.get(OTHER)), role)
    settled = {case: for_role(branch, role) for case, branch in entry.branches.items()}
    return Cases(entry.by, {case: branch for case, branch in settled.items() if branch is not None})


def parts_of(entry: Entry | None) -> Iterator[Entry]:
    """The entry and all its cases, at any depth."""
    if entry is not None:
        yield entry
    if isinstance(entry, Cases):
        for branch in entry.branches.values():
            yield from parts_of(branch)


def leaves(entry: Entry | None) -> list[str]:
    return [part for part in parts_of(entry) if isinstance(part, str)]


def selectors(entry: Entry | None) -> list[str]:
    return [part.by for part in parts_of(entry) if isinstance(part, Cases)]
