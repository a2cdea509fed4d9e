"""`renamed` in a manifest: which ids it may move, and where each ends up."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import Problem
from ..kernel.persistence import WITHIN_A_MOD, follow_renames
from ..kernel.sim import Sim
from . import messages as say
from .discovery import Mod

Renames = dict[str, dict[str, str]]  # by kind, the new id for each old one


def owners(sim: Sim, kind: str) -> dict[str, str]:
    """The mod that first defines each id of this kind of `renamed`."""
    ids: Any = sim.registry.ids.get(sim.registry.renamable[kind], {})
    if kind in WITHIN_A_MOD or not isinstance(ids, Mapping):
        return {}
    return {id: origins[0].source.mod for id, origins in ids.items() if origins}


def in_full(kind: str, id: str, mod: str, known_mods: set[str]) -> str:
    """A slash may follow a mod's id, but also a scene's subfolder, and may stand anywhere in a variable's key."""
    first, slash, _ = id.partition("/")
    names_a_mod = slash and kind != "variables" and first in known_mods
    return f"{mod}/{id}" if kind in WITHIN_A_MOD and not names_a_mod else id


def check_renames(sim: Sim, mods: list[Mod]) -> Iterator[Problem]:
    """A chain that ends at an id which nothing defines would hide a player's data."""
    registry, pairs = sim.registry, defaultdict[str, dict[str, str]](dict)
    known = set(registry.mods)
    written = [
        (mod, kind, old, in_full(kind, old, mod.id, known), in_full(kind, new, mod.id, known))
        for mod in mods
        for kind, renames in mod.manifest.renamed.items()
        for old, new in renames.items()
        if registry.renamable.get(kind) in registry.ids
    ]
    for _, kind, _, old, new in written:
        pairs[kind][old] = new
    ends = {kind: follow_renames(each, registry.ids[registry.renamable[kind]]) for kind, each in pairs.items()}
    for mod, kind, key, old, _ in written:
        if (end := ends[kind][old]) not in registry.ids[registry.renamable[kind]]:
            message = say.RENAMED_TO_NOTHING(old=key, cause=registry.unknown(registry.renamable[kind], end))
            severity: Any = "warning" if mod.id in registry.lenient_mods else "error"
            yield mod.problem(severity, "unknown-id", message, "renamed", kind, key)
