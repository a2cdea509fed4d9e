"""What a scene says, shows and asks, and its access to the clock and to variables."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts, opening
from .api import StageApi
from .backstage import BackstageApi


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    opening.register(sim)
    return [sim.system(StageApi), sim.system(BackstageApi)]
