"""Where the game in play is saved, and the games that are kept beside it."""

import os
import re
import zlib
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

from ..errors import SaveError
from . import messages as say
from .files import SaveFiles


class SaveSlot(Struct, frozen=True):
    name: str
    time: float


def default_save(mods: Sequence[Path]) -> Path:
    """Each set of `--mods` has a game of its own, so that trying one mod never disturbs the game of another."""
    paths = sorted(mod.resolve() for mod in mods)
    name = f"{_plain(paths[0].stem)}-{zlib.crc32(b'|'.join(map(os.fsencode, paths))):08x}" if paths else "game"
    return user_data_path("tutelage", appauthor=False, ensure_exists=True) / f"{name}.json"


def _plain(name: str) -> str:
    """A name that any file system takes."""
    return " ".join(re.sub(r"[^\w ,'()-]", " ", name).split())[:50].strip() or say.UNNAMED


class SaveSlots:
    """The folder NAME.saves beside the save NAME.json. Nothing in it is ever replaced."""

    def __init__(self, save: Path) -> None:
        self.folder = save.with_name(f"{save.name.removesuffix('.json')}.saves")

    def listed(self) -> list[SaveSlot]:
        """Newest first."""
        kept = [SaveSlot(file.stem, file.stat().st_mtime) for file in self.folder.glob("*.json") if file.is_file()]
        return sorted(kept, key=lambda entry: -entry.time)

    def path(self, name: str) -> Path:
        if all(entry.name != name for entry in self.listed()):
            raise SaveError(say.NO_SUCH_SAVE(name=name))
        return self.folder / f"{name}.json"

    def add(self, name: str, data: bytes) -> str:
        """Gives the name used: one that is taken gets a number."""
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            raise SaveError(say.NOT_WRITTEN(path=self.folder, cause=error.strerror)) from None
        names = chain([_plain(name)], (f"{_plain(name)} ({number})" for number in count(2)))
        free = next(name for name in names if not os.path.lexists(self.folder / f"{name}.json"))
        SaveFiles().write(self.folder / f"{free}.json", data, overwrite=False)
        return free
