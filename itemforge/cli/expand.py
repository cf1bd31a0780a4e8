from pathlib import Path

import click

from itemforge.cli._model import model_options, reply_tokens_option
from itemforge.cli._names import family_option
from itemforge.cli._shared import PATH, say
from itemforge.llm.options import ModelOptions


@click.command("expand")
@click.argument("path", type=PATH)
@click.option("--to", "target", type=click.IntRange(1, 100_000), default=16, show_default=True, help="Traps a family.")
@family_option
@click.option("--offline", is_flag=True, help="Use the built-in stories, and no model.")
@click.option("--free", is_flag=True, help="Have the model write whole items, whose keys are then unproved.")
@click.option("--rules", type=PATH, help="A text file of construction rules. Default: stories/FAMILY.md, if it exists.")
@click.option("--check-model", metavar="NAME", help="Solves each draft blind. Default: the model that drafts.")
@click.option("--retries", type=click.IntRange(0, 20), default=2, show_default=True, help="For a rejected draft.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="For the numbers that fill the stories.")
@click.option("--dry-run", is_flag=True, help="Show the prompts and the expected cost. Send and change nothing.")
@model_options
@reply_tokens_option
def command(
    path: Path,
    target: int,
    families: tuple[str, ...],
    offline: bool,
    free: bool,
    rules: Path | None,
    check_model: str | None,
    retries: int,
    seed: int,
    dry_run: bool,
    asking: ModelOptions,
    max_reply_tokens: int | None,
) -> None:
    """Grow each family in PATH from its seeds, in place.

    A model writes new stories, and the code fills in the numbers and derives the keys. An interrupted run resumes
    without paying twice. Items that reviewers reject stop counting, so running again tops each family up.

    \b
    Examples:
      itemforge expand items/bias --to 16 --offline
      itemforge expand items/bias --to 16 --dry-run
      itemforge expand items/bias --family framing --base-url http://127.0.0.1:8080/v1 --model local
    """
    from itemforge.authoring.expansion.growing_families import survey
    from itemforge.bank.files import bank_files
    from itemforge.bank.workspace import Workspace
    from itemforge.cli import _expand
    from itemforge.files.locks import locked

    if offline and (free or rules):
        raise click.UsageError("--free and --rules are for a model. Leave them out with --offline.")
    bank_files([path])  # a mistyped path gets its error before a lock makes a folder for it
    workspace = Workspace.of(path)
    settings = workspace.settings().model
    with locked(workspace.items, say):  # `generate` or a second run waits, and so makes nothing twice
        growing_families = survey(path, target, families, say)
        if offline:
            _expand.offline(growing_families, workspace, seed, dry_run)
        elif any(growing.missing for growing in growing_families):
            from itemforge.authoring.expansion.grower import Method

            checker = check_model or settings.check_model
            method = Method(free, rules, checker, retries, seed, max_reply_tokens)
            (_expand.dry_run if dry_run else _expand.online)(growing_families, workspace, method, asking)
        else:
            say(f"Every family has {target:,} traps or more. There is nothing to do.")
    if not dry_run and any(growing.missing for growing in growing_families):
        raise click.exceptions.Exit(1)
