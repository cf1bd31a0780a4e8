"""Options and output that several commands share."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import click

from itemforge.files.printable import printable

PATH = click.Path(path_type=Path, readable=False)  # the layers below say what is wrong with a path
OUTPUT = click.Path(path_type=Path, readable=False, allow_dash=True)

_REDRAW_SECONDS = 0.1
_LARGE_BANK_BYTES = 2_000_000

bank_paths = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
force_option = click.option("--force", is_flag=True, help="Replace what is there already.")
id_option = click.option("--id", "ids", multiple=True, help="Only this item, or this whole set. May be repeated.")
format_option = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True
)


class _Seed(click.IntRange):
    name = "seed"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        from itemforge.generators.secrecy import secret_seed

        return secret_seed() if value == "secret" else super().convert(value, param, ctx)


SEED = _Seed(0, 2**63 - 1)
"""A whole number, or `secret` for one that nobody can guess."""


def say(message: str) -> None:
    """A message or a summary, on standard error."""
    click.echo(printable(message), err=True)


def emit(result: str) -> None:
    """A result for people to read, on standard output."""
    click.echo(printable(result))


def aligned(rows: Sequence[Sequence[str]], *, words_last: bool = False) -> list[str]:
    """The lines of a table. The first column, and perhaps the last, holds words; the others hold figures."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    words = {0, len(widths) - 1} if words_last else {0}

    def padded(column: int, cell: str) -> str:
        space = " " * (widths[column] - cell_len(cell))
        return cell + space if column in words else space + cell

    return ["  ".join(padded(*placed) for placed in enumerate(row)).rstrip() for row in rows]


def is_large(files: Iterable[Path]) -> bool:
    """Whether work on these bank files takes long enough for a progress bar."""
    return sum(file.stat().st_size for file in files) >= _LARGE_BANK_BYTES


def validation_progress(files: Sequence[Path]) -> AbstractContextManager[Callable[[int], None]]:
    return progress("Validating", sum(file.stat().st_size for file in files), worth_it=is_large(files))


@contextmanager
def progress(label: str, total: int | None, *, worth_it: bool = True) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, where that is a terminal. Call what it yields with the amount just done."""
    if not (worth_it and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Drawn from here and not from a thread, so that the work may fork.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total)
        pending, due = 0, 0.0

        def advance(done: int) -> None:
            nonlocal pending, due
            pending += done
            if (now := time.monotonic()) >= due:
                bar.update(task, advance=pending, refresh=True)
                pending, due = 0, now + _REDRAW_SECONDS

        yield advance
