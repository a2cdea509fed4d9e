"""Serves the page and its API on the loopback address. The game is only ever touched from the event loop."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import TutelageError
from ..protocol import messages as say
from ..protocol import screens
from ..protocol.requests import AnyCommand
from ..protocol.session import PlaySession
from .hot_reload import reload_on_edit

LOOPBACK, USUAL_PORT = "127.0.0.1", 7425
_PAGE = Path(__file__).with_name("page")
# Not left to `mimetypes`, which on Windows asks a registry that often calls scripts plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def listen(port: int | None) -> socket.socket:
    """With no port asked for, the usual one, or any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise TutelageError(say.NO_PORT(port=port, cause=error.strerror.partition(" (")[0])) from None  # type: ignore[union-attr]
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else a reply's body waits 40 ms behind its head
    return listener


def serve(session: PlaySession, listener: socket.socket) -> None:
    app = _own_page_only(_application(session), listener.getsockname()[1])
    uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False)).run([listener])


def _own_page_only(app: ASGIApp, port: int) -> ASGIApp:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            own = f"http://{headers.get('host')}"
            if headers.get("host") not in hosts or headers.get("origin", own) != own:
                answer = PlainTextResponse(say.FOREIGN, 403)
        await answer(scope, receive, send_strictly)

    return guarded


def _json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content, enc_hook=str), status, media_type="application/json")


def _asked(request: Request) -> screens.Asked:
    return msgspec.convert(dict(request.query_params), screens.Asked)


def _application(session: PlaySession) -> Starlette:
    files = {file.name: file for file in _PAGE.iterdir() if file.suffix in _TYPES}

    async def page(request: Request) -> Response:
        file = files.get(request.path_params.get("name", "index.html"))
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix]) if file else Response(status_code=404)

    async def turn(request: Request) -> Response:
        return _json(session.turn)

    async def view(request: Request) -> Response:
        return _json(screens.view(session, _asked(request)))

    async def command(request: Request) -> Response:
        asked = _asked(request)
        given = msgspec.json.decode(await request.body(), type=AnyCommand)
        if given.turn != session.turn:
            return _json(screens.view(session, asked) | {"why": say.STALE}, 409)
        why = session.play(lambda: given.apply(session))
        return _json(screens.view(session, asked) | {"why": why})

    async def misunderstood(request: Request, error: Exception) -> Response:
        return PlainTextResponse(say.BAD_REQUEST(cause=error), 400)

    @asynccontextmanager
    async def watching(app: Starlette) -> AsyncIterator[None]:
        stop = asyncio.Event()
        watcher = asyncio.create_task(reload_on_edit(session, stop))
        yield
        session.close()  # here too, as uvicorn raises SIGTERM again once it has stopped
        stop.set()
        await watcher

    routes = [
        Route("/", page),
        Route("/{name}", page),
        Route("/api/turn", turn),
        Route("/api/view", view),
        Route("/api/command", command, methods=["POST"]),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((msgspec.DecodeError, UnicodeDecodeError), misunderstood)
    return Starlette(routes=routes, lifespan=watching, exception_handlers=handlers)
