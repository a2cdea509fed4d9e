"""The functions that mods hand to Python. They stay in Lua, and are known here by number."""

import zlib
from collections.abc import Sequence
from typing import Any, Protocol

import orjson

from ..kernel.core import ModFunction
from ..kernel.hooks import Hook
from ..kernel.sim import Sim
from ..schema.codec import has_tags, natural
from ..schema.shapes import Function

_RESULTS = (None, None, True, False)
_TRUTH, _DATA, _REASON = 1, 2, 3  # what is wanted of a function's results


class Caller(Protocol):
    running: str | None

    def call(self, function: "LuaFunction", args: tuple[Any, ...], wanted: int) -> Any: ...

    def call_each(self, functions: Sequence["LuaFunction"], calls: Sequence[tuple[Any, ...]]) -> int: ...

    def trusted(self, name: str, *args: Any) -> Any: ...


class LuaFunction(ModFunction, frozen=True):
    """A mod's function, which stays in Lua. Calling it gives None for nil, else whether the result is true."""

    vm: Caller
    number: int

    def __call__(self, *args: Any) -> bool | None:
        return _RESULTS[self.vm.call(self, args, _TRUTH)]

    def results(self, *args: Any) -> list[Any]:
        reply = self.vm.call(self, args, _DATA)
        return natural(orjson.loads(reply)) if type(reply) is bytes else []

    def verdict(self, *args: Any) -> tuple[bool, str | None]:
        reply = self.vm.call(self, args, _REASON)
        return (False, reply.decode(errors="replace")) if type(reply) is bytes else (bool(_RESULTS[reply]), None)

    def call_each(self, functions: Sequence[Any], calls: Sequence[tuple[Any, ...]]) -> int:
        return self.vm.call_each(functions, calls)

    def code(self) -> str:
        return f"{zlib.crc32(self.vm.trusted('code_of', self.number)):08x}"


class Functions:
    """Makes a `LuaFunction` for each number, and lets Lua free those that are no longer needed.

    `of_scene` has the numbers of the handlers that a scene's own code has handed over. `of_passage` has those
    that it held as the present passage began, and has handed over since. One that is turned off keeps its place there,
    as it still hears the event that is being raised.
    """

    def __init__(self, sim: Sim, vm: Caller) -> None:
        self._sim, self._vm = sim, vm
        self._count = self._lasting = 0
        self.of_scene: set[int] = set()
        self.of_passage: list[Function] = []

    def parse(self, encoded: bytes) -> Any:
        """Tagged JSON, which may hold functions, as plain data."""
        tagged = orjson.loads(encoded)
        return natural(tagged, self._function) if has_tags(encoded) else tagged

    def handler(self, number: int) -> LuaFunction:
        function = self._function(number)
        if self._sim.context.calls is not None:
            self.of_scene.add(number)
            self.of_passage.append(function)
        return function

    def begin_passage(self) -> None:
        self.of_passage = [hook.function for hook in self.scene_handlers()]

    def _function(self, number: int) -> LuaFunction:
        self._count = max(self._count, number)
        place = self._vm.trusted("place_of", number).decode(errors="replace")
        return LuaFunction(
            self._sim.context.mod, (self._vm.running or place) if place == "?" else place, self._vm, number
        )

    def scene_handlers(self) -> list[Hook]:
        """Those that the scene's own code has registered, in order."""
        return [hook for hook in self._sim.hooks.passing if number_of(hook) in self.of_scene]

    def keep(self) -> None:
        """Hold on to the functions that have been handed over so far."""
        self._lasting = self._count

    def release(self) -> None:
        """Let go of the functions that were handed over in play, bar the handlers that are still registered."""
        if self._count > self._lasting:
            self._count = max([self._lasting, *map(number_of, self._sim.hooks.passing)])
            self.of_scene = {number for number in self.of_scene if number <= self._count}
            self._vm.trusted("release", self._count)


def number_of(hook: Hook) -> int:
    return hook.function.number if isinstance(hook.function, LuaFunction) else 0
