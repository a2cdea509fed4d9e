"""Lua's memory as part of the game: undone with the rest, and a section of the save. See lua_api/memory/."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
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
        self.is_used = self._has_moved_items = False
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
            path[0] = self._renamed_scene(path[0], loading) or loading.label(path[0])
            self._preload(path[0])
        return data

    def _renamed_scene(self, label: str, loading: LoadContext) -> str | None:
        """Today's label, if this was that of a scene."""
        mod, is_scene, file = label.partition("/Scenes/")
        source = is_scene and self._sim.scenes.sources.get(loading.id("scenes", f"{mod}/{file.rpartition('.')[0]}"))
        return source.label if source else None

    def follow_moves(self, cell: list[Any]) -> None:
        """Correct a cell of a scene's record, if it is an item of a list that an update has made longer or shorter."""
        if self._has_moved_items and type(cell[1]) is int and "path" in cell[0]:
            cell[1] = self._lua("moved_key", cell[0], cell[1])

    def source_of(self, label: bytes) -> bytes | None:
        """The text of a mod's file."""
        sources, wanted = chain.from_iterable(self._sim.definitions.sources.values()), label.decode(errors="replace")
        return next((source.text.encode(errors="replace") for source in sources if source.label == wanted), None)

    def _dump(self) -> Any:
        text, unsaved, stored = self._lua("dump_memory", _numbers(self.held() if self.is_used else b""))
        self._warn("not-saved", say.NOT_SAVED, unsaved)
        self._warn("stored-function", say.STORED_FUNCTION, stored)
        return None if text == b'{"made":0,"tables":[]}' else orjson.loads(text)

    def _load(self, saved: Any, loading: LoadContext) -> None:
        self.is_used = True
        try:
            loaded = self._lua("load_memory", self.adapt(saved, loading), dict(self._sim.registry.mods))
        except LuaError:
            raise ValueError(say.BAD_MEMORY) from None
        lost, guessed, self._has_moved_items = loaded
        self._warn("memory-changed", say.MEMORY_LOST, lost)
        self._warn("memory-changed", say.LIST_CHANGED, guessed)

    def warn_of_lost_functions(self) -> None:
        """Call after a load, once the waiting scene has been rebuilt."""
        if self.is_used:
            self._warn("memory-changed", say.FUNCTION_GONE, self._lua("take_gone"))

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
