"""Where the game in play is saved, and the copies that are kept beside it."""

import os
import re
import unicodedata
import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct

from ..errors import SaveError
from . import messages as say
from .files import SaveFiles

LONGEST_NAME = 50
# What some file system refuses or drops, and the first letter of a name that Windows takes for a device.
_UNSAFE = r'(?i)[<>:"/\\|?*%]|^\.|\.$|^(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)).'


class SaveSlot(Struct, frozen=True):
    """A copy of a game. `time` is when its file was written."""

    name: str
    time: float
    path: Path


def default_save(mods: Sequence[Path]) -> Path:
    """Each set of `--mods` has a game of its own, so that trying one mod never disturbs the game of another."""
    from platformdirs import user_data_path  # here, as most commands can start without it

    paths, name = sorted(mod.resolve() for mod in mods), "game"
    if paths:
        words = " ".join(re.sub(r"[^\w ,'()-]", " ", paths[0].stem).split())[:LONGEST_NAME].strip() or say.UNNAMED
        name = f"{words}-{zlib.crc32(b'|'.join(map(os.fsencode, paths))):08x}"
    return user_data_path("tutelage", appauthor=False, ensure_exists=True) / f"{name}.json"


def _tidy(name: str) -> str:
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    return " ".join(unicodedata.normalize("NFC", printable).split())[:LONGEST_NAME].strip() or say.UNNAMED


def _file_name(name: str) -> str:
    """Any name can be kept: what a file's name cannot hold is written as in a URL."""
    return re.sub(_UNSAFE, lambda unsafe: f"%{ord(unsafe[0]):02X}", name) + ".json"


class SaveSlots:
    """The copies in the folder NAME.saves, beside the save NAME.json. Nothing in it is ever replaced."""

    def __init__(self, save: Path) -> None:
        self.folder = save.with_name(f"{save.name.removesuffix('.json')}.saves")

    def listed(self) -> list[SaveSlot]:
        """Newest first."""
        files = [file for file in self.folder.glob("*.json") if file.is_file()]
        slots = [SaveSlot(_slot_name(file), file.stat().st_mtime, file) for file in files]
        return sorted(slots, key=lambda slot: -slot.time)

    def path(self, name: str) -> Path:
        for slot in self.listed():
            if slot.name == name:
                return slot.path
        raise SaveError(say.NO_SUCH_SAVE(name=name))

    def add(self, name: str, data: bytes, is_chosen: bool = False) -> str:
        """Gives the name used: one that is taken gets a number.

        A copy that is already there is not made again, unless the player has chosen another name for it.
        """
        name = _tidy(name)
        try:
            self.folder.mkdir(exist_ok=True)
            twins = [slot.name for slot in self.listed() if _holds(slot.path, data)]
        except OSError as error:
            raise SaveError(say.NOT_WRITTEN(path=self.folder, cause=error.strerror)) from None
        if twins and not is_chosen:
            return twins[0]
        for free in chain([name], (f"{name} ({number})" for number in count(2))):
            if free in twins:
                break
            if not os.path.lexists(file := self.folder / _file_name(free)):
                SaveFiles().write(file, data, overwrite=False)
                break
        return free

    def remove(self, name: str) -> None:
        file = self.path(name)
        try:
            file.unlink()
        except OSError as error:
            raise SaveError(say.NOT_DELETED(name=name, cause=error.strerror)) from None
        with suppress(OSError):
            file.with_name(f"{file.name}.lock").unlink()


def _slot_name(file: Path) -> str:
    """A file that was named by hand keeps its name, so that no two copies share one."""
    stem = file.stem.encode(errors="replace").decode()
    return unquote(stem) if _file_name(unquote(stem)) == file.name else stem


def _holds(file: Path, data: bytes) -> bool:
    return file.stat().st_size == len(data) and file.read_bytes() == data
