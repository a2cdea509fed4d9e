"""Answers a host's requests from a play session, and passes the mods' calls of the host's tables the other way."""

import traceback
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from msgspec import UNSET, Meta

from ...errors import CallError, Problem, ScriptError, TutelageError
from ...game.director import Step
from ...game.game import Game
from ...game.lookups import Lookups
from ...kernel.output import encode_line
from ...saving.files import expanded
from ...schema.shapes import Id
from ...text import suggestion
from ..session import PlaySession
from . import messages as say
from . import wire
from .methods import Method, methods_of
from .wire import Connection, Incoming, Received, RpcError

FilePath = Annotated[str, Meta(pattern=r"^[^\x00]+$", extra={"words": say.PATH})]


class HostError(Exception):
    """The host answered a mod's call with an error."""


class HostGone(BaseException):
    """The host left a mod's call unanswered. Like Ctrl-C, this drops the step, and no `pcall` catches it."""


class SessionMethods:
    """The methods that differ from the Python API's, as the server holds the game and the host holds no object."""

    def __init__(self, server: "Server") -> None:
        self._server = server

    def new(self, seed: int | None = None) -> Step:
        """Start a new game. With no seed, one is drawn. With `--save`, the game before is kept beside the save."""
        return self._server.replace(None, seed)

    def load(self, path: FilePath) -> Step:
        """Go on with a saved game. With `--save`, the game before is kept beside the save."""
        return self._server.replace(Path(expanded(path)), None)

    def loads(self, data: str) -> Step:
        """Like `load`, from what `dumps` gave."""
        return self._server.replace(None, None, data.encode())

    def save(self, path: FilePath | None = None, overwrite: bool = False) -> None:
        """Write the game to this file, or else to that of `--save`. Another game's file needs `overwrite`."""
        session = self._server.session
        if (file := path or session.save) is None:
            raise RpcError(wire.INVALID_PARAMS, say.NO_PATH)
        session.game.save(file, overwrite)

    def dumps(self) -> str:
        """The save, as it would be written."""
        return self._server.session.game.dumps().decode()

    def run_file(self, path: FilePath, actor: Id | None = None) -> Step:
        """Play a Lua file as a scene."""
        return self._server.session.game.run_file(path, actor)

    def on(self, event: Id) -> None:
        """Send the notification `event` for each such event whose change stood, also after `new` and `load`."""
        self._server.subscribe(event)

    def off(self, event: Id) -> None:
        """Undo `on`."""
        if stop := self._server.subscriptions.pop(event, None):
            stop()

    def discover(self) -> dict[str, Any]:
        """This document."""
        from .openrpc import document

        return document(method for method in self._server.methods.values() if method.is_callable)


