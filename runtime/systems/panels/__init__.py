"""Panels: screens that mods add, each a list of rows."""

from ...kernel.api import Api
from ...kernel.facts import Move
from ...kernel.sim import Sim
from .api import PanelsApi


def install(sim: Sim) -> list[Api]:
    panels = sim.system(PanelsApi)
    sim.facts.moves.append(lambda: [Move("panels.get", (panel.id,)) for panel in panels.list()])
    return [panels]
