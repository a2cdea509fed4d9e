"""Potential and affinity: practice that tires, and the rest, teaching and food that renew it."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import clauses, facts
from .api import GrowthApi
from .growth import Growth


def install(sim: Sim) -> list[Api]:
    clauses.register(sim, sim.system(Growth))
    facts.register(sim)
    return [sim.system(GrowthApi)]
