"""Serves the page, the assets and the session on the loopback address. Only the event loop touches the game."""

import asyncio
import re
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
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import TutelageError
from ..protocol import messages as say
from ..protocol import requests
from ..protocol.media import Asset
from ..protocol.session import PlaySession

LOOPBACK, USUAL_PORT = "127.0.0.1", 7425
_PAGE = Path(__file__).with_name("page")
# Not left to `mimetypes`, which on Windows asks a registry that often calls scripts plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# An SVG that is opened by itself is a document. The sandbox keeps it from running script or reaching the game.
_ASSET_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "Cache-Control": "private, max-age=86400",  # the page adds the edition to the address
    "Accept-Ranges": "bytes",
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
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            own = f"http://{headers.get('host')}"
            if headers.get("host") not in hosts or headers.get("origin", own) != own:
                answer = PlainTextResponse(say.FOREIGN, 403)
        await answer(scope, receive, send_strictly)

    return guarded


def _application(session: PlaySession) -> Starlette:
    files = {file.name: file for file in _PAGE.iterdir() if file.suffix in _TYPES}

    async def page(request: Request) -> Response:
        file = files.get(request.path_params.get("name", "index.html"))
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix]) if file else Response(status_code=404)

    async def asset(request: Request) -> Response:
        found = session.media.read(request.path_params["name"])
        return _ranged(found, request.headers.get("range", "")) if found else Response(status_code=404)

    async def turn(request: Request) -> Response:
        return JSONResponse(session.turn)

    async def handle(request: Request) -> Response:
        reply = session.handle(msgspec.json.decode(await request.body(), type=requests.Request))
        return Response(session.encode(reply), 409 if reply.is_stale else 200, media_type="application/json")

    async def misunderstood(request: Request, error: Exception) -> Response:
        return PlainTextResponse(session.game.translate(say.BAD_REQUEST(cause=error)), 400)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        stop = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            if not session.player_mods:  # a packed game is not edited, and is built without the library
                from .hot_reload import reload_on_edit

                tasks.create_task(reload_on_edit(session, stop))
            yield
            session.autosave()  # here too, as uvicorn raises SIGTERM again once it has stopped
            stop.set()

    routes = [
        Route("/", page),
        Route("/{name}", page),
        Route("/assets/{name:path}", asset),
        Route("/api/turn", turn),
        Route("/api/session", handle, methods=["POST"]),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((msgspec.DecodeError, UnicodeDecodeError), misunderstood)
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)


def _ranged(asset: Asset, wanted: str) -> Response:
    """Browsers ask for sound in ranges. Starlette serves those only from a file, and an asset may be in a zip."""
    size, span = len(asset.data), re.fullmatch(r"bytes=(\d{1,12})-(\d{0,12})", wanted)
    start, end = (int(span[1]), min(int(span[2] or size), size - 1)) if span else (0, -1)
    if end < start:
        return Response(asset.data, headers=_ASSET_HEADERS, media_type=asset.media_type)
    headers = _ASSET_HEADERS | {"Content-Range": f"bytes {start}-{end}/{size}"}
    return Response(asset.data[start : end + 1], 206, headers, asset.media_type)
