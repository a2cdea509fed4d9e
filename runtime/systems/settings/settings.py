"""The enabled mods' settings, and the values that the player has given them."""

from collections.abc import Mapping
from typing import Any

from ...errors import CallError
from ...kernel.saved_state import TEXT
from ...kernel.sim import Sim
from ...schema import messages as values
from ...schema.validation import composed
from ...state import Map
from ...text import suggestion
from . import messages as say
from .setting import Setting


class Settings:
    """Only a changed setting is saved, so an update's new default reaches those who left it alone."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self.declared: dict[str, Setting] = {}
        self._by_name: dict[str, list[Setting]] = {}  # by full id and by short id
        self._changed: Map[tuple[str, str], Any] = sim.state.map("settings", ["mods", TEXT], bool | int | float | str)
        sim.registry.ids["setting"] = self._by_name
        sim.registry.on_defined.append(self._define)
        sim.events.declared["settingChanged"] = "id, value"

    def find(self, name: str, mod: str) -> Setting:
        """By `mod/id`, or by id alone: the asking mod's own, or else the only one of that name."""
        found = self._by_name.get(f"{mod}/{name}") or self._by_name.get(name)
        if not found:
            hint = suggestion(name, self.declared) or suggestion(name, self._by_name)
            raise CallError(values.UNKNOWN_ID(kind="setting", id=name, hint=hint))
        if len(found) > 1:
            raise CallError(say.AMBIGUOUS(id=name, settings=", ".join(each.id for each in found)))
        return found[0]

    def named(self, name: str) -> list[Setting]:
        return self._by_name.get(name, [])

    def get(self, setting: Setting) -> Any:
        """A saved value that an update has ruled out stays in the save, and the nearest that fits is played."""
        saved = self._changed.get((setting.mod.id, setting.written.id))
        if saved is None:
            return setting.default
        value = setting.nearest(saved, setting.default)
        if value != saved:
            self._warn(setting, say.SAVED_VALUE(cause=setting.refusal(say.SETTING(id=setting.id), saved), value=value))
        return value

    def set(self, setting: Setting, given: Any) -> None:
        if (value := setting.read(given)) is None:
            raise CallError(setting.refusal(say.SETTING(id=setting.id), given))
        key, before = (setting.mod.id, setting.written.id), self.get(setting)
        if value != self._changed.get(key, before):
            self._changed.put(key, value)
        if value != before:
            self._sim.events.emit("settingChanged", setting.id, value)

    def apply(self, given: Mapping[str, Any]) -> None:
        """Take the values that the game was opened with."""
        for name, value in given.items():
            setting = self.find(composed(name.strip()), self._sim.context.mod)
            try:
                self.set(setting, value)
            except CallError as error:
                raise CallError(
                    setting.mod.problem("error", "wrong-value", str(error), "settings", setting.place)
                ) from None
        self._sim.events.settle()

    def _define(self) -> None:
        for mod in self._sim.definitions.mods.values():
            for place, written in enumerate(mod.manifest.settings):
                setting = Setting(mod, place, written)
                if flaw := say.TWICE(id=setting.id) if setting.id in self.declared else setting.flaw():
                    self._warn(setting, say.LEFT_OUT(cause=flaw))
                    continue
                if not setting.fits(written.default):
                    cause = setting.refusal(say.DEFAULT_OF(id=setting.id), written.default)
                    self._warn(setting, say.PLAYED_AS(cause=cause, value=setting.default), "default")
                self.declared[setting.id] = setting
                for name in (setting.id, written.id):
                    self._by_name.setdefault(name, []).append(setting)

    def _warn(self, setting: Setting, message: str, *keys: str) -> None:
        if self._sim.reports.is_new(message):
            problem = setting.mod.problem("warning", "wrong-value", message, "settings", setting.place, *keys)
            self._sim.reports.problems.append(problem)
