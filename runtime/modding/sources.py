"""Reading the files of the enabled mods."""

import re
from collections.abc import Iterator

from ..errors import Problem
from ..kernel.definitions import Source
from ..kernel.sim import Sim
from ..schema import messages as values
from ..text import suggestion
from . import messages as say
from .discovery import Finder, Mod
from .folders import Folder, Unreadable


def read_sources(sim: Sim, finder: Finder, mods: list[Mod]) -> None:
    """Fill `catalog.sources`, in load order and then by path."""
    definitions, problems = sim.definitions, sim.reports.problems
    definitions.sources = {part: [] for part in definitions.suffixes}
    for mod in mods:
        try:
            for part, folder in finder.parts_of(mod.folder):
                definitions.sources[part] += _read_part(sim, mod, part, folder)
        except Unreadable as error:
            problems.append(error.problem(mod.id, mod.folder.path))
        for kind in sorted(mod.manifest.renamed.keys() - sim.registry.renamable):
            message = values.UNKNOWN_KEY(key=kind, what="'renamed'", hint=suggestion(kind, sim.registry.renamable))
            problems.append(mod.problem("warning", "unknown-key", message, "renamed", kind))


def _read_part(sim: Sim, mod: Mod, part: str, folder: Folder) -> Iterator[Source]:
    suffix, problems = sim.definitions.suffixes[part], sim.reports.problems
    labels: dict[str, str] = {}
    for relative, file in sorted(folder.walk(), key=lambda entry: entry[0]):
        label = f"{mod.id}/{folder.name}/{relative}"
        if not relative.casefold().endswith(suffix):
            if _looks_meant(relative.casefold(), suffix):
                message = say.WRONG_SUFFIX(folder=part, suffix=suffix)
                problems.append(Problem.of("warning", "passed-over", message, label, file.path, 1))
            continue
        try:
            source = Source(mod.id, label, file.path, relative[: -len(suffix)], file.text(sim.limits))
        except Unreadable as error:
            problems.append(error.problem(label, file.path))
            continue
        first = labels.setdefault(source.name, label)
        if first != label and suffix == ".lua":
            problems.append(source.problem("warning", "duplicate-id", say.SAME_FILE_TWICE(first=first), 1))
        yield source


def _looks_meant(name: str, suffix: str) -> bool:
    """Whether a file with the wrong suffix was probably meant to load."""
    return name.endswith(f"{suffix}.txt") or (suffix != ".lua" and bool(re.search(r"\.(json5?|ul\w+)$", name)))
