"""Rooms and things, and what each person has seen, knows of, supposes and has established."""

from functools import partial

from ...kernel.api import Api
from ...kernel.persistence import Section
from ...kernel.sim import Sim
from . import clauses, facts, section
from .api import WorldApi
from .world import World


def install(sim: Sim) -> list[Api]:
    world = sim.system(World)
    clauses.register(world)
    facts.register(sim)
    sim.state.add("world", Section(partial(section.dump, world), partial(section.load, world)))
    sim.state.add("world.sources", Section(partial(section.dump_sources, world), partial(section.load_sources, world)))
    return [sim.system(WorldApi)]
