from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from itemforge.cli._analysis import condition_option, on_option, print_analysis
from itemforge.cli._shared import PATH, force_option, say
from itemforge.files.printable import listed

if TYPE_CHECKING:
    from itemforge.evaluation.analysis.run import Analysis


@click.command("analyse")
@click.argument("scores", nargs=-1, required=True, type=PATH)
@click.option("--tables", type=PATH, metavar="DIR", help="Write each table as a CSV file in this folder.")
@click.option("--bank", type=PATH, help="The bank whose flagged items go to adjudicate.  [default: the workspace's]")
@on_option
@condition_option
@click.option("--difference", default=10.0, show_default=True, metavar="POINTS", help="The difference to plan for.")
@click.option("--power", default=0.8, show_default=True, help="The chance of finding it.")
@click.option("--per-person", type=int, metavar="N", help="Plan for N traps a person.  [default: as in the pilot]")
@click.option("--story-sd", type=float, metavar="POINTS", help="How it varies by story.  [default: half its size]")
@force_option
def command(
    scores: tuple[Path, ...],
    tables: Path | None,
    bank: Path | None,
    on: Literal["people", "models"] | None,
    conditions: tuple[str, ...],
    force: bool,
    **goal: Any,
) -> None:
    """Show how well each item measures, and how large a study must be.

    It gives each item's difficulty, discrimination and lure's pull, the reliability of each family, and agreement
    between people and models. Flagged items are listed in `review adjudicate`.

    \b
    Examples:
      itemforge analyse people.jsonl models.jsonl --tables analysis/
      itemforge analyse people.jsonl --difference 15 --power 0.9
    """
    from itemforge.bank.files import bank_files
    from itemforge.bank.workspace import Workspace
    from itemforge.evaluation.analysis.planning import Goal
    from itemforge.evaluation.analysis.run import analyse
    from itemforge.evaluation.report.files import write_csvs
    from itemforge.files.writing import refuse_to_replace

    if tables:
        refuse_to_replace(tables / "items.csv", force)
    files = bank_files([bank], say) if bank else []
    analysis = analyse(scores, on=on, conditions=listed(conditions), goal=Goal(**goal))
    if tables:
        write_csvs(analysis.tables.values(), tables, force=force, unfilled=analysis.unfilled)
    print_analysis(analysis)
    say(f"Wrote {tables}." if tables else "For every item's figures, add --tables DIR.")
    near = (Workspace.of(path).items for path in (Path(), *scores))
    if not files and (items := next((folder for folder in near if any(folder.rglob("*.jsonl"))), None)):
        files = bank_files([items])
    _refer(analysis, files)


def _refer(analysis: "Analysis", files: list[Path]) -> None:
    from itemforge.evaluation.analysis.referral import refer_flagged

    if files:
        for message in refer_flagged(analysis, files).summary():
            say(message)
    elif "flags" in analysis.tables:
        say("To send the flagged items to `itemforge review adjudicate`, name their bank with --bank.")
