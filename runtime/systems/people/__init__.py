"""People, their stats and their qualifications."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import PeopleApi, QualificationsApi


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    return [sim.system(PeopleApi), sim.system(QualificationsApi)]
