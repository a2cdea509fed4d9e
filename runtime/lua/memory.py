"""Lua's memory as part of the game: undone with the rest, and a section of the save. See lua_api/memory/."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import orjson
from lupa.lua54 import LuaError

from ..kernel import messages as say
from ..kernel.persistence import LoadContext, Section
from ..kernel.sim import Sim
from ..schema.codec import Packed
from ..state import Layer, Store

_MADE = re.compile(rb'\{"made":(\d+)\}')
_FEWEST_COMPACTED = 30_000
_ITEM_BYTES = 16


class LuaMemory(Store[list[int]]):
    """A record is where Lua's log stood when the savepoint began, and where it has been compacted up to.

    `held` gives the records of scenes as JSON. What they name is saved too, since a scene's stack may hold it.
    """

    def __init__(self, sim: Sim, lua: Callable[..., Any], preload: Callable[[str], None]) -> None:
        self._sim, self._lua, self._preload = sim, lua, preload
        self.held: Callable[[], bytes] = bytes
        self.mark = self._swept = 0
        self.is_used = False
        self.is_due = False  # whether the log has grown enough for `forget` to be worth its cost
        sim.state.add("lua", Section(self._dump, self._load))

    def changed(self, since: int, mark: int) -> bool:
        """Mod code has changed something. False if it may not, as the game is read-only now."""
        journal = self._sim.journal
        if journal.is_locked:
            return False
        record, self.mark = journal.top.setdefault(self, [since, since]), mark
        record[0], self.is_used = min(record[0], since), True
        self.is_due = mark - self._swept > 10 * _FEWEST_COMPACTED
        return True

    def blank(self) -> list[int]:
        return [self.mark, self.mark]

    def inverse(self, record: list[int]) -> list[int]:
        return self.blank()

    def restore(self, record: list[int]) -> None:
        self._lua("seek", record[0], self._sim.journal.is_peeking)
        self.mark = record[0]

    def merge(self, older: list[int], newer: list[int]) -> None:
        if self.mark - older[1] > older[1] - older[0] + _FEWEST_COMPACTED:
            self.mark = older[1] = self._lua("compact", older[0])

    def changes(self, record: list[int]) -> Hashable:
        return self._lua("dump_memory", [])[0]  # type: ignore[no-any-return]

    def weight(self, record: list[int]) -> int:
        return _ITEM_BYTES * (self.mark - record[0])

    def forget(self, layers: Iterable[Layer], records: bytes) -> None:
        """Let go of all that is needed neither to undo these layers nor to replay these records."""
        self._lua("forget", min((layer[self][0] for layer in layers if self in layer), default=None))
        self._swept, self.is_due = self.mark, False
        self._lua("keep_pinned", _numbers(records))

    def adapt(self, data: Any, loading: LoadContext) -> Any:
        """Saved data that refers to Lua's memory, with today's ids. The modules that it names are loaded."""
        data = Packed.of(data, loading.person).tagged()
        for path in _paths(data):
            path[0] = loading.label(path[0])
            self._preload(path[0])
        return data

    def _dump(self) -> Any:
        text, unsaved = self._lua("dump_memory", _numbers(self.held() if self.is_used else b""))
        self._warn("not-saved", say.NOT_SAVED, unsaved)
        return None if text == b'{"made":0,"tables":[]}' else orjson.Fragment(text)

    def _load(self, saved: Any, loading: LoadContext) -> None:
        self.is_used = True
        try:
            lost, guessed = self._lua("load_memory", self.adapt(saved, loading), dict(self._sim.registry.mods))
        except LuaError:
            raise ValueError(say.BAD_MEMORY) from None
        self._warn("memory-changed", say.MEMORY_LOST, lost)
        self._warn("memory-changed", say.LIST_CHANGED, guessed)

    def _warn(self, code: str, sentence: Callable[..., str], places: bytes) -> None:
        for where in places.decode(errors="replace").splitlines()[:20]:
            self._sim.reports.warn(code, sentence(where=where))


def _numbers(records: bytes) -> list[int]:
    return sorted({int(number) for number in _MADE.findall(records)})


def _paths(data: Any) -> Iterator[list[Any]]:
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        if key == "path":
            yield item
        elif isinstance(item, dict | list):
            yield from _paths(item)
