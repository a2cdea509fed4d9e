"""Finding the mods at some paths, and reading their manifests."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ..errors import Problem
from ..kernel.definitions import FILE_PARTS, SCRATCH
from ..kernel.manifest import MANIFEST, Manifest, ModHeader
from ..limits import Limits
from ..schema.shapes import shape_of
from ..schema.validation import Validator
from . import messages as say
from . import slips
from .data import DataFile
from .folders import DiskFolder, File, Folder, Unreadable, clean, open_zip

_DEEPEST = 3
_REQUIRES = re.compile(r"""requires["']?\s*:\s*(\[[^\]]*|.*)""")


class Mod(ModHeader, frozen=True, kw_only=True):
    """A mod that was found. It `is_guessed` if it is only the folder around a file that was given, with no manifest.

    `faulty` has the keys of its manifest that could not be read, from which no further error should follow.
    """

    folder: Folder
    is_guessed: bool = False
    faulty: frozenset[str] = frozenset()


class Finder:
    """Finds mods. `parts` gives the suffix of the files in each folder that a mod may have."""

    def __init__(self, parts: Mapping[str, str], limits: Limits, problems: list[Problem]) -> None:
        self.suffixes = {**parts, **FILE_PARTS}
        self._parts = {name.casefold(): name for name in self.suffixes}
        self._limits, self._problems = limits, problems
        self._around: Path | None = None
        self.run: Path | None = None  # the file whose mod was asked for

    def find(self, paths: Iterable[str | os.PathLike[str]]) -> list[Mod]:
        mods: dict[str, Mod] = {}
        for given in paths:
            path = os.fspath(given)
            name = clean(os.path.basename(os.path.abspath(path)))
            found = list(self._at(path, name, is_mod=given is self._around))
            if not found and os.path.exists(path) and not any(each.file == path for each in self._problems):
                message = say.NO_MODS_THERE(path=path, parts=", ".join(self.suffixes))
                self._problems.append(Problem.of("warning", "no-mod", message))
            for mod in found:
                first = mods.setdefault(mod.id, mod).path
                if first != mod.path and os.path.realpath(first) != os.path.realpath(mod.path):
                    message = say.SAME_ID(id=mod.id, first=first, second=mod.path)
                    self._problems.append(mod.problem("error", "duplicate-mod", message, "id"))
        return [mod for mod in mods.values() if not self._is_copy(mod, mods)]

    def around(self, file: Path) -> Path | None:
        """The nearest mod above a file."""
        inner, parts = file, [part for part in self.suffixes if part not in FILE_PARTS]
        for folder in file.parents:
            if inner == file:
                has_part = any((folder / part).is_dir() for part in parts)
            else:
                has_part = self._parts.get(inner.name.casefold()) in parts
            if has_part or (folder / MANIFEST).is_file():
                self._around, self.run = folder, file
                return folder
            inner = folder
        return None

    def parts_of(self, folder: Folder) -> Iterator[tuple[str, Folder]]:
        for name, entry in folder.entries.items():
            if isinstance(entry, Folder) and name.casefold() in self._parts and _manifest_of(entry) is None:
                yield self._parts[name.casefold()], entry

    def _is_copy(self, mod: Mod, mods: dict[str, Mod]) -> bool:
        """With no id in a manifest, a copy of a folder is a second mod, whose handlers would all run too."""
        if mod.manifest.id is None and (original := slips.original_of(mod.id, mods)):
            self._problems.append(slips.passed_over(say.COPY(original=original), mod.path, mod.path))
            return True
        if mod.manifest.id is None and (original := slips.likely_original_of(mod.id, mods)):
            self._problems.append(mod.problem("warning", "duplicate-mod", say.LIKELY_COPY(original=original)))
        return False

    def _at(self, path: str, name: str, depth: int = 0, is_mod: bool = False) -> Iterator[Mod]:
        try:
            if is_mod:
                mod = self._read(DiskFolder(name, path))
                yield replace(mod, is_guessed=mod.line_of is None)
            elif os.path.isdir(path):
                yield from self._within(DiskFolder(name, path), depth)
            elif os.path.isfile(path) and name.casefold().endswith(".zip"):
                yield from self._within(open_zip(path, self._limits), 0)
            else:
                self._problems.append(Problem.of("error", "no-mod", say.NOT_FOUND(path=path)))
        except Unreadable as error:
            self._problems.append(error.problem(path, path))

    def _within(self, folder: Folder, depth: int) -> Iterator[Mod]:
        if self._is_mod(folder):
            yield self._read(folder)
            return
        filled = [entry for _, entry in self._filled_parts(folder)]
        for name, entry in folder.entries.items() if depth < _DEEPEST else ():
            reported, found = len(self._problems), list[Mod]()
            if isinstance(entry, Folder) and entry not in filled:
                found += self._within(entry, depth + 1)
            elif isinstance(folder, DiskFolder) and name.casefold().endswith(".zip"):
                found += self._at(entry.path, name, depth + 1)
            if not found and len(self._problems) == reported:
                with suppress(Unreadable):
                    self._problems += slips.beside_mods(entry, name, self.suffixes)
            yield from found

    def _is_mod(self, folder: Folder) -> bool:
        """With no manifest its parts tell. But a folder of mods may also have a `tests` or `scripts` of its own."""
        if _manifest_of(folder):
            return True
        filled = self._filled_parts(folder)
        if not filled and all(part in FILE_PARTS for part, _ in self.parts_of(folder)):
            return False
        others = {name: each for name, each in folder.entries.items() if all(each is not own for _, own in filled)}
        inner = [each for each in others.values() if isinstance(each, Folder)]
        is_surely_one = any(own.name == part and part not in ("Tests", *FILE_PARTS) for part, own in filled)
        with suppress(Unreadable):  # a folder that cannot be listed is no sign of a mod
            if any(map(_manifest_of, inner)):
                return False
            has_zip = any(name.casefold().endswith(".zip") for name in others)
            return is_surely_one or not (has_zip or any(map(self._filled_parts, inner)))
        return True

    def _filled_parts(self, folder: Folder) -> list[tuple[str, Folder]]:
        """The parts that have a file to load. Any file is an asset, so that part must be spelt exactly."""
        return [
            (part, entry)
            for part, entry in self.parts_of(folder)
            if (self.suffixes[part] or entry.name == part)
            and any(path.casefold().endswith(self.suffixes[part]) for path, _ in entry.walk())
        ]

    def _read(self, folder: Folder) -> Mod:
        mod = Mod(id=folder.name, manifest=Manifest(), path=folder.path, folder=folder)
        if file := _manifest_of(folder):
            text = ""
            try:
                data = DataFile(text := file.text(self._limits), self._limits)
            except Unreadable as error:
                self._problems.append(error.problem(f"{folder.name}/{MANIFEST}", file.path))
                manifest = Manifest(requires=_likely_required(text))
                return replace(mod, manifest=manifest, faulty=frozenset(Manifest.__struct_fields__))
            reading = Validator(MANIFEST, {})
            manifest = reading.read(written := without_schema(data.value), shape_of(Manifest))
            faulty = frozenset(str(f.path[0]) for f in reading.faults if f.severity == "error" and f.path)
            manifest = manifest or _sound_part(written, faulty, text)
            mod = replace(mod, id=manifest.id or folder.name, manifest=manifest, line_of=data.line_of, faulty=faulty)
            self._problems += [mod.problem(f.severity, f.code, f.message, *f.path) for f in reading.faults]
        if mod.id == SCRATCH or re.search(r"[/\\:]", mod.id):
            self._problems.append(mod.problem("error", "wrong-value", say.BAD_MOD_ID(id=mod.id), "id"))
        return mod


def without_schema(value: object) -> object:
    """`$schema` is for editors."""
    return {key: item for key, item in value.items() if key != "$schema"} if isinstance(value, dict) else value


def _sound_part(written: object, faulty: frozenset[str], text: str) -> Manifest:
    kept = {key: value for key, value in written.items() if key not in faulty} if isinstance(written, dict) else {}
    manifest: Manifest = Validator(MANIFEST, {}).read(kept, shape_of(Manifest)) or Manifest()
    return replace(manifest, requires=_likely_required(text)) if "requires" in faulty else manifest


def _likely_required(text: str) -> tuple[str, ...]:
    """The words of a `requires` that cannot be read. Without those mods, each use of them would be an error too."""
    found = _REQUIRES.search(text)
    return tuple(re.findall(r"[\w-]+", found[1])) if found else ()


def _manifest_of(folder: Folder) -> File | None:
    found = (entry for name, entry in folder.entries.items() if name.casefold() == MANIFEST)
    return next((entry for entry in found if isinstance(entry, File)), None)
