"""Kinds of condition and effect that mods define, and lists of clauses that mods test and apply themselves."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from .api import ConditionsApi, EffectsApi


def install(sim: Sim) -> list[Api]:
    return [sim.system(ConditionsApi), sim.system(EffectsApi)]
