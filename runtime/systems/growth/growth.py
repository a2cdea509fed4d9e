"""Growth's parts, put together."""

from ...kernel.sim import Sim
from ..jobs.careers import Careers
from ..knowledge.knowledge import Knowledge
from ..people.people import People
from ..world.world import World
from .affinity import Affinity
from .books import Books
from .guilds import Guilds
from .library import Library
from .nutrition import Nutrition
from .potential import Potential
from .sheets import Subjects
from .sleep import Sleep
from .upbringing import Upbringing


class Growth:
    """The growth system: each of its parts, by name."""

    def __init__(self, sim: Sim) -> None:
        people, scores = sim.system(People), sim.system(Knowledge).scores
        careers, world = sim.system(Careers), sim.system(World)
        self.scores, self.careers = scores, careers
        self.library = Library(sim)
        self.subjects = subjects = Subjects(sim, self.library, scores)
        self.affinity = affinity = Affinity(sim, self.library, subjects, scores.stats)
        self.upbringing = Upbringing(sim, people, careers, subjects, affinity)
        self.potential = Potential(sim, scores, subjects, affinity, self.upbringing)
        self.sleep = Sleep(sim, scores, subjects, affinity)
        self.books = Books(sim, self.potential)
        self.guilds = Guilds(sim, people, self.potential, world)
        self.nutrition = Nutrition(sim, people, scores, subjects.attributes, affinity)
