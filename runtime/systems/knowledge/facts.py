"""The facts of this system that tools may read and set."""

from ...kernel.facts import Fact, FactKind
from ...kernel.sim import Sim
from .knowledge import Knowledge
from .tree import Node, Score


def register(sim: Sim) -> None:
    knowledge, who = sim.system(Knowledge), sim.persons.resolve

    def node(fact: Fact) -> Node:
        sim.registry.require("node", fact.id)
        return knowledge.tree.nodes[fact.id]

    def set_score(fact: Fact, score: float) -> None:
        knowledge.scores.forget(who(fact.owner), node(fact))
        knowledge.give(who(fact.owner), node(fact), score)

    sim.facts["knowledge"] = FactKind(
        Score, lambda it: knowledge.scores.score(who(it.owner), node(it)), set_score, order=20
    )
