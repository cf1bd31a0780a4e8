from pathlib import Path

import click

from itemforge.cli._shared import PATH, say
from itemforge.cli.review._blind import BlindCommand


@click.command("open", cls=BlindCommand)
@click.argument("packet", type=PATH)
def command(packet: Path) -> None:
    """Work through a packet that you were sent.

    Your work is saved as you go, in a file beside the packet. Run this again to carry on where you stopped.

    \b
    Example:
      ... review open ann.json
    """
    from itemforge.authoring.review.session import Session
    from itemforge.tui.base import need_terminal

    session = Session.open(packet)
    need_terminal()
    if session.packet.questions:
        from itemforge.tui.review import ReviewApp

        say(ReviewApp(session).work())
    else:
        from itemforge.authoring.writing.writer import PacketWriter
        from itemforge.tui.write import WriteApp

        say(WriteApp(PacketWriter(session)).work())
