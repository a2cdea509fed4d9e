"""Word of mouth: facts and suppositions that pass between people who keep company."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from .gossip import Gossip


def install(sim: Sim) -> list[Api]:
    sim.system(Gossip)
    return []
