"""Runs mods' Lua: files as they load, scenes from choice to choice, and the functions that they register."""

import math
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, Literal
from unicodedata import normalize
from weakref import WeakSet

import orjson
from lupa.lua54 import LuaError, LuaMemoryError

from ..errors import CallError, LimitError, Problem, ScriptError
from ..kernel import messages as say
from ..kernel.api import Api, Declaration
from ..kernel.core import ModFunction
from ..kernel.definitions import SCRATCH, Source
from ..kernel.hooks import Hook
from ..kernel.output import Choice, Option
from ..kernel.sim import Sim
from ..schema.codec import Packed, natural
from ..systems.people.api import PersonApi
from . import bindings
from .diagnostics import explain, placed
from .host_tables import HostTape
from .internal import InternalApi
from .list_copies import ListCopies
from .memory import LuaMemory
from .playback import Playback
from .record import Adoption, Callback, Cells, Entry
from .state import LuaState

_MOST_IDS, _MOST_MENUS = 200_000, 16
_RESULTS = (None, None, True, False)
_TRUTH, _DATA, _REASON = 1, 2, 3  # what is wanted of a function's results
_RECORDED, _REPLAYED = 1, 2  # how Lua watches a scene's use of its memory
_live: "WeakSet[Vm]" = WeakSet()
_live_lock = threading.Lock()


def running_now() -> list[tuple[str, float, float]]:
    """For a watchdog on another thread: the place, the deadline and the time limit of all Lua that is running."""
    with _live_lock:
        return [(place, vm.sim.context.deadline, vm.sim.limits.seconds) for vm in _live if (place := vm.running)]


class LuaFunction(ModFunction, frozen=True):
    """A mod's function, which stays in Lua. Calling it gives None for nil, else whether the result is true."""

    vm: "Vm"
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


class Thread:
    """A scene, or a file that is loading. `result` is what it returned, if that was asked for."""

    __slots__ = ("label", "may_choose", "mod", "result", "site", "slot", "tape")

    def __init__(self, slot: int, source: Source, may_choose: bool, tape: HostTape | None) -> None:
        self.slot, self.mod, self.label, self.may_choose, self.tape = slot, source.mod, source.label, may_choose, tape
        self.result: Any = None
        self.site = 0  # a number for the lines that led to its choice


