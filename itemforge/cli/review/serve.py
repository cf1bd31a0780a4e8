from pathlib import Path
from typing import TYPE_CHECKING

import click

from itemforge.cli._shared import PATH, emit, say
from itemforge.cli.review._blind import BlindCommand
from itemforge.errors import ItemforgeError

if TYPE_CHECKING:
    from socket import socket

    from itemforge.authoring.review.session import Session

_LOOPBACK = "127.0.0.1"


@click.command("serve", cls=BlindCommand)
@click.argument("path", type=PATH, metavar="PACKET|FOLDER")
@click.option("--port", type=click.IntRange(0, 65535), help="By default the same at each start; 0 is any that is free.")
@click.option("--host", default=_LOOPBACK, show_default=True, help="The address to listen on.")
@click.option("--public-url", metavar="URL", help="The address of your tunnel or proxy, to print the links with.")
def command(path: Path, port: int | None, host: str, public_url: str | None) -> None:
    """Serve packets to web browsers.

    It prints a secret link for each packet, which is the same at every start. Answers are saved beside the packets.

    \b
    Examples:
      ... review serve ann.json
      ... review serve packets/ --port 8000 --public-url https://lab.example.org/questions
    """
    import socket

    from itemforge.web.server import secret_of, serve

    if public_url and not public_url.startswith(("http://", "https://")):
        raise click.UsageError("--public-url must start with https:// or http://.")
    sessions = _sessions(path)
    listener = _listener(path, host, port)
    shown = socket.gethostname() if host in ("0.0.0.0", "::", "") else f"[{host}]" if ":" in host else host
    local = f"http://{shown}:{listener.getsockname()[1]}"

    def announce() -> None:
        say(f"Listening on {local}. Leave this window open, and press Ctrl+C here to stop.")
        if host not in (_LOOPBACK, "localhost", "::1"):
            say("Warning: the connection is not encrypted, so others on this network can read the links and answers.")
        for session in sessions:
            link = f"{(public_url or local).rstrip('/')}/{secret_of(session.packet)}/"
            emit(f"{session.by.name}: {link}" if path.is_dir() else link)

    serve(sessions, listener, announce)
    if names := [session.log.name for session in sessions if session.log.exists()]:
        say(f"All work is saved beside the packets, for the supervisor to merge: {', '.join(names)}")


def _sessions(path: Path) -> "list[Session]":
    from itemforge.authoring.review.session import Session

    if not path.is_dir():
        return [Session.open(path)]
    sessions = {}
    for file in sorted([*path.glob("[!.]*.json"), *path.glob("[!.]*.html")]):
        try:
            session = Session.open(file)
            sessions[session.packet.packet] = session
        except ItemforgeError as error:  # one damaged file must not stop everyone's work
            say(f"Warning: {file.name} is not served. {error}")
    if not sessions:
        raise ItemforgeError(f"{path} holds no packet. Name the folder that `review assign` wrote.")
    return list(sessions.values())


def _listener(path: Path, host: str, port: int | None) -> "socket":
    from itemforge.web.server import listen, usual_port

    if port is not None:
        return listen(host, port)
    try:
        return listen(host, usual_port(path))
    except ItemforgeError:
        listener = listen(host, 0)
        say(f"Warning: the usual port, {usual_port(path)}, is taken. These links hold only until you stop.")
        return listener
