"""Reads the definitions out of the enabled mods' files, and gathers each id's parts in load order."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..kernel.definitions import DefinitionTable, Origin, Source
from ..kernel.manifest import MANIFEST
from ..kernel.persons import PLAYER
from ..kernel.sim import Sim
from ..schema import messages as values
from ..schema.patches import as_written, contribution, has_edits
from ..schema.validation import Path, composed, shown
from ..text import suggestion
from . import messages as say
from .builder import Builder
from .data import DataFile, line_in_lua
from .discovery import Mod, without_schema
from .folders import Unreadable
from .order import Lineage

Table = DefinitionTable[Any]
LineOf = Callable[[Path], int]


class Loader:
    def __init__(self, sim: Sim, mods: list[Mod]) -> None:
        self._sim, self._problems = sim, sim.reports.problems
        self._lineage, self._builder = Lineage(mods), Builder(sim)
        self._early: dict[tuple[Table, str], list[Origin]] = {}  # patches of ids that nothing has defined yet
        # Only when every script has run are all kinds of condition and effect known.
        sim.registry.on_scripted.insert(0, self._build_from_lua)

    def add_data(self) -> None:
        """Fill the tables that data files define."""
        definitions = self._sim.definitions
        for part, sources in definitions.sources.items():
            sections = {table.section: table for table in definitions.tables if table.folder == part and table.section}
            for source in sources if sections else ():
                try:
                    self._add_file(source, DataFile(source.text, self._sim.limits), sections)
                except Unreadable as error:
                    self._problems.append(error.problem(source.label, source.path))
        self._build(in_lua=False)

    def add_returned(self, table: Table, source: Source, returned: Any) -> None:
        """Take what a Lua file returned: one definition, or a list of them."""
        if not isinstance(returned, dict | list):
            self._problems.append(source.problem("error", "wrong-value", say.RETURNS_NOTHING, 1))
            return
        for raw in returned if isinstance(returned, list) else [returned]:
            if isinstance(raw, dict):
                raw = {table.key: source.name.rpartition("/")[2], **raw}
            id = str(raw[table.key]) if isinstance(raw, dict) else ""
            self._add(table, source, raw, partial(line_in_lua, source.text, id))

    def check_mentions(self) -> None:
        """Warn of each id that a definition names and no enabled mod defines."""
        sim = self._sim
        for (table, owner), mentions in self._builder.mentions.items():
            for mention in mentions:
                kind, id = mention.kind, mention.id
                if kind == "requirement":
                    kind, id = "node", id.partition(":")[0].strip()
                if id not in sim.registry.ids.get(kind, (id,)) and id != "$target" and sim.reports.is_new((kind, id)):
                    message = sim.registry.unknown(kind, id)
                    self._problems.append(table.problem("warning", "unknown-id", message, owner, *mention.path))

    def _add_file(self, source: Source, data: DataFile, sections: dict[str, Table]) -> None:
        content = without_schema(data.value)
        if not isinstance(content, dict):
            expected = say.TABLE_WITH(keys=", ".join(sections))
            raise Unreadable("wrong-value", _must_be(say.THE_FILE, expected, content), 1)
        for section, entries in content.items():
            table = sections.get(section)
            if table is None:
                message = values.UNKNOWN_KEY(key=section, what=say.THE_FILE, hint=suggestion(section, sections))
                self._problems.append(source.problem("warning", "unknown-key", message, data.line_of((section,))))
            elif table.key is None:
                self._add(table, source, entries, partial(_line_below, data, (section,)))
            elif isinstance(entries, list):
                for place, raw in enumerate(entries):
                    self._add(table, source, raw, partial(_line_below, data, (section, place)))
            else:
                message = _must_be(f"'{section}'", values.LIST, entries)
                self._problems.append(source.problem("error", "wrong-value", message, data.line_of((section,))))

    def _add(self, table: Table, source: Source, raw: Any, line_of: LineOf) -> None:
        id = table.section if table.key is None else raw.get(table.key) if isinstance(raw, dict) else None
        if not isinstance(raw, dict) or not isinstance(id, str):
            self._problems.append(source.problem("error", "missing-key", _no_id(table, raw), line_of(())))
            return
        id = composed(id)
        if table.qualified and "/" not in id:
            id = raw[table.key] = f"{source.mod}/{id}"
        flag = raw.pop(table.patch_key, False)
        if type(flag) is not bool:
            message = say.PATCH_SKIPPED(cause=_must_be(f"'{table.patch_key}'", values.BOOLEAN, flag))
            self._problems.append(source.problem("warning", "bad-patch", message, line_of((table.patch_key,))))
        elif not (flag or has_edits(raw)):
            for origin in (Origin(source, raw, line_of), *self._early.pop((table, id), ())):
                self._append(table, id, origin)
        else:
            patch = Origin(source, contribution(raw), partial(_line_in_patch, line_of, raw), raw)
            if id in table.origins or table.key is None or (table.section, id) == ("people", PLAYER):
                self._append(table, id, patch)
            else:
                self._early.setdefault((table, id), []).append(patch)

    def _append(self, table: Table, id: str, origin: Origin) -> None:
        origins, source = table.origins.setdefault(id, []), origin.source
        if origins and table.key:
            owner, last = origins[0].source.mod, origins[-1]
            if last.source.mod == source.mod and origin.patch is None:
                first = f"{last.source.label}:{last.line_of(())}"
                message = say.DEFINED_TWICE(id=id, mod=source.mod, first=first)
                self._problems.append(origin.problem("warning", "duplicate-id", message))
            elif id != PLAYER and not self._lineage.builds_on(source.mod, owner):
                message = say.OVERRIDES(mod=source.mod, id=id, other=owner)
                self._problems.append(origin.problem("warning", "override", message))
        origins.append(origin)

    def _build_from_lua(self) -> None:
        """A manifest or a script that has failed may be why a kind is unknown, so that is then no further error."""
        registry, definitions = self._sim.registry, self._sim.definitions
        scripts = {source.path for part in ("Scripts", "Lib") for source in definitions.sources[part]}
        failed = {problem.file for problem in self._problems if problem.severity == "error" and problem.file}
        if any(file in scripts or file.casefold().endswith(MANIFEST) for file in failed):
            registry.lenient_mods.update(registry.mods)
        self._build(in_lua=True)

    def _build(self, in_lua: bool) -> None:
        for table in self._sim.definitions.tables:
            for id in list(table.origins) if (table.section is None) == in_lua else ():
                self._builder.build(table, id)
        for (table, id), patches in self._early.items():
            for patch in patches:
                if patch.source.mod not in self._sim.registry.lenient_mods:
                    message = say.NOTHING_TO_PATCH(id=id, folder=table.folder, hint=suggestion(id, table.origins))
                    self._problems.append(patch.problem("warning", "bad-patch", message))
        self._early.clear()


def _must_be(what: str, expected: str, actual: object) -> str:
    return values.MUST_BE(what=what, expected=expected, actual=shown(actual))


def _no_id(table: Table, raw: object) -> str:
    if table.key is None:
        return _must_be(f"'{table.section}'", values.TABLE, raw)
    message = say.NO_ID(section=table.section or table.folder, key=table.key)
    for key in raw if isinstance(raw, dict) else ():
        if key != table.key and str(key).strip().casefold() == table.key.casefold():
            return message + say.MISSPELT(key=key)
    return message


def _line_below(data: DataFile, above: Path, path: Path) -> int:
    return data.line_of((*above, *path))


def _line_in_patch(line_of: LineOf, written: dict[str, Any], path: Path) -> int:
    return line_of(tuple(as_written(written, path)))
