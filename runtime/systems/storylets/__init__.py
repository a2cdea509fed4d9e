"""Storylets: scenes that start themselves, when and where they fit, with whoever fits."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts, occasions
from .api import StoryletsApi


def install(sim: Sim) -> list[Api]:
    occasions.register(sim)
    facts.register(sim)
    return [sim.system(StoryletsApi)]
