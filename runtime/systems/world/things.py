"""What exists: the rooms and things that mods define, the things made in play, and people."""

from collections import ChainMap
from collections.abc import Iterator
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from ...errors import CallError, LimitError
from ...kernel.definitions import DefinitionTable
from ...kernel.sim import Sim
from ...state import Map
from ...text import suggestion
from . import messages as say
from .records import PLACE, TARGET, WAY, GroupDef, RoomDef, ThingDef

BELIEF = "supposition or fact"
_COMPASS = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")
_DIRECTIONS = (*_COMPASS, "up", "down", "in", "out", "inside", "outside")
_MOST_MADE = 1_000_000
_AFTER_THINGS = 1 << 32


class ThingView(Struct, frozen=True, gc=False, rename="camel"):
    """A thing as it is now. `kind` may also be "person" or "room"."""

    id: str
    name: str
    mod: str
    kind: str = "thing"
    text: str | None = None
    holder: str | None = msgspec.field(default=None, name="in")
    part_of: str | None = None
    openable: bool = False
    open: bool = True
    locked: bool = False
    key: str | None = None
    transparent: bool = False
    lit: bool = False
    concealed: bool = False
    portable: bool = False


class Thing(ThingView, frozen=True, omit_defaults=True):
    """A thing as it starts, with its group's keys filled in. `order` sorts things: defined, made, then people."""

    order: int = 0
    seen: bool = False
    familiar: bool = False
    spreads: float = 0.0


