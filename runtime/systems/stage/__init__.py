"""What a scene says and asks, and its access to the clock and to variables."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import StageApi


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    return [sim.system(StageApi)]
