"""A packet's app in a browser: on loopback, behind a secret link, on a page that asks nothing of any other host."""

import os
import secrets
import shlex
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from itemforge.bank.errors import ItemforgeError

_HOST = "127.0.0.1"


def serve(packet: Path, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` hears the link once it works."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise ItemforgeError(
            f"Could not use port {port}: {error.strerror}. Leave out --port, or choose another."
        ) from None
    address, secret = f"{_HOST}:{listener.getsockname()[1]}", secrets.token_hex(16)
    application = _application(packet, address, secret)
    link = f"http://{address}/{secret}/"
    web.run_app(application, sock=listener, print=lambda _: announce(link), access_log=None, shutdown_timeout=1)


def _application(packet: Path, address: str, secret: str) -> web.Application:
    # -P: a stray module in the reviewer's folder must not be imported.
    words = [sys.executable, "-P", "-m", "itemforge", "review", "open", str(packet.absolute())]
    server = Server(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))
    page = Path(__file__).with_name("page.html").read_text("utf-8").replace("SOCKET_URL", f"ws://{address}/{secret}/ws")
    nonce = secrets.token_hex(16)
    page = page.replace("NONCE", nonce)
    headers = {
        "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        f"script-src 'self' 'nonce-{nonce}'; connect-src ws://{address}; frame-ancestors 'none'",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
    }

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.path.removeprefix("/").partition("/")[0].encode(errors="replace")
        own_page = request.headers.get("Origin", f"http://{address}") == f"http://{address}"
        if not (secrets.compare_digest(given, secret.encode()) and own_page and request.host == address):
            raise web.HTTPForbidden(text="This link is not valid. Use the whole link that the command printed.")
        return await handler(request)

    async def index(_: web.Request) -> web.Response:
        return web.Response(text=page, content_type="text/html", headers=headers)

    async def add_slash(_: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{secret}/")

    application = web.Application(middlewares=[guard])
    application.add_routes(
        [
            web.get(f"/{secret}", add_slash),
            web.get(f"/{secret}/", index),
            web.get(f"/{secret}/ws", server.handle_websocket),
            web.static(f"/{secret}/static", server.statics_path),
        ]
    )
    return application
