"""The facts of this system that tools may read and set."""

from ...kernel.facts import Fact, FactKind
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from .relations import Relations


def register(sim: Sim) -> None:
    relations, who = sim.system(Relations), sim.persons.resolve

    def parts(fact: Fact) -> tuple[str, Person, Person]:
        """`relation:liking@ann` is Ann's toward the player, and `relation:liking:bob@ann` hers toward Bob."""
        id, _, other = (fact.id, "", "") if fact.id in relations.declared else fact.id.partition(":")
        return id, who(fact.owner), who(other or None)

    sim.facts["relation"] = FactKind(
        float,
        lambda it: whole(relations.get(*parts(it))),
        lambda it, value: relations.set(*parts(it), value, silently=True),
        order=32,
    )
