"""Runs mods' Lua: files as they load, scenes from choice to choice, and the functions that they register."""

import math
import threading
from collections.abc import Callable, Iterable
from itertools import count
from time import monotonic
from typing import Any, Literal
from weakref import WeakSet

import orjson
from lupa.lua54 import LuaError, LuaMemoryError

from ..errors import CallError, HoardingError, LimitError, Problem, ScriptError
from ..kernel import messages as say
from ..kernel.api import Api, Declaration
from ..kernel.core import ModFunction
from ..kernel.definitions import SCRATCH, Source
from ..kernel.output import Choice, Option
from ..kernel.sim import Sim
from ..schema.codec import Packed, natural
from ..systems.knowledge.curve import BAND
from ..systems.people.api import PersonApi
from . import bindings
from .diagnostics import explain, placed
from .host_tables import Tape
from .state import LuaState

_RESULTS = (None, None, True, False)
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
        return self.vm.call(self, args)


class Thread:
    """A scene, or a file that is loading. `result` is what it returned, if that was asked for."""

    __slots__ = ("label", "may_choose", "mod", "result", "slot", "tape")

    def __init__(self, slot: int, source: Source, may_choose: bool, tape: Tape | None) -> None:
        self.slot, self.mod, self.label, self.may_choose, self.tape = slot, source.mod, source.label, may_choose, tape
        self.result: Any = None


