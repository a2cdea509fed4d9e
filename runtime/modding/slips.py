"""Files and folders that were probably meant to load and will not, or that would load twice."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from pathlib import Path

from ..errors import Problem
from ..kernel.manifest import MANIFEST
from ..text import suggestion
from . import messages as say
from .folders import File, Folder, Unreadable

_MOST_LOOKED_AT = 2000  # files, in a folder that is no part of a mod
_DATA_FILE = r"(?i)\.ul\w+$"
_MOD_FILE = r"(?i)(\.lua|\.ul\w+|(^|/)mod\.json)(\.txt)?$"
_ENTRY_POINT = r"(?i)(main|init|mod|modmain)\.lua"  # what other engines run
_LOADING_CODE = re.compile(rb"^(?:Events:on|\w+:define)\b|\A(?:\s|--.*)*+return\s*\{\s*[{A-Z]", re.MULTILINE)
_MOST_READ = 1 << 20  # bytes
_NEARLY_MANIFEST = r"(?i)mods?\.(js\w*|txt)(\.txt|\.json)?|manifest\.json|mod"
_OTHER_ARCHIVE = r"(?i)\.(rar|7z|tar|tgz|tar\.\w+)$"
_COPY = "copy|kopie|copie|copia|cópia|kopia|kopi|копия|コピー|副本|복사본"
_END = r"(?=$|/)"
# What Explorer, Finder, Nautilus, Dropbox and Syncthing add to the name of a second file.
_COPY_MARK = re.compile(
    rf"(?:(?: [-—])? (?:{_COPY})(?: \(?\d+\)?)?| \((?:\w+ )?(?:{_COPY})(?: \d+)?\)| \([^()]*conflicted copy[^()]*\)"
    rf"|\.sync-conflict-[\w-]+)+{_END}|(?<![^/])copy of ",
    re.IGNORECASE,
)
_NUMBER_MARK = re.compile(rf" ?\(\d+\){_END}")


def original_of(name: str, names: Collection[str]) -> str | None:
    """The name among these of which this is plainly a copy, as `pay - Copy` is of `pay`."""
    return original if (original := _COPY_MARK.sub("", name)) != name and original in names else None


def likely_original_of(name: str, names: Collection[str]) -> str | None:
    """The same for `pay (1)`, which may be a second download, or else a name of its own."""
    return original if (original := _NUMBER_MARK.sub("", name)) != name and original in names else None


def looks_meant(name: str, suffix: str) -> bool:
    """Whether a file in a part, with the wrong suffix for it, was probably meant to load."""
    is_data = suffix != ".lua" and name.endswith((".json", ".json5"))
    return is_data or name.endswith((f"{suffix}.txt", ".luau", ".po")) or bool(re.search(_MOD_FILE, name))


def passed_over(message: str, label: str, path: str, line: int | None = None) -> Problem:
    return Problem.of("warning", "passed-over", message, label, path, line)


def beside_mods(entry: Folder | File, name: str, parts: Mapping[str, str]) -> Iterator[Problem]:
    """What to say of an entry in a folder of mods, in which no mod was found."""
    if isinstance(entry, File):
        if name.casefold().endswith(".zip"):
            yield passed_over(say.ZIP_IN_ZIP, entry.path, entry.path)
        elif re.search(_OTHER_ARCHIVE, name):
            yield passed_over(say.OTHER_ARCHIVE, entry.path, entry.path)
    elif found := next((path for path in _some_files(entry) if re.search(_MOD_FILE, path)), None):
        inner = [name, *(name for name, each in entry.entries.items() if isinstance(each, Folder))]
        hints = (suggestion(each, parts) for each in inner if each.casefold() not in map(str.casefold, parts))
        yield passed_over(say.NOT_A_MOD(file=found, hint=max(hints, default="")), entry.path, entry.path)


def within_mod(id: str, folder: Folder, parts: Mapping[str, str], run: Path | None) -> Iterator[Problem]:
    """What to say of the entries of a mod's folder that are no part of it.

    `parts` gives each part's suffix. `run` is the file that is being run by its path, if any.
    """
    known, present = {part.casefold() for part in parts}, {name.casefold() for name in folder.entries}
    for name, entry in folder.entries.items():
        label = f"{id}/{name}"
        if isinstance(entry, Folder):
            if name.casefold() not in known and (message := _of_stray_folder(name, entry, parts)):
                yield passed_over(message, label, entry.path)
        elif name.casefold().endswith(".zip") and not name.casefold().startswith(folder.name.casefold()):
            yield passed_over(say.MOD_IN_MOD, label, entry.path)  # one named after the mod is its release
        elif MANIFEST not in present and re.fullmatch(_NEARLY_MANIFEST, name):
            yield passed_over(say.NEARLY_MANIFEST, label, entry.path, 1)
        elif homes := [f"{part}/" for part, suffix in parts.items() if suffix and name.casefold().endswith(suffix)]:
            may_be_scene = name.casefold().endswith(".lua") and known & present and not _is_for_loading(name, entry)
            if not may_be_scene and Path(entry.path).resolve() != run:
                yield passed_over(say.LOOSE_FILE(folders=", ".join(homes)), label, entry.path, 1)


def _is_for_loading(name: str, file: File) -> bool:
    """Whether loose Lua looks like a script or a definition. Any other may be a tool, or a scene to run by its path."""
    try:
        return bool(re.fullmatch(_ENTRY_POINT, name) or _LOADING_CODE.search(file.read(_MOST_READ)))
    except Unreadable:
        return False


def _of_stray_folder(name: str, folder: Folder, parts: Mapping[str, str]) -> str | None:
    if any(inner.casefold() == MANIFEST for inner in folder.entries):
        return say.MOD_IN_MOD
    files = [path.casefold() for path in _some_files(folder)]
    meant = [part for part, suffix in parts.items() if any(path.endswith(suffix) for path in files)]
    near = original_of(name, parts) or likely_original_of(name, parts)
    if meant and (hint := suggestion(near.casefold() if near else name, meant)):
        return say.NEARLY_PART(hint=hint)
    nested = next(
        (inner for inner, each in folder.entries.items() if inner in meant and isinstance(each, Folder)), None
    )
    if nested and parts[nested]:
        return say.MOD_IN_MOD
    return say.NEARLY_PART(hint="") if any(re.search(_DATA_FILE, file) for file in files) else None


def _some_files(folder: Folder) -> Iterator[str]:
    return (path for path, _ in islice(folder.walk(), _MOST_LOOKED_AT))
