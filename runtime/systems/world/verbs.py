"""What each verb checks and changes. Each gives None if it was done, or the reason why not."""

from functools import partial

from ...errors import CallError
from ...kernel.persons import Person
from ...text import suggestion
from . import messages as say
from .flags import EXAMINED, KNOWN
from .places import Lid, Place
from .things import Thing
from .turns import Turns, Verb
from .world import World


class Verbs:
    """The verbs of the `World` table."""

    def __init__(self, world: World) -> None:
        self._world, self._things, self._places = world, world.things, world.places
        self.turns = Turns(world)
        world.sim.registry.on_new_game.append(self._first_look)

    def look(self, person: Person) -> str | None:
        why = self.turns.attempt("look", self._world.room_of(person), person, partial(self._world.mark_scope, person))
        return self.turns.end("look", None, person, why)

    def go(self, way: str, person: Person) -> str | None:
        rooms = self._things.rooms
        here = rooms.get(self._world.room_of(person) or "")
        to = (here.exits.get(way) if here else None) or way
        if to in rooms:
            why = self.turns.attempt("go", to, person, partial(self._go, to, person), alias=way)
            return self.turns.end("go", to, person, why)
        # A direction is a fair thing to try even where it leads nowhere. Any other word is a mistake.
        if way not in self._things.ways and not self.turns.has_rules("go", way):
            raise CallError(say.NO_SUCH_WAY(id=way, hint=suggestion(way, [*self._things.ways, *rooms])))
        return self.turns.end("go", None, person, self.turns.attempt("go", way, person, lambda: say.NO_EXIT))

    def use(self, verb: Verb, id: str, person: Person, *key: str) -> str | None:
        """A verb that acts on a thing, and perhaps with a key."""
        thing, *keys = map(self._things.need, (id, *key))
        return self.turns.on_thing(verb, thing, person, partial(getattr(self, f"_{verb}"), thing, person, *keys))

    def _first_look(self) -> None:
        player = self._world.sim.persons.everyone[0]
        if self._places.of(player.id):
            self.look(player)
        elif self._places.within(player.id):
            self._world.mark_scope(player)

    def _go(self, room: str, person: Person) -> str | None:
        if shut := self._shut_around(person.id):
            return say.CLOSED(name=next(iter(shut.values())))
        self._places.move(person.id, Place(room))
        self._world.mark_scope(person)
        return None

    def _examine(self, thing: Thing, person: Person) -> str | None:
        self._world.flags.give(person, [thing], KNOWN | EXAMINED)
        return None

    def _search(self, thing: Thing, person: Person) -> str | None:
        is_hidden = thing.kind == "container" and self._places.is_opaque(thing)
        is_shut_out = is_hidden and not self._places.holds(thing.id, person.id)
        return self._distance(thing, person) or (say.CLOSED(name=thing.name) if is_shut_out else None)

    def _open(self, thing: Thing, person: Person) -> str | None:
        lid = self._places.lid(thing)
        why = say.LOCKED if lid.locked else say.NOT_OPENABLE if not thing.openable else lid.open and say.ALREADY_OPEN
        if refusal := self._barrier(thing, person) or (why and why(name=thing.name)):
            return refusal
        self._places.lids.put(thing.id, Lid(open=True, locked=False))
        self._world.mark_scope(person)
        if person.index and thing.kind == "container":
            self._world.mark_scope(self._world.sim.persons.everyone[0])
        return None

    def _close(self, thing: Thing, person: Person) -> str | None:
        why = say.NOT_OPENABLE if not thing.openable else not self._places.lid(thing).open and say.ALREADY_CLOSED
        if refusal := self._barrier(thing, person) or (why and why(name=thing.name)):
            return refusal
        self._places.lids.put(thing.id, Lid(open=False, locked=False))
        return None

    def _lock(self, thing: Thing, person: Person, key: Thing) -> str | None:
        lid = self._places.lid(thing)
        why = say.ALREADY_LOCKED if lid.locked else say.STILL_OPEN if lid.open and thing.key else None
        return why(name=thing.name) if why else self._turn_key(thing, person, key, locked=True)

    def _unlock(self, thing: Thing, person: Person, key: Thing) -> str | None:
        if not self._places.lid(thing).locked:
            return say.NOT_LOCKED(name=thing.name)
        return self._turn_key(thing, person, key, locked=False)

    def _turn_key(self, thing: Thing, person: Person, key: Thing, locked: bool) -> str | None:
        if thing.key is None:
            return say.NO_LOCK(name=thing.name)
        if why := self._barrier(thing, person) or self._not_in_hand(key, person):
            return why
        if key.id != thing.key:
            return say.WRONG_KEY(name=key.name)
        self._places.lids.put(thing.id, Lid(open=False, locked=locked))
        return None

    def _take(self, thing: Thing, person: Person) -> str | None:
        places = self._places
        if places.of(thing.id) == Place(person.id):
            return say.ALREADY_CARRIED(name=thing.name)
        if why := self._barrier(thing, person) or self._attachment(thing):
            return why
        if not thing.portable or places.holds(thing.id, person.id):
            return say.NOT_PORTABLE(name=thing.name)
        carrier = places.carrier(thing.id)
        if carrier and carrier.id != person.id:
            return say.BELONGS(name=carrier.name)
        places.move(thing.id, Place(person.id))
        return None

    def _drop(self, thing: Thing, person: Person) -> str | None:
        if why := self._not_in_hand(thing, person) or self._attachment(thing):
            return why
        place = self._places.link(person.id)  # even a room whose mod is off, so that the thing comes back with it
        self._places.move(thing.id, Place(place.holder) if place else None)
        return None

    def _not_in_hand(self, thing: Thing, person: Person) -> str | None:
        is_carried = self._places.holds(person.id, thing.id)
        return self._barrier(thing, person) if is_carried else say.NOT_CARRIED(name=thing.name)

    def _attachment(self, thing: Thing) -> str | None:
        place = self._places.of(thing.id)
        return say.ATTACHED(name=self._things.need(place.holder).name) if place and place.is_part else None

    def _barrier(self, thing: Thing, person: Person) -> str | None:
        """Distance, or a closed container with only one of the two in it. A jar lets sight through, but no hand."""
        theirs, ours = self._shut_around(thing.id), self._shut_around(person.id)
        ours.pop(thing.id, None)
        between = [name for id, name in (theirs | ours).items() if (id in theirs) != (id in ours)]
        return self._distance(thing, person) or (say.CLOSED(name=between[0]) if between else None)

    def _distance(self, thing: Thing, person: Person) -> str | None:
        """What is in scope only because it was added can be seen, and not touched."""
        return None if self._outermost(thing.id) == self._outermost(person.id) else say.OUT_OF_REACH(name=thing.name)

    def _shut_around(self, id: str) -> dict[str, str]:
        places = self._places
        return {outer.id: outer.name for outer, is_part in places.around(id) if not is_part and places.is_shut(outer)}

    def _outermost(self, id: str) -> str:
        return self._places.room_of(id) or [id, *(holder.id for holder, _ in self._places.around(id))][-1]
