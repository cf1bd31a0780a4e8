from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from itemforge.cli._outputs import bring_history, warn_if_in_bank
from itemforge.cli._shared import OUTPUT, PATH, SEED, force_option, say
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted
from itemforge.files.suffixes import check_suffix

if TYPE_CHECKING:
    from itemforge.bank.item import Item


@click.command("refresh")
@click.argument("path", type=PATH)
@click.option(
    "--seed", type=SEED, default="secret", metavar="N|secret", help="Each gives another form. Default: secret."
)
@click.option(
    "-o", "--output", type=OUTPUT, help="A folder, a .jsonl file or -. Default: forms/seedN, or forms/secret-N."
)
@click.option("--against", multiple=True, type=PATH, help="Share no item with this form either. May be repeated.")
@force_option
def command(path: Path, seed: int, output: Path | None, against: tuple[Path, ...], force: bool) -> None:
    """Make a parallel form of a bank, with no item in common.

    It has the same families, stories, counts and key positions. Items that cannot be made again are named and left
    out, and the exit status is then 1.

    \b
    Example:
      itemforge refresh items/bias -o form-b
    """
    from itemforge.authoring.refresh import fresh_form
    from itemforge.bank.files import bank_files
    from itemforge.files.writing import STDOUT

    check_suffix(output, ".jsonl")
    files = bank_files([path], say)
    output = output or _default_folder(path, seed)
    names = _file_names(path, files, output)
    form = fresh_form(files, seed, bank_files(against, say), say)
    for (item, file, line), reason in form.missed:
        say(f"{file}:{line}: cannot make {item.id} again: {reason}.")
    if form.items:
        _write(form.items, output, names, force)
    written = sum(map(len, form.items.values()))
    say(
        f"Wrote {counted(written, 'new item')} to {output}. They are unreviewed." if written else "Nothing was written."
    )
    if written and output != STDOUT:
        bring_history(files, output)
        warn_if_in_bank(output)
    if form.rejected:
        say(f"Left out {counted(form.rejected, 'set')} that reviewers rejected.")
    if form.missed or not written:
        say(f"Left out {counted(len(form.missed), 'item')} that cannot be made again. New stories would replace them.")
        raise click.exceptions.Exit(1)


def _file_names(bank: Path, files: list[Path], output: Path) -> dict[Path, Path]:
    """The name that each file has in the folder `output`; none where `output` is one file."""
    from itemforge.files.writing import STDOUT

    names = {file: file.relative_to(bank) if bank.is_dir() else Path(file.name) for file in files}
    is_one_file = output == STDOUT or output.suffix == ".jsonl"
    targets = [output] if is_one_file else [output / name for name in names.values()]
    if {target.resolve() for target in targets} & {file.resolve() for file in files}:
        raise ItemforgeError(f"{output} is the bank itself. Write the new form elsewhere.")
    return {} if is_one_file else names


def _write(by_file: "Mapping[Path, Sequence[Item]]", output: Path, names: dict[Path, Path], force: bool) -> None:
    from itemforge.files.writing import atomic_folder, write_jsonl

    if not names:
        write_jsonl(output, (item for items in by_file.values() for item in items), force=force)
        return
    with atomic_folder(output, force=force) as draft:
        for file, items in by_file.items():
            write_jsonl(draft / names[file], items)


def _default_folder(bank: Path, seed: int) -> Path:

    from itemforge.bank.workspace import Workspace
    from itemforge.generators.secrecy import is_guessable

    forms = Workspace.of(bank).root / "forms"
    if is_guessable(seed):
        return forms / f"seed{seed}"
    return next(folder for number in count(1) if not (folder := forms / f"secret-{number}").exists())
