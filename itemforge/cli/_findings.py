"""Findings as text, and as GitHub annotations."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from itemforge.authoring.validation.findings import Finding, Report
from itemforge.cli._shared import say
from itemforge.files.printable import counted

_ERRORS_SHOWN = 3


def as_text(finding: Finding) -> str:
    lines = [f"{finding.file}:{finding.line}: {finding.severity} [{finding.rule}] {finding.message}"]
    if finding.excerpt:
        lines.append(f"    | {finding.excerpt}")
    return "\n".join([*lines, f"    Remedy: {finding.remedy}", ""])


def as_annotation(finding: Finding) -> str:
    file = _escaped(finding.file).replace(":", "%3A").replace(",", "%2C")
    message = _escaped(f"{finding.message} {finding.remedy}")
    return f"::{finding.severity} file={file},line={finding.line},title={finding.rule}::{message}"


def summary(report: Report) -> str:
    waived = f", {report.waived:,} waived" if report.waived else ""
    checked = f" ({report.checked:,} checked)" if report.checked else ""
    hint = " `itemforge explain RULE` describes a rule." if report.findings else ""
    keys = f"{counted(report.proved, 'key')} proved, {report.unproved:,} unproved{checked}"
    pairs = f"{counted(report.pairs_proved, 'pair')} proved, {report.pairs - report.pairs_proved:,} unproved"
    counts = keys if not report.pairs else f"{keys}; {pairs}" if report.proved or report.unproved else pairs
    return (
        f"{counted(report.items, 'item')}: {counts}. "
        f"{counted(len(report.errors), 'error')}, {counted(len(report.warnings), 'warning')}{waived}.{hint}"
    )


@contextmanager
def refusing_errors(remedy: str) -> Iterator[None]:
    """Where a bank is refused for its errors, show the first few and exit with 1."""
    from itemforge.evaluation.selection import BankHasErrors

    try:
        yield
    except BankHasErrors as refusal:
        say("\n".join([*map(as_text, refusal.errors[:_ERRORS_SHOWN]), f"{refusal} {remedy}"]))
        raise click.exceptions.Exit(1) from None


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
