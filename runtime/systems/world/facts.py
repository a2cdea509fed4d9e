"""Flags, places and lids, as tools read and set them, and what a player can do in a room."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from ...kernel.facts import Fact, FactKind, Move, Read, fact_of, read
from ...kernel.persons import PLAYER
from ...kernel.sim import Sim
from ...schema.shapes import Count, HasId, Who
from . import flags, views
from .api import WorldApi
from .clauses import WorldCondition
from .places import Lid
from .world import World

FLAGS = {
    "seen": (flags.SEEN, "thing"),
    "familiar": (flags.FAMILIAR, "thing"),
    "examined": (flags.EXAMINED, "thing"),
    "aware": (flags.AWARE, "supposition"),
    "established": (flags.ESTABLISHED, "fact"),
}
LIDS = {"open": Lid(True, False), "closed": Lid(False, False), "locked": Lid(False, True)}


def register(sim: Sim) -> None:
    world, who = sim.system(World), sim.persons.resolve

    def flag(fact: Fact) -> bool:
        return world.flags.has(who(fact.owner), world.things.find(fact.id), FLAGS[fact.kind][0])

    def set_flag(fact: Fact, on: bool) -> None:
        flag, kind = FLAGS[fact.kind]
        person, thing = who(fact.owner), world.things.need(fact.id, kind)
        if on:
            world.flags.give(person, [thing], flag, silently=True)
        else:
            world.flags.clear(person, thing, flag)

    def place(fact: Fact) -> str | None:
        place = world.places.of(fact.id)
        return place and place.holder

    def lid(fact: Fact) -> str:
        lid = world.places.lid(world.things.need(fact.id))
        return "locked" if lid.locked else "open" if lid.open else "closed"

    def set_lid(fact: Fact, state: str) -> None:
        world.places.lids.put(world.things.need(fact.id).id, LIDS[state])

    def holders(fact: Fact) -> list[str]:
        if fact.id in sim.persons.present:
            return [*world.things.rooms]
        furniture = (thing.id for thing in world.things if thing.kind in ("container", "supporter"))
        return [PLAYER, *world.things.rooms, *(id for id in furniture if id != fact.id)]

    def lids(fact: Fact) -> list[str]:
        thing = world.things.need(fact.id)
        return [state for state in LIDS if state != "locked" or thing.key or thing.locked]

    def attempt(fact: Fact) -> tuple[int, str, str]:
        verb, _, target = fact.id.partition(":")
        return who(fact.owner).index, verb, target

    sim.facts.update(dict.fromkeys(FLAGS, FactKind(bool, flag, set_flag, order=40)))
    sim.facts["place"] = FactKind(str | None, place, lambda it, to: world.move(it.id, to), order=41, options=holders)
    sim.facts["lid"] = FactKind(Literal["open", "closed", "locked"], lid, set_lid, order=42, options=lids)
    sim.facts["attempts"] = FactKind(
        Count,
        lambda it: world.attempts.get(attempt(it), 0),
        lambda it, count: world.attempts.put(attempt(it), count),
        order=43,
    )
    sim.facts.moves.append(partial(_moves, world))
    _register_readers(sim, world)


def room_read(sim: Sim, who: Who, near: str) -> list[Read]:
    """Whether the person is in the room of that thing or person."""
    room = sim.system(World).places.room_of(near)
    return [Read(Fact("place", sim.persons.resolve(who).id), [room])] if room else [Read(Fact("place", near))]


def _moves(world: World) -> Iterator[Move]:
    if (room := views.room_view(world, world.sim.persons.resolve(None))) is None:
        return
    yield Move("world.look")
    yield from (Move("world.go", (exit.way,)) for exit in room.exits)
    for thing in room.things:
        verbs = ["examine", "search", *(["take", "drop"] * thing.portable), *(["open", "close"] * thing.openable)]
        yield from (Move(f"world.{verb}", (thing.id,)) for verb in verbs)
        yield from (Move(f"world.{verb}", (thing.id, thing.key)) for verb in ("lock", "unlock") if thing.key)


def _register_readers(sim: Sim, world: World) -> None:
    facts, things, api = sim.facts, world.things, WorldApi

    def id_of(thing: HasId | str) -> str:
        return thing if isinstance(thing, str) else thing.id

    def flag(kinds: tuple[str, ...], thing: HasId | str, who: Who = None) -> list[Read]:
        found = things.find(id_of(thing))
        return [Read(fact_of(k, found.id, who)) for k in kinds if FLAGS[k][1] in ("thing", found.kind)] if found else []

    def place(thing: Who, *holders: str) -> list[Read]:
        id = id_of(thing or PLAYER)
        return [Read(Fact("place", id), holders)] if things.find(id) else []

    def lid(thing: HasId | str) -> list[Read]:
        found = things.find(id_of(thing))
        return [Read(Fact("lid", found.id))] if found and (found.openable or found.key) else []

    def condition(it: WorldCondition, who: HasId) -> Iterator[Read]:
        for kind in ("known", *FLAGS):
            if id := getattr(it, kind, None):
                yield from flag(("seen", "familiar") if kind == "known" else (kind,), id, who)
        yield from place(it.carries, who.id, *list(things.rooms)[:1]) if it.carries else ()
        yield from place(who, it.at, *list(things.rooms)[:2]) if it.at else ()

    def verb(name: str, thing: HasId | str, *rest: Who) -> Iterator[Read]:
        """`rest` is the key, if the verb takes one, and then the person."""
        id, person = id_of(thing), sim.persons.resolve(rest[-1]).id
        if not things.find(id):
            return
        yield from room_read(sim, person, id)
        for outer, is_part in list(world.places.around(id)):
            yield from () if is_part else lid(outer.id)
        yield from place(id, person) if name in ("take", "drop") else lid(id)
        yield from place(rest[0], person) if len(rest) > 1 else ()
        topics = (f"{stage} {name}{end}" for stage in ("before", "instead", "after") for end in ("", f" {id}"))
        yield from read("attempts", f"{name}:{id}", person, 1, 3) if any(map(sim.hooks.has, topics)) else ()

    for kind in FLAGS:
        facts.read_by(getattr(api, kind), partial(flag, (kind,)), is_complete=True)
    for name in ("examine", "search", "open", "close", "take", "drop", "lock", "unlock"):
        facts.read_by(getattr(api, name), partial(verb, name))
    for call in (api.known, api.familiarize):
        facts.read_by(call, partial(flag, ("seen", "familiar")), is_complete=True)
    facts.read_by(api.confirmed, partial(flag, ("established",)), is_complete=True)
    facts.read_by(api.establish, partial(flag, ("established",)))
    facts.read_by(api.suppose, partial(flag, ("aware",)))
    facts.read_by(api.retract, partial(flag, ("aware", "established")))
    facts.read_by(api.kstate, partial(flag, tuple(FLAGS)))
    facts.read_by(api.journal, lambda who: (r for id in reversed(things.defined) for r in flag(tuple(FLAGS), id, who)))
    facts.read_by(api.get, lambda thing: place(thing) + lid(thing))
    facts.read_by(api.go, lambda _, who: place(who))
    facts.read_by(api.locate, place)
    for asker in (api.look, api.scope, api.room):
        facts.read_by(asker, place)
    facts.read_by(WorldCondition, condition)
