"""Which mods are played, and in what order."""

import heapq
import re
from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from msgspec.structs import replace

from ..errors import Problem
from ..kernel.definitions import SCRATCH
from ..kernel.manifest import ModHeader
from ..text import suggestion
from . import messages as say
from .discovery import Mod
from .versions import allows, is_version

BASE = "ul_Base"


def named(entry: str) -> str:
    """The id in an entry such as "ul_Base>=1.0"."""
    return re.split(r"[<>=!~]", entry, maxsplit=1)[0].strip()


def select(given: list[Mod], bundled: list[Mod], all_bundled: bool, disabled: Collection[str] = ()) -> dict[str, Mod]:
    """The given mods, the base, and the bundled mods that they require. A given mod replaces a bundled one."""
    games = [mod.manifest.game for mod in given if mod.manifest.game and mod.id not in disabled]
    all_bundled = all_bundled and not games
    if not all_bundled:  # what is played is not the bundled game
        bundled = [replace(mod, manifest=replace(mod.manifest, game=None)) for mod in bundled]
    available = {mod.id: mod for mod in (*bundled, *given)}
    chosen: dict[str, Mod] = {}
    waiting = list(available) if all_bundled else [mod.id for mod in given]
    if not games or any(game.base for game in games):
        waiting.append(BASE)
    while waiting:
        if (id := waiting.pop()) in available and id not in chosen:
            chosen[id] = available[id]
            waiting += map(named, chosen[id].manifest.requires)
    return chosen


def arrange(
    chosen: dict[str, Mod], disabled: Collection[str], problems: list[Problem], bundled: Collection[str] = ()
) -> list[Mod]:
    """The enabled mods: the base, then dependencies first, ties by id."""
    mods = {id: chosen[id] for id in sorted(chosen) if id not in disabled}
    for mod in mods.values():
        problems += _unmet(mod, mods, disabled, bundled)
    for first, second in pairwise(mod for mod in mods.values() if mod.manifest.game):
        problems.append(second.problem("error", "dependency", say.TWO_GAMES(mod=first.id, other=second.id), "game"))
    required = {
        id: set() if "requires" in mod.faulty else _among(mod.manifest.requires, mods) for id, mod in mods.items()
    }
    try:
        TopologicalSorter(required).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        problems.append(mods[cycle[0]].problem("error", "cycle", say.MOD_CYCLE(cycle=" -> ".join(cycle)), "requires"))
        return list(mods.values())
    earlier = {id: _among((*mod.manifest.requires, *mod.manifest.after), mods) - {id} for id, mod in mods.items()}
    while True:
        sorter = TopologicalSorter({id: sorted(others) for id, others in earlier.items()})
        try:
            sorter.prepare()
            break
        except CycleError as error:  # of the mods in it that merely come `after`, the first by id goes first
            cycle = error.args[1]
            id, other = min((b, a) for a, b in pairwise(cycle) if a not in required[b])
            earlier[id].discard(other)
    ordered: list[Mod] = []
    ready: list[tuple[bool, str]] = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heapq.heappush(ready, (id != BASE, id))
        _, id = heapq.heappop(ready)
        ordered.append(mods[id])
        sorter.done(id)
    return ordered


def lacking(mods: list[Mod], disabled: Collection[str]) -> set[str]:
    """The mods that come `after` one that is not there. Once a player disables any, each may have built on it."""
    enabled = {mod.id for mod in mods}
    if disabled:
        return {SCRATCH, *enabled}
    return {mod.id for mod in mods if not enabled.issuperset(map(named, mod.manifest.after))}


class Lineage:
    """Which mods were written with which others in mind."""

    def __init__(self, mods: Iterable[ModHeader]) -> None:
        self._mods = {mod.id: mod.manifest for mod in mods}
        self._known: dict[str, set[str]] = {}

    def builds_on(self, id: str, other: str) -> bool:
        """True of itself, the base, what the mod comes after, and all that it requires, however indirectly."""
        if id not in self._known:
            waiting = [id]
            for each in waiting:
                if manifest := self._mods.get(each):
                    waiting += [required for required in map(named, manifest.requires) if required not in waiting]
            self._known[id] = {BASE, *waiting, *map(named, self._mods[id].after)}
        return other in self._known[id]


def _among(entries: Iterable[str], mods: dict[str, Mod]) -> set[str]:
    return {id for id in map(named, entries) if id in mods}


def _unmet(mod: Mod, mods: dict[str, Mod], disabled: Collection[str], bundled: Collection[str]) -> Iterable[Problem]:
    manifest = mod.manifest
    if not is_version(manifest.version):
        yield mod.problem("error", "wrong-value", say.BAD_VERSION(version=manifest.version), "version")
    for key, entries in (("requires", manifest.requires), ("conflicts", manifest.conflicts), ("after", manifest.after)):
        for place, entry in enumerate(() if key in mod.faulty else entries):
            id = named(entry)
            other, wanted = mods.get(id), entry.strip().removeprefix(id).strip()
            if key == "after" and other is None:
                if id not in disabled and (hint := _near_miss(id, mod, mods)):
                    message = say.NEARLY_AFTER(mod=mod.id, other=id, hint=hint)
                    yield mod.problem("warning", "dependency", message, key, place)
                continue
            if other and wanted and "version" in other.faulty:
                continue
            fits = other is not None and (not wanted or allows(wanted, other.manifest.version))
            if fits is None:
                message = say.BAD_REQUIREMENT(text=entry)
            elif fits == (key != "conflicts"):
                continue
            elif fits:
                message = say.CONFLICT(mod=mod.id, other=id)
            elif other:
                sentence = say.WRONG_VERSION if key == "requires" else say.WRONG_OPTIONAL_VERSION
                message = sentence(mod=mod.id, wanted=entry, version=other.manifest.version)
            elif id in disabled:
                message = say.DISABLED_MOD(mod=mod.id, other=id)
            else:
                message = say.MISSING_MOD(mod=mod.id, other=id, hint=suggestion(id, [*mods, *sorted(bundled)]))
            yield mod.problem("error", "dependency", message, key, place)


def _near_miss(id: str, mod: Mod, mods: dict[str, Mod]) -> str:
    spoken_for = {mod.id, *map(named, (*mod.manifest.requires, *mod.manifest.after))}
    return suggestion(id, (other for other in mods if other not in spoken_for))
