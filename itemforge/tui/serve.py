"""A packet's app in a browser: on loopback, behind a secret link, on a page that asks nothing of any other host."""

import logging
import os
import secrets
import shlex
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.app_service import AppService
from textual_serve.server import Server, to_int

from itemforge.errors import ItemforgeError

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
    logging.getLogger("aiohttp").addHandler(logging.NullHandler())  # its tracebacks would show the tool's name
    link = f"http://{address}/{secret}/"
    web.run_app(application, sock=listener, print=lambda _: announce(link), access_log=None, shutdown_timeout=10)


class _Windows:
    """One process an open page. textual-serve's own handler does not wait for it, and Ctrl+C ends in a traceback."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._sockets: set[web.WebSocketResponse] = set()

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(heartbeat=15)
        await page.prepare(request)
        service = AppService(
            self._server.command,
            write_bytes=page.send_bytes,
            write_str=page.send_str,
            close=page.close,  # type: ignore[arg-type]
            download_manager=self._server.download_manager,
        )
        self._sockets.add(page)
        await service.start(to_int(request.query.get("width", ""), 80), to_int(request.query.get("height", ""), 24))
        try:
            await self._server._process_messages(page, service)
        finally:
            self._sockets.discard(page)
            with suppress(ConnectionError):  # its last words, to a page that has gone
                await service.stop()
            if process := service._process:
                await service.send_meta({"type": "quit"})
                await process.communicate()
        return page

    async def close(self, _: web.Application) -> None:
        for page in list(self._sockets):
            await page.close()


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

    windows = _Windows(server)
    application = web.Application(middlewares=[guard])
    application.on_shutdown.append(windows.close)
    application.add_routes(
        [
            web.get(f"/{secret}", add_slash),
            web.get(f"/{secret}/", index),
            web.get(f"/{secret}/ws", windows.handle),
            web.static(f"/{secret}/static", server.statics_path),
        ]
    )
    return application
