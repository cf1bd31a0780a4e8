"""Validating files."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from itemforge.authoring.validation.bank import Bank, Entry
from itemforge.authoring.validation.checker import Checker
from itemforge.authoring.validation.findings import Finding, Report
from itemforge.bank.jsonl import read_lines
from itemforge.bank.workspace import Workspace


class Validated(NamedTuple):
    report: Report
    entries: list[Entry]  # one a readable line, in bank order


def validate_files(
    files: Sequence[Path],
    *,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    against: Sequence[Path] = (),
    advance: Callable[[int], None] = lambda size: None,
) -> Validated:
    """Check `files` as one bank. `advance` hears how many more bytes are done."""
    checkers: dict[Workspace, Checker] = {}

    def scan(paths: Sequence[Path], findings: list[Finding]) -> list[Entry]:
        entries = []
        for file in paths:
            workspace = Workspace.of(file)
            if workspace not in checkers:
                checkers[workspace] = Checker(workspace, select=select, ignore=ignore)
            for number, line in read_lines(file):
                if entry := checkers[workspace].check_line(line, str(file), number, findings):
                    entries.append(entry)
                advance(len(line))
        return entries

    findings: list[Finding] = []
    entries = scan(files, findings)
    if files:
        findings += checkers[Workspace.of(files[0])].check_bank(Bank(entries, scan(against, [])))
    order = {str(file): index for index, file in enumerate(files)}
    findings.sort(key=lambda finding: (order[finding.file], finding.line))
    proved = sum(entry.proved for entry in entries)
    waived = sum(checker.waived for checker in checkers.values())
    return Validated(Report(len(entries), proved, len(entries) - proved, waived, findings), entries)
