"""The study that takes a person to some scores or to a rank. The hours come from the game's own rules."""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from heapq import heappop, heappush

from msgspec import Struct

from ..errors import CallError
from ..game.game import Game
from ..game.inspector import Inspector
from ..kernel.persons import Person
from ..kernel.sim import Sim
from ..schema.codec import whole
from ..schema.shapes import Who, shape_of
from ..schema.validation import Validator
from ..systems.jobs import messages as jobs_messages
from ..systems.jobs.careers import Careers
from ..systems.knowledge import messages as knowledge_messages
from ..systems.knowledge.knowledge import Knowledge
from ..systems.knowledge.tree import Need, Requirement
from . import messages as say

SHIFTS = "shifts"


class PlanStep(Struct, frozen=True):
    """`hours` is None for what study cannot give. `text` says the step in words."""

    id: str
    score: int
    hours: float | None
    text: str


def plan(
    game: Game, goals: Sequence[str] = (), job: str | None = None, rank: int = 1, who: Who = None
) -> list[PlanStep]:
    """Each step follows those that it needs. The game is left as it was."""
    sim = Inspector(game).sim
    careers, knowledge = sim.system(Careers), sim.system(Knowledge)
    person, needs = sim.persons.resolve(who), [_need(sim, goal) for goal in goals]
    shifts = []
    if job is not None:
        sim.registry.require("job", job)
        ranks, held = careers.jobs[job].ranks, careers.current(person)
        if not 1 <= rank <= len(ranks):
            raise CallError(jobs_messages.NO_SUCH_RANK(job=careers.jobs[job].name, rank=rank))
        reached = held[1] if held and held[0].id == job else 0
        needs += ranks[rank - 1].needs if reached < rank else ()
        for above in range(reached + 1, rank + 1):
            if short := careers.shifts_short(careers.jobs[job], above, person):
                shifts.append(PlanStep(SHIFTS, ranks[above - 1].shifts, None, short))
    sim.journal.begin()
    try:
        return [*_study(knowledge, person, _lacking(knowledge, person, needs)), *shifts]
    finally:
        sim.journal.rollback()
        sim.events.queue.clear()
        sim.output.take()


def _need(sim: Sim, goal: str) -> Need:
    reading = Validator(say.GOAL, {})
    reading.read(goal, shape_of(Requirement))
    if reading.errors:
        raise CallError(reading.faults[0].message)
    need = Need.parse(goal)
    sim.registry.require("node", need.id)
    return need


def _lacking(knowledge: Knowledge, person: Person, needs: Iterable[Need]) -> dict[str, int]:
    """The highest score asked of each node. What a node requires counts only if the node has yet to rise."""
    scores, waiting, asked = knowledge.scores, list(needs), dict[str, int]()
    while waiting:
        need = waiting.pop()
        if not scores.has(person, need.id, need.score):
            if need.id not in asked and (node := scores.tree.nodes.get(need.id)):
                waiting += node.needs
            asked[need.id] = max(need.score, asked.get(need.id, 0))
    return asked


def _study(knowledge: Knowledge, person: Person, asked: dict[str, int]) -> Iterator[PlanStep]:
    """Whatever can be studied goes first, since what it teaches may bring a stat up to the mark."""
    scores, nodes = knowledge.scores, knowledge.tree.nodes
    order = TopologicalSorter(
        {id: [need.id for need in nodes[id].needs if need.id in asked] if id in nodes else [] for id in asked}
    )
    order.prepare()
    ready: list[tuple[bool, int, str]] = []
    while order:
        for id in order.get_ready():
            node = nodes.get(id)
            heappush(ready, (node.kind != "study", node.key, id) if node else (True, 0, id))
        id = heappop(ready)[-1]
        order.done(id)
        node, score = nodes.get(id), asked[id]
        if node is None:
            yield PlanStep(id, score, None, knowledge_messages.MISSING_NODE(id=id))
        elif node.kind == "study":
            hours = whole(round(scores.hours_to(person, node, score), 9))
            yield PlanStep(id, score, hours, say.STUDY(what=knowledge.tree.describe(id, score)))
            scores.grant(person, node, score)
        elif why := scores.why(person, id, score):
            yield PlanStep(id, score, None, why)
            knowledge.give(person, node, score)
