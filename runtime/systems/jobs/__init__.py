"""Jobs: ranks, the player's shifts, and everybody else's."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import JobsApi
from .workforce import Workforce


def install(sim: Sim) -> list[Api]:
    sim.system(Workforce)
    facts.register(sim)
    return [sim.system(JobsApi)]
