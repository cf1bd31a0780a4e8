from pathlib import Path

import click

from itemforge.cli._shared import emit, format_option
from itemforge.cli.review._bank import chosen_files, optional_paths


@click.command("status")
@optional_paths
@format_option
def command(paths: tuple[Path, ...], style: str) -> None:
    """Show progress, decisions and agreement.

    \b
    Examples:
      itemforge review status
      itemforge review status items/bias --format json
    """
    import msgspec

    from itemforge.authoring.review.assign import workspace_of
    from itemforge.authoring.review.summary import summarise
    from itemforge.bank.files import read_items
    from itemforge.cli.review._status_text import as_text

    files = chosen_files(paths)
    summary = summarise((one.item for one in read_items(files)), workspace_of(files))
    if style == "json":
        click.echo(msgspec.json.encode(summary))
    else:
        emit(as_text(summary))
