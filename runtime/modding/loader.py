"""Merging the enabled mods' definitions onto the shelves."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..kernel.definitions import DefinitionTable, Origin, Source
from ..kernel.sim import Sim
from ..schema import messages as values
from ..schema.shapes import shape_of
from ..schema.validation import Path, Validator, shown
from ..text import suggestion
from . import messages as say
from .data import DataFile, line_in_lua
from .discovery import Mod, without_schema
from .folders import Unreadable
from .order import BASE, named


class Loader:
    def __init__(self, sim: Sim, mods: list[Mod]) -> None:
        self._sim, self._problems = sim, sim.reports.problems
        self._mods = {mod.id: mod for mod in mods}
        self._merged: dict[tuple[DefinitionTable[Any], str], dict[str, Any]] = {}
        self._mentions: dict[tuple[DefinitionTable[Any], str], list[Any]] = {}

    def shelve_data(self) -> None:
        definitions = self._sim.definitions
        for part, sources in definitions.sources.items():
            sections = {shelf.section: shelf for shelf in definitions.shelves if shelf.folder == part and shelf.section}
            for source in sources if sections else ():
                try:
                    self._shelve_file(source, DataFile(source.text, self._sim.limits), sections)
                except Unreadable as error:
                    self._problems.append(error.problem(source.label, source.path))

    def _shelve_file(self, source: Source, data: DataFile, sections: dict[str, DefinitionTable[Any]]) -> None:
        content = without_schema(data.value)
        if not isinstance(content, dict):
            expected = say.TABLE_WITH(keys=", ".join(sections))
            raise Unreadable("wrong-value", _must_be(say.THE_FILE, expected, content), 1)
        for section, entries in content.items():
            shelf = sections.get(section)
            if shelf is None:
                message = values.UNKNOWN_KEY(key=section, what=say.THE_FILE, hint=suggestion(section, sections))
                self._problems.append(source.problem("warning", "unknown-key", message, data.line_of((section,))))
            elif shelf.key is None:
                self._shelve(shelf, source, entries, partial(_line_below, data, (section,)))
            elif isinstance(entries, list):
                for place, raw in enumerate(entries):
                    self._shelve(shelf, source, raw, partial(_line_below, data, (section, place)))
            else:
                message = _must_be(f"'{section}'", values.LIST, entries)
                self._problems.append(source.problem("error", "wrong-value", message, data.line_of((section,))))

    def shelve_returned(self, shelf: DefinitionTable[Any], source: Source, returned: Any) -> None:
        """Take what a Lua file returned: one definition, or a list of them."""
        if not isinstance(returned, dict | list):
            self._problems.append(source.problem("error", "wrong-value", say.RETURNS_NOTHING, 1))
            return
        for raw in returned if isinstance(returned, list) else [returned]:
            if isinstance(raw, dict):
                raw = {shelf.key: source.name.rpartition("/")[2], **raw}
            id = str(raw[shelf.key]) if isinstance(raw, dict) else ""
            self._shelve(shelf, source, raw, partial(line_in_lua, source.text, id))

    def _shelve(self, shelf: DefinitionTable[Any], source: Source, raw: Any, line_of: Callable[[Path], int]) -> None:
        id = shelf.section if shelf.key is None else raw.get(shelf.key) if isinstance(raw, dict) else None
        if not isinstance(raw, dict) or not isinstance(id, str):
            self._problems.append(source.problem("error", "missing-key", _no_id(shelf, raw), line_of(())))
            return
        if shelf.qualified and "/" not in id:
            id = f"{source.mod}/{id}"
            raw = {**raw, shelf.key: id}
        origins = shelf.origins.setdefault(id, [])
        if origins and shelf.key:
            self._warn_of_override(id, origins, source, line_of)
        origins.append(Origin(source, raw, line_of))
        merged = self._merged.get((shelf, id), {})
        if merged and any(key in raw for key in shelf.exclusive):
            merged = {key: value for key, value in merged.items() if key not in shelf.exclusive}
        merged = self._merged[shelf, id] = _merge(merged, raw) if merged else raw
        reading = Validator(f"'{id[:200]}'", {} if shelf.section else self._sim.clauses.variants)
        record = reading.read(merged, shape_of(shelf.record))
        for fault in reading.faults:
            if not fault.path or fault.path[0] in raw:
                self._problems.append(source.problem(fault.severity, fault.code, fault.message, line_of(fault.path)))
        if not reading.errors:
            shelf.items[id] = record
        self._mentions[shelf, id] = reading.mentions

    def _warn_of_override(self, id: str, origins: list[Origin], source: Source, line_of: Callable[[Path], int]) -> None:
        owner, last = origins[0].source.mod, origins[-1]
        if last.source.mod == source.mod:
            first = f"{last.source.label}:{last.line_of(())}"
            code, message = "duplicate-id", say.DEFINED_TWICE(id=id, mod=source.mod, first=first)
        elif id != "player" and owner not in self._builds_on(source.mod):
            code, message = "override", say.OVERRIDES(mod=source.mod, id=id, other=owner)
        else:
            return
        self._problems.append(source.problem("warning", code, message, line_of(())))

    def _builds_on(self, id: str) -> set[str]:
        """The base, what the mod comes after, and all that it requires, however indirectly."""
        found, waiting = {BASE, *map(named, self._mods[id].manifest.after)}, [id]
        for each in waiting:
            if mod := self._mods.get(each):
                waiting += [other for other in map(named, mod.manifest.requires) if other not in waiting]
        return found | set(waiting)

    def check_mentions(self) -> None:
        """Warn of each id that a definition names and no enabled mod defines."""
        sim = self._sim
        for (shelf, owner), mentions in self._mentions.items():
            for mention in mentions:
                kind, id = mention.kind, mention.id
                if kind == "requirement":
                    kind, id = "node", id.partition(":")[0].strip()
                if id not in sim.registry.ids.get(kind, (id,)) and id != "$target" and sim.reports.is_new((kind, id)):
                    message = sim.registry.unknown(kind, id)
                    self._problems.append(shelf.problem("warning", "unknown-id", message, owner, *mention.path))


def _must_be(what: str, expected: str, actual: object) -> str:
    return values.MUST_BE(what=what, expected=expected, actual=shown(actual))


def _no_id(shelf: DefinitionTable[Any], raw: object) -> str:
    if shelf.key is None:
        return _must_be(f"'{shelf.section}'", values.TABLE, raw)
    message = say.NO_ID(section=shelf.section or shelf.folder, key=shelf.key)
    for key in raw if isinstance(raw, dict) else ():
        if key != shelf.key and str(key).strip().casefold() == shelf.key.casefold():
            return message + say.MISSPELT(key=key)
    return message


def _line_below(data: DataFile, above: Path, path: Path) -> int:
    return data.line_of((*above, *path))


def _merge(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Key by key: maps merge, and anything else is replaced."""
    both = {key for key, value in new.items() if isinstance(value, dict) and isinstance(old.get(key), dict)}
    return old | {key: _merge(old[key], value) if key in both else value for key, value in new.items()}
