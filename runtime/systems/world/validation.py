"""What is wrong with a world's definitions as a whole, found while the mods load."""

from collections.abc import Iterator
from typing import Any

from ...errors import Severity
from ...kernel.definitions import DefinitionTable
from ...kernel.sim import Sim
from ...schema.validation import Path
from . import messages as say
from .places import Links, inside_itself
from .records import PLACE
from .things import Things

_MOST_REPORTED = 100
_KIND_BY_KEY = {"AWARE": "supposition", "SUPPOSE": "supposition", "ESTABLISHED": "fact", "ESTABLISH": "fact"}


class Checker:
    """Reports what the definitions name wrongly, each with its place."""

    def __init__(self, sim: Sim, things: Things, links: Links, people: DefinitionTable[Any]) -> None:
        self._sim, self._things, self._links, self._people = sim, things, links, people
        self._reported = 0

    def check_data(self) -> None:
        things, people = self._things, self._people
        for id, room in things.rooms.items():
            self._check_unique(things.room_table, id)
            for way, to in room.exits.items():
                self.check_named("room", to, things.room_table, id, "exits", way)
        for table in (things.group_table, things.table):
            for id, entry in table.items.items():
                self.check_named(PLACE, entry.holder, table, id, "in")
                self.check_named("thing", entry.part_of, table, id, "partOf")
                self.check_named("thing", entry.key, table, id, "key")
        for id, entry in things.table.items.items():
            self._check_unique(things.table, id)
            self.check_named("group", entry.group, things.table, id, "group")
            if why := things.cannot_spread(entry, things.defined[id]):
                self._report("error", "wrong-value", why, things.table, id, "spreads")
            if entry.open and things.defined[id].locked:
                self._report("warning", "wrong-value", say.LOCKED_OPEN(id=id), things.table, id, "open")
        for id, person in people.items.items():
            self.check_named(PLACE, person.location, people, id, "location")
            for key, kind in (("aware", "supposition"), ("established", "fact")):
                for place, named in enumerate(getattr(person, key)):
                    self.check_named(kind, named, people, id, key, place)
        for loop in self._links.loops(self._links.homes):
            self._report_loop(loop)

    def _report_loop(self, loop: list[str]) -> None:
        """At the member that was written last in load order, as that is what closed it."""
        tables = {id: self._people if id in self._people.items else self._things.table for id in loop}
        mods = list(self._sim.registry.mods)
        id = max(loop, key=lambda id: mods.index(tables[id].origins[id][-1].source.mod))
        key = "location" if tables[id] is self._people else "partOf" if self._links.homes[id].is_part else "in"
        first = loop.index(id)
        self._report("error", "wrong-value", inside_itself(loop[first:] + loop[:first]), tables[id], id, key)

    def check_clauses(self) -> None:
        """An action or job that takes a supposition for a fact would otherwise fail only once it is listed."""
        for table in self._sim.definitions.tables:
            for id, origins in table.origins.items() if table.section is None else ():
                for origin in origins:
                    for kind, named, path in _beliefs_in(origin.raw, ()):
                        if named in self._things.defined:
                            self.check_named(kind, named, table, id, *path)

    def _check_unique(self, table: DefinitionTable[Any], id: str) -> None:
        is_room = table is self._things.table and id in self._things.rooms
        if is_room or id in self._sim.registry.ids["person"]:
            message = say.ID_TAKEN(id=id, kind="room" if is_room else "person")
            self._report("error", "duplicate-id", message, table, id, "id")

    def check_named(self, kind: str, named: str | None, table: DefinitionTable[Any], id: str, *path: str | int) -> None:
        sim = self._sim
        if named is None or named in sim.registry.ids[kind]:
            return
        other = self._things.defined.get(named)
        if not (other or named in self._things.rooms) and sim.registry.tolerates_unknown(table, id):
            return  # the loader warns of it
        sim.reports.is_new((kind, named))  # so that the loader does not warn of it as well
        if self._reported >= _MOST_REPORTED:
            return
        if other:
            message = say.WRONG_KIND(id=named, actual=other.kind, kind=kind)
            self._report("error", "wrong-value", message, table, id, *path)
        else:
            self._report("error", "unknown-id", sim.registry.unknown(kind, named), table, id, *path)

    def _report(
        self, severity: Severity, code: str, message: str, table: DefinitionTable[Any], id: str, *at: str | int
    ) -> None:
        self._reported += severity == "error"
        if self._reported <= _MOST_REPORTED:
            self._sim.reports.problems.append(table.problem(severity, code, message, id, *at))


def _beliefs_in(raw: Any, path: Path) -> Iterator[tuple[str, str, Path]]:
    for key, value in raw.items() if isinstance(raw, dict) else enumerate(raw) if isinstance(raw, list) else ():
        if key in _KIND_BY_KEY and isinstance(value, str):
            yield _KIND_BY_KEY[str(key)], value, (*path, key)
        else:
            yield from _beliefs_in(value, (*path, key))
