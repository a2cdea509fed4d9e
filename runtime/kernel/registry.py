"""What the mods and the systems have declared."""

from collections.abc import Callable, Collection
from types import MappingProxyType
from typing import Any

from ..errors import CallError
from ..schema import messages as say
from ..text import suggestion
from .definitions import SCRATCH, DefinitionTable


class Registry:
    """Filled while the systems install and the mods load, and read-only after `seal`."""

    def __init__(self) -> None:
        self.is_sealed = False
        self.mods = {SCRATCH: "0"}  # the version of each enabled mod, in load order
        self.lenient_mods: set[str] = set()  # mods whose unknown ids are tolerated, as a mod that they name is off
        self.ids: dict[str, Collection[str]] = {}  # the ids that are defined, for each kind of `ref`
        # For each key of `renamed`, its kind of `ref`.
        self.renamable = {"scenes": "scene", "variables": "variable", "events": "event", "mods": "mod"}
        self.on_defined: list[Callable[[], None]] = []  # called once the data files have been read
        self.on_scripted: list[Callable[[], None]] = []  # once the Lua files have run too
        self.on_new_game: list[Callable[[], None]] = []  # once the people of a new game exist

    def seal(self) -> None:
        frozen: dict[type, Any] = {dict: MappingProxyType, list: tuple, set: frozenset, bool: bool}
        vars(self).update({name: frozen[type(held)](held) for name, held in vars(self).items()}, is_sealed=True)

    def unknown(self, kind: str, id: str) -> str:
        """The message for an id that nothing defines."""
        return say.UNKNOWN_ID(kind=kind, id=id, hint=suggestion(id, self.ids[kind]))

    def require(self, kind: str, id: str) -> None:
        if id not in self.ids[kind]:
            raise CallError(self.unknown(kind, id))

    def tolerates_unknown(self, table: DefinitionTable[Any], id: str) -> bool:
        """Whether an unknown id in this definition may be that of a mod that is off, and so no mistake."""
        return any(origin.source.mod in self.lenient_mods for origin in table.origins.get(id, ()))
