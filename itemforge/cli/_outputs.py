"""Checks of where a result is about to go."""

from collections.abc import Sequence
from pathlib import Path

from itemforge.cli._shared import say


def warn_if_in_bank(output: Path) -> None:
    from itemforge.bank.workspace import Workspace

    if output.resolve().is_relative_to(Workspace.of(output.resolve().parent).items):
        say(f"Warning: {output} is inside items/, where it will be read as part of the bank. Move it out.")


def bring_history(sources: Sequence[Path], output: Path) -> None:
    """Have the reviews of `sources` follow the items that were written to `output`."""
    from itemforge.authoring.review.history import carry_history

    if reviews := carry_history(sources, output):
        say(f"Copied the review history to {reviews}. It holds people's names and notes, so do not publish it.")
