"""Reading the files of the enabled mods."""

import re
from collections.abc import Iterator

from ..errors import Problem
from ..kernel.definitions import FILE_PARTS, ModFile, Source
from ..kernel.sim import Sim
from ..schema import messages as values
from ..text import suggestion
from . import messages as say
from .discovery import Finder, Mod
from .folders import File, Folder, Unreadable


def read_sources(sim: Sim, finder: Finder, mods: list[Mod]) -> None:
    """Fill `sim.definitions` with the mods and their files, in load order and then by path."""
    definitions, problems = sim.definitions, sim.reports.problems
    definitions.sources = {part: [] for part in definitions.suffixes}
    definitions.mods = {mod.id: mod for mod in mods}
    for mod in mods:
        try:
            for part, folder in finder.parts_of(mod.folder):
                if part in FILE_PARTS:
                    found = _files_in(sim, mod, part, folder, FILE_PARTS[part])
                    definitions.files[part] |= {f"{mod.id}/{each[1]}": _on_demand(sim, mod, *each) for each in found}
                else:
                    definitions.sources[part] += _read_part(sim, mod, part, folder)
        except Unreadable as error:
            problems.append(error.problem(mod.id, mod.folder.path))
        for kind in sorted(mod.manifest.renamed.keys() - sim.registry.renamable):
            message = values.UNKNOWN_KEY(key=kind, what="'renamed'", hint=suggestion(kind, sim.registry.renamable))
            problems.append(mod.problem("warning", "unknown-key", message, "renamed", kind))


def _files_in(sim: Sim, mod: Mod, part: str, folder: Folder, suffix: str) -> Iterator[tuple[str, str, File]]:
    """The label, the path within the folder, and the file, for each that has the suffix."""
    for relative, file in sorted(folder.walk(), key=lambda entry: entry[0]):
        label = f"{mod.id}/{folder.name}/{relative}"
        if relative.casefold().endswith(suffix):
            yield label, relative, file
        elif _looks_meant(relative.casefold(), suffix):
            message = say.WRONG_SUFFIX(folder=part, suffix=suffix)
            sim.reports.problems.append(Problem.of("warning", "passed-over", message, label, file.path, 1))


def _on_demand(sim: Sim, mod: Mod, label: str, name: str, file: File) -> ModFile:
    def own() -> File:
        if not file.is_within(mod.folder):  # these files are served and packed, so a link would leak another
            raise Unreadable("unreadable", say.UNREADABLE(cause=say.LINKS_OUT))
        return file

    return ModFile(mod.id, label, file.path, name, lambda: own().size(), lambda: own().read(sim.limits.zip))


def _read_part(sim: Sim, mod: Mod, part: str, folder: Folder) -> Iterator[Source]:
    suffix, problems = sim.definitions.suffixes[part], sim.reports.problems
    labels: dict[str, str] = {}
    for label, relative, file in _files_in(sim, mod, part, folder, suffix):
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