class Vm:
    """`running` is the place of the innermost Lua that is running, and `thread` the innermost scene."""

    def __init__(self, sim: Sim, tables: Iterable[Api], person: Callable[[str], PersonApi]) -> None:
        self.sim, self._person = sim, person
        self.tables = {api.table: api for api in tables}
        self.running: str | None = None
        self.thread: Thread | None = None
        self.paths: dict[str, str] = {}
        self.ran_out_of_memory = False
        self._slots = count(1)
        self._failure: BaseException = ScriptError("")
        self._escaped: BaseException | None = None
        self.boot()
        sim.reports.place = self._place
        with _live_lock:
            _live.add(self)

    def boot(self) -> None:
        """Start a new Lua state, with no mods in it."""
        sim, probe = self.sim, self.sim.probe
        sim.read_cache.clear()
        self.state = state = LuaState(sim.limits)
        self._functions = self._lasting = 0
        host = {
            "sentences": say.IN_LUA | {"late": say.TOO_LONG(seconds=sim.limits.seconds)},
            "limits": sim.limits,
            "default_score": BAND,
            "tables": {name: dict.fromkeys(api.declarations, True) for name, api in self.tables.items()},
            "probed": probe is not None,
            "timed": probe is not None and probe.times_code,
            "reached": self._reached,
            "poll": lambda: monotonic() > sim.context.deadline,
            "failure": self._hand_over_failure,
            "bind": self._bind,
        }
        self._lua = lua = state.boot(host)
        self._resume, self._call = lua["resume"], lua["call"]
        sim.read_cache.update = lua["update"]  # it overwrites a number, and so needs no memory
        sim.read_cache.drop_all = lambda: state.uncapped(lua["clear"])

    def _trusted(self, name: str, *args: str | int | None) -> Any:
        sent = (arg.encode("utf-8", "replace") if isinstance(arg, str) else arg for arg in args)
        return self.state.uncapped(self._lua[name], *sent)

    def introspection(self) -> Any:
        """The table that lua_api/introspection.lua makes."""
        return self._trusted("introspection")

    def keep_globals(self, label: str, prelude: str) -> None:
        """For a console: code with this label keeps its globals from run to run. The prelude defines the first."""
        self._trusted("keep_globals", SCRATCH, label, prelude)

    def check_syntax(self, source: Source) -> Problem | None:
        error = self._trusted("check", source.label, source.text)
        return None if error is None else self._explain("syntax", error, [source.label])

    def load(self, source: Source, returns_definitions: bool) -> Any:
        """Run a file among its mod's own globals."""
        thread = self.prepare(source, None, "definitions" if returns_definitions else None)
        self.resume(thread)
        return thread.result

    def freeze(self, mod: str) -> None:
        self._trusted("freeze", mod)
        self.keep()

    def keep(self) -> None:
        """Hold on to the functions that have been handed over so far."""
        self._lasting = self._functions

    def release(self) -> None:
        """Let go of the functions that were handed over since the mods loaded."""
        if self._functions > self._lasting:
            self._functions = self._lasting
            self._trusted("release", self._lasting)

    def prepare(
        self,
        source: Source,
        actor: str | None,
        result: Literal["data", "definitions"] | None = None,
        tape: Tape | None = None,
    ) -> Thread:
        """A scene that is ready for `resume`. `discard` it if it is left before its end."""
        thread = Thread(next(self._slots), source, actor is not None, tape)
        self.paths[source.label] = source.path
        if error := self._trusted("prepare", thread.slot, source.mod, source.label, source.text, actor, result):
            raise ScriptError(self._explain("syntax", error, [source.label]))
        return thread

    def discard(self, thread: Thread) -> None:
        self._trusted("discard", thread.slot)

    def resume(self, thread: Thread, answer: int | str | None = None) -> Choice | None:
        """Run to the next choice, or to the end."""
        sim = self.sim
        outer, self.thread = self.thread, thread
        sent = self.state.text(answer) if isinstance(answer, str) else answer
        try:
            reply = self._enter(thread.mod, thread.label, self._resume, (thread.slot, thread.may_choose, sent))
            if type(reply) is tuple and reply[0] is None:
                options, n = [], 0
                for option in reply[1:]:
                    text = option.decode("utf-8", "replace")
                    options.append(Option(n := n + 1, text, text))
                return Choice(options)
            if reply is None:
                return sim.scenes.offered
            if reply[1] is not None:
                mod, sim.context.mod = sim.context.mod, thread.mod
                thread.result, sim.context.mod = self._parse(reply[1]), mod
        except BaseException:
            self.discard(thread)
            raise
        finally:
            self.thread = outer
        self.discard(thread)
        return None

    def call(self, function: LuaFunction, args: tuple[Any, ...]) -> bool | None:
        sent = (function.number, *self.state.values(args))
        return _RESULTS[self._enter(function.mod, function.place, self._call, sent)]

    def _enter(self, mod: str, place: str, entry: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        sim, probe = self.sim, self.sim.probe
        outer_mod, outer_place, is_first = sim.context.mod, self.running, sim.context.deadline == math.inf
        if is_first:
            sim.context.deadline = monotonic() + sim.limits.seconds
        if probe and probe.times_code:
            probe.entered(mod, place)
        sim.context.mod, self.running = mod, place
        try:
            reply = entry(*args)
        except LuaError as error:  # in the scheduler itself, which mod code had left no memory or stack
            self.ran_out_of_memory = True
            cause = self.state.out_of_memory() if isinstance(error, LuaMemoryError) else say.IN_LUA["overflow"]
            raise LimitError(placed("error", "limit", str(cause), place, self.paths)) from None
        finally:
            sim.context.mod, self.running = outer_mod, outer_place
            if is_first:
                sim.context.deadline = math.inf
            if probe and probe.times_code:
                probe.left(int(self._trusted("used")))
        if reply is False:
            raise self._failed(place)
        return reply

    def _failed(self, place: str) -> BaseException:
        error, stopped, stack = self._trusted("failure")
        escaped, self._escaped = self._escaped, None
        if escaped or isinstance(error, BaseException):  # Ctrl-C, or a fault of the host's own
            return escaped or error
        kind, no_memory = LimitError if stopped else ScriptError, str(self.state.out_of_memory()).encode()
        if stopped and error in (b"not enough memory", no_memory):
            error, self.ran_out_of_memory = no_memory, True
            if self.sim.context.nesting and self.state.collect() > self.sim.limits.memory // 2:
                kind = HoardingError
                self.state.lend(True)
        places = [*stack.decode(errors="replace").splitlines(), place]
        return kind(self._explain("limit" if stopped else "script-error", error, places))

    def _explain(self, code: str, message: bytes, places: list[str]) -> Problem:
        functions = (name for api in self.tables.values() for name in api.declarations)
        return explain(code, message.decode(errors="replace"), places, self.paths, functions)

    def _place(self, code: str, message: str) -> Problem:
        here = self._trusted("here") if self.running else None
        return placed("warning", code, message, here.decode(errors="replace") if here else self.running, self.paths)

    def _reached(self, label: bytes, line: int) -> None:
        if self.sim.probe:
            self.sim.probe.reached(label.decode(errors="replace"), line)

    def _bind(self, table: bytes, name: bytes) -> Any:
        sim, state, api = self.sim, self.state, self.tables[table.decode()]
        declaration, of_person = api.declarations[name.decode()], isinstance(api, PersonApi)
        scope = {
            "sim": sim,
            "api": api,
            "person": self._person,
            "queue": sim.events.queue,
            "settle": sim.events.settle,
            "text": state.text,
            "value": state.value,
            "values": state.values,
            "Packed": Packed,
            "spread": _spread,
            "parse": self._parse,
            "lua_function": self._function,
            "fail": self._fail,
            "too_early": _too_early,
        }
        return state.table(
            bindings.lua_half(declaration, of_person), bindings.python_half(declaration, of_person, scope)
        )

    def _parse(self, encoded: bytes) -> Any:
        tagged = orjson.loads(encoded)
        return natural(tagged, self._function) if b'{"$' in encoded else tagged

    def _function(self, number: int) -> LuaFunction:
        self._functions = max(self._functions, number)
        place = self._trusted("place_of", number).decode(errors="replace")
        return LuaFunction(self.sim.context.mod, (self.running or place) if place == "?" else place, self, number)

    def _fail(self, error: BaseException) -> bool:
        self._failure = error
        return False

    def _hand_over_failure(self) -> Any:
        """The message; whether it is a stop; whether it already has its place."""
        error, self._failure = self._failure, ScriptError("")
        if not isinstance(error, ScriptError):
            self._escaped = error
            return self.state.table(say.IN_LUA["interrupted"], True, True)
        return self.state.table(str(error), isinstance(error, LimitError), error.problem.line is not None)


def _spread(encoded: bytes) -> list[Any]:
    return [arg if type(arg) is str else Packed(orjson.dumps(arg)) for arg in orjson.loads(encoded)]


def _too_early(declaration: Declaration) -> CallError:
    return CallError(say.STILL_LOADING(call=declaration.title))
