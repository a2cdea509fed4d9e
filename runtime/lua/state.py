"""One Lua state, and the safe ways to put data into it.

lupa aborts the process if Lua runs out of memory while Python pushes a value. So tables are built with the cap
lifted, and text is pushed only when there is known to be room.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from lupa.lua54 import LuaRuntime
from msgspec import Struct
from msgspec.structs import astuple

from ..errors import LimitError
from ..kernel import messages as say
from ..kernel.api import Api
from ..kernel.persons import Person
from ..limits import MIB, Limits
from ..schema.codec import Packed, has_tags
from ..text import Message, Template
from .c_locale import in_c_locale

_HEADROOM = MIB
_LONGEST_SHARED, _MOST_LABELS = 40, 1000  # Lua keeps one copy of a string of up to 40 bytes
_LONGEST_KEPT, _MOST_KEPT = 2000, 256  # bytes of a saved table, and how many
_TEXT = frozenset((str, Message, Template))
_BOOT = b"""
local modules, host = ...
package.loaded.host = host
package.searchers = { function(name) return assert(load(modules[name], "=tutelage")) end }
collectgarbage("generational") -- most tables are results that are dropped at once
local scheduler = require("scheduler")
debug.traceback = nil -- or lupa adds a traceback to each call
return scheduler
"""


@cache
def _modules() -> dict[bytes, bytes]:
    [folder] = import_module("tutelage.lua_api").__path__
    found = {}
    for package in ("", "memory"):
        for file in Path(folder, package).glob("*.lua"):
            found[f"{package}.{file.stem}".lstrip(".").encode()] = file.read_bytes()
    return found


def _no_attributes(*_: object) -> str:
    raise AttributeError


class _Labels(dict[str, bytes]):
    """Short texts that come again and again, such as a band's name. Lua holds each, so pushing it needs no room."""

    def __init__(self, text: Callable[[str], bytes], hold: Callable[[bytes], None]) -> None:
        self._text, self._hold = text, hold

    def __missing__(self, label: str) -> bytes:
        encoded = self._text(label)
        if len(encoded) <= _LONGEST_SHARED and len(self) < _MOST_LABELS:
            self._hold(encoded)
            self[label] = encoded
        return encoded


