"""The bank that a supervisor's command means when it names none."""

from pathlib import Path

import click

from itemforge.cli._shared import PATH, say

optional_paths = click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")


def chosen_files(paths: tuple[Path, ...]) -> list[Path]:
    from itemforge.bank.errors import ItemforgeError
    from itemforge.bank.files import bank_files
    from itemforge.bank.workspace import Workspace

    items = Workspace.of(Path()).items
    if not paths and not items.is_dir():
        raise ItemforgeError("There is no items/ folder here. Name the bank's file or folder.")
    return bank_files(paths or [items], say)
