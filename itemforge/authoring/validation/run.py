"""Validating files."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from itemforge.authoring.validation.bank import Bank, Entry, pairs_in, why_pair_is_unproved
from itemforge.authoring.validation.checker import Checker
from itemforge.authoring.validation.findings import Finding, Report
from itemforge.bank.workspace import Workspace
from itemforge.files.jsonl import Part, parts_of
from itemforge.files.parallel import ordered_map
from itemforge.files.printable import printable

_LEAST_PART, _MOST_PART = 400_000, 2_000_000  # bytes
_PARALLEL_BYTES = 2_500_000  # below this, starting workers costs more than it saves


class Validated(NamedTuple):
    report: Report
    entries: list[Entry]  # one a readable line, in bank order


class _Scanned(msgspec.Struct, array_like=True):
    entries: list[Entry] = []
    findings: list[Finding] = []
    waived: int = 0


def validate_files(
    files: Sequence[Path],
    *,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    against: Sequence[Path] = (),
    with_reasons: bool = False,
    advance: Callable[[int], None] = lambda size: None,
) -> Validated:
    """Check `files` as one bank. `advance` hears how many more bytes are done.

    With `with_reasons`, each entry says why its key has its status.
    """
    own = {file.resolve() for file in files} if against else set()
    against = [file for file in against if file.resolve() not in own]  # or each item would be its own copy
    checker_in = cache(lambda workspace: Checker(workspace, select=select, ignore=ignore, with_reasons=with_reasons))
    checkers = {file: checker_in(Workspace.of(file)) for file in (*files, *against)}
    scanned = _scan(files, checkers, advance)
    findings, entries, waived = _once_for_other_files(scanned), scanned.entries, scanned.waived
    if files:
        bank = Bank(entries, _scan(against, checkers, lambda size: None).entries)
        checker = checkers[files[0]]
        checker.waived = 0
        findings += checker.check_bank(bank)
        waived += checker.waived
    order = {_name(file): index for index, file in enumerate(files)}
    findings.sort(key=lambda finding: (order[finding.file], finding.line))
    keys = Counter(entry.status for entry in entries)
    unproved = keys["checked"] + keys["unchecked"]
    report = Report(len(entries), keys["proved"], unproved, waived, findings, keys["checked"])
    reasons = [why_pair_is_unproved(members) for members in pairs_in(entries)]
    report.pairs, report.pairs_proved = len(reasons), reasons.count("")
    return Validated(report, entries)


def _once_for_other_files(scanned: _Scanned) -> list[Finding]:
    """The findings, with only one for a file that is no bank, such as an export, whose lines all fail alike."""
    banks, kept = {entry.file for entry in scanned.entries}, []
    for file, group in groupby(scanned.findings, lambda finding: finding.file):
        first, *rest = group
        if file not in banks and rest and all(finding.message == first.message for finding in rest):
            first, rest = replace(first, message=f"{first.message} The same holds for all {len(rest) + 1:,} lines."), []
        kept += [first, *rest]
    return kept


def _scan(files: Sequence[Path], checkers: dict[Path, Checker], advance: Callable[[int], None]) -> _Scanned:
    def scan_part(part: Part) -> bytes:
        checker, name, findings = checkers[part.path], _name(part.path), list[Finding]()
        checker.waived = 0
        lines = sorted(part.lines(), key=_from_story_on) if large else part.lines()
        entries = [entry for n, line in lines if (entry := checker.check_line(line, name, n, findings))]
        entries.sort(key=attrgetter("line"))
        return msgspec.msgpack.encode(_Scanned(entries, findings, checker.waived))  # far quicker than pickling

    size = sum(file.stat().st_size for file in files if file.is_file())
    large = size >= _PARALLEL_BYTES and all(file.is_file() for file in files)
    parts = [part for file in files for part in parts_of(file, min(max(size // 40, _LEAST_PART), _MOST_PART))]
    whole, decode = _Scanned(), msgspec.msgpack.Decoder(_Scanned).decode
    for packed, part in zip(ordered_map(scan_part, parts) if large else map(scan_part, parts), parts, strict=True):
        scanned = decode(packed)
        whole.entries += scanned.entries
        whole.findings += scanned.findings
        whole.waived += scanned.waived
        advance(part.size)
    return whole


def _from_story_on(numbered: tuple[int, bytes]) -> bytes:
    """Lines are checked story by story, which is much quicker: what a story needs stays in the processor's cache."""
    return numbered[1].rpartition(b'"story"')[2][:100]


def _name(file: Path) -> str:
    return printable(str(file))  # a name that is not UTF-8 could not be put into JSON
