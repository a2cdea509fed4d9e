"""Which mods a game has been played with, and what follows when a save meets other ones."""

from collections import defaultdict
from typing import Any

import msgspec

from ..kernel.persistence import LoadContext, Section, follow_renames
from ..modding import messages as say
from ..modding.order import same_version
from ..saving.document import PlayedMod
from ..state import Map
from ..text import suggestion
from .engine import Engine

Update = tuple[str, str | None, str]
_WITHIN_A_MOD = ("qualifications", "scenes", "variables")


class ModUpdates:
    """`modUpdated` waits in the state until it can fire, so that a save made meanwhile does not lose it."""

    def __init__(self, engine: Engine, played: dict[str, PlayedMod] | None) -> None:
        self._engine, self._sim = engine, engine.sim
        self._before = played or {}
        self._pending: Map[str, Any] = Map(engine.sim.journal)
        self._pending.data["opening"] = "newGame" if played is None else "gameLoaded"
        self._sim.state.add("modUpdates", Section(lambda: self._pending.get("updates", []), self._load))
        known = {*engine.available, *engine.bundled, *self._before}
        for id in engine.setup.disable:
            if id not in known:
                self._sim.reports.warn("no-mod", say.NOTHING_TO_DISABLE(id=id, hint=suggestion(id, sorted(known))))

    @property
    def missing(self) -> list[str]:
        """Mods that the save was last played with, and that are neither here nor disabled by name."""
        accounted = {*self._sim.registry.mods, *self._engine.setup.disable}
        return sorted(id for id, mod in self._before.items() if mod.enabled and id not in accounted)

    @property
    def new_mods(self) -> set[str]:
        return self._sim.registry.mods.keys() - self._before

    def played(self) -> dict[str, PlayedMod]:
        played = {id: msgspec.structs.replace(mod, enabled=False) for id, mod in self._before.items()}
        for mod in self._engine.mods:
            renamed = dict(played[mod.id].renamed) if mod.id in played else {}
            renamed |= {kind: renamed.get(kind, {}) | pairs for kind, pairs in mod.manifest.renamed.items()}
            played[mod.id] = PlayedMod(mod.manifest.version, True, renamed)
        return played

    def loading(self) -> LoadContext:
        """With the renames that this save has not been through."""
        sim, renames = self._sim, defaultdict[str, dict[str, str]](dict)
        for mod in self._engine.mods:
            made = self._before[mod.id].renamed if mod.id in self._before else {}
            for kind in mod.manifest.renamed.keys() & sim.registry.renamable:
                for pair in mod.manifest.renamed[kind].items() - made.get(kind, {}).items():
                    old, new = (self._in_full(kind, id, mod.id) for id in pair)
                    renames[kind][old] = new
        return LoadContext(
            {
                kind: follow_renames(pairs, sim.registry.ids.get(sim.registry.renamable[kind], ()))
                for kind, pairs in renames.items()
            }
        )

    def _in_full(self, kind: str, id: str, mod: str) -> str:
        """A slash may follow a mod's id, but also a scene's subfolder, and may stand anywhere in a variable's key."""
        first, slash, _ = id.partition("/")
        names_a_mod = slash and kind != "variables" and (first in self._sim.registry.mods or first in self._before)
        return f"{mod}/{id}" if kind in _WITHIN_A_MOD and not names_a_mod else id

    def __bool__(self) -> bool:
        return "opening" in self._pending.data

    def announce(self) -> None:
        events, updates = self._sim.events, self._pending.get("updates", [])
        for update in updates:
            if update[0] in self._sim.registry.mods:
                events.emit("modUpdated", *update)
        self._pending.put("updates", [update for update in updates if update[0] not in self._sim.registry.mods])
        events.emit(self._pending.data["opening"])
        self._pending.drop("opening")
        events.settle()
        self._sim.timers.fire()

    def _load(self, saved: Any, _: object) -> None:
        updates = msgspec.convert(saved, list[Update])
        for mod in self._engine.mods:
            old = self._before[mod.id].version if mod.id in self._before else None
            if old is None or not same_version(old, mod.manifest.version):
                updates.append((mod.id, old, mod.manifest.version))
        self._pending.data["updates"] = updates
