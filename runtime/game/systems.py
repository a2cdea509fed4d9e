"""Every system, and the table that it shows to Lua and to Python. A new system is added here and nowhere else."""

from ..actions.actions import Actions
from ..actions.api import ActionsApi
from ..core.api import EventsApi, StageApi
from ..core.declare import Api
from ..core.roll import PLAYER
from ..core.sim import Sim
from ..growth import clauses as growth_clauses
from ..growth.api import GrowthApi
from ..growth.system import Growth
from ..jobs.api import JobsApi
from ..jobs.careers import Careers
from ..jobs.workforce import Workforce
from ..knowledge.api import KnowledgeApi
from ..knowledge.system import Knowledge
from ..people.api import PeopleApi, QualificationsApi
from ..people.people import People
from ..people.qualifications import Qualifications
from ..people.stats import Stats
from ..world.api import WorldApi
from ..world.wiring import install


class Systems:
    """They are built in the order in which their sections of a save are loaded."""

    def __init__(self, sim: Sim) -> None:
        self.people = People(sim)
        self.stats = Stats(sim, self.people)
        self.qualifications = Qualifications(sim, self.people)
        self.knowledge = Knowledge(sim, self.people, self.stats, self.qualifications)
        self.actions = Actions(sim)
        self.careers = Careers(sim, self.people, self.knowledge)
        self.workforce = Workforce(sim, self.knowledge, self.careers)
        self.world, self.verbs = install(sim, self.people)
        self.growth = Growth(sim, self.people, self.knowledge.scores, self.careers, self.world)
        growth_clauses.register(sim, self.growth)
        self.people.seal()


class Tables:
    """The Python twins of the tables that mods call. `stage` is Lua's `Game`."""

    def _open_tables(self, sim: Sim, systems: Systems) -> list[Api]:
        self.stage = StageApi(sim)
        self.events = EventsApi(sim)
        self.people = PeopleApi(sim, systems.people, systems.stats)
        self.player = self.people.reference(PLAYER)
        self.qualifications = QualificationsApi(sim, systems.qualifications)
        self.knowledge = KnowledgeApi(sim, systems.knowledge)
        self.actions = ActionsApi(sim, systems.actions)
        self.jobs = JobsApi(sim, systems.careers)
        self.world = WorldApi(sim, systems.world, systems.verbs)
        self.growth = GrowthApi(sim, systems.growth)
        return [table for table in vars(self).values() if isinstance(table, Api)]
