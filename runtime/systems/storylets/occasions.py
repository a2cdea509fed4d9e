"""Joins storylets to the moments at which they may come."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from ...errors import Problem
from ...kernel.persons import STAND_IN
from ...kernel.sim import Sim
from ...text import suggestion
from ..actions.actions import Actions
from ..stage.menus import Guests, Menus
from ..world.world import World
from . import messages as say
from .definitions import ANY, StoryletDef, malformed
from .storylets import Storylets

_KINDS_OF_ID = {"action": "action", "during": "action", "room": "room"}


class StoryletOptions(Guests):
    """Open storylets, as further options of the menus that they are `ON`."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._storylets = sim, sim.system(Storylets)

    def listed(self, names: Sequence[str]) -> list[tuple[str, str]]:
        return [(id, self._storylets.scenes[id]) for id in dict.fromkeys(each.id for each in self._waiting(names))]

    def texts(self, names: Sequence[str], actor: str) -> dict[str, str]:
        opened = (each for name in names for each in self._storylets.open(f"choice:{name}", actor))
        shown = self._waiting(names) if self._sim.context.replaying else opened
        return {storylet.id: storylet.text or storylet.id for storylet in shown}

    def take(self, id: str, actor: str) -> str:
        return self._storylets.take(self._storylets.table.items[id], actor) or STAND_IN

    def _waiting(self, names: Sequence[str]) -> Iterator[StoryletDef]:
        return (each for name in names for each in self._storylets.by_occasion.get(f"choice:{name}", ()))


def register(sim: Sim) -> None:
    storylets, actions, world = sim.system(Storylets), sim.system(Actions), sim.system(World)
    sim.system(Menus).guests = StoryletOptions(sim)

    def interrupter(action: str) -> Callable[[], object] | None:
        return partial(storylets.draw, f"during:{action}") if storylets.pool(f"during:{action}") else None

    def enter(room: str) -> None:
        storylets.draw(f"room:{room}")

    def listen(on: str) -> None:
        sim.hooks.add(on.removeprefix("event:"), "", lambda *_: storylets.draw(on))

    def connect() -> None:
        sim.reports.problems += _faults(sim, storylets)
        kinds = {on.partition(":")[0] for on in storylets.by_occasion}
        if "action" in kinds:
            actions.on_finished.append(lambda action: storylets.draw(f"action:{action}"))
        if "room" in kinds:
            world.on_entered.append(enter)
        if "during" in kinds:
            actions.interrupter = interrupter
        for on in storylets.by_occasion:
            if on.startswith("event:"):
                listen(on)

    sim.registry.on_scripted.append(connect)


def unknown_in(sim: Sim, on: str) -> str | None:
    """If the occasion names an action, room or mod that is not there. Only `check` can tell of the other kinds."""
    registry, (kind, _, name) = sim.registry, on.partition(":")
    if id_kind := _KINDS_OF_ID.get(kind):
        is_known = name in registry.ids[id_kind] or (name, id_kind) == (ANY, "action")
        return None if is_known else registry.unknown(id_kind, name)
    if kind == "choice" and (mod := name.partition("/")[0]) not in registry.mods:
        return say.NO_SUCH_MENU_MOD(on=on, mod=mod, hint=suggestion(mod, registry.mods))
    return None


def _faults(sim: Sim, storylets: Storylets) -> Iterator[Problem]:
    table, unknown = storylets.table, cache(partial(unknown_in, sim))
    for id, storylet in table.items.items():
        for place, on in enumerate(storylet.occasions):
            path: tuple[str | int, ...] = ("ON",) if isinstance(storylet.on, str) else ("ON", place)
            if why := malformed(on):
                yield table.problem("error", "wrong-value", why, id, *path)
            elif (why := unknown(on)) and not sim.registry.tolerates_unknown(table, id):
                yield table.problem("warning", "unknown-id", why, id, *path)
