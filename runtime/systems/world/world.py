"""The world's parts, put together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from ...errors import CallError
from ...kernel.persons import PLAYER, Person
from ...kernel.sim import Sim
from ...state import Map
from ..people.people import People
from . import messages as say
from .flags import AWARE, BELIEF_FLAGS, ESTABLISHED, KNOWN, Flags
from .places import Place, Places, home_of
from .records import ThingDef, WorldKeys
from .scope import Additions, Scope
from .things import BELIEF, Things
from .validation import Checker


class World:
    """The things, their places and everyone's flags. `attempts` counts by (person's index, verb, thing or room)."""

    def __init__(self, sim: Sim) -> None:
        people = sim.system(People)
        self.sim, self._people = sim, people
        self.things = Things(sim)
        self.places = Places(sim, self.things)
        self.flags = Flags(sim)
        self.additions: Additions = Map(sim.journal)
        self.attempts: Map[tuple[int, str, str], int] = Map(sim.journal)
        self.on_entered: list[Callable[[str], None]] = []  # each hears of a room that the player has come into
        self.checker = checker = Checker(sim, self.things, self.places.links, people.table)
        sim.registry.on_defined += [self._define, checker.check_data]
        sim.registry.on_scripted.append(checker.check_clauses)
        people.facet(WorldKeys, self._start)

    def room_of(self, person: Person) -> str | None:
        """The room that the person is in, however deep inside things, or None off stage."""
        return self.places.room_of(person.id)

    def people_in(self, room: str) -> list[Person]:
        """Everyone in the room, however deep inside things, in order of creation."""
        return sorted(self.places.people_inside(room), key=attrgetter("index"))

    @contextmanager
    def watching_player(self) -> Iterator[None]:
        """Tell `on_entered` if the player ends up in another room."""
        before = self.places.room_of(PLAYER)
        yield
        if (room := self.places.room_of(PLAYER)) and room != before:
            for hear in self.on_entered:
                hear(room)

    def tell(self, id: str, teller: Person, hearer: Person) -> str | None:
        """Pass on a fact or a supposition, or give the reason why not."""
        thing = self.things.need(id, BELIEF)
        if not self.flags.has(teller, thing, BELIEF_FLAGS[thing.kind]):
            return say.NOT_HELD(teller=teller.name)
        self.flags.tell(thing, teller, hearer)
        return None

    def scope(self, person: Person) -> Scope:
        return Scope(self.things, self.places, self.additions, self.things.need(person.id))

    def mark_scope(self, person: Person) -> None:
        self.flags.give(person, self.scope(person).all(), KNOWN)

    def create(self, entry: ThingDef) -> str:
        thing = self.things.draft(entry)
        self.places.move(thing.id, home_of(thing))
        self.things.made.put(thing.id, thing)
        return thing.id

    def move(self, id: str, to: str | None) -> None:
        self.things.need(id)
        self.things.need_place(to)
        self.places.move(id, None if to is None else Place(to))

    def set_added(self, id: str, room: str, is_added: bool) -> None:
        self.things.need(id)
        self.sim.registry.require("room", room)
        before = self.additions.get(room, frozenset())
        if after := before | {id} if is_added else before - {id}:
            self.additions.put(room, after)
        else:
            self.additions.drop(room)

    def _define(self) -> None:
        self.things.define()
        for thing in self.things.defined.values():
            if home := home_of(thing):
                self.places.links.set_home(thing.id, home)
        for id, entry in self._people.table.items.items():
            if location := getattr(entry, "location", None):
                self.places.links.set_home(id, Place(location))

    def _start(self, person: Person, entry: WorldKeys, is_new: bool) -> None:
        """What a file's entry names was checked as the mods loaded, and may belong to a mod that is off."""
        if person.id not in self._people.table.items:
            self._check_created(person, entry)
        if entry.location and self.places.links.get(person.id) is None:
            self.places.put(person.id, Place(entry.location))
        for ids, flag in ((entry.aware, AWARE), (entry.established, ESTABLISHED)):
            for id in ids:
                self.flags.start_with(person, id, flag)

    def _check_created(self, person: Person, entry: WorldKeys) -> None:
        things = self.things
        if (kind := things.user_of(person.id)) != "person":
            raise CallError(say.ID_TAKEN(id=person.id, kind=kind))
        things.need_place(entry.location)
        for ids, kind in ((entry.aware, "supposition"), (entry.established, "fact")):
            for id in ids:
                things.need(id, kind)
