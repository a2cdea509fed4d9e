"""`tutelage new`: a copy of a sample mod or game under the modder's own id, and the files that set up an editor."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from ..errors import TutelageError
from ..game.engine import Setup
from ..game.inspector import LoadedMods
from ..kernel.definitions import SCRATCH
from ..modding.folders import clean
from .check import messages as say

_SAMPLES = Path(__file__).parent / "data"
_SAMPLE_TITLE = "My Game"
_EDITOR = ".tutelage"  # the loader passes over names that start with a dot
_LONGEST_ID = 100
_LUARC = {
    "runtime.version": "Lua 5.4",
    "runtime.path": ["Lib/?.lua", "Lib/?/init.lua"],
    "runtime.builtin": dict.fromkeys(("debug", "io", "package"), "disable"),
    "workspace.library": [f"{_EDITOR}/definitions"],
    "workspace.checkThirdParty": False,
}


def id_for(folder: Path) -> str:
    return re.sub(r"[^\w-]+", "_", clean(os.path.basename(os.path.abspath(folder))))[:_LONGEST_ID].strip("_-")


def start(folder: Path, setup: Setup, is_game: bool = False) -> dict[Path, bool]:
    """The files that were written. The folder may hold hidden ones, such as `.git`, which are kept."""
    id = id_for(folder)
    if os.path.lexists(folder) and not (folder.is_dir() and all(name.startswith(".") for name in os.listdir(folder))):
        raise TutelageError(say.NOT_EMPTY(path=folder))
    if not id or id in (SCRATCH, *LoadedMods.load(setup).known_ids):
        raise TutelageError(say.BAD_NAME(name=id or folder.name, why=say.NAME_TAKEN if id else say.NAME_UNUSABLE))
    sample = _SAMPLES / ("mygame" if is_game else "mymod")
    title = " ".join(word[:1].upper() + word[1:] for word in re.split(r"[_-]+", id))
    files = {
        name.replace(sample.name, id): text.replace(sample.name, id).replace(_SAMPLE_TITLE, title)
        for name, text in _read(sample)
    }
    return _write(folder, files | _editor_files())


def equip(folder: Path) -> dict[Path, bool]:
    """Add what an editor needs to a mod. Gives each file, and whether it was written or was already there."""
    if not folder.is_dir():
        raise TutelageError(say.NO_MOD_THERE(path=folder))
    return _write(folder, _editor_files())


def _editor_files() -> dict[str, str]:
    """They are copies, so that the mod works on any machine and holds no path of this one."""
    shipped = Path(import_module("tutelage.lua_api").__path__[0])
    schemas = dict(_read(shipped / "schemas"))
    globs = {name: name if name == "mod.json" else f"*.{name.removesuffix('.json')}" for name in schemas}
    settings = {
        "files.associations": dict.fromkeys(globs.values(), "jsonc"),
        "json.schemas": [{"fileMatch": [glob], "url": f"./{_EDITOR}/schemas/{name}"} for name, glob in globs.items()],
    }
    return {
        ".luarc.json": json.dumps(_LUARC, indent=2) + "\n",
        ".vscode/settings.json": json.dumps(settings, indent=2) + "\n",
        **{f"{_EDITOR}/definitions/{name}": text for name, text in _read(shipped / "definitions")},
        **{f"{_EDITOR}/schemas/{name}": text for name, text in schemas.items()},
    }


def _read(folder: Path) -> Iterator[tuple[str, str]]:
    for file in sorted(folder.rglob("*.*")):
        yield file.relative_to(folder).as_posix(), file.read_text(encoding="utf-8")


def _write(folder: Path, files: Mapping[str, str]) -> dict[Path, bool]:
    written = {folder / name: not os.path.lexists(folder / name) for name in files}
    for (path, is_new), text in zip(written.items(), files.values(), strict=True):
        if is_new:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "x", encoding="utf-8") as file:
                file.write(text)
    return written
