"""The `Mods` table."""

from typing import Any

from ...kernel.api import Api, declare, query, static
from ...schema.shapes import Id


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

    @declare("static", "skip")
    def warn(self, message: str) -> None:
        """Warn modders of a mistake that the game can outlive, as a library may. Each message is given once."""
        self.sim.reports.warn("mod-warning", message)
