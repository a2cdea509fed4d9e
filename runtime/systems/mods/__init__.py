"""What one mod may know of another, and scenes that play in place of others."""

from functools import partial

from ...kernel.api import Api
from ...kernel.facts import Fact, Read
from ...kernel.sim import Sim
from .api import ModsApi
from .replacements import replace_scenes


def install(sim: Sim) -> list[Api]:
    sim.registry.on_scripted.append(partial(replace_scenes, sim))
    sim.facts.read_by(ModsApi.get, lambda mod, key, _: [Read(Fact("variable", key, mod))] * (mod in sim.registry.mods))
    return [sim.system(ModsApi)]
