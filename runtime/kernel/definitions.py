"""Definitions: what the enabled mods say, merged. Each system sets up its shelves, and the loader fills them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ..errors import Problem, Severity
from ..schema.validation import Path

SCRATCH = "scratch"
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
    def __init__(self) -> None:
        self.suffixes = dict.fromkeys(("Scenes", "Scripts", "Lib", "Tests"), ".lua")
        self.shelves: list[DefinitionTable[Any]] = []
        self.sources: dict[str, list[Source]] = {}

    def add(self, shelf: DefinitionTable[T], suffix: str) -> DefinitionTable[T]:
        self.suffixes[shelf.folder] = suffix
        self.shelves.append(shelf)
        return shelf
