"""Stats and qualifications, as tools read and set them."""

from ...kernel.facts import Fact, FactKind, Read, read
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Who
from .api import PersonApi, QualificationsApi
from .qualifications import QualificationCondition, Qualifications
from .stats import StatCondition, Stats


def register(sim: Sim) -> None:
    stats, held, who, facts = sim.system(Stats), sim.system(Qualifications), sim.persons.resolve, sim.facts

    def bounds(fact: Fact) -> tuple[float, float]:
        stat = stats.stat(fact.id)
        return stat.low, stat.high

    def qualification(id: str, person: Who) -> list[Read]:
        return read("qualification", id, person) if id in held.declared else []

    facts["stat"] = FactKind(
        float,
        lambda it: whole(stats.get(who(it.owner), stats.stat(it.id))),
        lambda it, value: stats.set(who(it.owner), stats.stat(it.id), value, silently=True),
        order=30,
        is_free=True,
        bounds=bounds,
    )
    facts["qualification"] = FactKind(
        bool,
        lambda it: held.has(who(it.owner), it.id),
        lambda it, on: held.set(who(it.owner), it.id, on, silently=True),
        order=31,
    )
    facts.read_by(StatCondition, lambda it, person: read("stat", it.stat, person, it.min, it.max), is_complete=True)
    facts.read_by(PersonApi.get_stat, lambda id, person: read("stat", id, person), is_complete=True)
    facts.read_by(PersonApi.modify_stat, lambda id, _, person: read("stat", id, person))
    facts.read_by(QualificationCondition, lambda it, person: qualification(it.qualification, person), is_complete=True)
    for call in (QualificationsApi.has, QualificationsApi.grant, QualificationsApi.revoke):
        facts.read_by(call, qualification, is_complete=True)
    facts.read_by(QualificationsApi.list, lambda person: (r for id in held.declared for r in qualification(id, person)))