class Vm:
    """One game's Lua. `running` is the place of the innermost Lua that is running, and `thread` the innermost scene."""

    def __init__(self, sim: Sim, tables: Iterable[Api], person: Callable[[str], PersonApi]) -> None:
        self.sim, self._person = sim, person
        self.tables = {api.table: api for api in tables}
        self.running: str | None = None
        self.thread: Thread | None = None
        self.paths: dict[str, str] = {}
        self.playback: Playback | None = None
        self._slots = count(1)
        self._depth = self._functions = self._lasting = 0
        self._scene_functions: set[int] = set()
        self._ids = _Ids()
        self._menus: dict[tuple[Any, ...], list[Option]] = {}  # the latest, as most come round again
        self._is_full = False
        self._preloaded: set[str] = set()
        self._failure: BaseException = ScriptError("")
        self._escaped: BaseException | None = None
        self.memory = LuaMemory(sim, self.trusted, self._preload)
        self._boot()
        sim.reports.place = self._place
        with _live_lock:
            _live.add(self)

    def _boot(self) -> None:
        sim, probe = self.sim, self.sim.probe
        self.state = state = LuaState(sim.limits)
        host = {
            "sentences": say.IN_LUA | {"late": say.TOO_LONG(seconds=sim.limits.seconds)},
            "limits": sim.limits,
            "tables": {name: dict.fromkeys(api.declarations, True) for name, api in self.tables.items()},
            "per_mod": {name: api.per_mod for name, api in self.tables.items()},
            "probed": probe is not None,
            "timed": probe is not None and probe.times_code,
            "reached": self._reached,
            "poll": lambda: monotonic() > sim.context.deadline,
            "failure": self._hand_over_failure,
            "bind": self._bind,
            "warn_of_surplus": self._warn_of_surplus,
            "changed": self.memory.changed,
            "note": partial(self._note, Cells),
            "note_adoption": partial(self._note, Adoption),
            "warn_of_metatable": self._warn_of_metatable,
        }
        self._lua = lua = state.boot(host)
        self._resume, self._call = lua["resume"], lua["call"]
        self._answers = lua["answers"]
        sim.read_cache.update = self._update_copy
        sim.system(InternalApi).take_back = partial(self.trusted, "give_back_stream")
        sim.read_cache.drop_all = lambda: state.uncapped(lua["clear"])

    def trusted(self, name: str, *args: Any) -> Any:
        """Call a function of lua_api/scheduler.lua that runs no mod code."""
        return self.state.uncapped(self._lua[name], *map(self.state.table_or_value, args))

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
        self.keep()

    def _preload(self, label: str) -> None:
        for source in self.sim.definitions.sources["Lib"] if "/Lib/" in label and label not in self._preloaded else ():
            if source.label == label:
                self._preloaded.add(label)
                thread = Thread(next(self._slots), source, False, None)
                self.trusted("prepare_module", thread.slot, source.mod, label, source.name)
                with suppress(ScriptError):  # the scene or handler that requires it will say what is wrong
                    self.resume(thread)

    def keep(self) -> None:
        """Hold on to the functions that have been handed over so far."""
        self._lasting = self._functions

    def release(self) -> None:
        """Let go of the functions that were handed over in play, bar the handlers that are still registered."""
        if self._functions > self._lasting:
            self._functions = max([self._lasting, *self._numbers(self.sim.hooks.passing)])
            self._scene_functions = {number for number in self._scene_functions if number <= self._functions}
            self.trusted("release", self._functions)

    def scene_handlers(self) -> list[Hook]:
        """Those that the scene's own code has registered, in order."""
        hooks = self.sim.hooks.passing
        return [hook for hook, n in zip(hooks, self._numbers(hooks), strict=True) if n in self._scene_functions]

    def fingerprint(self, thread: Thread) -> bytes | None:
        """The same at two choices if the scene holds the same at both. None if that cannot be told."""
        handlers = self.scene_handlers()
        text = self.trusted("fingerprint", thread.slot, *self._numbers(handlers))
        return bytes(text) + repr([(hook.topic, hook.label) for hook in handlers]).encode() if text else None

    @staticmethod
    def _numbers(hooks: Iterable[Hook]) -> list[int]:
        return [hook.function.number if isinstance(hook.function, LuaFunction) else 0 for hook in hooks]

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
                if sim.read_cache.held:
                    sim.read_cache.clear()
            sent = answer if type(answer) is not str else self.state.text(answer)
            reply = self._enter(
                thread.mod, thread.label, calls, self._resume, (thread.slot, thread.may_choose, watcher, sent)
            )
            if type(reply) is int:
                thread.site = reply
                return sim.scenes.offered
            if reply[0] is not True:
                thread.site, sim.scenes.written = reply[0], len(reply) - 1
                return Choice([*(self._menus.get(reply) or self._plain_options(reply))])
            if reply[1] is not None:
                with context.scoped(mod=thread.mod):
                    thread.result = self._parse(reply[1])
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

    def replay(self, thread: Thread, answer: int | str | None, entries: list[Entry]) -> tuple[Choice | None, Playback]:
        """Run one passage again, from its record. Call `end_replay` after the last."""
        self.trusted("replay_passage", [entry.cell for entry in _all(entries) if isinstance(entry, Adoption)])
        playback = self._play(entries, is_running=False)
        try:
            with self.sim.context.scoped(replaying=True):
                return self.resume(thread, answer, []), playback
        finally:
            playback.end()
            self.playback = None

    def end_replay(self) -> None:
        self.trusted("end_replay")

    def _play(self, entries: list[Entry], is_running: bool) -> Playback:
        def show(cells: list[Any]) -> None:
            self.trusted("show", cells, is_running)

        playback = self.playback = Playback(self.sim, entries, show, self._call_back)
        playback.begin()
        is_running = True
        return playback

    def _call_back(self, callback: Callback) -> None:
        handlers, outer = self.scene_handlers(), self.playback
        if 0 <= callback.handler < len(handlers):
            playback, hook = self._play(callback.entries, is_running=True), handlers[callback.handler]
            hook.ran = True
            try:
                with suppress(ScriptError):  # it was reported the first time
                    self.sim.atomic(self.sim.call, hook.function, tuple(map(Packed.of, callback.args)))
            finally:
                playback.end()
                self.playback = outer

    def _answer(
        self, declaration: Declaration, args: tuple[Any, ...], work: Callable[[], Any], holds: bool = False
    ) -> tuple[Any, ...]:
        assert self.playback
        reply = self.playback.answer(declaration, args, work)
        holds = holds and not any(type(each) in (list, dict) for each in reply)
        self.playback.is_cached |= bool(holds)
        return 0 if holds else True, *self.state.values(reply)

    def _note(self, kind: type, text: bytes) -> None:
        if self.sim.context.scene_calls is not None:
            self.sim.context.scene_calls.append((kind, text))

    def call(self, function: LuaFunction, args: tuple[Any, ...], wanted: int) -> Any:
        context, calls, watcher = self.sim.context, None, None
        outer_calls = context.scene_calls
        if self.thread is None and context.in_scene and function.number in self._scene_functions:
            return 1  # a scene's own handler hears only what happens while it runs, as only that is in its record
        if outer_calls is not None and function.number in self._scene_functions:
            numbers = self._numbers(self.scene_handlers())
            if function.number in numbers:
                calls = context.scene_calls = list[Any]()
                outer_calls.append(Callback(numbers.index(function.number), list(args), calls))
                watcher = _REPLAYED if context.replaying else _RECORDED
                self.sim.read_cache.clear()
        try:
            sent = (function.number, watcher, wanted, *self.state.values(args))
            return self._enter(function.mod, function.place, calls, self._call, sent)
        finally:
            context.scene_calls = outer_calls
            if outer_calls is not None and (watcher or self.sim.read_cache.is_foreign):
                self.sim.read_cache.clear()

    def call_each(self, functions: Sequence[LuaFunction], calls: Sequence[tuple[Any, ...]]) -> int:
        """See `ModFunction.call_each`."""
        sim, context = self.sim, self.sim.context
        columns = [self.state.column(column) for column in zip(*calls, strict=True)]
        sent = self.state.table(*(function.number for function in functions)), len(calls), *columns
        with context.scoped(speculating=True, nesting=context.nesting + 1):
            try:
                done: int = self._enter(functions[0].mod, functions[0].place, None, self._lua["call_each"], sent)
            finally:
                if context.scene_calls is not None:
                    sim.read_cache.clear()
        escaped, self._escaped = self._escaped, None
        error = self.trusted("failure")[0] if done < len(calls) else None
        if escaped or isinstance(error, BaseException):
            raise escaped or error  # type: ignore[misc]
        return done

    def _enter(
        self, mod: str, place: str, calls: list[Any] | None, entry: Callable[..., Any], args: tuple[Any, ...]
    ) -> Any:
        sim, context, probe = self.sim, self.sim.context, self.sim.probe
        outer = context.mod, context.calls, context.loading, self.running, self._depth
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
            context.mod, context.calls, self.running, self._depth = mod, calls, place, self._depth + 1
            reply = entry(*args)
        except BaseException as error:  # in the scheduler itself: Ctrl-C, or mod code left it no memory or stack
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
        escaped, self._escaped = self._escaped, None
        if escaped or isinstance(error, BaseException):  # Ctrl-C, or a fault of the host's own
            return escaped or error
        if stopped and error in (b"not enough memory", str(self.state.out_of_memory()).encode()):
            self._is_full = True
            error = str(self.state.out_of_memory()).encode()
        places = [*stack.decode(errors="replace").splitlines(), place]
        return (LimitError if stopped else ScriptError)(
            self._explain("limit" if stopped else "script-error", error, places)
        )

    def _hold(self, declaration: Declaration, mod: str | None, answer: Any, *args: Any) -> int | bool:
        """The slot under which Lua is to keep the answer, or True if it is not to."""
        assert declaration.reads
        key = self._as_mod(mod, declaration.reads, *args) if mod else declaration.reads(*args)
        if key is None or (type(answer) is Packed and answer[0] in b"[{"):
            return True
        ask = partial(self._as_mod, mod, declaration.function, *args) if mod else partial(declaration.function, *args)
        return self.sim.read_cache.hold(key, answer, ask)

    def _update_copy(self, slot: int, answer: Any) -> bool:
        """Only a number or a boolean is written, as that needs no memory."""
        kind = type(answer)
        if kind is Packed and answer.isdigit():
            answer, kind = int(answer), int
        is_kept = kind is int or kind is bool or kind is float
        self._answers[slot] = answer if is_kept else None
        return is_kept

    def _warn_of_surplus(self, call: bytes, most: int) -> None:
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

    def _bind(self, table: bytes, name: bytes, mod: bytes | None) -> Any:
        sim, state, api = self.sim, self.state, self.tables[table.decode()]
        declaration, of_person = api.declarations[name.decode()], isinstance(api, PersonApi)
        scope = {
            "sim": sim,
            "api": api,
            "context": sim.context,
            "mod": mod and mod.decode(),
            "as_mod": self._as_mod,
            "partial": partial,
            "replay": self._answer,
            "hold": self._hold,
            "ids": self._ids,
            "copies": ListCopies(state, self.trusted, declaration),
            "NotPure": partial(LimitError, ""),
            "person": self._person,
            "queue": sim.events.queue,
            "settle": sim.events.settle,
            "text": state.text,
            "value": state.value,
            "values": state.values,
            "Packed": Packed,
            "spread": _spread,
            "parse": self._parse,
            "lua_function": self._handler,
            "fail": self._fail,
            "while_loading": self._while_loading,
        }
        return state.table(
            bindings.lua_half(declaration, of_person), bindings.python_half(declaration, of_person, scope)
        )

    def _parse(self, encoded: bytes) -> Any:
        tagged = orjson.loads(encoded)
        return natural(tagged, self._function) if b'{"$' in encoded else tagged

    def _function(self, number: int) -> LuaFunction:
        self._functions = max(self._functions, number)
        place = self.trusted("place_of", number).decode(errors="replace")
        return LuaFunction(self.sim.context.mod, (self.running or place) if place == "?" else place, self, number)

    def _handler(self, number: int) -> LuaFunction:
        if self.sim.context.calls is not None:
            self._scene_functions.add(number)
        return self._function(number)

    def _as_mod(self, mod: str, function: Callable[..., Any], *args: Any) -> Any:
        context = self.sim.context
        outer, context.mod = context.mod, mod
        try:
            return function(*args)
        finally:
            context.mod = outer

    def _while_loading(self, declaration: Declaration) -> None:
        """While the mods load, only static functions can be called; in a module's trial run, only those of `Mods`."""
        if declaration.mode != "static" or (self.sim.registry.is_sealed and declaration.table != "Mods"):
            self.sim.system(InternalApi).refusals += 1
            raise CallError(say.STILL_LOADING(call=declaration.title))

    def _fail(self, error: BaseException, entry: list[Any] | None) -> bool:
        """`entry` is the call's in the record, which lacks it so far if it has no place for a result."""
        context, self._failure = self.sim.context, error
        if entry and context.calls is not None and not context.replaying and not context.loading:
            if len(entry) == 2:
                context.calls.append(entry)
            entry[2:] = [ScriptError(str(error))]
        return False

    def _hand_over_failure(self) -> Any:
        """The message; whether it is a stop; whether it already has its place."""
        error, self._failure = self._failure, ScriptError("")
        if not isinstance(error, ScriptError):
            self._escaped = error
            return self.state.table(say.IN_LUA["interrupted"], True, True)
        return self.state.table(str(error), isinstance(error, LimitError), error.problem.line is not None)


class _Ids(dict[bytes, str]):
    """Ids as Lua sends them, decoded. Those that differ only in Unicode's composition are one id."""

    def __missing__(self, encoded: bytes) -> str:
        if len(self) > _MOST_IDS:
            self.clear()
        id = normalize("NFC", encoded.decode("utf-8", "replace"))
        if len(encoded) < 1000:
            self[encoded] = id
        return id


def _spread(encoded: bytes) -> list[Any]:
    return [arg if type(arg) is str else Packed(orjson.dumps(arg)) for arg in orjson.loads(encoded)]


def _all(entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield from _all(entry.entries) if isinstance(entry, Callback) else [entry]