class Server:
    """One connection. Give `call_host` to the session as `Setup.host`, and then the session to `serve`."""

    session: PlaySession
    methods: dict[str, Method]

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.subscriptions: dict[str, Callable[[], None]] = {}
        self.methods = {}
        self._postponed: deque[Received] = deque()
        self._call_ids = (f"host-{number}" for number in count(1))
        self._replies: dict[wire.Id, Incoming | RpcError | None] = {}  # None while the host has yet to answer
        self._is_opening = True
        self._told = Step([], None)  # the latest step that the host has been given, untranslated
        self._unsaved: str | None = None

    def serve(self, session: PlaySession) -> None:
        """Until the input ends. Raises HostGone if that is in the middle of a step."""
        connection, self.session = self._connection, session
        self.methods = methods_of(session.game, SessionMethods(self))
        self._adopt(session.game)
        for errors in session.player_mods.broken.values() if session.player_mods else ():
            session.report(errors)
        self._settle()
        connection.send(None)
        while (received := self._postponed.popleft() if self._postponed else connection.receive()) is not None:
            connection.send(self._answer(received))

    def replace(self, path: Path | None, seed: int | None, data: bytes | None = None) -> Step:
        self._is_opening = True
        try:
            self.session.replace(path, seed, data)
        finally:
            self._adopt(self.session.game)
        return self._game.last

    def subscribe(self, event: str) -> None:
        if event not in self.subscriptions:
            self.subscriptions[event] = self._game.on(event, partial(self._announce, event))

    def _announce(self, event: str, *args: Any) -> None:
        self._connection.notify("event", {"name": event, "args": args})

    def _adopt(self, game: Game) -> None:
        self._game, self._lookups, self._is_opening = game, Lookups(game), False
        for event in list(self.subscriptions):
            self.subscriptions.pop(event)()
            self.subscribe(event)

    def call_host(self, table: str, name: str, *args: Any) -> Any:
        """Send a mod's call as a request, and wait. A host that lacks the method does nothing."""
        connection, id, method = self._connection, next(self._call_ids), f"{table}.{name}"
        self._replies[id] = None
        try:
            connection.send(wire.encode({"jsonrpc": "2.0", "id": id, "method": method, "params": args}))
            while self._replies[id] is None and (received := connection.receive()) is not None:
                self._take_replies(received)
                if self._can_nest(received):
                    connection.send(self._answer(received))
                else:
                    self._postponed.append(received)
        except OSError:
            raise HostGone(say.HOST_GONE(method=method)) from None
        finally:
            reply = self._replies.pop(id)
        if reply is None:
            raise HostGone(say.HOST_GONE(method=method))
        if isinstance(reply, RpcError):
            raise HostError(say.BAD_REPLY(cause=reply))
        if reply.error is not None and reply.error.get("code") != wire.METHOD_NOT_FOUND:
            raise HostError(reply.error.get("message", reply.error))
        return None if reply.result is UNSET else reply.result

    def _take_replies(self, received: Received) -> None:
        """At once, since the rest of a batch may have to wait for the step that waits for these."""
        for each in received if isinstance(received, list) else [received]:
            id = each.answers if isinstance(each, RpcError) else each.id if each.method is None else None
            if id is not UNSET and id in self._replies:
                self._replies[id] = each

    def _can_nest(self, received: Received) -> bool:
        """Requests keep their order, so none overtakes one that waits for the step to end."""
        if isinstance(received, list):
            return all(map(self._can_nest, received))
        if isinstance(received, Incoming) and received.method is None:
            return True
        method = self.methods.get(received.method or "") if isinstance(received, Incoming) else None
        return not self._is_opening and not self._postponed and (method is None or method.is_nestable)

    def _answer(self, received: Received) -> bytes | None:
        if not isinstance(received, list):
            return self._reply(received)
        replies = b",".join(filter(None, map(self._reply, received)))
        return b"[%b]" % replies if replies else None

    def _reply(self, request: Incoming | RpcError) -> bytes | None:
        if isinstance(request, RpcError):
            return wire.failure(request.id, request)
        id = request.id
        if request.method is None:
            return self._check_reply(request)
        try:
            result = self._call(request.method, request.params)
            return None if id is UNSET else wire.encode(wire.Success(id, result))
        except Exception as cause:
            error = _as_rpc_error(cause)
            if id is not UNSET:
                return wire.failure(id, error)
            self._warn(Problem.of("error", "script-error", str(error)))
            return None
        finally:
            if not self._replies:  # else the step is not over
                self._settle()

    def _check_reply(self, reply: Incoming) -> bytes | None:
        id = None if reply.id is UNSET else reply.id
        if id not in self._replies and reply.result is UNSET and reply.error is None:
            return wire.failure(id, RpcError(wire.INVALID_REQUEST, say.NOT_A_REQUEST(cause=say.NO_METHOD)))
        return None

    def _call(self, name: str, params: list[Any] | dict[str, Any] | None) -> Any:
        method = self.methods.get(name)
        if method is None or not method.is_callable:
            hint = suggestion(name[:100], self.methods.keys() - {name})
            raise RpcError(wire.METHOD_NOT_FOUND, say.UNKNOWN_METHOD(method=name[:100], hint=hint))
        result = method.call(self._game, self._lookups, params)
        if type(result) is Step:
            self._told, output = self._lookups.last, [*map(encode_line, result.output)]
            return {"ok": result.ok, "why": result.why, "output": output, "choice": result.choice}
        return [*map(encode_line, result)] if name == "transcript" else result

    def _settle(self) -> None:
        """Save, and tell the host of all that no result has held."""
        session, game = self.session, self._game
        if (step := self._lookups.last) is not self._told:
            if step.output or step.choice != self._told.choice:
                told = {"output": [*map(encode_line, game.last.output)], "choice": game.choice}
                self._connection.notify("output", told)
            self._told = step
        session.autosave()
        if session.unsaved != self._unsaved:
            self._unsaved = session.unsaved
            if session.unsaved:
                self._warn(Problem.of("error", "save", session.unsaved))
        if game.warnings or session.problems:
            for problems in (session.problems, game.warnings):
                for problem in problems:
                    self._warn(problem)
                problems.clear()

    def _warn(self, problem: Problem) -> None:
        self._connection.notify("warning", _encode_problem(problem))


def _encode_problem(problem: Problem) -> dict[str, Any]:
    file = problem.file and problem.file.encode(errors="replace").decode()
    return {"severity": problem.severity, "code": problem.code, "message": problem, "file": file, "line": problem.line}


def _as_rpc_error(error: Exception) -> RpcError:
    """Every error of a method has the same `data`."""
    data = {"kind": type(error).__name__, "file": None, "line": None}
    if isinstance(error, RpcError):
        return RpcError(error.code, str(error), data | {"kind": CallError.__name__})
    if not isinstance(error, TutelageError):
        traceback.print_exception(error)
        return RpcError(wire.INTERNAL_ERROR, say.INTERNAL(cause=repr(error)), data)
    problems = [error.problem] if isinstance(error, ScriptError) else getattr(error, "problems", ())
    first = next((_encode_problem(problem) for problem in problems if problem.severity == "error"), {})
    return RpcError(wire.GAME_ERROR, str(error), data | {key: first.get(key) for key in ("code", "file", "line")})
