"""A node or a job in full, with names in place of ids and with what can be done about it."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import msgspec

from ..actions.api import ActionInfo
from ..core.clauses import Effect
from ..core.roll import PLAYER
from ..game.game import Game
from ..jobs.api import JobInfo
from ..knowledge.system import KnowledgeEffect
from ..knowledge.tree import Need, Node
from ..people.qualifications import QualificationEffect
from ..people.stats import StatEffect
from .sitting import Sitting


def standings(sitting: Sitting, person: str) -> list[tuple[Any, ...]]:
    """For each node of the chart: the score, the band's name, and what locks it."""
    views = sitting.game.views
    return [(n.score, n.band_name, views.lock(n.id, person)) for n in sitting.game.knowledge.tree(person)]


def of_node(sitting: Sitting, id: str, person: str) -> dict[str, Any]:
    game, chart = sitting.game, sitting.chart
    node, stats = game.views.node(id, person), {stat.id: stat.name for stat in game.views.stats()}
    jobs = {job.id: job for job in game.jobs.all()}
    return msgspec.to_builtins(node) | {  # type: ignore[no-any-return]
        "lock": game.views.lock(id, person),
        "statName": node.stat and stats.get(node.stat, node.stat),
        "teaches": [(stats.get(stat, stat), amount) for stat, amount in node.teaches.items()],
        "prerequisites": _needs(sitting, chart.nodes[id].needs, person),
        "leadsTo": [(other, chart.nodes[other].name, score) for other, score in chart.leads_to[id].items()],
        "opens": [
            (jobs[job].name, [jobs[job].ranks[opening.rank - 1].name for opening in openings])
            for job, openings in groupby(node.opens, lambda opening: opening.job)
        ],
        "practisedAt": [job.name for job in jobs.values() if id in job.learns],
        "actions": _raising(game, chart.nodes[id]) if person == PLAYER else [],
        "today": game.stage.day(),
    }


def of_job(sitting: Sitting, job: JobInfo) -> dict[str, Any]:
    nodes = sitting.chart.nodes
    ranks = [
        msgspec.structs.asdict(rank)
        | {"needs": _needs(sitting, map(Need.parse, (() if place else job.requires) + rank.requires), PLAYER)}
        for place, rank in enumerate(job.ranks)
    ]
    learns = [(id, nodes[id].name) for id in job.learns if id in nodes]
    return msgspec.structs.asdict(job) | {"why": sitting.game.jobs.why(job.id), "ranks": ranks, "learns": learns}


def _needs(sitting: Sitting, needs: Iterable[Need], person: str) -> list[dict[str, Any]]:
    knowledge = sitting.game.knowledge
    return [
        {
            "id": need.id if need.id in sitting.chart.nodes else None,
            "text": knowledge.describe(need.id, need.score),
            "score": knowledge.score(need.id, person),
            "met": knowledge.has(need.id, need.score, person),
        }
        for need in needs
    ]


def _raising(game: Game, node: Node) -> list[ActionInfo]:
    """The player's actions that have an effect on the node, or on what it is measured by."""
    systems = game.engine.systems
    can_be_practised = systems.knowledge.scores.closed(game.engine.sim.roll.resolve(None), node) is None

    def raises(effect: Effect) -> bool:
        match effect:
            case KnowledgeEffect():
                return can_be_practised and (effect.targeted or effect.knowledge == node.id)
            case StatEffect():
                return effect.stat == node.written.stat and effect.amount > 0
            case QualificationEffect():
                return effect.qualification == node.written.qualification
        return False

    written = systems.actions.shelf.items
    return [action for action in game.actions.list() if any(map(raises, written[action.id].effects))]
