"""Checks of where a result is about to go."""

from collections.abc import Sequence
from pathlib import Path

import click

from itemforge.cli._shared import say

_FOREIGN = {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".pdf", ".doc", ".docx", ".html", ".parquet", ".sav"}


def check_suffix(output: Path | None, *fitting: str) -> None:
    """Refuse a name that promises another kind of file than is written."""
    if output and output.suffix.lower() in _FOREIGN - set(fitting):
        raise click.UsageError(f"This command cannot write {output.suffix}. End the name in {' or '.join(fitting)}.")


def warn_if_in_bank(output: Path) -> None:
    from itemforge.bank.workspace import Workspace

    if output.resolve().is_relative_to(Workspace.of(output.resolve().parent).items):
        say(f"Warning: {output} is inside items/, where it will be read as part of the bank. Move it out.")


def bring_history(sources: Sequence[Path], output: Path) -> None:
    """Have the reviews of `sources` follow the items that were written to `output`."""
    from itemforge.authoring.review.history import carry_history

    if reviews := carry_history(sources, output):
        say(f"Copied the review history to {reviews}. It holds people's names and notes, so do not publish it.")
