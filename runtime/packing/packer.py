"""From a game's mods to a folder and a zip."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from ..errors import TutelageError
from ..game.engine import Setup
from ..game.inspector import LoadedMods
from ..kernel.definitions import Definitions
from ..kernel.manifest import MANIFEST
from ..modding.discovery import Mod
from ..modding.folders import DiskFolder, File, Folder
from ..modding.order import BASE
from . import delivery, licences, program
from . import messages as say

_PORTABLE_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .+-]*(?<![ .])", re.IGNORECASE)
_LICENCES, _PLAYERS_MODS = "licences", "mods"


class Built(Struct, frozen=True):
    """What was packed. `unlicensed` names the parts whose licence was not found."""

    program: Path
    zip: Path
    unlicensed: list[str]


def pack(setup: Setup, path: Path, out: Path, announce: Callable[[str], None]) -> Built:
    """Pack the setup's mods, as the game at `path`. Nothing in `out` changes until all is built."""
    loaded = LoadedMods.load(setup)
    id = _game_at(loaded, path).id
    if not _PORTABLE_NAME.fullmatch(id) or id.casefold() in (_LICENCES, _PLAYERS_MODS, program.CONTENTS):
        raise TutelageError(say.BAD_ID(id=id))
    folder, archive = out / id, out / f"{id}.zip"
    delivery.check_replaceable(folder, archive)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory(prefix=".pack-", dir=out) as beside:
        _copy_mods(loaded, id, contents := Path(scratch, "contents"))
        announce(say.BUILDING)
        built = program.build(id, Path(scratch))
        announce(say.GATHERING)
        draft, draft_zip = Path(beside, id), Path(beside, archive.name)
        unlicensed = licences.gather(built, built.folder / _LICENCES)
        shutil.copytree(contents, built.folder / program.CONTENTS, dirs_exist_ok=True)
        (built.folder / _PLAYERS_MODS).mkdir()
        announce(say.TRYING)
        _try(built.file)
        announce(say.ZIPPING)
        shutil.move(built.folder, draft)
        delivery.write_listing(draft)
        delivery.write_zip(draft, draft_zip)
        delivery.check_replaceable(folder, archive)
        if folder.exists():
            folder.rename(Path(beside, ".replaced"))
        draft.rename(folder)
        draft_zip.replace(archive)
    return Built(folder / built.file.name, archive, unlicensed)


def _game_at(loaded: LoadedMods, path: Path) -> Mod:
    mods = [mod for mod in loaded.enabled if Path(mod.folder.path).resolve().is_relative_to(path.resolve())]
    games = [mod for mod in mods if mod.manifest.game] or mods
    if len(games) != 1:
        raise TutelageError(say.NOT_ONE_MOD(path=path, count=len(mods)))
    return games[0]


def _copy_mods(loaded: LoadedMods, id: str, contents: Path) -> None:
    """Bundled mods stay bundled, so that a player's mod can replace one. cli/packed.py reads `game.json`."""
    given, definitions = {mod.id for mod in loaded.given}, loaded.sim.definitions
    for mod in loaded.enabled:
        _copy_mod(definitions, mod.folder, contents / ("game" if mod.id in given else "tutelage/mods") / mod.id)
    base = DiskFolder(BASE, os.path.join(import_module("tutelage.mods").__path__[0], BASE))
    _copy_mod(definitions, base, contents / "tutelage/mods" / BASE)  # a player's mod may require it
    settings = {"id": id, "lang": loaded.setup.lang}
    (contents / "game.json").write_text(json.dumps(settings), encoding="utf-8")


def _copy_mod(definitions: Definitions, folder: Folder, copy: Path) -> None:
    """Only what is played, and the mod's licence: not its tests, nor the notes and drafts that lie beside it."""
    parts = {part.casefold() for part in (*definitions.suffixes, *definitions.files)} - {"tests"}
    loaded = {source.path for sources in definitions.sources.values() for source in sources}
    files: list[tuple[str, File]] = []
    for name, entry in folder.entries.items():
        if not isinstance(entry, File):
            files += entry.walk(f"{name}/") if name.casefold() in parts else ()
        elif name.casefold() == MANIFEST or licences.LICENCE_FILE.match(name):
            files.append((name, entry))
    for name, file in files:
        if name.casefold() != MANIFEST and file.path not in loaded and not file.is_within(folder):
            raise TutelageError(say.LINK_OUT(path=file.path))
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        with file.open() as original, (copy / name).open("wb") as written:
            shutil.copyfileobj(original, written)


def _try(file: Path) -> None:
    """`serve` with no input loads the mods, starts a game, saves nothing and ends."""
    done = subprocess.run([file, "serve"], input="", capture_output=True, errors="replace")
    if done.returncode:
        raise TutelageError(say.DOES_NOT_START(status=done.returncode, log=done.stderr[-3000:]))
