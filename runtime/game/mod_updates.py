"""Which mods a game has been played with, and what follows when a save meets other ones."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import msgspec

from ..errors import ScriptError
from ..kernel import messages as kernel_messages
from ..kernel.hooks import Hook
from ..kernel.persistence import WITHIN_A_MOD, LoadContext, Section, follow_renames
from ..modding import messages as say
from ..modding.renames import Renames, in_full, owners
from ..modding.versions import same_version
from ..saving.document import PlayedMod
from ..state import Map
from ..text import suggestion
from .engine import Engine

_EVERYONE = ""


class ModUpdates:
    """Compares the save's mods with today's, and raises `modUpdated`, `newGame` and `gameLoaded`.

    `_owed` has the old version for each updated mod and each mod whose handlers have yet to hear of it.
    """

    def __init__(self, engine: Engine, played: dict[str, PlayedMod] | None) -> None:
        self._engine, self._sim = engine, engine.sim
        self._before = dict(played or {})
        self._moved = {
            old: mod.id
            for mod in engine.mods
            for old, new in mod.manifest.renamed.get("mods", {}).items()
            if new == mod.id and old in self._before and old not in self._sim.registry.mods
            if old not in self._made(mod.id).get("mods", {}) and old not in engine.available
        }
        for old, new in self._moved.items():
            self._before[new] = self._before.pop(old)
        self._owed: Map[tuple[str, str], str | None] = Map(self._sim.journal)
        self._opening: Map[str, str] = Map(self._sim.journal)
        self._opening.data["event"] = "newGame" if played is None else "gameLoaded"
        self._sim.state.add("modUpdates", Section(self._dump, self._load))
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

    def lookalike(self, missing: str) -> str | None:
        """A new mod that may be the missing one under another name, as `m-master` is for `m`."""
        from difflib import get_close_matches

        new = sorted(mod.id for mod in self._engine.mods if mod.id not in self._before)
        longer = (
            id for id in new if id.casefold().startswith(missing.casefold()) and not id[len(missing) :][:1].isalpha()
        )
        return next(longer, None) or next(iter(get_close_matches(missing, new, n=1, cutoff=0.7)), None)

    @cached_property
    def played(self) -> dict[str, PlayedMod]:
        """The `mods` of a save made now."""
        played = {id: msgspec.structs.replace(mod, enabled=False) for id, mod in self._before.items()}
        defines = defaultdict[str, dict[str, list[str]]](dict)
        for kind in self._sim.registry.renamable:
            for id, mod_id in sorted(owners(self._sim, kind).items()):
                defines[mod_id].setdefault(kind, []).append(id)
        for mod in self._engine.mods:
            made = self._made(mod.id)
            renamed = made | {kind: made.get(kind, {}) | pairs for kind, pairs in mod.manifest.renamed.items()}
            played[mod.id] = PlayedMod(mod.manifest.version, True, renamed, defines[mod.id])
        return played

    def _made(self, mod: str) -> Renames:
        return self._before[mod].renamed if mod in self._before else {}

    def load_context(self) -> LoadContext:
        """With the renames that this save has not been through."""
        registry, renames = self._sim.registry, defaultdict[str, dict[str, str]](dict)
        known = {*registry.mods, *self._before}
        for mod in self._engine.mods:
            for kind in sorted(mod.manifest.renamed.keys() & registry.renamable.keys() - {"mods"}):
                owner_of = self._owners(kind)
                for pair in sorted(mod.manifest.renamed[kind].items() - self._made(mod.id).get(kind, {}).items()):
                    old, new = (in_full(kind, id, mod.id, known) for id in pair)
                    owner = old.partition("/")[0] if kind in WITHIN_A_MOD else owner_of.get(old, mod.id)
                    has_let_go = kind in WITHIN_A_MOD and owner in registry.mods and old not in self._defined(kind)
                    if owner == mod.id or has_let_go:
                        renames[kind][old] = new
                    elif self._before:
                        self._sim.reports.warn("override", say.RENAME_REFUSED(mod=mod.id, id=old, owner=owner))
        followed = {kind: follow_renames(pairs, self._defined(kind)) for kind, pairs in renames.items()}
        return LoadContext(followed | {"mods": self._moved})

    def _defined(self, kind: str) -> Any:
        return self._sim.registry.ids.get(self._sim.registry.renamable[kind], ())

    def _owners(self, kind: str) -> dict[str, str]:
        off = {id: mod for id, mod in self._before.items() if id not in self._sim.registry.mods}
        return {each: id for id, mod in off.items() for each in mod.defines.get(kind, ())} | owners(self._sim, kind)

    def announce_updates(self) -> None:
        """Raise `modUpdated`. Each mod's handlers stand or fall together, and if they fall they hear of it again."""
        sim, versions = self._sim, {mod.id: mod.manifest.version for mod in self._engine.mods}
        for id, version in versions.items() if self._opening.get("event") != "newGame" else ():
            old = self._before[id].version if id in self._before else None
            if (id, _EVERYONE) not in self._owed.data and (old is None or not same_version(old, version)):
                self._owed.put((id, _EVERYONE), old)
        updated = {id for id, _ in self._owed.data}
        for id, version in versions.items() if updated else ():
            handlers = defaultdict[str, list[Hook]](list)
            for hook in sim.hooks.of("modUpdated") if id in updated else ():
                handlers[hook.mod].append(hook)
            for listener, hooks in handlers.items():
                if owed := [key for key in ((id, listener), (id, _EVERYONE)) if key in self._owed.data]:
                    self._tell(listener, hooks, (id, self._owed.data[owed[0]], version))
            if (id, _EVERYONE) in self._owed.data and "modUpdated" in sim.events.listeners:
                sim.heard_events.append(("modUpdated", (id, self._owed.data[id, _EVERYONE], version)))
            self._owed.drop((id, _EVERYONE))

    def _tell(self, listener: str, hooks: list[Hook], update: tuple[str, str | None, str]) -> None:
        sim = self._sim
        try:
            sim.atomic(lambda: [sim.call(hook.function, update) for hook in hooks])
        except ScriptError as error:
            sim.reports.fail(error.problem.with_note(kernel_messages.UPDATE_FAILED(mod=listener)))
            self._owed.put((update[0], listener), update[1])
        else:
            self._owed.drop((update[0], listener))
        sim.events.settle()

    @property
    def is_opening(self) -> bool:
        return "event" in self._opening.data

    def announce_opening(self) -> None:
        """Raise `newGame` or `gameLoaded`, and the timers that fell due while their mod was off."""
        event = self._opening.data["event"]
        self._opening.drop("event")
        self._sim.events.emit(event)
        self._sim.events.settle()
        self._sim.timers.fire()

    def _dump(self) -> Any:
        return sorted(([*key, old] for key, old in self._owed.data.items()), key=str)

    def _load(self, saved: Any, loading: LoadContext) -> None:
        for id, listener, old in msgspec.convert(saved, list[tuple[str, str, str | None]]):
            self._owed.data[loading.mod(id), loading.mod(listener)] = old
