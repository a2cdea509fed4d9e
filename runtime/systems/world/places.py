"""Where everything is, and what is open or locked. Only what differs from the definitions is state."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import CallError
from ...state import Journal, Map
from . import messages as say
from .things import Thing, Things

_LINKS_SHOWN = 8


class Place(NamedTuple):
    holder: str
    is_part: bool = False


class Lid(NamedTuple):
    open: bool
    locked: bool


def home_of(thing: Thing) -> Place | None:
    return Place(thing.part_of, True) if thing.part_of else Place(thing.holder) if thing.holder else None


class Links(Map[str, Place | None]):
    """What has been moved, over `homes`. `contents` is the other way round, and follows each change and each undo.

    It holds ids alone, also of what is not there while its mod is off.
    """

    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self.homes: dict[str, Place] = {}
        self.contents: dict[str, dict[str, bool]] = {}

    def of(self, id: str) -> Place | None:
        return self.data[id] if id in self.data else self.homes.get(id)

    def set_home(self, id: str, place: Place) -> None:
        self.homes[id] = place
        self._link(id)

    def put(self, key: str, value: Place | None) -> None:
        self._journal.check_open()
        self._unlink(key)
        super().put(key, value)
        self._link(key)

    def send_home(self, id: str) -> None:
        """While a save is loading."""
        self._unlink(id)
        del self.data[id]
        self._link(id)

    def restore(self, record: dict[str, Place | None]) -> None:
        for id in record:
            self._unlink(id)
        super().restore(record)
        for id in record:
            self._link(id)

    def loops(self, starts: Iterable[str]) -> Iterator[list[str]]:
        """Each ring of things that hold one another, once."""
        cleared: set[str] = set()
        for id in starts:
            path: dict[str, int] = {}
            while id not in cleared and id not in path and (place := self.of(id)):
                path[id], id = len(path), place.holder
            cleared.update(path)
            if id in path:
                yield list(path)[path[id] :]

    def _link(self, id: str) -> None:
        if place := self.of(id):
            self.contents.setdefault(place.holder, {})[id] = place.is_part

    def _unlink(self, id: str) -> None:
        if place := self.of(id):
            held = self.contents.get(place.holder, {})
            held.pop(id, None)
            if not held:
                self.contents.pop(place.holder, None)


def inside_itself(loop: list[str]) -> str:
    shown = loop if len(loop) <= _LINKS_SHOWN else [*loop[: _LINKS_SHOWN - 1], "...", loop[-1]]
    return say.INSIDE_ITSELF(id=loop[0], chain=say.WITHIN.join([*shown, loop[0]]))


class Places:
    def __init__(self, journal: Journal, things: Things) -> None:
        self._things = things
        self.links = Links(journal)
        self.lids: Map[str, Lid] = Map(journal)

    def of(self, id: str) -> Place | None:
        """None if it is off stage, as it is while its holder's mod is off."""
        place = self.links.of(id)
        return place if place and (place.holder in self._things.rooms or self._things.find(place.holder)) else None

    def around(self, id: str) -> Iterator[tuple[Thing, bool]]:
        """The things and people that hold it, innermost first, each with whether it is held as a part."""
        while (place := self.links.of(id)) and (holder := self._things.find(place.holder)):
            yield holder, place.is_part
            id = holder.id

    def room_of(self, id: str) -> str | None:
        for holder, _ in self.around(id):
            id = holder.id
        place = self.of(id)
        return place.holder if place else None

    def holds(self, holder: str, id: str) -> bool:
        """At any depth."""
        return any(outer.id == holder for outer, _ in self.around(id))

    def within(self, id: str) -> list[tuple[Thing, bool]]:
        """What it holds directly, in no order, each with whether it is a part."""
        find, held = self._things.find, self.links.contents.get(id, {})
        return [(thing, is_part) for inner, is_part in held.items() if (thing := find(inner))]

    def move(self, id: str, place: Place | None) -> None:
        if place and (place.holder == id or id in self.links.contents):
            chain, outer = [id], place
            while outer.holder != id and (further := self.links.of(outer.holder)):
                chain.append(outer.holder)
                outer = further
            if outer.holder == id:
                raise CallError(inside_itself(chain))
        self.links.put(id, place)

    def lid(self, thing: Thing) -> Lid:
        return self.lids.get(thing.id) or Lid(thing.open, thing.locked)

    def is_shut(self, thing: Thing) -> bool:
        lid = self.lids.get(thing.id)
        return not (lid.open if lid else thing.open) and thing.kind != "supporter"

    def is_opaque(self, thing: Thing) -> bool:
        """Whether it stops sight and light between its inside and its outside."""
        return not thing.transparent and self.is_shut(thing)
