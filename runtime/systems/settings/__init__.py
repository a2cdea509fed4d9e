"""Settings: what a mod's manifest lets the player change."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import SettingsApi


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    return [sim.system(SettingsApi)]
