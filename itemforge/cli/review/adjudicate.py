from pathlib import Path

import click

from itemforge.cli._shared import say, validation_progress
from itemforge.cli.review._bank import chosen_files, optional_paths, supervisor_option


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
    with validation_progress(files) as advance:
        adjudication = Adjudication(files, name, advance)
    say(AdjudicateApp(adjudication).work())
