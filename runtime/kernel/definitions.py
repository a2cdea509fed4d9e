"""Definitions: what the enabled mods say, merged. Each system adds its tables, and the loader fills them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from unicodedata import normalize

from msgspec import Struct

from ..errors import Problem, Severity
from ..schema.validation import Path
from .manifest import GameDef, ModHeader

SCRATCH = "scratch"
FILE_PARTS = {"Assets": "", "Locale": ".po"}  # the folders whose files are read on demand, and their suffixes
T = TypeVar("T")


class Source(Struct, frozen=True):
    """A mod's file. `label` is `Mod/Folder/name.suffix`; `name` is its path within the folder, with no suffix."""

    mod: str
    label: str
    path: str
    name: str
    text: str

    def problem(self, severity: Severity, code: str, message: str, line: int | None = None) -> Problem:
        return Problem.of(severity, code, message, self.label, self.path, line)


class ModFile(Struct, frozen=True):
    """A file of `Assets/` or `Locale/`, which is read only when asked for.

    `name` is its path within that folder, with its suffix. `path` is for messages: the file may be in a zip.
    `size` and `read` raise OSError if it is gone, too large, or a link that leads out of its mod.
    """

    mod: str
    label: str
    path: str
    name: str
    size: Callable[[], int]
    read: Callable[[], bytes]

    def problem(self, severity: Severity, code: str, message: str, line: int | None = None) -> Problem:
        return Problem.of(severity, code, message, self.label, self.path, line)


class Origin(Struct, frozen=True):
    """One mod's part of a definition, as it was written."""

    source: Source
    raw: dict[str, Any]
    line_of: Callable[[Path], int]


class DefinitionTable(Generic[T]):
    """Definitions of one kind, in load order, by id.

    `section` is the key in a data file, or None if Lua files return the definitions. `key` is the key that
    holds the id, or None if the section is a single table, which is then filed under the section's name.
    `exclusive` keys displace each other when merging. A `qualified` id is prefixed with its mod.
    """

    def __init__(
        self,
        record: type[T],
        folder: str,
        section: str | None,
        key: str | None = "id",
        exclusive: tuple[str, ...] = (),
        qualified: bool = False,
    ) -> None:
        self.record: Any = record
        self.folder, self.section, self.key = folder, section, key
        self.exclusive, self.qualified = exclusive, qualified
        self.items: dict[str, T] = {}
        self.origins: dict[str, list[Origin]] = {}

    def mod_of(self, id: str) -> str:
        return self.origins[id][0].source.mod

    def problem(self, severity: Severity, code: str, message: str, id: str, *path: str | int) -> Problem:
        """A problem placed where the last mod to write that part of the definition wrote it."""
        origins = self.origins[id]
        origin = next((origin for origin in reversed(origins) if path and path[0] in origin.raw), origins[-1])
        return origin.source.problem(severity, code, message, origin.line_of(path))


class Definitions:
    """The enabled mods, their files, and the tables of definitions that are filled from them."""

    def __init__(self) -> None:
        self.suffixes = dict.fromkeys(("Scenes", "Scripts", "Lib", "Tests"), ".lua")
        self.shelves: list[DefinitionTable[Any]] = []
        self.sources: dict[str, list[Source]] = {}
        self.mods: dict[str, ModHeader] = {}  # in load order
        self.files: dict[str, dict[str, ModFile]] = {part: {} for part in FILE_PARTS}  # by `Mod/name`, in load order

    @property
    def game_mod(self) -> ModHeader | None:
        """The mod that says it is a game."""
        return next((mod for mod in self.mods.values() if mod.manifest.game), None)

    @property
    def game(self) -> GameDef:
        """What that mod says of the game, or the defaults."""
        return (self.game_mod and self.game_mod.manifest.game) or GameDef()

    def asset(self, name: str, mod: str) -> ModFile | None:
        """The file of `Assets/` that this mod means by a name: its own, or else `Mod/path`."""
        assets, name = self.files["Assets"], normalize("NFC", name).replace("\\", "/")
        return assets.get(f"{mod}/{name}") or assets.get(name)

    def add(self, shelf: DefinitionTable[T], suffix: str) -> DefinitionTable[T]:
        self.suffixes[shelf.folder] = suffix
        self.shelves.append(shelf)
        return shelf
