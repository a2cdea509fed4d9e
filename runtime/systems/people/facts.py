"""The facts of this system that tools may read and set."""

from ...kernel.facts import FactKind
from ...kernel.sim import Sim
from ...schema.codec import whole
from .qualifications import Qualifications
from .stats import Stats


def register(sim: Sim) -> None:
    stats, held, who = sim.system(Stats), sim.system(Qualifications), sim.persons.resolve
    sim.facts["stat"] = FactKind(
        float,
        lambda it: whole(stats.get(who(it.owner), stats.stat(it.id))),
        lambda it, value: stats.set(who(it.owner), stats.stat(it.id), value, silently=True),
        order=30,
    )
    sim.facts["qualification"] = FactKind(
        bool,
        lambda it: held.has(who(it.owner), it.id),
        lambda it, on: held.set(who(it.owner), it.id, on, silently=True),
        order=31,
    )
