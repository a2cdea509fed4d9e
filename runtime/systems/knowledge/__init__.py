"""The knowledge tree: what mods define, and what each person has learned of it."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import KnowledgeApi


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    return [sim.system(KnowledgeApi)]
