"""Runs a scene's code again from its record, with the handlers that it had registered."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ..errors import ScriptError
from ..kernel.api import Declaration
from ..kernel.sim import Sim
from ..schema.codec import Packed
from .functions import Functions
from .playback import Playback
from .record import Adoption, Callback, Entry, Removal
from .state import LuaState

T = TypeVar("T")


class Replayer:
    def __init__(self, sim: Sim, state: LuaState, lua: Callable[..., Any], functions: Functions) -> None:
        self._sim, self._state, self._lua, self._functions = sim, state, lua, functions
        self._playback: Playback | None = None

    def passage(self, entries: list[Entry], resume: Callable[[], T]) -> tuple[T, Playback]:
        """Run one passage again, from its record. Call `end` after the last."""
        self._lua("replay_passage", [entry.cell for entry in _all(entries) if isinstance(entry, Adoption)])
        playback = self._play(entries, is_running=False)
        try:
            with self._sim.context.scoped(replaying=True):
                return resume(), playback
        finally:
            playback.end()
            self._playback = None

    def end(self) -> None:
        self._lua("end_replay")

    def _play(self, entries: list[Entry], is_running: bool) -> Playback:
        def show(cells: list[Any]) -> None:
            self._lua("show", cells, is_running)

        playback = self._playback = Playback(self._sim, entries, show, self._call_back)
        playback.begin()
        is_running = True
        return playback

    def _call_back(self, callback: Callback | Removal) -> None:
        hooks, outer = self._functions.scene_handlers(), self._playback
        if isinstance(callback, Removal):
            if 0 <= callback.handler < len(hooks):
                self._sim.hooks.remove_passing(hooks[callback.handler])
        elif 0 <= callback.handler < len(self._functions.of_passage):
            function = self._functions.of_passage[callback.handler]
            for hook in hooks:
                hook.ran |= hook.function == function
            playback = self._play(callback.entries, is_running=True)
            try:
                with suppress(ScriptError):  # it was reported the first time
                    self._sim.atomic(self._sim.call, function, tuple(map(Packed.of, callback.args)))
            finally:
                playback.end()
                self._playback = outer

    def answer(
        self, declaration: Declaration, args: tuple[Any, ...], work: Callable[[], Any], holds: bool = False
    ) -> tuple[Any, ...]:
        assert self._playback
        reply = self._playback.answer(declaration, args, work)
        holds = holds and not any(type(each) in (list, dict) for each in reply)
        self._playback.is_cached |= bool(holds)
        return 0 if holds else True, *self._state.values(reply)


def _all(entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield from _all(entry.entries) if isinstance(entry, Callback) else [entry]
