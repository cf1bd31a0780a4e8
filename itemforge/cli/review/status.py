from pathlib import Path

import click

from itemforge.cli._shared import emit
from itemforge.cli.review._bank import chosen_files, optional_paths


@click.command("status")
@optional_paths
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with the rule and instructions too.")
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Show progress, decisions and agreement.

    \b
    Examples:
      itemforge review status
      itemforge review status items/bias --json
    """
    import msgspec

    from itemforge.authoring.review.assign import workspace_of
    from itemforge.authoring.review.summary import summarise
    from itemforge.bank.files import read_items
    from itemforge.cli.review._status_text import as_text

    files = chosen_files(paths)
    summary = summarise((one.item for one in read_items(files)), workspace_of(files))
    if as_json:
        click.echo(msgspec.json.encode(summary))
    else:
        emit(as_text(summary))
