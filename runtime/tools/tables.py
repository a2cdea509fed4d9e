"""The tables that mods call, for the tools that describe and check them."""

from collections.abc import Iterator

from ..game.inspector import LoadedMods
from ..kernel.api import Api
from ..kernel.sim import Sim
from ..lua.internal import InternalApi
from ..schema.shapes import Shape, fields_of
from ..systems.stage.backstage import BackstageApi
from .assertions import TestApi

TEST = TestApi.table
PEOPLE = ("Player", "Actor")
_HIDDEN = (InternalApi, BackstageApi)


def api_tables(mods: LoadedMods) -> dict[str, type[Api]]:
    tables = {name: type(api) for name, api in mods.tables.items() if not isinstance(api, _HIDDEN)}
    return tables | {TEST: TestApi}


def variants(sim: Sim, record: type) -> list[type]:
    """The records that may stand where this one is asked for: each kind of condition, say."""
    clauses = sim.clauses
    if record not in clauses.variants:
        return [record]
    kinds: list[type] = [*clauses.conditions.values(), *clauses.effects.values()]
    return [kind for kind in kinds if issubclass(kind, record)] or [clauses.variants[record]({})]


def shapes_within(sim: Sim, shape: Shape) -> Iterator[Shape]:
    """The shape and all that it may hold."""
    waiting, seen = [shape], set[type]()
    for each in waiting:
        yield each
        waiting += each.parts
        if each.record and each.record not in seen:
            seen.add(each.record)
            waiting += [field.shape for kind in variants(sim, each.record) for field in fields_of(kind).values()]
