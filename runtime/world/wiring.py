"""Plugs the world into a game."""

from functools import partial

from ..core.sections import Section
from ..core.sim import Sim
from ..people.people import People
from . import clauses, section
from .system import World
from .verbs import Verbs


def install(sim: Sim, people: People) -> tuple[World, Verbs]:
    world = World(sim, people)
    clauses.register(world)
    sim.sections["world"] = Section(partial(section.dump, world), partial(section.load, world))
    return world, Verbs(world)
