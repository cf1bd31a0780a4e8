from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from itemforge.cli._names import completing, families_and_groups
from itemforge.cli._shared import OUTPUT, SEED, force_option
from itemforge.files.printable import listed
from itemforge.files.suffixes import check_suffix


@click.command("generate")
@click.argument("families", nargs=-1, metavar="[FAMILY]...", shell_complete=completing(families_and_groups))
@click.option("--type", "crt_type", type=click.Choice(["1", "2", "3"]), help="With `crt`: only this classic problem.")
@click.option("-n", "n", type=click.IntRange(min=1), default=10, show_default=True, help="How many traps a family.")
@click.option(
    "--seed", type=SEED, metavar="N|secret", help="The same seed gives the same items. Default: secret, or 0 with -o."
)
@click.option("--with-controls", is_flag=True, help="Add each trap's control, and its twin, arithmetic or probe.")
@click.option("--varied", is_flag=True, help="Vary the structure too: periods, factors, shares, units.")
@click.option("--with-unanswerable", is_flag=True, help="Add to each set a version that lacks a needed number.")
@click.option(
    "--distractors", type=click.IntRange(min=0), default=0, metavar="N", help="Add N facts that do not matter."
)
@click.option(
    "--steps", type=click.IntRange(min=1), default=1, metavar="N", help="Chain N problems, one of them the trap."
)
@click.option("--embedded", is_flag=True, help="Put each problem inside a long, everyday request.")
@click.option("--story", "stories", multiple=True, metavar="NAME", help="Use only this story. May be repeated.")
@click.option("-o", "--output", type=OUTPUT, help="The file to write, or -. Default: new ones in items/generated/.")
@force_option
def command(
    families: tuple[str, ...], crt_type: str | None, seed: int | None, output: Path | None, force: bool, **settings: Any
) -> None:
    """Make new items of one family or several.

    `crt`, `bias` and `pairs` name all the families of their kind. Without -o, nothing that items/ already holds is
    made again. With no family, it makes the bank that itemforge.toml describes.

    \b
    Examples:
      itemforge generate crt --type 3 -n 50
      itemforge generate crt --type 1 -n 200 --seed 7 --varied --with-controls -o pairs.jsonl
      itemforge generate bias crt-snail -n 8 --with-controls
      itemforge generate crt1 --with-controls --with-unanswerable --distractors 2 --steps 3 --embedded
    """
    from itemforge.bank.workspace import BankPart
    from itemforge.cli._generate import add_to_workspace, generate_to_file, make_described_bank
    from itemforge.generators.secrecy import secret_seed

    names = _with_type(listed(families), crt_type)
    if not names:
        context = click.get_current_context()
        if any(context.get_parameter_source(name) != ParameterSource.DEFAULT for name in context.params.keys() - _BARE):
            raise click.UsageError("Name a family, such as crt1. `itemforge families` lists them.")
        make_described_bank(force)
        return
    check_suffix(output, ".jsonl")
    if seed is None:  # a file named with -o depends on the command alone, so that a script gives it again
        seed = 0 if output else secret_seed()
    part = BankPart(file=str(output or ""), families=names, seed=seed, **settings)
    if output:
        generate_to_file(part, force)
    else:
        add_to_workspace(part)


_BARE = {"families", "force"}  # all else comes from itemforge.toml where no family is named


def _with_type(names: list[str], crt_type: str | None) -> tuple[str, ...]:
    if crt_type and not {"crt", f"crt{crt_type}"} & set(names):
        raise click.UsageError("--type goes with `crt` only. Leave it out, or add `crt`.")
    return tuple(f"crt{crt_type}" if crt_type and name == "crt" else name for name in names)
