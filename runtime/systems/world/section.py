"""The world's part of a save. It holds ids alone, so whatever belongs to a mod that is off is carried along."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...kernel.persistence import LoadContext
from . import messages as say
from .flags import SAVED_AS
from .places import Lid, Place
from .things import Thing
from .world import World


class _Saved(Struct):
    """`flags` is person, flag, things; `attempts` is person, verb, thing, count."""

    made: list[Thing]
    places: dict[str, tuple[str, bool] | None]
    lids: dict[str, tuple[bool, bool]]
    additions: dict[str, list[str]]
    flags: dict[str, dict[str, list[str]]]
    attempts: dict[str, dict[str, dict[str, int]]]


def dump(world: World) -> dict[str, Any]:
    everyone, things = world.sim.persons.everyone, world.things
    flags: dict[str, dict[str, list[str]]] = {}
    for (index, id), marks in sorted(world.flags.marks.data.items()):
        held = flags.setdefault(everyone[index].id, {})
        for name, flag in SAVED_AS.items():
            if marks & flag:
                held.setdefault(name, []).append(id)
    attempts: dict[str, dict[str, dict[str, int]]] = {}
    for (index, verb, id), count in world.attempts.data.items():
        attempts.setdefault(everyone[index].id, {}).setdefault(verb, {})[id] = count
    made = sorted([*things.made.data.values(), *things.dormant.values()], key=lambda thing: thing.order)
    return {
        "made": msgspec.to_builtins([replace(thing, order=0, holder=None, part_of=None) for thing in made]),
        "places": {id: place and tuple(place) for id, place in world.places.links.data.items()},
        "lids": {id: tuple(lid) for id, lid in world.places.lids.data.items()},
        "additions": {room: sorted(ids) for room, ids in world.additions.data.items()},
        "flags": flags,
        "attempts": attempts,
    }


def load(world: World, data: Any, loading: LoadContext) -> None:
    """Where a rename brings two entries together, flags add up, and the larger count stays."""
    saved, things, places, sim = msgspec.convert(data, _Saved), world.things, world.places, world.sim

    def today(id: str) -> str:
        if id in loading.index_of:
            return sim.persons.everyone[loading.index_of[id]].id
        return loading.id("rooms", loading.id("things", id))

    for order, thing in enumerate(saved.made, len(things.defined)):
        id, thing = today(thing.id), replace(thing, mod=loading.mod(thing.mod))
        is_here = thing.mod in sim.registry.mods and id not in things.defined and id not in things.rooms
        shelf = things.made.data if is_here else things.dormant
        shelf[id] = replace(thing, id=id, order=order, key=thing.key and today(thing.key))
    for id, place in saved.places.items():
        places.links.put(today(id), Place(today(place[0]), place[1]) if place else None)
    places.lids.data.update((today(id), Lid(*lid)) for id, lid in saved.lids.items())
    for room, ids in saved.additions.items():
        world.additions.put(today(room), world.additions.get(today(room), frozenset()).union(map(today, ids)))
    marks, attempts = world.flags.marks.data, world.attempts.data
    for person, flags in saved.flags.items():
        for name, ids in flags.items():
            for id in ids:
                held = loading.index_of[person], today(id)
                marks[held] = marks.get(held, 0) | SAVED_AS[name]
    for person, verbs in saved.attempts.items():
        for verb, counts in verbs.items():
            for id, count in counts.items():
                tried = loading.index_of[person], verb, today(id)
                attempts[tried] = max(attempts.get(tried, 0), count)
    _break_loops(world)


def _break_loops(world: World) -> None:
    """An update may put a box in a bag that the player has put in the box."""
    links = world.places.links
    while loops := list(links.loops(links.data)):
        for loop in loops:
            id = min(id for id in loop if id in links.data)
            links.send_home(id)
            world.sim.reports.warn("world-changed", say.LOOP_BROKEN(id=id))
