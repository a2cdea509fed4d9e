"""What a scene says, shows and asks, and its access to the clock and to variables."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import StageApi
from .backstage import BackstageApi
from .opening import Opening


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    sim.system(Opening)
    return [sim.system(StageApi), sim.system(BackstageApi)]
