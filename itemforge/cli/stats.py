from pathlib import Path

import click

from itemforge.cli._shared import bank_paths, emit, format_option, say


@click.command("stats")
@bank_paths
@format_option
def command(paths: tuple[Path, ...], style: str) -> None:
    """Show counts, balance, and what guessing without reading would score.

    \b
    Examples:
      itemforge stats items/
      itemforge stats items/bias --format json
    """
    import msgspec

    from itemforge.authoring.stats import bank_stats
    from itemforge.bank.files import bank_files, read_items
    from itemforge.cli._stats import as_text

    stats = bank_stats(placed.item for placed in read_items(bank_files(paths, say)))
    if style == "json":
        click.echo(msgspec.json.encode(stats))
    else:
        emit(as_text(stats))
