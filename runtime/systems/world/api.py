"""The `World` table."""

import builtins
from typing import Literal

from ...kernel.api import Api, Outcome, command, query, static
from ...kernel.sim import Sim
from ...schema.shapes import Function, HasId, Id, Who
from . import views
from .flags import AWARE, ESTABLISHED, EXAMINED, FAMILIAR, KNOWN, SEEN
from .records import FactId, RoomId, Something, Somewhere, SuppositionId, Target, ThingDef, ThingId, Way
from .things import BELIEF, ThingView
from .turns import Verb
from .verbs import Verbs
from .views import JournalEntry, RoomView
from .world import World

Listed = Literal["thing", "supporter", "container", "subject", "supposition", "fact", "room"]


def _id(thing: HasId | str) -> str:
    return thing if isinstance(thing, str) else thing.id


class WorldApi(Api, table="World"):
    """Rooms and things, and what each person knows of them. A verb gives true, or false and why, and prints nothing."""

    def __init__(self, sim: Sim) -> None:
        world = sim.system(World)
        verbs = Verbs(world)
        super().__init__(sim)
        self._world, self._things, self._flags, self._verbs = world, world.things, world.flags, verbs
        self._who = sim.persons.resolve

    def _use(self, verb: Verb, thing: HasId | str, person: Who, *key: str) -> Outcome:
        return Outcome.unless(self._verbs.use(verb, _id(thing), self._who(person), *key))

    def _has(self, flags: int, thing: HasId | str, person: Who, kind: str = "thing") -> bool:
        return self._flags.has(self._who(person), self._things.ask(_id(thing), kind), flags)

    def _set(self, flags: int, on: bool, thing: HasId | str, person: Who, kind: str = "thing") -> bool:
        who, found = self._who(person), self._things.need(_id(thing), kind)
        return self._flags.give(who, [found], flags) if on else self._flags.clear(who, found, flags)

    @command
    def look(self, person: Who = None) -> Outcome:
        """Mark everything in scope seen and familiar."""
        return Outcome.unless(self._verbs.look(self._who(person)))

    @command
    def go(self, way: Way, person: Who = None) -> Outcome:
        """Leave by an exit, or go straight to a room, and mark everything in scope there."""
        with self._world.watching_player():
            return Outcome.unless(self._verbs.go(way, self._who(person)))

    @command
    def examine(self, thing: Something, person: Who = None) -> Outcome:
        """Mark it examined, seen and familiar. It needs light."""
        return self._use("examine", thing, person)

    @command
    def search(self, thing: Something, person: Who = None) -> Outcome:
        """Search it, for rules to act on. It needs light, and marks nothing."""
        return self._use("search", thing, person)

    @command
    def open(self, thing: Something, person: Who = None) -> Outcome:
        """Open it, and mark everything in the opener's scope. For a container, the player's scope is marked too."""
        return self._use("open", thing, person)

    @command
    def close(self, thing: Something, person: Who = None) -> Outcome:
        """Close it."""
        return self._use("close", thing, person)

    @command
    def lock(self, thing: Something, key: ThingId, person: Who = None) -> Outcome:
        """Lock a closed thing with its key, which the person must carry."""
        return self._use("lock", thing, person, key)

    @command
    def unlock(self, thing: Something, key: ThingId, person: Who = None) -> Outcome:
        """Unlock it with its key, which the person must carry."""
        return self._use("unlock", thing, person, key)

    @command
    def take(self, thing: Something, person: Who = None) -> Outcome:
        """Pick up a portable thing. By default that is one that starts in a thing or in a person's hands."""
        return self._use("take", thing, person)

    @command
    def drop(self, thing: Something, person: Who = None) -> Outcome:
        """Put a carried thing down where the person is."""
        return self._use("drop", thing, person)

    @query
    def get(self, thing: Somewhere) -> ThingView | None:
        """Its keys, with its present place and its present `open` and `locked`; or nil."""
        id = _id(thing)
        if room := self._things.rooms.get(id):
            return ThingView(id, room.name or id, self._things.room_table.mod_of(id), "room", room.text)
        found = self._things.find(id)
        return views.thing_view(self._world, found) if found else None

    @query
    def list(self, kind: Listed | None = None) -> builtins.list[str]:
        """The ids of every thing, or of those of one kind, or of the rooms, in load order."""
        if kind == "room":
            return [*self._things.rooms]
        return [thing.id for thing in self._things if kind in (None, thing.kind)]

    @command
    def create(self, entry: ThingDef) -> str:
        """Make a thing from the keys of a `.ulworld` entry, and give its id. Without an id, one is made."""
        return self._world.create(entry)

    @command
    def move(self, thing: Something, to: Somewhere | None = None) -> None:
        """Put a thing or person in a room, a thing or a person's hands; with nil, off stage. It marks nothing."""
        with self._world.watching_player():
            self._world.move(_id(thing), None if to is None else _id(to))

    @query
    def locate(self, thing: Something = "player") -> str | None:
        """The room, thing or person that holds it directly; nil off stage."""
        found = self._things.ask(_id(thing))
        place = self._world.places.of(found.id) if found else None
        return place.holder if place else None

    @query
    def people(self, room: RoomId | None = None) -> builtins.list[str]:
        """The ids of everyone who is in the room now, in order of creation. Nil is the player's room."""
        found = (
            self._things.ask_room(room) if room else self._things.rooms.get(self._world.room_of(self._who(None)) or "")
        )
        return [person.id for person in self._world.people_in(found.id)] if found else []

    @query
    def acquaintances(self, person: Who = None) -> builtins.list[str]:
        """The ids of the people whom the person has seen or is familiar with, in order of creation."""
        return views.acquaintances(self._world, self._who(person))

    @query
    def scope(self, person: Who = None) -> builtins.list[str]:
        """The ids of all that is in the person's scope, themselves included. It marks nothing."""
        return [thing.id for thing in self._world.scope(self._who(person)).all()]

    @query
    def room(self, person: Who = None) -> RoomView | None:
        """The room that the person is in, with its exits and the things in their scope; nil off stage."""
        return views.room_view(self._world, self._who(person))

    @command
    def add_to_scope(self, thing: Something, room: RoomId) -> None:
        """Let a thing be seen from a room that it is not in, such as the sky."""
        self._world.set_added(_id(thing), room, True)

    @command
    def remove_from_scope(self, thing: Something, room: RoomId) -> None:
        """Undo `addToScope`."""
        self._world.set_added(_id(thing), room, False)

    @query
    def seen(self, thing: Something, person: Who = None) -> bool:
        """Whether the person has seen it."""
        return self._has(SEEN, thing, person)

    @query
    def familiar(self, thing: Something, person: Who = None) -> bool:
        """Whether the person is familiar with it."""
        return self._has(FAMILIAR, thing, person)

    @query
    def known(self, thing: Something, person: Who = None) -> bool:
        """Whether it is seen or familiar. This cannot be set."""
        return self._has(KNOWN, thing, person)

    @query
    def examined(self, thing: Something, person: Who = None) -> bool:
        """Whether the person has examined it."""
        return self._has(EXAMINED, thing, person)

    @command
    def set_seen(self, thing: Something, on: bool = True, person: Who = None) -> bool:
        """Set or clear `seen` alone. True if that was a change."""
        return self._set(SEEN, on, thing, person)

    @command
    def set_familiar(self, thing: Something, on: bool = True, person: Who = None) -> bool:
        """Set or clear `familiar` alone. True if that was a change."""
        return self._set(FAMILIAR, on, thing, person)

    @command
    def familiarize(self, thing: Something, person: Who = None) -> bool:
        """Make it both seen and familiar. True if that was a change."""
        return self._set(KNOWN, True, thing, person)

    @command
    def mark_scope_seen(self, person: Who = None) -> None:
        """Mark everything in scope seen and familiar, with no rule run and no turn taken."""
        self._world.mark_scope(self._who(person))

    @command
    def suppose(self, supposition: SuppositionId, person: Who = None) -> bool:
        """Make the person aware of a supposition. False if they already were."""
        return self._set(AWARE, True, supposition, person, "supposition")

    @query
    def aware(self, supposition: SuppositionId, person: Who = None) -> bool:
        """Whether the person is aware of the supposition."""
        return self._has(AWARE, supposition, person, "supposition")

    @command
    def establish(self, fact: FactId, person: Who = None) -> bool:
        """Have the person establish a fact. False if they already had."""
        return self._set(ESTABLISHED, True, fact, person, "fact")

    @query
    def established(self, fact: FactId, person: Who = None) -> bool:
        """Whether the person has established the fact."""
        return self._has(ESTABLISHED, fact, person, "fact")

    @query
    def confirmed(self, fact: FactId) -> bool:
        """Whether the player has established the fact."""
        return self._has(ESTABLISHED, fact, None, "fact")

    @command
    def retract(self, thing: ThingId, person: Who = None) -> bool:
        """Take back a supposition or a fact. False if the person did not hold it."""
        return self._set(AWARE | ESTABLISHED, False, thing, person, BELIEF)

    @command
    def tell(self, belief: ThingId, teller: HasId | str, hearer: Who = None) -> Outcome:
        """Pass on a fact or a supposition, wherever the two are. It is refused if the teller does not hold it."""
        return Outcome.unless(self._world.tell(belief, self._who(teller), self._who(hearer)))

    @query
    def source(self, belief: ThingId, person: Who = None) -> str | None:
        """The id of whoever told the person, or nil."""
        teller = self._flags.source(self._who(person), belief) if self._things.ask(belief, BELIEF) else None
        return teller.id if teller else None

    @query
    def kstate(self, thing: Something, person: Who = None) -> str:
        """Two lines: the thing's name, and each of the person's flags for it."""
        return views.entry(self._world, self._things.need(_id(thing)), self._who(person)).report

    @query
    def journal(self, person: Who = None) -> builtins.list[JournalEntry]:
        """What the person knows, then what they suppose, then what they have established."""
        return views.journal(self._world, self._who(person))

    @static
    def before(self, mod: Id, verb: Verb, thing: Target | None, rule: Function) -> None:
        """Run `rule(thing, personId, times)` first, even if the verb then fails. A nil thing matches anything."""
        self._verbs.turns.add_rule("before", mod, verb, thing, rule)

    @static
    def instead(self, mod: Id, verb: Verb, thing: Target | None, rule: Function) -> None:
        """Run `rule(thing, personId, times)` in place of the verb, which goes ahead only if it returns false."""
        self._verbs.turns.add_rule("instead", mod, verb, thing, rule)

    @static
    def after(self, mod: Id, verb: Verb, thing: Target | None, rule: Function) -> None:
        """Run `rule(thing, personId, times)` once the verb has succeeded."""
        self._verbs.turns.add_rule("after", mod, verb, thing, rule)
