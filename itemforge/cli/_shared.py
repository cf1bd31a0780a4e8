"""Options and output that several commands share."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from itemforge.files.printable import printable

PATH = click.Path(path_type=Path, readable=False)  # the layers below say what is wrong with a path
OUTPUT = click.Path(path_type=Path, readable=False, allow_dash=True)

_REDRAW_SECONDS = 0.1

bank_paths = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
force_option = click.option("--force", is_flag=True, help="Replace what is there already.")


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
