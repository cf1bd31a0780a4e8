from pathlib import Path
from typing import Literal

import click

from itemforge.cli._analysis import condition_option, on_option
from itemforge.cli._outputs import bring_history, warn_if_in_bank
from itemforge.cli._shared import OUTPUT, PATH, bank_paths, force_option, say
from itemforge.errors import ItemforgeError
from itemforge.files.printable import counted, listed
from itemforge.files.suffixes import check_suffix


class _TakesSeveralScores(click.Command):
    """Reads `--scores A B` as `--scores A --scores B`, so that a shell's pattern works there."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for arg in args:
            follows = spread[-2:-1] == ["--scores"] or "".join(spread[-1:]).startswith("--scores=")
            spread += ["--scores", arg] if follows and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, spread)


@click.command("select", cls=_TakesSeveralScores)
@bank_paths
@click.option("--scores", multiple=True, required=True, type=PATH, metavar="SCORES...", help="The pilot's scores.")
@click.option("-n", "count", type=click.IntRange(1), required=True, metavar="N", help="How many sets to keep in all.")
@click.option("-o", "--output", type=OUTPUT, required=True, help="The bank file to write.")
@on_option
@condition_option
@force_option
def command(
    paths: tuple[Path, ...],
    scores: tuple[Path, ...],
    count: int,
    output: Path,
    on: Literal["people", "models"] | None,
    conditions: tuple[str, ...],
    force: bool,
) -> None:
    """Keep the sets that measured best in a pilot.

    Sets stay whole, and each family gets an equal number. Each kept item records the selection, so that a release's
    methods can state it.

    \b
    Example:
      itemforge select items/ --scores pilot.jsonl -n 40 -o final/bank.jsonl
    """
    from itemforge.bank.files import bank_files
    from itemforge.evaluation.analysis.select import select
    from itemforge.evaluation.release.selections import selection_statement
    from itemforge.files.writing import STDOUT, refuse_to_replace, write_jsonl

    check_suffix(output, ".jsonl")
    files = bank_files(paths, say)
    if output.resolve() in {path.resolve() for path in (*files, *scores)}:
        raise ItemforgeError(f"{output} is one of the inputs, and the rest of it would be lost. Name a new file.")
    refuse_to_replace(output, force)
    choice = select(files, scores, count, on=on, conditions=listed(conditions))
    write_jsonl(output, choice.items, force=force)
    say(selection_statement(choice.record))
    say(f"Sets by family: {', '.join(f'{name} {kept:,}' for name, kept in choice.families.items())}.")
    if choice.ineligible:
        say(f"Sets that could not be kept: {', '.join(f'{why} {n:,}' for why, n in choice.ineligible.most_common())}.")
    if choice.flagged:
        say(f"Kept for want of better in their family: {counted(choice.flagged, 'set')} that `analyse` flags.")
    if "spread" in choice.record.by:
        say("There are too few respondents to estimate discrimination, so these sets may not measure any better.")
    if output != STDOUT:
        say(f"Wrote {counted(len(choice.items), 'item')} to {output}. Measure on fresh respondents: these chose them.")
        bring_history(files, output)
        warn_if_in_bank(output)
