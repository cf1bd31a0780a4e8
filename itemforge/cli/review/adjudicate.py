from pathlib import Path

import click

from itemforge.cli._shared import progress, say
from itemforge.cli.review._bank import chosen_files, optional_paths, supervisor_option

_LONG_RUN_BYTES = 2_000_000


@click.command("adjudicate")
@optional_paths
@supervisor_option
def command(paths: tuple[Path, ...], name: str) -> None:
    """Settle disagreements, and edit questions.

    This screen shows keys, and logs each one that it shows.

    \b
    Examples:
      itemforge review adjudicate
      itemforge review adjudicate items/crt --as sam
    """
    from itemforge.authoring.review.adjudication import Adjudication
    from itemforge.tui.adjudicate import AdjudicateApp
    from itemforge.tui.base import need_terminal

    files = chosen_files(paths)
    need_terminal()
    size = sum(file.stat().st_size for file in files)
    with progress("Validating", size, worth_it=size >= _LONG_RUN_BYTES) as advance:
        adjudication = Adjudication(files, name, advance)
    say(AdjudicateApp(adjudication).work())
