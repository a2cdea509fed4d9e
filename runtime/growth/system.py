"""Plugs growth into the game."""

from typing import Any, Protocol

from ..core.sections import Restoring, Section
from ..core.sim import Sim
from ..jobs.careers import Careers
from ..knowledge.scores import Scores
from ..people.people import People
from ..world.system import World
from .affinity import Affinity
from .books import Books
from .guilds import Guilds
from .library import Library
from .nutrition import Nutrition
from .potential import Potential
from .sheets import Subjects
from .sleep import Sleep
from .upbringing import Upbringing


class _Saved(Protocol):
    def dump(self) -> Any: ...

    def load(self, saved: Any, restoring: Restoring, /) -> None: ...


class Growth:
    def __init__(self, sim: Sim, people: People, scores: Scores, careers: Careers, world: World) -> None:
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
        self._saved: dict[str, _Saved] = {
            "skills": subjects.skills,
            "attributes": subjects.attributes,
            "influences": affinity,
            "births": self.upbringing,
            "slept": self.sleep,
            "books": self.books,
            "guilds": self.guilds,
            "nutrition": self.nutrition,
        }
        sim.sections["growth"] = Section(self._dump, self._load)

    def _dump(self) -> Any:
        return {name: part.dump() for name, part in self._saved.items()}

    def _load(self, saved: Any, restoring: Restoring) -> None:
        for name, part in self._saved.items():
            part.load(saved[name], restoring)
