"""The Python side of every call that Lua makes to an API table."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any
from unicodedata import normalize

import orjson

from ..errors import CallError, LimitError, ScriptError
from ..kernel import messages as say
from ..kernel.api import Api, Declaration
from ..kernel.context import Call, PlainCall
from ..kernel.persons import Person
from ..kernel.sim import Sim
from ..schema.codec import Packed
from ..systems.people.api import PeopleApi, PersonApi
from .bindings.lua_half import lua_half
from .bindings.python_half import python_half
from .functions import Functions
from .internal import InternalApi
from .list_copies import ListCopies
from .replayer import Replayer
from .state import LuaState
from .table_arguments import TableArguments
from .write_buffer import WriteBuffer, Writer

_MOST_DECODED = 200_000


class Bridge:
    """Binds each function at its first use. A failure is kept until Lua asks for it.

    `escaped` is one that no mod may catch, such as Ctrl-C. `update` changes an answer that Lua has cached.
    """

    def __init__(
        self,
        sim: Sim,
        state: LuaState,
        lua: Callable[..., Any],
        tables: dict[str, Api],
        functions: Functions,
        replayer: Replayer,
    ) -> None:
        self._sim, self._state, self._lua, self._tables = sim, state, lua, tables
        self._functions, self._replayer = functions, replayer
        self._person = sim.system(PeopleApi).reference
        self._ids, self._names, self._numbers = _Decoded(are_ids=True), _Decoded(are_ids=False), count(1)
        self._everyone: tuple[list[Person], list[bytes]] = [], []
        self._failure: BaseException = ScriptError("")
        self.escaped: BaseException | None = None
        self.update: Any = None
        self.buffer = WriteBuffer(sim, lua)

    def bind(self, table: bytes, name: bytes, mod: bytes | None) -> Any:
        sim, state, api = self._sim, self._state, self._tables[table.decode()]
        declaration, of_person = api.declarations[name.decode()], isinstance(api, PersonApi)
        mod_id, number = mod.decode() if mod else None, next(self._numbers)
        scope = {
            "sim": sim,
            "api": api,
            "context": sim.context,
            "mod": mod_id,
            "buffer": self.buffer,
            "run": self.buffer.run,
            "writer": declaration.writes and Writer(declaration, declaration.writes, mod_id, number),
            "as_mod": self._as_mod,
            "partial": partial,
            "replay": self._replayer.answer,
            "hold": self._hold,
            "ids": self._ids,
            "names": self._names,
            "copies": ListCopies(state, self._lua, declaration),
            "NotPure": partial(LimitError, ""),
            "person": self._person,
            "queue": sim.events.queue,
            "settle": sim.events.settle,
            "text": state.text,
            "labels": state.labels,
            "value": state.value,
            "values": state.values,
            "Call": Call,
            "PlainCall": PlainCall,
            "Packed": Packed,
            "spread": _spread,
            "read_table": TableArguments(sim, declaration, self._functions.parse).read,
            "lua_function": self._functions.handler,
            "fail": self._fail,
            "while_loading": self._while_loading,
        }
        halves = lua_half(declaration, of_person), python_half(declaration, of_person, scope)
        return state.table(*halves, partial(self._ask_of_everyone, declaration, api), number)

    def _ask_of_everyone(self, declaration: Declaration, api: Api, id: bytes, *args: Any) -> Any:
        """The answer for each person by id, or nil if they must be asked one by one."""
        assert declaration.for_everyone
        answers = declaration.for_everyone(api, self._ids[id], *args)
        if answers is None:
            return None
        present = self._sim.persons.present
        if self._everyone[0] != self._sim.persons.everyone:
            everyone = list(self._sim.persons.everyone)
            self._everyone = everyone, [each.id.encode() if each.id in present else b"" for each in everyone]
        return self._state.mapping(self._everyone[1], answers)

    def _hold(self, declaration: Declaration, mod: str | None, answer: Any, *args: Any) -> int | bool:
        """The slot under which Lua is to keep the answer, or True if it is not to."""
        assert declaration.reads
        key = self._as_mod(mod, declaration.reads, *args) if mod else declaration.reads(*args)
        if key is None or (type(answer) is Packed and answer[0] in b"[{"):
            return True
        ask = partial(self._as_mod, mod, declaration.function, *args) if mod else partial(declaration.function, *args)
        return self._sim.read_cache.hold(key, declaration, answer, ask)

    def update_copy(self, slot: int, answer: Any) -> bool:
        """Only a number or a boolean is written, as that needs no memory."""
        kind = type(answer)
        if kind is Packed and answer.isdigit():
            answer, kind = int(answer), int
        is_kept = kind is int or kind is bool or kind is float
        self.update(slot, answer if is_kept else None)
        return is_kept

    def _as_mod(self, mod: str, function: Callable[..., Any], *args: Any) -> Any:
        context = self._sim.context
        outer, context.mod = context.mod, mod
        try:
            return function(*args)
        finally:
            context.mod = outer

    def _while_loading(self, declaration: Declaration) -> None:
        """While the mods load, only static functions can be called; in a module's trial run, only those of `Mods`."""
        if declaration.mode != "static" or (self._sim.registry.is_sealed and declaration.table != "Mods"):
            self._sim.system(InternalApi).refusals += 1
            raise CallError(say.STILL_LOADING(call=declaration.title))

    def _fail(self, error: BaseException, noted: Call | None, call: Call | None) -> bool:
        """`noted` is the call's entry in the record, if it has one yet. `call` is None if a replay makes it again."""
        context, self._failure = self._sim.context, error
        if call and context.calls is not None and not context.replaying and not context.loading:
            if not noted:
                context.calls.append(call)
            (noted or call).result = ScriptError(str(error))
        return False

    def hand_over_failure(self) -> Any:
        """The message; whether it is a stop; whether it already has its place."""
        error, self._failure = self._failure, ScriptError("")
        if not isinstance(error, ScriptError):
            self.escaped = error
            return self._state.table(say.IN_LUA["interrupted"], True, True)
        return self._state.table(str(error), isinstance(error, LimitError), error.problem.line is not None)


class _Decoded(dict[bytes, str]):
    """Short texts as Lua sends them, decoded once. Ids that differ only in Unicode's composition are one id."""

    def __init__(self, are_ids: bool) -> None:
        self._are_ids = are_ids

    def __missing__(self, encoded: bytes) -> str:
        if len(self) > _MOST_DECODED:
            self.clear()
        text = encoded.decode("utf-8", "replace")
        text = normalize("NFC", text) if self._are_ids else text
        if len(encoded) < 1000:
            self[encoded] = text
        return text


def _spread(encoded: bytes) -> list[Any]:
    return [arg if type(arg) is str else Packed(orjson.dumps(arg)) for arg in orjson.loads(encoded)]
