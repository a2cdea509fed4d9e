"""How often a storylet has come up, as tools read and set it: `--given storylet:squall=1`."""

from ...kernel.facts import Fact, FactKind
from ...kernel.sim import Sim
from ...schema.shapes import Count
from .storylets import Storylets


def register(sim: Sim) -> None:
    storylets = sim.system(Storylets)

    def set_count(fact: Fact, count: int) -> None:
        sim.registry.require("storylet", fact.id)
        storylets.set_count(storylets.table.items[fact.id], count)

    sim.facts["storylet"] = FactKind(Count, lambda fact: storylets.counted.get(fact.id, 0), set_count)
