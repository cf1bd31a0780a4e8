from pathlib import Path

import click

from itemforge.cli._shared import PATH, say
from itemforge.cli.review._blind import BlindCommand


@click.command("write", cls=BlindCommand)
@click.argument("path", type=PATH, default=".", metavar="[FOLDER | PACKET]")
@click.option("--as", "name", metavar="NAME", help="Your name. A packet knows it already.")
@click.option("--recipe", metavar="RECIPE", help="Start with two-amounts, work-and-time, growth or changed-detail.")
def command(path: Path, name: str | None, recipe: str | None) -> None:
    """Write new questions from a recipe, with checks as you type.

    \b
    If you were sent a packet:   ... write ann.json
    If you work in the folder:   ... write --as ann
    """
    from itemforge.authoring.review.recipes import get_recipe
    from itemforge.authoring.writing.writer import open_writer
    from itemforge.tui.base import need_terminal
    from itemforge.tui.write import WriteApp

    first = get_recipe(recipe) if recipe else None
    writer = open_writer(path, name)
    need_terminal()
    say("Starting…")
    say(WriteApp(writer, first).work())
