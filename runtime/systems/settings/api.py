"""The `Settings` table."""

from typing import Annotated, Any

from msgspec import Struct

from ...kernel.api import Api, command, query
from ...kernel.sim import Sim
from ...schema.codec import unpack
from ...schema.shapes import ref
from .setting import Kind
from .settings import Settings

SettingId = Annotated[str, ref("setting")]


class SettingInfo(Struct, frozen=True):
    """A setting and its present value. `id` is `mod/id`."""

    id: str
    mod: str
    name: str
    text: str
    kind: Kind
    value: Any
    default: Any
    min: float | None
    max: float | None
    options: tuple[Any, ...]


SettingInfos = list[SettingInfo]


class SettingsApi(Api, table="Settings", per_mod=True, while_waiting=True):
    """What the mods' manifests let the player change."""

    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self._settings = sim.system(Settings)

    @query
    def get(self, id: SettingId) -> Any:
        """The value of the calling mod's setting, or of another's as `mod/id`."""
        return self._settings.get(self._settings.find(id, self.sim.context.mod))

    @command
    def set(self, id: SettingId, value: Any) -> None:
        """Change it, and raise `settingChanged`. A value that it does not take is an error."""
        self._settings.set(self._settings.find(id, self.sim.context.mod), unpack(value))

    @query
    def list(self) -> SettingInfos:
        """Every setting of the enabled mods, in load order."""
        return [
            SettingInfo(
                id=id,
                mod=setting.mod.id,
                name=setting.written.name or setting.written.id,
                text=setting.written.text,
                kind=setting.kind,
                value=self._settings.get(setting),
                default=setting.default,
                min=setting.written.min,
                max=setting.written.max,
                options=setting.written.options,
            )
            for id, setting in self._settings.declared.items()
        ]
