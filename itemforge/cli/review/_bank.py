"""The bank that a supervisor's command means when it names none."""

import getpass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from itemforge.cli._shared import PATH, say
from itemforge.errors import ItemforgeError

if TYPE_CHECKING:
    from itemforge.bank.workspace import Workspace

optional_paths = click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
bank_option = click.option("--bank", type=PATH, help="The bank that the packets came from.  [default: this workspace]")
supervisor_option = click.option(
    "--as",
    "name",
    default=getpass.getuser,
    metavar="NAME",
    help="Your name, for the log.  [default: your login]",
)


def chosen_files(paths: tuple[Path, ...]) -> list[Path]:
    from itemforge.bank.files import bank_files
    from itemforge.bank.workspace import Workspace

    items = Workspace.of(Path()).items
    if not paths and not items.is_dir():
        raise ItemforgeError("There is no items/ folder here. Name the bank's file or folder.")
    return bank_files(paths or [items], say)


def chosen_workspace(bank: Path | None, file: Path) -> "Workspace":
    """The one named by --bank; else this one, if it has reviews; else the one that holds `file`."""
    from itemforge.bank.workspace import Workspace

    if bank and not bank.exists():
        raise ItemforgeError(f"{bank} does not exist. Name the bank that the packets came from.")
    workspace = Workspace.of(bank or Path())
    return workspace if bank or workspace.reviews.is_dir() else Workspace.of(file)
