from pathlib import Path

import click

from itemforge.cli._shared import PATH, force_option, say


@click.command("init")
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--seeds-only", is_flag=True, help="Copy only the four seed sets of each bias and pair, for `expand` to grow."
)
@force_option
def command(folder: Path, seeds_only: bool, force: bool) -> None:
    """Start a workspace with a copy of the shipped bank.

    \b
    Examples:
      itemforge init study
      itemforge init study --seeds-only
    """
    from itemforge.authoring.init import init_workspace

    traps, pairs, items = init_workspace(folder, seeds_only=seeds_only, force=force)
    say(f"Copied {traps:,} traps and {pairs:,} pairs, {items:,} items in all, to {folder / 'items'}.")
    say("Their wording is model-written, and has not been screened or piloted with people.")
    step = "expand items/bias --to 16 --dry-run" if seeds_only else "validate items/"
    say(f"Next, in {folder}: itemforge {step}")
