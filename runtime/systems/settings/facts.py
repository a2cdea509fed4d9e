"""Settings, as tools read and set them."""

from collections.abc import Iterable
from typing import Any

from ...kernel.facts import Fact, FactKind, Read
from ...kernel.sim import Sim
from .api import SettingsApi
from .setting import Setting
from .settings import Settings


def register(sim: Sim) -> None:
    settings = sim.system(Settings)

    def find(id: str) -> Setting:
        return settings.find(id, sim.context.mod)

    def options(fact: Fact) -> Iterable[Any]:
        setting = find(fact.id)
        if setting.kind == "number":
            return [each for each in (setting.default, setting.written.min, setting.written.max) if each is not None]
        return setting.written.options or (True, False)

    sim.facts["setting"] = FactKind(
        Any,
        lambda fact: settings.get(find(fact.id)),
        lambda fact, value: settings.set(find(fact.id), value),
        order=0,
        is_free=True,
        options=options,
    )
    sim.facts.read_by(SettingsApi.get, lambda id: [Read(Fact("setting", each.id)) for each in settings.named(id)])
