"""The `Mods` table."""

from typing import Any

from ...errors import CallError
from ...kernel.api import Api, declare, query, static
from ...kernel.clauses import DeclaredIds
from ...schema.shapes import Id
from . import messages as say


class ModsApi(Api, table="Mods"):
    """The other mods."""

    @static
    def has(self, id: Id) -> bool:
        """Whether the mod is enabled."""
        return id in self.sim.definitions.mods

    @static
    def version(self, id: Id) -> str | None:
        """The version in the mod's manifest, or nil if the mod is not enabled."""
        mod = self.sim.definitions.mods.get(id)
        return mod.manifest.version if mod else None

    @query
    def get(self, id: Id, key: Id, default: Any = None) -> Any:
        """A copy of what that mod saved with `Game:Set`. The default if there is nothing, or the mod is off."""
        with self.sim.context.scoped(mod=id):
            value = self.sim.variables.get(key) if id in self.sim.registry.mods else None
        return default if value is None else value

    @static
    def declare_id(self, kind: str, id: str) -> None:
        """In `Scripts/`: tell `check` of an id of a mod's own kind, such as an item's. In play it does nothing."""
        if not self.sim.registry.is_sealed:
            ids = self.sim.registry.ids.setdefault(kind, DeclaredIds())
            if not isinstance(ids, DeclaredIds):
                raise CallError(say.KIND_OF_THE_ENGINE(kind=kind))
            ids[id] = None

    @declare("static", "skip")
    def warn(self, message: str) -> None:
        """Warn modders of a mistake that the game can outlive, as a library may. Each message is given once."""
        self.sim.reports.warn("mod-warning", message)
