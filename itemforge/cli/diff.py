import sys
from pathlib import Path

import click

from itemforge.cli._shared import PATH, emit
from itemforge.files.printable import excerpt


@click.command("diff")
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def command(old: Path, new: Path, form: str) -> None:
    """Show how two banks or releases differ, item by item.

    Items are matched by id. Each change says whether earlier scores still hold. Origins, flags and extra columns are
    not compared, so a bank equals its release.

    \b
    Example:
      itemforge diff traps-v1 items/
    """
    from itemforge.bank.files import bank_files
    from itemforge.evaluation.release.diff import CONSEQUENCES, compare, items_by_id

    difference = compare(items_by_id(bank_files([old])), items_by_id(bank_files([new])))
    if form == "json":
        sys.stdout.buffer.write(difference.as_json())
        return
    for change in difference.changed:
        emit(f"Changed {change.id}. {CONSEQUENCES[change.scores]}")
        for name, before, after in change.in_words:
            emit(f"  {name}\n    was: {' '.join(before.splitlines())}\n    is:  {' '.join(after.splitlines())}")
    for verb, items in (("Removed", difference.removed), ("Added", difference.added)):
        for item in items:
            emit(f"{verb} {item.id}: {excerpt(item.question, 70)}")
    emit(difference.summary)