class LuaState:
    def __init__(self, limits: Limits) -> None:
        self._lua = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
            overflow_handler=float,
            max_memory=0,
        )
        self._limit = limits.memory
        self._columns: dict[int, tuple[Sequence[Any], Any]] = {}
        self.used: Callable[[], int] = self._lua.get_memory_used
        self._set_cap = self._lua.set_max_memory
        self._on_main = self._lua.eval("function(it) return it end")
        held = self._lua.table()
        self.labels = _Labels(self.text, lambda label: self.uncapped(held.__setitem__, label, True))
        self._copy_of_table = lru_cache(_MOST_KEPT)(self._copy)  # the same variables are read again and again
        self.reference: Callable[[bytes], Any] = lambda id: None

    def boot(self, host: dict[str, Any]) -> dict[str, Any]:
        """Load lua_api/, and give the functions of its scheduler, which are to be called `in_c_locale`."""
        scheduler = in_c_locale(self._lua.execute, (_BOOT, self._lua.table_from(_modules()), self.value(host)))
        self.reference = scheduler[b"reference"]
        return {key.decode(): it for key, it in scheduler.items()}

    def uncapped(self, function: Callable[..., Any], *args: Any) -> Any:
        """Call something that runs no mod code."""
        self._set_cap(0)
        try:
            return function(*args)
        finally:
            self._set_cap(self._limit + _HEADROOM)

    def collect(self) -> int:
        """The bytes in use once the garbage is gone."""
        self.uncapped(self._lua.gccollect)
        return self.used()

    def make_room(self, size: int) -> None:
        if self.used() + size > self._limit and self.collect() + size > self._limit:
            raise self.out_of_memory()

    def out_of_memory(self) -> LimitError:
        return LimitError(say.TOO_MUCH_MEMORY(mib=self._limit / MIB))

    def text(self, text: str) -> bytes:
        data = text.encode("utf-8", "replace")
        if self.used() + len(data) > self._limit:
            self.make_room(len(data))
        return data

    def value(self, value: Any) -> Any:
        """A copy that lupa can push. A whole number becomes an integer, and a person a reference."""
        kind = type(value)
        if kind in _TEXT:
            return self.text(value)
        if kind is int or kind is bool or value is None:
            return value
        if kind is float:
            return self._copy(value)
        if kind is not Packed:
            built = self.uncapped(self._build, value)
        elif value[0] in b"[{" and len(value) <= _LONGEST_KEPT and not has_tags(value):
            built = self.uncapped(self._table, self._copy_of_table(value), True)
        else:
            return self.value(value.tagged())
        self.make_room(len(built) if type(built) is bytes else 0)
        return built

    def values(self, values: Iterable[Any]) -> list[Any]:
        copies, size = [], 0
        for value in values:
            copy = value.encode("utf-8", "replace") if type(value) in _TEXT else self.value(value)
            size += len(copy) if type(copy) is bytes else 0
            copies.append(copy)
        self.make_room(size)
        return copies

    def table(self, *items: Any) -> Any:
        """A list that can be handed over however little room there is."""
        return self.uncapped(self._build, items)

    def column(self, place: int, values: Sequence[Any]) -> Any:
        """A list of texts, numbers and nils, for Lua to read and not change."""
        if self._columns.get(place, (None,))[0] != values:  # one day's are mostly those of the day before
            kinds = set(map(type, values))
            copies = values if kinds == {int} else map(str.encode if kinds == {str} else self._copy, values)
            self._columns[place] = values, self.uncapped(self._table, [*copies])
        return self._columns[place][1]

    def mapping(self, keys: Sequence[bytes], values: Sequence[float]) -> Any:
        return self.uncapped(self._table, dict(zip(keys, values, strict=True)))

    def table_or_value(self, value: Any) -> Any:
        """Like `value`, however little room there is."""
        return value if type(value) is int or value is None else self.uncapped(self._build, value)

    def _table(self, items: Any, recursive: bool = False) -> Any:
        """lupa ties a new table to the running coroutine, and crashes if that is freed first. The main one never is."""
        return self._on_main(self._lua.table_from(items, recursive=recursive))

    def _build(self, value: Any) -> Any:
        copy = self._copy(value)
        return self._table(copy, recursive=True) if type(copy) in (list, dict) else copy

    def _copy(self, value: Any) -> Any:
        """Every container is new: `table_from` would empty one that it meets twice."""
        kind, copy = type(value), self._copy
        if kind in _TEXT:
            return value.encode("utf-8", "replace")
        if kind is float:
            return int(value) if value.is_integer() and abs(value) < 2**53 else value
        if kind is list or kind is tuple:
            return [item if type(item) is int else copy(item) for item in value]
        if kind is dict:
            if len(value) == 1 and (tag := next(iter(value))) in _TAGS:
                return self._untag(tag, value[tag])
            return {key.encode(): item if type(item) is int else copy(item) for key, item in value.items()}
        if kind is Person or isinstance(value, Api):
            return self.reference(value.id.encode())
        if isinstance(value, Struct):
            return {
                key: item.encode("utf-8", "replace") if type(item) is str else item if type(item) is int else copy(item)
                for key, item in zip(_keys_of(value.__struct_encode_fields__), astuple(value), strict=True)
                if item is not None
            }
        return copy(value.tagged()) if kind is Packed else value

    def _untag(self, tag: str, inner: Any) -> Any:
        if tag == "$pairs":
            table = self._table([])
            for key, item in inner:
                table[self._build(key)] = self._build(item)
            return table
        if tag == "$person":
            return self.reference(inner.encode())
        return float(inner) if tag == "$float" else bytes.fromhex(inner)


_TAGS = frozenset(("$pairs", "$person", "$float", "$bytes"))


@cache
def _keys_of(fields: tuple[str, ...]) -> list[bytes]:
    return [name.encode() for name in fields]
