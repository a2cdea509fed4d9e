"""The world's part of a save. It holds ids alone, so whatever belongs to a mod that is off is carried along."""

from functools import cache
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...kernel.persistence import LoadContext, dump_columns
from ...state import np
from . import messages as say
from .flags import SAVED_AS
from .places import Lid, Place
from .things import Thing
from .world import World


class _Saved(Struct):
    """The section as it is saved. `flags` goes by person and flag, and `attempts` by person, verb and thing."""

    made: list[Thing]
    places: dict[str, tuple[str, bool] | None]
    lids: dict[str, tuple[bool, bool]]
    additions: dict[str, list[str]]
    flags: dict[str, dict[str, list[str]]]
    attempts: dict[str, dict[str, dict[str, int]]]


def dump(world: World) -> dict[str, Any]:
    everyone, things = world.sim.persons.everyone, world.things
    attempts: dict[str, dict[str, dict[str, int]]] = {}
    for (index, verb, id), count in world.attempts.data.items():
        attempts.setdefault(everyone[index].id, {}).setdefault(verb, {})[id] = count
    made = sorted([*things.made.data.values(), *things.dormant.values()], key=lambda thing: thing.order)
    return {
        "made": msgspec.to_builtins([replace(thing, order=0, holder=None, part_of=None) for thing in made]),
        "places": {id: place and tuple(place) for id, place in world.places.links.data.items()},
        "lids": {id: tuple(lid) for id, lid in world.places.lids.data.items()},
        "additions": {room: sorted(ids) for room, ids in world.additions.data.items()},
        "flags": _dump_flags(world),
        "attempts": attempts,
    }


def _dump_flags(world: World) -> dict[str, dict[str, list[str]]]:
    store, everyone = world.flags.store, world.sim.persons.everyone
    ids, people, keys = np.array(store.ids, object), store.person.array[: store.size], store.key.array[: store.size]
    ordered = np.lexsort((ids.argsort().argsort()[keys], people))
    flags: dict[str, dict[str, list[str]]] = {}
    for name, flag in SAVED_AS.items():
        rows = ordered[world.flags.marks.array[ordered] & flag > 0]
        holders, starts = np.unique(people[rows], return_index=True)
        held = ids[keys[rows]].tolist()
        for index, (start, end) in zip(holders.tolist(), pairwise([*starts.tolist(), len(rows)]), strict=True):
            flags.setdefault(everyone[index].id, {})[name] = held[start:end]
    return flags


def dump_sources(world: World) -> Any:
    flags, persons = world.flags, world.sim.persons
    rows = flags.store.in_order()
    told = dump_columns(persons, flags.store, rows[flags.teller.array[rows] > 0], {"from": flags.teller.array})
    return {id: table | {"from": persons.ids(table["from"] - 1)} for id, table in told.items()}


def load_sources(world: World, saved: Any, loading: LoadContext) -> None:
    store = world.flags.store
    for id, table in saved.items():
        hearers, tellers = (np.array([loading.index_of[each] for each in table[key]]) for key in ("people", "from"))
        rows = store.find(hearers, np.full(len(hearers), store.key_of(loading.id("things", id))))
        world.flags.teller.array[rows[rows > 0]] = tellers[rows > 0] + 1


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
        kept = things.made.data if is_here else things.dormant
        kept[id] = replace(thing, id=id, order=order, key=thing.key and today(thing.key))
    for id, place in saved.places.items():
        places.links.put(today(id), Place(today(place[0]), place[1]) if place else None)
    places.lids.data.update((today(id), Lid(*lid)) for id, lid in saved.lids.items())
    for room, ids in saved.additions.items():
        world.additions.put(today(room), world.additions.get(today(room), frozenset()).union(map(today, ids)))
    marks, attempts, key_of = (
        dict[tuple[int, int], int](),
        world.attempts.data,
        cache(lambda id: world.flags.store.key_of(today(id))),
    )
    for person, flags in saved.flags.items():
        for name, ids in flags.items():
            for id in ids:
                held = loading.index_of[person], key_of(id)
                marks[held] = marks.get(held, 0) | SAVED_AS[name]
    people, keys = np.array([*marks], np.int64).reshape(-1, 2).T
    world.flags.store.append(people, keys, np.array([*marks.values()]))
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
