"""Runs mods' Lua: files as they load, scenes from choice to choice, and the functions that they register."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, Literal

from lupa.lua54 import LuaError, LuaMemoryError

from ..errors import LimitError, Problem, ScriptError
from ..kernel import messages as say
from ..kernel.api import Api
from ..kernel.definitions import SCRATCH, Source
from ..kernel.output import Choice, Option
from ..kernel.sim import Sim
from .bridge import Bridge
from .c_locale import in_c_locale, is_harmless
from .diagnostics import explain, may_expand, placed
from .functions import Functions, LuaFunction, number_of
from .host_tables import HostTape
from .internal import InternalApi
from .memory import LuaMemory
from .record import Adoption, Callback, Cells, Removal
from .replayer import Replayer
from .state import LuaState

_MOST_MENUS = 16
_RECORDED, _REPLAYED = 1, 2  # how Lua watches a scene's use of its memory


class Thread:
    """A scene, or a file that is loading. `result` is what it returned, if that was asked for."""

    __slots__ = ("label", "may_choose", "mod", "result", "site", "slot", "tape")

    def __init__(self, slot: int, source: Source, may_choose: bool, tape: HostTape | None) -> None:
        self.slot, self.mod, self.label, self.may_choose, self.tape = slot, source.mod, source.label, may_choose, tape
        self.result: Any = None
        self.site = 0  # a number for the lines that led to its choice


class Vm:
    """One game's Lua. `running` is the place of the innermost Lua that is running, and `thread` the innermost scene."""

    def __init__(self, sim: Sim, tables: Iterable[Api]) -> None:
        self.sim, self.state = sim, LuaState(sim.limits)
        self.tables = {api.table: api for api in tables}
        self.running: str | None = None
        self.thread: Thread | None = None
        self.paths: dict[str, str] = {}
        self._slots = count(1)
        self._depth = 0
        self._menus: dict[tuple[Any, ...], list[Option]] = {}  # the latest, as most come round again
        self._is_full = False
        self._preloaded: set[str] = set()
        self.memory = LuaMemory(sim, self.trusted, self._preload)
        self.functions = Functions(sim, self)
        self.replayer = Replayer(sim, self.state, self.trusted, self.functions)
        self._bridge = Bridge(sim, self.state, self.trusted, self.tables, self.functions, self.replayer)
        self._buffer = self._bridge.buffer
        self._boot()
        sim.reports.place = self._place

    def _boot(self) -> None:
        sim, state, probe = self.sim, self.state, self.sim.probe
        host = {
            "sentences": say.IN_LUA | {"late": say.TOO_LONG(seconds=sim.limits.seconds)},
            "limits": sim.limits,
            "tables": {name: dict.fromkeys(api.declarations, True) for name, api in self.tables.items()},
            "per_mod": {name: api.per_mod for name, api in self.tables.items()},
            "probed": probe is not None,
            "timed": probe is not None and probe.times_code,
            "reached": self._reached,
            "poll": lambda: monotonic() > sim.context.deadline,
            "failure": self._bridge.hand_over_failure,
            "bind": self._bridge.bind,
            "warn_of_surplus": self._warn_of_surplus,
            "changed": self.memory.changed,
            "source_of": self.memory.source_of,
            "note": partial(self._note, Cells),
            "note_adoption": partial(self._note, Adoption),
            "warn_of_metatable": self._warn_of_metatable,
        }
        self._lua = lua = state.boot(host)
        self._resume, self._call, self._if_harmless = lua["resume"], lua["call"], lua["if_harmless"]
        self._bridge.update = lua["update"]
        sim.read_cache.update = self._bridge.update_copy
        sim.system(InternalApi).take_back = partial(self.trusted, "give_back_stream")
        sim.read_cache.drop_all = lambda: state.uncapped(lua["clear"])

    def trusted(self, name: str, *args: Any) -> Any:
        """Call a function of lua_api/scheduler.lua that runs no mod code."""
        return self.state.uncapped(in_c_locale, self._lua[name], (*map(self.state.table_or_value, args),))

    def introspection(self) -> Any:
        """The table that lua_api/introspection.lua makes."""
        return self.trusted("introspection")

    def keep_globals(self, label: str, prelude: str) -> None:
        """For a console: code with this label keeps its globals from run to run. The prelude defines the first."""
        self.trusted("keep_globals", SCRATCH, label, prelude)

    def check_syntax(self, source: Source) -> Problem | None:
        error = self.trusted("check", source.label, source.text)
        return None if error is None else self._explain("syntax", error, [source.label])

    def load(self, source: Source, returns_definitions: bool) -> Any:
        """Run a file among its mod's own globals."""
        thread = self.prepare(source, None, "definitions" if returns_definitions else None)
        self.resume(thread)
        return thread.result

    def end_loading(self, mods: Sequence[str]) -> None:
        """Make the mods' globals read-only. From now on, every change to what Lua holds is undone and saved."""
        self.trusted("end_loading", list(mods))
        self.functions.keep()

    def _preload(self, label: str) -> None:
        for source in self.sim.definitions.sources["Lib"] if "/Lib/" in label and label not in self._preloaded else ():
            if source.label == label:
                self._preloaded.add(label)
                thread = Thread(next(self._slots), source, False, None)
                self.trusted("prepare_module", thread.slot, source.mod, label, source.name)
                with suppress(ScriptError):  # the scene or handler that requires it will say what is wrong
                    self.resume(thread)

    def fingerprint(self, thread: Thread) -> bytes | None:
        """The same at two choices if the scene holds the same at both. None if that cannot be told."""
        handlers = self.functions.scene_handlers()
        text = self.trusted("fingerprint", thread.slot, *map(number_of, handlers))
        return bytes(text) + repr([(hook.topic, hook.label) for hook in handlers]).encode() if text else None

    def prepare(
        self,
        source: Source,
        actor: str | None,
        result: Literal["data", "definitions"] | None = None,
        tape: HostTape | None = None,
    ) -> Thread:
        """A scene that is ready for `resume`. `discard` it if it is left before its end."""
        thread = Thread(next(self._slots), source, actor is not None, tape)
        self.paths[source.label] = source.path
        if error := self.trusted("prepare", thread.slot, source.mod, source.label, source.text, actor, result):
            raise ScriptError(self._explain("syntax", error, [source.label]))
        return thread

    def keep(self) -> None:
        self.functions.keep()

    def release(self) -> None:
        self.functions.release()

    def discard(self, thread: Thread) -> None:
        self.trusted("discard", thread.slot)

    def resume(self, thread: Thread, answer: int | str | None = None, calls: list[Any] | None = None) -> Choice | None:
        """Run to the next choice, or to the end. What the scene is told is noted in `calls`."""
        sim, context = self.sim, self.sim.context
        outer, outer_calls = self.thread, context.scene_calls
        try:
            self.thread, context.scene_calls, watcher = thread, calls, None
            if calls is not None:
                watcher = _REPLAYED if context.replaying else _RECORDED
                if self.functions.of_scene or self.functions.of_passage:
                    self.functions.begin_passage()
                if sim.read_cache.held:
                    sim.read_cache.clear()
            sent = answer if type(answer) is not str else self.state.text(answer)
            reply = self._enter(
                thread.mod, thread.label, calls, (self._resume, thread.slot, thread.may_choose, watcher, sent)
            )
            if type(reply) is int:
                thread.site = reply
                return sim.scenes.offered
            if reply[0] is not True:
                thread.site, sim.scenes.written = reply[0], len(reply) - 1
                return Choice([*(self._menus.get(reply) or self._plain_options(reply))])
            if reply[1] is not None:
                with context.scoped(mod=thread.mod):
                    thread.result = self.functions.parse(reply[1])
        except BaseException:
            self.discard(thread)
            if calls is not None:
                self.trusted("begin_passage")  # to let go of what the failed one saw
            raise
        finally:
            self.thread, context.scene_calls = outer, outer_calls
        self.discard(thread)
        return None

    def _plain_options(self, reply: tuple[Any, ...]) -> list[Option]:
        texts = [option.decode("utf-8", "replace") for option in reply[1:]]
        if len(self._menus) >= _MOST_MENUS:
            self._menus.clear()
        options = self._menus[reply] = [Option(n, text, text) for n, text in enumerate(texts, 1)]
        return options

    def _note(self, kind: type, text: bytes) -> None:
        if self.sim.context.scene_calls is not None:
            self.sim.context.scene_calls.append((kind, text))

    def call(self, function: LuaFunction, args: tuple[Any, ...], wanted: int) -> Any:
        context, watcher = self.sim.context, None
        calls: list[Any] | None = None
        outer_calls = context.scene_calls
        if function.number in self.functions.of_scene:
            is_waiting = self.thread is None and context.in_scene
            if is_waiting and function.number in map(number_of, self.functions.scene_handlers()):
                return 1  # a scene's own handler hears only what happens while it runs, as only that is recorded
            if outer_calls is not None and function in self.functions.of_passage:
                calls = context.scene_calls = []
                outer_calls.append(Callback(self.functions.of_passage.index(function), list(args), calls))
                watcher = _REPLAYED if context.replaying else _RECORDED
                self.sim.read_cache.clear()
        is_visitor = context.calls is not None and not watcher and self.sim.hooks.passing_by_topic
        handlers = self.functions.scene_handlers() if is_visitor else None
        try:
            sent = (self._call, function.number, watcher, wanted, *self.state.values(args))
            reply = self._enter(function.mod, function.place, calls, sent)
            if handlers and outer_calls is not None:
                left = set(self.sim.hooks.passing)
                outer_calls += [Removal(place) for place, hook in enumerate(handlers) if hook not in left][::-1]
            return reply
        finally:
            context.scene_calls = outer_calls
            if outer_calls is not None and (watcher or self.sim.read_cache.is_foreign):
                self.sim.read_cache.clear()

    def call_each(self, functions: Sequence[LuaFunction], calls: Sequence[tuple[Any, ...]]) -> int:
        """See `ModFunction.call_each`."""
        sim, context = self.sim, self.sim.context
        columns = [self.state.column(*each) for each in enumerate(zip(*calls, strict=True))]
        sent = self.state.table(*(function.number for function in functions)), len(calls), *columns
        with context.scoped(speculating=True, nesting=context.nesting + 1):
            try:
                done: int = self._enter(functions[0].mod, functions[0].place, None, (self._lua["call_each"], *sent))
            finally:
                if context.scene_calls is not None:
                    sim.read_cache.clear()
        escaped, self._bridge.escaped = self._bridge.escaped, None
        error = self.trusted("failure")[0] if done < len(calls) else None
        if escaped or isinstance(error, BaseException):
            raise escaped or error  # type: ignore[misc]
        return done

    def _enter(self, mod: str, place: str, calls: list[Any] | None, args: tuple[Any, ...]) -> Any:
        """`args` is a function of lua_api/scheduler.lua that runs mod code, and then its arguments."""
        sim, context, probe = self.sim, self.sim.context, self.sim.probe
        outer = context.mod, context.calls, context.loading, self.running, self._depth
        if self._buffer.run:
            self._buffer.discard()
        if sim.journal.deferred:
            sim.journal.settle()
        if self._is_full:  # Lua does not collect garbage to make room for a long string
            self._is_full = False
            self.state.collect()
        began = monotonic() if context.deadline == math.inf else 0
        if probe and probe.times_code:
            probe.entered(mod, place)
        try:
            if began:
                context.deadline = began + sim.limits.seconds
            context.mod, context.calls = mod, calls
            self.running, self._depth = place, self._depth + 1
            if (reply := self._if_harmless(*args)) is None:
                if is_harmless():
                    self.trusted("trust_locale")
                reply = in_c_locale(args[0], args[1:])
            if self._buffer.run:
                self._buffer.end_run()
        except BaseException as error:  # in the scheduler itself: Ctrl-C, or mod code left it no memory or stack
            self._buffer.discard()
            self.trusted("recover", outer[4])
            if not isinstance(error, LuaError):
                raise
            cause = self.state.out_of_memory() if isinstance(error, LuaMemoryError) else say.IN_LUA["overflow"]
            raise LimitError(placed("error", "limit", str(cause), place, self.paths)) from None
        finally:
            context.mod, context.calls, context.loading, self.running, self._depth = outer
            if sim.journal.deferred:
                sim.journal.settle()
            if began:
                context.deadline = math.inf
                context.handler_seconds += (monotonic() - began) * (context.nesting > 0)
            if probe and probe.times_code:
                probe.left(int(self.trusted("used")))
        if reply is False:
            raise self._failed(place)
        return reply

    def _failed(self, place: str) -> BaseException:
        error, stopped, stack = self.trusted("failure")
        if stopped:
            self.trusted("recover", self._depth)
        escaped, self._bridge.escaped = self._bridge.escaped, None
        if escaped or isinstance(error, BaseException):  # Ctrl-C, or a fault of the host's own
            return escaped or error
        if stopped and error in (b"not enough memory", str(self.state.out_of_memory()).encode()):
            self._is_full = True
            error = str(self.state.out_of_memory()).encode()
        places = [*stack.decode(errors="replace").splitlines(), place]
        return (LimitError if stopped else ScriptError)(
            self._explain("limit" if stopped else "script-error", error, places)
        )

    def _warn_of_surplus(self, call: bytes, most: int) -> None:
        if not may_expand(call.decode(), self.trusted("running_line")):
            self.sim.reports.warn("extra-argument", say.TOO_MANY_ARGUMENTS(call=call.decode(), most=most))

    def _warn_of_metatable(self, what: bytes) -> None:
        self.sim.reports.warn("not-saved", say.METATABLE_LOST(what=what.decode(errors="replace")))

    def _explain(self, code: str, message: bytes, places: list[str]) -> Problem:
        missed = self.trusted("missed_table")
        functions = self.tables[missed.decode()].declarations if missed else ()
        return explain(code, message.decode(errors="replace"), places, self.paths, functions)

    def _place(self, code: str, message: str) -> Problem:
        here = self.trusted("here") if self.running else None
        return placed("warning", code, message, here.decode(errors="replace") if here else self.running, self.paths)

    def _reached(self, label: bytes, line: int) -> None:
        if self.sim.probe:
            self.sim.probe.reached(label.decode(errors="replace"), line)
