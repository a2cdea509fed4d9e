"""A node or a job in full, with names in place of ids and with what can be done about it."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import msgspec

from ..actions.api import ActionInfo
from ..core.clauses import Effect
from ..core.roll import PLAYER
from ..game.game import Game
from ..growth.guilds import tier_name
from ..growth.library import title
from ..growth.standing import GrowthStanding, standing
from ..jobs.api import JobInfo
from ..knowledge.curve import BAND
from ..knowledge.system import KnowledgeEffect
from ..knowledge.tree import Need, Node
from ..people.qualifications import QualificationEffect
from ..people.stats import StatEffect
from .sitting import Sitting


def standings(sitting: Sitting, person: str) -> list[tuple[Any, ...]]:
    """For each node of the chart: the score, its band and its lock; and if it is paced, rust and potential."""
    game = sitting.game
    paced = {
        skill.id: (skill.rusty, round(skill.potential), skill.potential_colour)
        for skill in game.growth.all(person)
        if skill.kind == "skill"
    }
    scores, asked = game.engine.systems.knowledge.scores, game.engine.sim.roll.resolve(person)
    scored = [(node, scores.score(asked, node)) for node in sitting.chart.nodes.values()]
    return [
        (score, node.bands[score // BAND], scores.unmet(asked, node.needs), *paced.get(node.id, ()))
        for node, score in scored
    ]


def _growth(game: Game, node: Node, person: str) -> GrowthStanding | None:
    sim, growth = game.engine.sim, game.engine.systems.growth
    subjects = growth.subjects.attributes if node.kind == "stat" else growth.subjects.skills
    subject = subjects.subjects.get(node.source)
    return standing(sim, growth, sim.roll.resolve(person), subject) if subject and subject.paced else None


def guilds(sitting: Sitting, person: str) -> list[dict[str, Any]]:
    game, nodes = sitting.game, sitting.chart.nodes
    growth, asked = game.engine.systems.growth, game.engine.sim.roll.resolve(person)
    return [
        {
            "id": id,
            "name": title(guild),
            "tier": (tier := game.growth.tier(id, person)) and tier_name(guild, tier),
            "cannotRise": growth.guilds.cannot_rise(id, asked, joining=not tier),
            "lessons": [
                (skill, nodes[skill].name, growth.guilds.cannot_learn(id, skill, asked))
                for skill in guild.skills
                if skill in nodes
            ],
        }
        for id, guild in growth.library.guilds.items()
    ]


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
        "growth": _growth(game, chart.nodes[id], person),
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
    why, suited = sitting.game.jobs.why(job.id), sitting.game.growth.suitedness(job.id)
    return msgspec.structs.asdict(job) | {"why": why, "suited": suited, "ranks": ranks, "learns": learns}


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
