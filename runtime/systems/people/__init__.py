"""People, their stats and their qualifications."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import facts
from .api import PeopleApi, QualificationsApi
from .portraits import Portraits


def install(sim: Sim) -> list[Api]:
    facts.register(sim)
    sim.system(Portraits)
    return [sim.system(PeopleApi), sim.system(QualificationsApi)]
