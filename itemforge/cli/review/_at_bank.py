from pathlib import Path

import click

from itemforge.cli._shared import PATH, say
from itemforge.cli.review._blind import BlindCommand


@click.command(cls=BlindCommand)
@click.argument("path", type=PATH)
@click.option("--as", "name", required=True, metavar="NAME", help="Your name. Use the same one each time.")
@click.option("-n", "--limit", type=click.IntRange(min=1), help="Take only about this many new questions.")
def command(path: Path, name: str, limit: int | None) -> None:
    """Answer and judge the questions in PATH. Run it again to carry on where you stopped.

    \b
    Example:
      ... review items/ --as ann
    """
    from itemforge.authoring.review.at_bank import session_at_bank
    from itemforge.tui.base import need_terminal
    from itemforge.tui.review import ReviewApp

    need_terminal()
    if session := session_at_bank(path, name, limit):
        say(ReviewApp(session, send_back=False).work())
    else:
        say(f"Nothing in {path} is left for {name} to review. You are not shown questions that you wrote or edited.")
