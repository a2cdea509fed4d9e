"""Changes to a stat that wear off: the STAT effect's `FOR`."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from .changes import TemporaryChanges


def install(sim: Sim) -> list[Api]:
    sim.system(TemporaryChanges)
    return []
