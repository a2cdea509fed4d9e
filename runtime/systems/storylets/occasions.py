"""Joins storylets to the moments at which they may come."""

from collections.abc import Callable
from functools import partial

from ...errors import Problem
from ...kernel.persons import STAND_IN
from ...kernel.sim import Sim
from ...text import suggestion
from ..actions.actions import Actions
from ..stage.menus import Guests, Menus
from ..world.world import World
from . import messages as say
from .definitions import ANY, malformed
from .storylets import Storylets

_KINDS_OF_ID = {"action": "action", "during": "action", "room": "room"}


class StoryletOptions(Guests):
    """Open storylets, as further options of the menus that they are `ON`."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._storylets = sim, sim.system(Storylets)

    def listed(self, menu: str) -> list[tuple[str, str]]:
        storylets = self._storylets
        return [(each.id, storylets.scenes[each.id]) for each in storylets.by_occasion.get(f"choice:{menu}", ())]

    def texts(self, menu: str, actor: str) -> dict[str, str]:
        storylets, on = self._storylets, f"choice:{menu}"
        shown = storylets.by_occasion[on] if self._sim.context.replaying else storylets.open(on, actor)
        return {storylet.id: storylet.text or storylet.id for storylet in shown}

    def take(self, id: str, actor: str) -> str:
        return self._storylets.take(self._storylets.table.items[id], actor) or STAND_IN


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


def _faults(sim: Sim, storylets: Storylets) -> list[Problem]:
    """Occasions that are miswritten, or name what no mod defines. Only `check` can tell of events, pools and menus."""
    table, registry, problems = storylets.table, sim.registry, []
    for id, storylet in table.items.items():
        for place, on in enumerate(storylet.occasions):
            path: tuple[str | int, ...] = ("ON",) if isinstance(storylet.on, str) else ("ON", place)
            kind, _, name = on.partition(":")
            mod, id_kind = name.partition("/")[0], _KINDS_OF_ID.get(kind)
            if why := malformed(on):
                problems.append(table.problem("error", "wrong-value", why, id, *path))
                continue
            if id_kind and name not in registry.ids[id_kind] and (name, id_kind) != (ANY, "action"):
                why = registry.unknown(id_kind, name) if sim.reports.is_new((id_kind, name)) else None
            elif kind == "choice" and mod not in registry.mods and sim.reports.is_new(("mod", mod)):
                why = say.NO_SUCH_MENU_MOD(on=on, mod=mod, hint=suggestion(mod, registry.mods))
            if why and not registry.tolerates_unknown(table, id):
                problems.append(table.problem("warning", "unknown-id", why, id, *path))
    return problems
