"""Reading the files of the enabled mods."""

from collections.abc import Iterator
from contextlib import suppress

from ..kernel.definitions import FILE_PARTS, ModFile, Source
from ..kernel.sim import Sim
from ..schema import messages as values
from ..text import suggestion
from . import messages as say
from . import slips
from .discovery import Finder, Mod
from .folders import File, Folder, Unreadable

_RUN_BY_NAME = ("Scenes", "Lib")  # a copy here does nothing unless code names it


def read_sources(sim: Sim, finder: Finder, mods: list[Mod]) -> None:
    """Fill `sim.definitions` with the mods and their files, in load order and then by path."""
    definitions, problems = sim.definitions, sim.reports.problems
    definitions.sources = {part: [] for part in definitions.suffixes}
    definitions.mods = {mod.id: mod for mod in mods}
    for mod in mods:
        firsts: dict[tuple[str, str], str] = {}
        try:
            for part, folder in finder.parts_of(mod.folder):
                if part in FILE_PARTS:
                    found = _files_in(sim, mod, part, folder, FILE_PARTS[part])
                    definitions.files[part] |= {f"{mod.id}/{each[1]}": _on_demand(sim, mod, *each) for each in found}
                else:
                    definitions.sources[part] += _read_part(sim, mod, part, folder, firsts)
        except Unreadable as error:
            problems.append(error.problem(mod.id, mod.folder.path))
        with suppress(Unreadable):  # in a folder that is no part of the mod
            problems += () if mod.is_guessed else slips.within_mod(mod.id, mod.folder, finder.suffixes, finder.run)
        for kind in sorted(mod.manifest.renamed.keys() - sim.registry.renamable):
            message = values.UNKNOWN_KEY(key=kind, what="'renamed'", hint=suggestion(kind, sim.registry.renamable))
            problems.append(mod.problem("warning", "unknown-key", message, "renamed", kind))


def _files_in(sim: Sim, mod: Mod, part: str, folder: Folder, suffix: str) -> Iterator[tuple[str, str, File]]:
    """The label, the path within the folder, and the file, for each that has the suffix."""
    for relative, file in sorted(folder.walk(), key=lambda entry: entry[0]):
        label = f"{mod.id}/{folder.name}/{relative}"
        if relative.casefold().endswith(suffix):
            yield label, relative, file
        elif slips.looks_meant(relative.casefold(), suffix):
            message = say.WRONG_SUFFIX(folder=part, suffix=suffix)
            sim.reports.problems.append(slips.passed_over(message, label, file.path, 1))


def _on_demand(sim: Sim, mod: Mod, label: str, name: str, file: File) -> ModFile:
    def own() -> File:
        if not file.is_within(mod.folder):  # these files are served and packed, so a link would leak another
            raise OSError(say.UNREADABLE(cause=say.LINKS_OUT))
        return file

    def read() -> bytes:
        try:
            return own().read(sim.limits.zip)
        except Unreadable as error:
            raise OSError(str(error)) from None

    return ModFile(mod.id, label, file.path, name, lambda: own().size(), read)


def _read_part(sim: Sim, mod: Mod, part: str, folder: Folder, firsts: dict[tuple[str, str], str]) -> Iterator[Source]:
    """`firsts` has the label of the mod's first file with each part and name."""
    suffix, problems = sim.definitions.suffixes[part], sim.reports.problems
    files = list(_files_in(sim, mod, part, folder, suffix))
    labels = {relative[: -len(suffix)]: label for label, relative, _ in files}
    scripts: dict[str, str] = {}
    for label, relative, file in files:
        name = relative[: -len(suffix)]
        original = slips.original_of(name, labels)
        if original and part not in _RUN_BY_NAME:
            problems.append(slips.passed_over(say.COPY(original=labels[original]), label, file.path, 1))
            continue
        try:
            source = Source(mod.id, label, file.path, name, file.text(sim.limits))
        except Unreadable as error:
            problems.append(error.problem(label, file.path))
            continue
        message, first = None, firsts.setdefault((part, name), label)
        if first != label and suffix == ".lua":
            message = say.SAME_FILE_TWICE(first=first)
        elif original := original or slips.likely_original_of(name, labels):
            message = say.LIKELY_COPY(original=labels[original])
        elif (
            part == "Scripts" and (same := scripts.setdefault(source.text, label)) != label and "Events" in source.text
        ):
            message = say.SAME_SCRIPT(original=same)
        if message:
            problems.append(source.problem("warning", "duplicate-id", message, 1))
        yield source
