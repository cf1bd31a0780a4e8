from pathlib import Path

import click

from itemforge.cli._shared import PATH, emit, say
from itemforge.cli.review._blind import BlindCommand


@click.command("serve", cls=BlindCommand)
@click.argument("packet", type=PATH)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any that is free.")
def command(packet: Path, port: int) -> None:
    """Work through a packet in a web browser.

    It prints a private link, which works only on this computer and only while the command runs.

    \b
    Example:
      ... review serve ann.json
    """
    from itemforge.authoring.review.session import Session
    from itemforge.errors import ItemforgeError

    session = Session.open(packet)
    try:
        from itemforge.tui.serve import serve
    except ModuleNotFoundError:
        raise ItemforgeError(
            "The browser version is not installed. Run `pip install textual-serve`, or use `review open` instead."
        ) from None

    def announce(link: str) -> None:
        say("Open this link in your browser. Leave this window open, and press Ctrl+C here when you have finished.")
        emit(link)

    serve(packet, port, announce)
    if session.log.exists():
        say(f"Your work is saved. When you have finished, send this file to your supervisor:\n{session.log}")