class Things:
    """The rooms and things of a game. `dormant` holds what was made by mods that are now off."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        places = ("in", "partOf")
        self.room_table = sim.definitions.add(DefinitionTable(RoomDef, "World", "rooms"), ".ulworld")
        self.group_table = sim.definitions.add(
            DefinitionTable(GroupDef, "World", "groups", exclusive=places), ".ulworld"
        )
        self.table = sim.definitions.add(DefinitionTable(ThingDef, "World", "things", exclusive=places), ".ulworld")
        self.rooms = self.room_table.items
        self.room_numbers: dict[str, int] = {}  # each room's place in load order
        self.defined: dict[str, Thing] = {}
        self.made: Map[str, Thing] = Map(sim.journal)
        self.dormant: dict[str, Thing] = {}
        self.ways = dict.fromkeys(_DIRECTIONS)  # the name of every exit, and the directions that anybody may try
        people: Any = sim.registry.ids["person"]
        sim.registry.ids["room"], sim.registry.ids["group"] = self.room_table.origins, self.group_table.origins
        sim.registry.ids["thing"] = ChainMap[str, Any](self.table.origins, people)
        sim.registry.ids[PLACE] = ChainMap[str, Any](self.room_table.origins, self.table.origins, people)
        sim.registry.ids[WAY] = ChainMap[str, Any](self.ways, self.room_table.origins)
        sim.registry.ids[TARGET] = ChainMap[str, Any](self.ways, self.room_table.origins, self.table.origins, people)
        sim.registry.renamable |= {"things": "thing", "rooms": "room"}

    def define(self) -> None:
        self.room_numbers.update((id, number) for number, id in enumerate(self.rooms))
        self.ways.update((way, None) for room in self.rooms.values() for way in room.exits)
        for id, entry in self.table.items.items():
            self.defined[id] = self._complete(entry, id, self.table.mod_of(id), len(self.defined))
        for kind in ("supposition", "fact"):
            self._sim.registry.ids[kind] = {id: None for id, thing in self.defined.items() if thing.kind == kind}

    def draft(self, entry: ThingDef) -> Thing:
        """The thing that the entry would make. Everything that it names must exist."""
        count = len(self.made.data) + len(self.dormant)
        if count >= _MOST_MADE:
            raise LimitError(say.TOO_MANY_THINGS(things=_MOST_MADE))
        id, number = entry.id, count
        while id is None or (entry.id is None and self.user_of(id)):
            id = f"thing_{(number := number + 1)}"
        if kind := self.user_of(id):
            raise CallError(say.ID_TAKEN(id=id, kind=kind))
        if entry.group:
            self._sim.registry.require("group", entry.group)
        thing = self._complete(entry, id, self._sim.context.mod, len(self.defined) + count)
        if why := self.cannot_spread(entry, thing):
            raise CallError(why)
        # What a group names was checked as the mods loaded.
        if entry.holder != id:
            self.need_place(entry.holder)
        for named in (entry.part_of, entry.key):
            if named and named != id:
                self.need(named)
        return thing

    @staticmethod
    def cannot_spread(entry: ThingDef, thing: Thing) -> str | None:
        """Why the entry's `spreads` is a mistake, if it is."""
        return say.ONLY_NEWS_SPREADS(id=thing.id, kind=thing.kind) if entry.spreads and not thing.spreads else None

    def _complete(self, entry: ThingDef, id: str, mod: str, order: int) -> Thing:
        keys = msgspec.to_builtins(entry)
        if group := self.group_table.items.get(entry.group or ""):
            placed = ("in", "partOf") if entry.holder or entry.part_of else ()
            keys = {key: value for key, value in msgspec.to_builtins(group).items() if key not in placed} | keys
        holder = keys.get("in", "")
        is_held = holder in self._sim.registry.ids["thing"] or self.find(holder) is not None
        usual = {"name": id, "portable": is_held, "familiar": keys.get("kind") == "subject"}
        fixed = {"id": id, "mod": mod, "order": order, "open": keys.get("open", True) and not keys.get("locked")}
        if keys.get("kind") not in ("fact", "supposition"):
            keys.pop("spreads", None)
        return msgspec.convert(usual | keys | fixed, Thing)

    def find(self, id: str) -> Thing | None:
        """The thing or the person."""
        thing = self.defined.get(id) or self.made.get(id)
        if thing is None and (person := self._sim.persons.present.get(id)):
            return Thing(id, person.name, person.mod, "person", order=_AFTER_THINGS + person.index)
        return thing

    def is_thing(self, id: str) -> bool:
        """Whether it exists, and is no person."""
        return id in self.defined or id in self.made.data

    def need(self, id: str, kind: str = "thing") -> Thing:
        """Like `find`, but raises if there is none, or if it is not the supposition or fact that `kind` asks for."""
        thing = self.find(id)
        if thing is None:
            raise CallError(self._unknown(id, kind))
        if kind not in ("thing", PLACE) and thing.kind not in kind.split(" or "):
            raise CallError(say.WRONG_KIND(id=id, actual=thing.kind, kind=kind))
        return thing

    def need_place(self, id: str | None) -> None:
        """Raises unless it is a room, a thing or a person, or None for off stage."""
        if id is not None and id not in self.rooms:
            self.need(id, PLACE)

    def ask(self, id: str, kind: str = "thing") -> Thing | None:
        """Like `need`, but a missing thing is only a warning, since its mod may be off."""
        if self.find(id):
            return self.need(id, kind)
        if self._sim.reports.is_new((kind, id)):
            self._sim.reports.warn("unknown-id", self._unknown(id, kind))
        return None

    def ask_room(self, id: str) -> RoomDef | None:
        """The room. A missing one is only a warning, since its mod may be off."""
        if id not in self.rooms and self._sim.reports.is_new(("room", id)):
            self._sim.reports.warn("unknown-id", self._sim.registry.unknown("room", id))
        return self.rooms.get(id)

    def user_of(self, id: str) -> str | None:
        """What has this id, if anything, now or when its mod returns."""
        if id in self.rooms:
            return "room"
        if id in self.defined or id in self.made.data or id in self.dormant:
            return "thing"
        return "person" if id in self._sim.persons.present or id in self._sim.persons.absent else None

    def __iter__(self) -> Iterator[Thing]:
        """Every thing that is not a person, in order."""
        return chain(self.defined.values(), sorted(self.made.data.values(), key=lambda thing: thing.order))

    def _unknown(self, id: str, kind: str) -> str:
        if id in self.rooms:
            return say.WRONG_KIND(id=id, actual="room", kind="thing" if kind == PLACE else kind)
        known = chain(self._sim.registry.ids.get(kind, self.defined), self.made.data)
        return say.UNKNOWN(kind=kind, id=id[:200], hint=suggestion(id, known))
