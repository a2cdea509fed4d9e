"""A host's own tables, given as `Game(api=...)`. What they do early in a scene is taped, in case it is played again."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from ..errors import CallError, LimitError
from ..kernel import messages as say
from ..kernel.api import Api, Command, Declaration
from ..kernel.sim import Sim
from ..schema.codec import Packed, natural, pack, unpack
from ..schema.shapes import Function
from .c_locale import host_locale


class HostCall(Struct, frozen=True, array_like=True):
    """`result` is tagged data, or the message if it failed. `commands` are the changes that it made to the game."""

    name: str
    succeeded: bool = True
    result: Any = None
    commands: tuple[Command, ...] = ()


class HostTape:
    """The host calls of one run of a scene, with the changes that they made."""

    def __init__(self, calls: list[HostCall] | None = None) -> None:
        self.calls = calls or []
        self.played = 0
        self.is_ahead = False  # whether the scene is being played again, and has yet to reach the later calls

    def next(self, name: str, make: Callable[[], HostCall], repeat: Callable[[Command], None]) -> HostCall:
        """A call takes its place before it runs, since its commands may run handlers that call the host too."""
        place, self.played = self.played, self.played + 1
        if place < len(self.calls) and self.calls[place].name == name:
            for command in self.calls[place].commands:
                repeat(command)
        else:
            self.calls[place:] = [HostCall("")]
            self.calls[place] = make()
            if not self.calls[place].succeeded:
                self.played = place + 1
                self.cut()
        return self.calls[place]

    def go_back(self, played: int) -> None:
        """Go on from this place. Later calls were undone, unless they are yet to be played again."""
        self.played = played
        if not self.is_ahead:
            self.cut()

    def cut(self) -> None:
        """Drop what a replay did not reach."""
        del self.calls[self.played :]


class Host:
    """`tape` gives that of the scene that is running. `find` gives one of the game's tables, or a person."""

    def __init__(self, sim: Sim, tape: Callable[[], HostTape | None], find: Callable[[str, str | None], Api]) -> None:
        self._sim, self._tape, self._find = sim, tape, find

    def table(self, table: str, functions: Mapping[str, Function]) -> Api:
        class HostApi(Api, table=table):
            """A table of the host's."""

        HostApi.declarations = {name: self._declare(table, name, function) for name, function in functions.items()}
        return HostApi(self._sim)

    def _declare(self, table: str, name: str, function: Function) -> Declaration:
        def call(_: Api, *args: Any) -> Any:
            def make() -> HostCall:
                return self._make(declaration.title, function, args)

            tape = self._tape()
            made = tape.next(declaration.title, make, self._repeat) if tape else make()
            if not made.succeeded:
                raise CallError(str(made.result))
            return Packed.of(made.result)

        call.__doc__ = function.__doc__
        declaration = Declaration(call, "static", "change")
        declaration.name_as(table, name)
        return declaration

    def _make(self, title: str, function: Function, args: tuple[Any, ...]) -> HostCall:
        sim, commands = self._sim, list[Command]()
        outer, sim.context.commands = sim.context.commands, commands
        try:
            with sim.context.off_the_clock(), host_locale():
                result = sim.atomic(lambda: pack(function(*map(unpack, args))).tagged())
        except LimitError:
            raise
        except Exception as error:
            return HostCall(title, False, say.HOST_FAILED(call=title, cause=f"{type(error).__name__}: {error}"))
        finally:
            sim.context.commands = outer
        return HostCall(title, True, result, tuple(commands))

    def _repeat(self, command: Command) -> None:
        table, name, person, arguments = command
        try:
            api, (args, named) = self._find(table, person), natural(arguments)
            getattr(api, api.declarations[name].function.__name__)(*args, **(named or {}))
        except (LookupError, TypeError, ValueError):
            raise CallError(say.NOT_REPEATED(call=f"{table}:{name}")) from None
