"""A host's own tables, given as `Game(api=...)`. What they return in a scene is taped, to be played back."""

from collections.abc import Callable, Mapping
from typing import Any

from ..core.declare import Api, Declaration
from ..core.plain import Packed, pack, unpack
from ..core.shapes import Function
from ..core.sim import Sim
from ..errors import CallError
from ..sentences import scripts as say

HostCall = tuple[str, bool, Any]


class Tape:
    """The calls that one run of a scene made: the name, whether it succeeded, and the result or the message."""

    def __init__(self, calls: list[HostCall] | None = None) -> None:
        self.calls = calls or []
        self.played = 0

    def next(self, name: str, call: Callable[[], HostCall]) -> HostCall:
        if self.played == len(self.calls) or self.calls[self.played][0] != name:
            self.calls[self.played :] = [call()]
        self.played += 1
        return self.calls[self.played - 1]

    def cut(self) -> None:
        """Drop what a replay did not reach."""
        del self.calls[self.played :]


def host_table(sim: Sim, table: str, functions: Mapping[str, Function], tape: Callable[[], Tape | None]) -> Api:
    def declare(name: str, function: Function) -> Declaration:
        def live(args: tuple[Any, ...]) -> HostCall:
            try:
                with sim.off_the_clock():
                    return title, True, pack(function(*map(unpack, args))).tagged()
            except Exception as error:
                return title, False, say.HOST_FAILED(call=title, cause=f"{type(error).__name__}: {error}")

        def call(_: Api, *args: Any) -> Any:
            taping = tape()
            _name, succeeded, result = taping.next(title, lambda: live(args)) if taping else live(args)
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
