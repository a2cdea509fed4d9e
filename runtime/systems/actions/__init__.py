"""Actions: things to do that take time, ask CONDITIONS and have EFFECTS."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import ActionsApi


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    return [sim.system(ActionsApi)]
