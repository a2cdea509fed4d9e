"""Homes, workplaces and habits: where people are as the week goes by."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from .api import SchedulesApi


def install(sim: Sim) -> list[Api]:
    return [sim.system(SchedulesApi)]
