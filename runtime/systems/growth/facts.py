"""The facts of this system that tools may read and set."""

from ...kernel.facts import Fact, FactKind
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Count
from .growth import Growth


def register(sim: Sim) -> None:
    growth, who = sim.system(Growth), sim.persons.resolve
    subject = growth.subjects.require

    def set_tier(fact: Fact, tier: int) -> None:
        sim.registry.require("guild", fact.id)
        growth.guilds.place(fact.id, who(fact.owner), tier)

    def potential(fact: Fact) -> float:
        return whole(growth.potential.of(who(fact.owner), subject(fact.id)))

    sim.facts["guild"] = FactKind(Count, lambda it: growth.guilds.tier(it.id, who(it.owner)), set_tier)
    sim.facts["influence"] = FactKind(
        bool,
        lambda it: growth.affinity.is_under(who(it.owner), it.id),
        lambda it, on: on and growth.affinity.influence(who(it.owner), it.id, silently=True),
        order=51,
    )
    sim.facts["potential"] = FactKind(
        float,
        potential,
        lambda it, value: growth.potential.boost(who(it.owner), subject(it.id), value - potential(it)),
        order=52,
    )
