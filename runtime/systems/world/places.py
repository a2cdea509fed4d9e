"""Where everything is, and what is open or locked. Only what differs from the definitions is state."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, Protocol

from ...errors import CallError
from ...kernel.persons import Person
from ...kernel.sim import Sim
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


class Routines(Protocol):
    """How another system moves people about as time passes."""

    def place_of(self, person: Person, put: Place | None) -> Place | None:
        """Where the person is now, given where they were last put."""

    def regulars(self, place: str) -> Collection[str]:
        """The ids of all whose routine may bring them here, and perhaps of others."""

    def moving(self, person: Person) -> None:
        """The person is about to be put somewhere."""

    def riding(self, person: Person) -> None:
        """Something that holds the person, now or at other hours, is about to be put somewhere."""


class Places:
    """What holds each thing and person now. `links` has where they were put, and `routines` may overrule that."""

    def __init__(self, sim: Sim, things: Things) -> None:
        self._things, self._people = things, sim.persons.present
        self.links = Links(sim.journal)
        self.lids: Map[str, Lid] = Map(sim.journal)
        self.routines: Routines

    def link(self, id: str) -> Place | None:
        """What holds it, even if that one's mod is off."""
        person = self._people.get(id)
        return self.routines.place_of(person, self.links.of(id)) if person else self.links.of(id)

    def of(self, id: str) -> Place | None:
        """None if it is off stage, as it is while its holder's mod is off."""
        place = self.link(id)
        return place if place and (place.holder in self._things.rooms or self._things.find(place.holder)) else None

    def around(self, id: str) -> Iterator[tuple[Thing, bool]]:
        """The things and people that hold it, innermost first, each with whether it is held as a part."""
        while (place := self.link(id)) and (holder := self._things.find(place.holder)):
            yield holder, place.is_part
            id = holder.id

    def room_of(self, id: str) -> str | None:
        while (place := self.link(id)) and place.holder not in self._things.rooms:
            if not self._things.find(id := place.holder):
                return None
        return place.holder if place else None

    def carrier(self, id: str) -> Thing | None:
        """The nearest person who holds it, at any depth."""
        return next((holder for holder, _ in self.around(id) if holder.kind == "person"), None)

    def holds(self, holder: str, id: str) -> bool:
        """At any depth."""
        return any(outer.id == holder for outer, _ in self.around(id))

    def within(self, id: str) -> list[tuple[Thing, bool]]:
        """What it holds directly, in no order, each with whether it is a part."""
        if not self._may_hold(id):
            return []
        find, people = self._things.find, self._people
        held = [(inner, is_part) for inner, is_part in self.links.contents.get(id, {}).items() if inner not in people]
        held += [(person.id, False) for person in self.people_within(id)]
        return [(thing, is_part) for inner, is_part in held if (thing := find(inner))]

    def people_inside(self, id: str) -> list[Person]:
        """The people whom it holds at any depth, in no order."""
        found, waiting = list[Person](), [id]
        while waiting:
            found += (people := self.people_within(holder := waiting.pop()))
            inner = [
                *(person.id for person in people),
                *filter(self._things.is_thing, self.links.contents.get(holder, ())),
            ]
            waiting += filter(self._may_hold, inner)
        return found

    def _riders(self, id: str) -> Iterator[Person]:
        """All who are inside it at any depth, or come back to it when their routine lets them."""
        found, waiting = set[str](), [id]
        while waiting:
            inner = {*self.links.contents.get(holder := waiting.pop(), ()), *self.routines.regulars(holder)} - found
            found |= inner
            waiting += inner
        return filter(None, map(self._people.get, found))

    def _may_hold(self, id: str) -> bool:
        return id in self.links.contents or bool(self.routines.regulars(id))

    def people_within(self, id: str) -> list[Person]:
        """The people whom it holds directly, in no order."""
        people = filter(None, map(self._people.get, {*self.links.contents.get(id, ()), *self.routines.regulars(id)}))
        return [person for person in people if (place := self.link(person.id)) and place.holder == id]

    def move(self, id: str, place: Place | None) -> None:
        """Put it there. A person stays until their routine next moves them."""
        if place and place.holder not in self._things.rooms and self._may_hold(id):
            # Someone may have walked out of the very box that they are now handed.
            for holder in [place.holder, *(outer.id for outer, _ in self.around(place.holder))]:
                if holder != id and (now := self.link(holder)) != self.links.of(holder):
                    self.links.put(holder, now)
        for rider in self._riders(id):
            self.routines.riding(rider)
        if person := self._people.get(id):
            self.routines.moving(person)
        self.put(id, place)

    def put(self, id: str, place: Place | None) -> None:
        """Set where it is unless a routine says otherwise. Raises if it would be inside itself."""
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
