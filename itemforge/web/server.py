"""Serving packets' pages, each behind its own secret link. No reply names the tool, a path or another reviewer."""

import asyncio
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from itemforge.authoring.review.packet import Packet
from itemforge.authoring.review.recipes import get_recipe
from itemforge.authoring.review.session import ChangedElsewhere, Session
from itemforge.errors import ItemforgeError
from itemforge.limits import MAX_LINE_BYTES
from itemforge.web.page import page_of
from itemforge.web.steps import RemoteSession

T = TypeVar("T")

_USUAL_PORTS = range(20_000, 30_000)  # below those that systems hand out at random
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_SESSIONS = web.AppKey("sessions", dict[bytes, RemoteSession])


class _Step(msgspec.Struct):
    known: int
    step: dict[str, Any] | None = None  # None only asks for news
    example: str = ""


class _Form(msgspec.Struct):
    recipe: str
    fields: dict[str, str] = {}
    example: str = ""


def secret_of(packet: Packet) -> str:
    """The secret in a packet's link. It follows from the packet's random salt, so it is the same at every start."""
    return blake2b(f"{packet.salt}{packet.packet}".encode(), digest_size=16, person=b"link").hexdigest()


def usual_port(path: Path) -> int:
    """The same for every start on `path`, so that links stay good."""
    return _USUAL_PORTS[int.from_bytes(blake2b(bytes(path.resolve()), digest_size=4).digest()) % len(_USUAL_PORTS)]


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ItemforgeError(
            f"Could not listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from None


def serve(sessions: Sequence[Session], listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until interrupted. `ready` is called once the links work."""
    logging.getLogger("aiohttp").addHandler(logging.NullHandler())  # its tracebacks would show the tool's name
    web.run_app(application(sessions), sock=listener, print=lambda _: ready(), access_log=None, shutdown_timeout=5)


def application(sessions: Sequence[Session]) -> web.Application:
    app = web.Application(middlewares=[_guard], client_max_size=MAX_LINE_BYTES)
    app[_SESSIONS] = {_digest(secret_of(session.packet)): RemoteSession(session) for session in sessions}
    app.add_routes(
        [
            web.get("/{secret}", _add_slash),
            web.get("/{secret}/", _page),
            web.post("/{secret}/steps", _steps),
            web.post("/{secret}/check", _check),
            web.post("/{secret}/example", _example),
        ]
    )
    return app


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    response: web.StreamResponse
    if _digest(request.match_info.get("secret", "")) not in request.app[_SESSIONS]:
        response = web.Response(status=403, text="This link is not valid. Use the whole link that you were given.")
    else:
        try:
            response = await handler(request)
        except ItemforgeError as error:
            response = _json({"problem": str(error)}, 422)
        except web.HTTPRequestEntityTooLarge:
            response = _json({"problem": "That is too long to save. Shorten it."}, 413)
    response.headers.update(_HEADERS)
    return response


async def _add_slash(request: web.Request) -> web.Response:
    # Relative, so that it holds under a proxy's prefix.
    return web.Response(status=307, headers={"Location": f"{request.match_info['secret']}/"})


async def _page(request: web.Request) -> web.Response:
    page = await asyncio.to_thread(page_of, _session(request).session.packet, served=True)
    response = web.Response(body=page, content_type="text/html", charset="utf-8")
    response.enable_compression()
    return response


async def _steps(request: web.Request) -> web.Response:
    """Record a step, if one is sent and the page is up to date. The reply has every event that the page lacks."""
    remote, sent = _session(request), await _body(request, _Step)

    def work() -> web.Response:
        with suppress(ChangedElsewhere):  # the page sees from the events that its step is not among them
            if sent.step is not None:
                remote.take(sent.known, sent.step, sent.example)
        return _json(remote.news(sent.known)._asdict())

    return await asyncio.to_thread(work)


async def _check(request: web.Request) -> web.Response:
    remote, form = _session(request), await _body(request, _Form)

    def work() -> web.Response:
        with remote.lock:
            examined = remote.writer.check(get_recipe(form.recipe), form.fields, form.example)
        return _json({"checks": [check._asdict() for check in examined.checks]})

    return await asyncio.to_thread(work)


async def _example(request: web.Request) -> web.Response:
    remote, form = _session(request), await _body(request, _Form)

    def work() -> web.Response:
        with remote.lock:
            return _json(remote.writer.example(get_recipe(form.recipe)))

    return await asyncio.to_thread(work)


def _session(request: web.Request) -> RemoteSession:
    return request.app[_SESSIONS][_digest(request.match_info["secret"])]


def _digest(secret: str) -> bytes:
    """Secrets are looked up by their hash, so that the time of a look-up tells nothing of them."""
    return blake2b(secret.encode(errors="replace")).digest()


async def _body(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise ItemforgeError("That could not be read. Reload the page.") from None


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")
