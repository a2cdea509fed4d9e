"""Mods' handlers, their own events, and timers."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from .api import EventsApi


def install(sim: Sim) -> list[Api]:
    return [sim.system(EventsApi)]
