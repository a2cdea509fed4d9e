"""A host's own tables, given as `Game(api=...)`. What they return in a scene is taped, to be played back."""

from collections.abc import Callable, Mapping
from typing import Any

from ..core.declare import Api, Declaration
from ..core.plain import Packed, pack, unpack
from ..core.shapes import Function
from ..core.sim import Sim
from ..errors import CallError, LimitError
from ..sentences import scripts as say

HostCall = tuple[str, bool, Any]
_CHANGED = " changed the game"


class Tape:
    """The calls that one run of a scene made: the name, whether it succeeded, and the result or the message."""

    def __init__(self, calls: list[HostCall] | None = None) -> None:
        self.calls = calls or []
        self.played = 0

    def next(self, name: str, call: Callable[[], tuple[HostCall, bool]]) -> HostCall:
        """A call that changed the game is made again, since its result alone would lose the change."""
        place = self.played
        if place < len(self.calls) and self.calls[place][0] == name:
            self.played += 1
            return self.calls[place]
        if place == len(self.calls) or self.calls[place][0] != name + _CHANGED:
            self.calls[place:] = [(name + _CHANGED, True, None)]
        self.played += 1
        made, changed = call()
        if not changed:
            self.calls[place : self.played], self.played = [made], place + 1
        return made

    def cut(self) -> None:
        """Drop what a replay did not reach."""
        del self.calls[self.played :]


def host_table(sim: Sim, table: str, functions: Mapping[str, Function], tape: Callable[[], Tape | None]) -> Api:
    def declare(name: str, function: Function) -> Declaration:
        def attempt(args: tuple[Any, ...]) -> tuple[HostCall, bool]:
            result = pack(function(*map(unpack, args))).tagged()
            return (title, True, result), bool(sim.journal.top)

        def live(args: tuple[Any, ...]) -> tuple[HostCall, bool]:
            """And whether it changed the game."""
            try:
                with sim.off_the_clock():
                    return sim.atomic(attempt, args)
            except LimitError:
                raise
            except Exception as error:
                return (title, False, say.HOST_FAILED(call=title, cause=f"{type(error).__name__}: {error}")), False

        def call(_: Api, *args: Any) -> Any:
            taping = tape()
            _name, succeeded, result = taping.next(title, lambda: live(args)) if taping else live(args)[0]
            if not succeeded:
                raise CallError(str(result))
            return Packed.of(result)

        call.__doc__ = function.__doc__
        declaration = Declaration(call, "static")
        declaration.name_as(table, name)
        title = declaration.title
        return declaration

    class HostApi(Api, table=table):
        """A table of the host's."""

    HostApi.declarations = {name: declare(name, function) for name, function in functions.items()}
    return HostApi(sim)
