"""Finding the mods at some paths, and reading their manifests."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from ..errors import Problem
from ..kernel.definitions import FILE_PARTS, SCRATCH
from ..kernel.manifest import MANIFEST, Manifest, ModHeader
from ..limits import Limits
from ..schema.shapes import shape_of
from ..schema.validation import Validator
from . import messages as say
from .data import DataFile
from .folders import DiskFolder, File, Folder, Unreadable, clean, open_zip

__all__ = ["MANIFEST", "Finder", "Manifest", "Mod", "without_schema"]

_DEEPEST = 3


class Mod(ModHeader, frozen=True, kw_only=True):
    folder: Folder


class Finder:
    """`parts` gives the suffix of the files in each folder that a mod may have."""

    def __init__(self, parts: Mapping[str, str], limits: Limits, problems: list[Problem]) -> None:
        self._parts = {name.casefold(): name for name in (*parts, *FILE_PARTS)}
        self._limits, self._problems = limits, problems

    def find(self, paths: Iterable[str | os.PathLike[str]]) -> list[Mod]:
        mods: dict[str, Mod] = {}
        for path in (os.fspath(path) for path in paths):
            found = list(self._at(path, clean(os.path.basename(os.path.abspath(path)))))
            if not found and os.path.isdir(path):
                message = say.NO_MODS_THERE(path=path, parts=", ".join(self._parts.values()))
                self._problems.append(Problem.of("warning", "no-mod", message))
            for mod in found:
                first = mods.setdefault(mod.id, mod).folder.path
                if os.path.realpath(first) != os.path.realpath(mod.folder.path):
                    message = say.SAME_ID(id=mod.id, first=first, second=mod.folder.path)
                    self._problems.append(mod.problem("error", "duplicate-mod", message, "id"))
        return list(mods.values())

    def around(self, file: Path) -> Path | None:
        """The nearest mod above a file."""
        inner = file
        for folder in file.parents:
            if (folder / MANIFEST).is_file() or (inner != file and inner.name.casefold() in self._parts):
                return folder
            if inner == file and any((folder / part).is_dir() for part in self._parts.values()):
                return folder
            inner = folder
        return None

    def parts_of(self, folder: Folder) -> Iterator[tuple[str, Folder]]:
        for name, entry in folder.entries.items():
            if isinstance(entry, Folder) and name.casefold() in self._parts and _manifest_of(entry) is None:
                yield self._parts[name.casefold()], entry

    def _at(self, path: str, name: str, depth: int = 0) -> Iterator[Mod]:
        try:
            if os.path.isdir(path):
                yield from self._within(DiskFolder(name, path), depth)
            elif os.path.isfile(path) and name.casefold().endswith(".zip"):
                yield from self._within(open_zip(path, self._limits), 0)
            else:
                self._problems.append(Problem.of("error", "no-mod", say.NOT_FOUND(path=path)))
        except Unreadable as error:
            self._problems.append(error.problem(path, path))

    def _within(self, folder: Folder, depth: int) -> Iterator[Mod]:
        if _manifest_of(folder) or any(self.parts_of(folder)):
            yield self._read(folder)
        elif depth < _DEEPEST:
            for name, entry in folder.entries.items():
                if isinstance(entry, Folder):
                    yield from self._within(entry, depth + 1)
                elif isinstance(folder, DiskFolder) and name.casefold().endswith(".zip"):
                    yield from self._at(entry.path, name, depth + 1)

    def _read(self, folder: Folder) -> Mod:
        mod = Mod(id=folder.name, manifest=Manifest(), path=folder.path, folder=folder)
        if file := _manifest_of(folder):
            try:
                data = DataFile(file.text(self._limits), self._limits)
            except Unreadable as error:
                self._problems.append(error.problem(f"{folder.name}/{MANIFEST}", file.path))
                return mod
            reading = Validator(MANIFEST, {})
            manifest = reading.read(without_schema(data.value), shape_of(Manifest)) or Manifest()
            mod = replace(mod, id=manifest.id or folder.name, manifest=manifest, line_of=data.line_of)
            self._problems += [mod.problem(f.severity, f.code, f.message, *f.path) for f in reading.faults]
        if mod.id == SCRATCH or re.search(r"[/\\:]", mod.id):
            self._problems.append(mod.problem("error", "wrong-value", say.BAD_MOD_ID(id=mod.id), "id"))
        return mod


def without_schema(value: object) -> object:
    """`$schema` is for editors."""
    return {key: item for key, item in value.items() if key != "$schema"} if isinstance(value, dict) else value


def _manifest_of(folder: Folder) -> File | None:
    found = (entry for name, entry in folder.entries.items() if name.casefold() == MANIFEST)
    return next((entry for entry in found if isinstance(entry, File)), None)
