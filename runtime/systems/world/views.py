"""The world as a script or a front end reads it."""

from functools import reduce
from typing import Literal

from msgspec import Struct

from ...kernel.persons import Person
from ..people.portraits import asset_in_full
from . import messages as say
from .flags import AWARE, ESTABLISHED, EXAMINED, FAMILIAR, KNOWN, SEEN
from .things import Thing, ThingView
from .world import World


class Exit(Struct, frozen=True):
    """A way out of a room. `way` is what `go` takes. `name` is that of the room it leads to."""

    way: str
    room: str
    name: str


class RoomView(Struct, frozen=True):
    """A room as one person sees it. `dark` says that they have no light. `things` is their scope, bar themselves."""

    id: str
    name: str
    text: str | None
    dark: bool
    exits: list[Exit]
    things: list[ThingView]
    image: str | None


class JournalEntry(Struct, frozen=True, rename="camel"):
    """What one person makes of one thing. `section` is nil if they make nothing of it.

    `source` is the id of whoever told them, and `sourceName` that person's name.
    """

    id: str
    name: str
    kind: str
    text: str | None
    section: Literal["known", "supposed", "established"] | None
    examined: bool
    seen: bool
    familiar: bool
    known: bool
    aware: bool
    established: bool
    confirmed: bool
    source: str | None
    source_name: str | None

    @property
    def report(self) -> str:
        words: list[str] = [
            say.EXAMINED[self.examined],
            say.SEEN[self.seen],
            say.FAMILIAR[self.familiar],
            say.KNOWN[self.known],
        ]
        if self.kind == "supposition":
            words.append(say.AWARE[self.aware])
        elif self.kind == "fact":
            words += [say.ESTABLISHED[self.established], say.CONFIRMED[self.confirmed]]
        title = say.KIND_MARKS[self.kind](name=self.name) if self.kind in say.KIND_MARKS else self.name
        return say.REPORT(
            title=title, states=reduce(lambda first, second: say.STATES(first=first, second=second), words)
        )


def thing_view(world: World, thing: Thing) -> ThingView:
    lid, place = world.places.lid(thing), world.places.of(thing.id)
    return ThingView(
        thing.id,
        thing.name,
        thing.mod,
        thing.kind,
        thing.text,
        holder=place.holder if place and not place.is_part else None,
        part_of=place.holder if place and place.is_part else None,
        openable=thing.openable,
        open=lid.open,
        locked=lid.locked,
        key=thing.key,
        transparent=thing.transparent,
        lit=thing.lit,
        concealed=thing.concealed,
        portable=thing.portable,
    )


def room_view(world: World, person: Person) -> RoomView | None:
    rooms = world.things.rooms
    if (room := rooms.get(world.room_of(person) or "")) is None:
        return None
    scope = world.scope(person)
    exits = [Exit(way, to, rooms[to].name or to) for way, to in room.exits.items() if to in rooms]
    things = [thing_view(world, thing) for thing in scope.all() if thing.id != person.id]
    mods = [origin.source.mod for origin in world.things.room_table.origins[room.id] if "image" in origin.raw]
    image = asset_in_full(world.sim, room.image, reversed(mods))
    return RoomView(room.id, room.name or room.id, room.text, not scope.is_lit, exits, things, image)


def entry(world: World, thing: Thing, person: Person) -> JournalEntry:
    flags = world.flags.of(person, thing)
    is_aware = thing.kind == "supposition" and bool(flags & AWARE)
    is_established = thing.kind == "fact" and bool(flags & ESTABLISHED)
    teller = world.flags.source(person, thing.id)
    return JournalEntry(
        thing.id,
        thing.name,
        thing.kind,
        thing.text,
        "established" if is_established else "supposed" if is_aware else "known" if flags & KNOWN else None,
        examined=bool(flags & EXAMINED),
        seen=bool(flags & SEEN),
        familiar=bool(flags & FAMILIAR),
        known=bool(flags & KNOWN),
        aware=is_aware,
        established=is_established,
        confirmed=thing.kind == "fact" and world.flags.has(world.sim.persons.everyone[0], thing, ESTABLISHED),
        source=teller.id if teller else None,
        source_name=teller.name if teller else None,
    )


def acquaintances(world: World, person: Person) -> list[str]:
    others = filter(None, map(world.sim.persons.present.get, world.flags.marked(person) - {person.id}))
    known = [other for other in others if world.flags.has(person, world.things.find(other.id), KNOWN)]
    return [other.id for other in sorted(known, key=lambda other: other.index)]


def journal(world: World, person: Person) -> list[JournalEntry]:
    ids = world.flags.marked(person)
    ids.update(thing.id for thing in world.things if thing.seen or thing.familiar or thing.kind == "subject")
    things = sorted(filter(None, map(world.things.find, ids - {person.id})), key=lambda thing: thing.order)
    entries = [entry(world, thing, person) for thing in things]
    return [each for section in say.JOURNAL_HEADINGS for each in entries if each.section == section]
