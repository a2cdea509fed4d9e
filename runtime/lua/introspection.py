"""A look inside the Lua of a scene that is under way. See lua_api/introspection.lua."""

from collections.abc import Iterable, Mapping
from functools import cache

from .vm import Thread, Vm

Site = tuple[str, int, str]  # a file's label, a line, and the name of the function that is called there


class Introspector:
    """Make it once the mods have loaded, and before any scene that it is to watch."""

    def __init__(self, vm: Vm) -> None:
        self._vm, self._state = vm, vm.state
        self._lua = {name.decode(): function for name, function in vm.introspection().items()}
        self._sites = cache(_sites)

    def outline(self, label: str, last_use: Mapping[str, int]) -> None:
        """Say up to which line each local of a file matters, so that `holdings` leaves out the rest."""
        self._state.uncapped(self._lua["outline"], _bytes(label), self._state.value(dict(last_use)))

    def await_lines(self, label: str, lines: Iterable[int]) -> None:
        """The probe hears of each once. It hears of line 0 if a long computation ended the tracing."""
        self._state.uncapped(self._lua["await"], _bytes(label), self._state.table(*lines))

    def trace(self, label: str) -> None:
        """Scenes that are prepared from now on report the awaited lines of this file."""
        self._state.uncapped(self._lua["trace"], _bytes(label))

    def listen(self, scene: Thread, on: bool) -> None:
        """Pause or go on with the tracing of a traced scene. Its own coroutines stay traced."""
        self._state.uncapped(self._lua["listen"], scene.slot, on)

    def sites(self, scene: Thread | None = None) -> tuple[Site, ...]:
        """The calls under way in the scene, or else in the code that is running, innermost first."""
        return self._sites(self._state.uncapped(self._lua["sites"], scene and scene.slot))

    def holdings(self, scene: Thread) -> int | None:
        """A hash of the scene's stack and of all that it can reach, or None if some of that cannot be seen."""
        handlers = (getattr(hook.function, "number", 0) for hook in self._vm.sim.hooks.passing)
        text = self._state.uncapped(self._lua["holdings"], scene.slot, *handlers)
        return text and hash(text)


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def _sites(listed: bytes) -> tuple[Site, ...]:
    fields = listed.decode(errors="replace").split("\0")
    return tuple(zip(fields[::3], map(int, fields[1::3]), fields[2::3], strict=False))
