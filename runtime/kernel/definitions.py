"""Definitions: what the enabled mods say, merged. Each system adds its tables, and the loader fills them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ..errors import Problem, Severity
from ..schema.patches import traced
from ..schema.validation import Path, composed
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
    """One mod's part of a definition.

    `raw` has the keys that it gives. If it only changes a definition, `patch` has it as written, with its `key+` and
    `key-`; in `raw`, what `key+` adds is then under `key`.
    """

    source: Source
    raw: dict[str, Any]
    line_of: Callable[[Path], int]
    patch: dict[str, Any] | None = None

    def problem(self, severity: Severity, code: str, message: str, path: Path = ()) -> Problem:
        return self.source.problem(severity, code, message, self.line_of(path))

    def traced(self, merged: dict[str, Any], path: Path) -> Path:
        """As much of a path into the whole definition as this part gave."""
        return traced(merged, path, self.raw)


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
        self.merged: dict[str, dict[str, Any]] = {}  # the plain data that each item was read from

    @property
    def patch_key(self) -> str:
        return "patch" if self.section else "PATCH"

    def mod_of(self, id: str) -> str:
        return self.origins[id][0].source.mod

    def problem(self, severity: Severity, code: str, message: str, id: str, *path: str | int) -> Problem:
        """A problem placed where the last mod to write that part of the definition wrote it."""
        origin, within = self.origin_of(id, path)
        return origin.problem(severity, code, message, within)

    def origin_of(self, id: str, path: Path) -> tuple[Origin, Path]:
        """The last part to give what is at this path of the definition, and the path to it within that part."""
        origins = self.origins[id][::-1]
        if any(origin.patch is not None for origin in origins):  # so a list may have items of several
            found = [(origin, origin.traced(self.merged.get(id, {}), path)) for origin in origins]
            return max(found, key=lambda each: len(each[1]))
        return next((origin for origin in origins if path and path[0] in origin.raw), origins[0]), path


class Definitions:
    """The enabled mods, their files, and the tables of definitions that are filled from them."""

    def __init__(self) -> None:
        self.suffixes = dict.fromkeys(("Scenes", "Scripts", "Lib", "Tests"), ".lua")
        self.tables: list[DefinitionTable[Any]] = []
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
        assets, name = self.files["Assets"], composed(name).replace("\\", "/")
        return assets.get(f"{mod}/{name}") or assets.get(name)

    def problem_at(self, place: str | None, severity: Severity, code: str, message: str) -> Problem:
        """A problem at a `label:line`, such as a mod's function has."""
        label, _, line = (place or "").rpartition(":")
        if not line.isdigit():
            return Problem.of(severity, code, message, place)
        files = (source.path for part in self.sources.values() for source in part if source.label == label)
        return Problem.of(severity, code, message, label, next(files, None), int(line))

    def add(self, table: DefinitionTable[T], suffix: str) -> DefinitionTable[T]:
        self.suffixes[table.folder] = suffix
        self.tables.append(table)
        return table
