"""Scores, as tools read and set them."""

from collections.abc import Iterable, Iterator

from ...kernel.facts import Fact, FactKind, Read, read
from ...kernel.sim import Sim
from ...schema.shapes import Who
from .api import KnowledgeApi
from .curve import BAND, TOP
from .knowledge import Knowledge, KnowledgeCondition
from .tree import Need, Node, Score


def score_read(sim: Sim, id: str, who: Who, *turns: float) -> list[Read]:
    """The fact behind a node's score, which may be a stat or a qualification."""
    node = sim.system(Knowledge).tree.nodes.get(id)
    return read("knowledge" if node.kind == "study" else node.kind, node.source, who, *turns) if node else []


def needs_read(sim: Sim, needs: Iterable[Need], who: Who) -> Iterator[Read]:
    """As far as the first that is not met."""
    knowledge, person = sim.system(Knowledge), sim.persons.resolve(who)
    for need in needs:
        yield from score_read(sim, need.id, who, need.score)
        if need.id not in knowledge.tree.nodes or not knowledge.scores.has(person, need.id, need.score):
            return


def lesson_read(sim: Sim, id: str, who: Who, *turns: float) -> list[Read]:
    """What a node requires, and its own score."""
    node = sim.system(Knowledge).tree.nodes.get(id)
    return [*needs_read(sim, node.needs, who), *score_read(sim, id, who, *turns)] if node else []


def register(sim: Sim) -> None:
    knowledge, who, facts, api = sim.system(Knowledge), sim.persons.resolve, sim.facts, KnowledgeApi

    def node(fact: Fact) -> Node:
        sim.registry.require("node", fact.id)
        return knowledge.tree.nodes[fact.id]

    def set_score(fact: Fact, score: float) -> None:
        knowledge.scores.forget(who(fact.owner), node(fact))
        knowledge.give(who(fact.owner), node(fact), score)

    facts["knowledge"] = FactKind(
        Score, lambda it: knowledge.scores.score(who(it.owner), node(it)), set_score, order=20, is_free=True
    )
    bands = range(BAND, TOP + 1, BAND)
    facts.read_by(KnowledgeCondition, lambda it, who: score_read(sim, it.knowledge, who, it.asked), is_complete=True)
    facts.read_by(api.has, lambda id, score, who: score_read(sim, id, who, score), is_complete=True)
    facts.read_by(api.band, lambda id, who: score_read(sim, id, who, *bands), is_complete=True)
    for call in (api.score, api.level):
        facts.read_by(call, lambda id, who: score_read(sim, id, who), is_complete=True)
    facts.read_by(api.why, lambda id, score, who: score_read(sim, id, who, score))
    facts.read_by(api.grant, lambda id, score, who: score_read(sim, id, who, score))
    facts.read_by(api.forget, lambda id, who: score_read(sim, id, who, 1))
    facts.read_by(api.check, lambda needs, who: needs_read(sim, map(Need.parse, needs), who))
    facts.read_by(api.learn, lambda id, _, who: lesson_read(sim, id, who, *bands))
    facts.read_by(api.tree, lambda who: (r for id in reversed(knowledge.tree.nodes) for r in score_read(sim, id, who)))
