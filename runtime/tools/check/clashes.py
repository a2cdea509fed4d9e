"""Mods that undo each other's changes to a definition, and patches that miss what they were meant for."""

from collections.abc import Iterator
from typing import Any

from ...errors import Problem
from ...kernel.definitions import DefinitionTable, Origin
from ...kernel.sim import Sim
from ...modding.order import Lineage
from ...schema.patches import ADD, REMOVE, is_edit, item_id, matches
from ...schema.validation import Path
from ...text import Template, suggestion

_DIFFER = Template("{mod} and {other} both set '{key}' of '{id}', differently ({place}). {mod} loads later, and wins.")
_ERASES = Template(
    "{mod} replaces all of the {key} that {other} gave '{id}'. To keep them, write '{key}+' and '{key}-'."
)
_BOTH_REPLACE = Template("{mod} and {other} both replace the scene '{scene}'. {mod} loads later, and wins.")
_IDLE = Template("This entry of '{edit}' removes nothing: '{id}' has no such item in '{key}'.")
_NEW_RANK = Template("'{id}' has no rank '{rank}', so this adds one. If that is meant, give it a NAME.{hint}")
_SHARED_LISTS = ("EFFECTS", "CONDITIONS", "RANKS")
_JOINED = "paced"  # the section whose lists are joined, whoever writes them
_SOME_ITEMS = object()  # the value of a list that a patch has edited


def clashes(sim: Sim) -> Iterator[Problem]:
    lineage = Lineage(sim.definitions.mods.values())
    for table in sim.definitions.tables:
        for id, origins in table.origins.items() if table.section != _JOINED else ():
            if len(origins) > 1:
                yield from _in_definition(table, id, origins, lineage)
                yield from _idle_removals(sim, id, origins)
                yield from _misspelt_ranks(sim, id, origins)
    replacers: dict[str, str] = {}
    for mod in sim.definitions.mods.values():
        for scene in mod.manifest.replaces:
            if _are_strangers(lineage, mod.id, other := replacers.get(scene, mod.id)):
                yield mod.problem(
                    "warning", "clash", _BOTH_REPLACE(mod=mod.id, other=other, scene=scene), "replaces", scene
                )
            replacers[scene] = mod.id


def _are_strangers(lineage: Lineage, mod: str, other: str) -> bool:
    return not lineage.builds_on(mod, other) and not lineage.builds_on(other, mod)


def _in_definition(table: DefinitionTable[Any], id: str, origins: list[Origin], lineage: Lineage) -> Iterator[Problem]:
    writers: dict[Path, list[tuple[Origin, Path, Any]]] = {}
    for origin in origins:
        mod = origin.source.mod
        for key, path, value in _settings_in(origin.raw if origin.patch is None else origin.patch, (), ()):
            earlier = writers.setdefault(key, [])
            differing = (each for each in reversed(earlier) if each[0].source.mod != mod and each[2] != value)
            for other, there, theirs in differing if value is not _SOME_ITEMS and key != (table.key,) else ():
                name, other_mod = ".".join(map(str, key)), other.source.mod
                if _are_strangers(lineage, mod, other_mod):
                    place = f"{other.source.label}:{other.line_of(there)}"
                    message = _DIFFER(mod=mod, other=other_mod, key=name, id=id, place=place)
                elif name in _SHARED_LISTS and theirs:
                    message = _ERASES(mod=mod, other=other_mod, key=name, id=id)
                else:
                    continue
                yield origin.problem("warning", "clash", message, path)
                break
            earlier.append((origin, path, value))


def _settings_in(written: dict[Any, Any], key: Path, path: Path) -> Iterator[tuple[Path, Path, Any]]:
    """Each value that is set: what it is (with a list's items by id), where it is written, and the value."""
    for name, value in written.items():
        if is_edit(name, value, not path):
            yield (*key, name[:-1]), (*path, name), _SOME_ITEMS
            for place, item in enumerate(value) if name.endswith(ADD) else ():
                if id := item_id(item, name[:-1]):
                    yield from _settings_in(item, (*key, name[:-1], id), (*path, name, place))
        elif isinstance(value, dict):
            yield from _settings_in(value, (*key, name), (*path, name))
        else:
            yield (*key, name), (*path, name), value


def _idle_removals(sim: Sim, id: str, origins: list[Origin]) -> Iterator[Problem]:
    """A `key-` whose entry fits nothing that any earlier mod wrote is most likely misspelt."""
    for place, origin in enumerate(origins):
        if origin.patch is None or origin.source.mod in sim.registry.lenient_mods:
            continue
        for edit in (name for name in origin.patch if str(name).endswith(REMOVE)):
            key = edit[:-1]
            lists = [each.raw[key] for each in origins[: place + 1] if isinstance(each.raw.get(key), list)]
            for n, pattern in enumerate(origin.patch[edit]) if lists else ():
                if not any(matches(item, pattern, key) for items in lists for item in items):
                    yield origin.problem("warning", "bad-patch", _IDLE(edit=edit, id=id, key=key), (edit, n))


def _misspelt_ranks(sim: Sim, id: str, origins: list[Origin]) -> Iterator[Problem]:
    """A rank needs no key but its ID, so a patch that misspells one adds a rank instead of failing."""
    known: list[str] = []
    for origin in origins:
        ranks = origin.raw.get("RANKS")
        ids = [item_id(rank, "RANKS") for rank in ranks] if isinstance(ranks, list) else []
        is_judged = "RANKS" + ADD in (origin.patch or ()) and origin.source.mod not in sim.registry.lenient_mods
        for place, rank in enumerate(ids) if is_judged else ():
            if not rank or rank in known or "NAME" in origin.raw["RANKS"][place]:
                continue
            if hint := suggestion(rank, known):
                yield origin.problem("error", "unknown-id", _NEW_RANK(id=id, rank=rank, hint=hint), ("RANKS", place))
        known += filter(None, ids)
