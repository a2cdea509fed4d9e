"""What a mod says of itself in `mod.json`."""

import os
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from ..errors import Problem, Severity
from ..schema import messages as say
from ..schema.shapes import Id, Name, Record
from ..schema.validation import Path

MANIFEST = "mod.json"

LuaName = Annotated[str, Meta(max_length=200, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", extra={"words": say.LUA_NAME})]
Colour = Annotated[str, Meta(pattern=r"^#([0-9A-Fa-f]{3}){1,2}$", extra={"words": say.COLOUR})]


class Theme(Record, frozen=True):
    """The look of a game's page. `image` is a file in `Assets/`, for the title screen."""

    accent: Colour | None = None
    image: Id | None = None


class GameDef(Record, frozen=True):
    """Makes the mod a game. `start` is its first scene; `stats` and `screens` are the page's header and rail."""

    title: Name | None = None
    start: Id | None = None
    base: bool = True
    stats: tuple[Id, ...] | None = None
    screens: tuple[Id, ...] | None = None
    theme: Theme = Theme()


class SettingDef(Record, frozen=True):
    """Something that the player may change. `default` is a number, true or false, or one of `options`."""

    id: Id
    default: Any
    name: Name | None = None
    text: str = ""
    min: float | None = None
    max: float | None = None
    options: tuple[Any, ...] = ()


class Manifest(Record, frozen=True):
    id: Id | None = None
    name: Name | None = None
    version: Annotated[str, Meta(max_length=200, extra={"words": say.VERSION})] = "0"
    description: str = ""
    author: Name = ""
    requires: tuple[Id, ...] = ()
    after: tuple[Id, ...] = ()
    conflicts: tuple[Id, ...] = ()
    renamed: dict[str, dict[Id, Id]] = {}
    replaces: dict[Id, Id] = {}
    settings: tuple[SettingDef, ...] = ()
    host: dict[LuaName, tuple[LuaName, ...]] = {}
    game: GameDef | None = None


class ModHeader(Struct, frozen=True, kw_only=True):
    """A mod without its files: its id, its manifest, and the path of its folder."""

    id: str
    manifest: Manifest
    path: str
    line_of: Callable[[Path], int] | None = None

    def problem(self, severity: Severity, code: str, message: str, *path: str | int) -> Problem:
        """A problem placed at that key of the manifest."""
        if self.line_of is None:
            return Problem.of(severity, code, message, self.id, self.path)
        file = os.path.join(self.path, MANIFEST)
        return Problem.of(severity, code, message, f"{self.id}/{MANIFEST}", file, self.line_of(path))
