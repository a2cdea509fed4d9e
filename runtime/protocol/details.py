"""A node or a job in full, with names in place of ids and with what can be done about it."""

from itertools import groupby
from typing import Any

import msgspec

from ..kernel.persons import PLAYER
from ..systems.jobs.api import JobInfo
from .session import PlaySession


def standings(session: PlaySession, person: str) -> list[tuple[Any, ...]]:
    """For each node of the chart: the score, its band and its lock; and if it is paced, rust and potential."""
    game = session.game
    paced = {
        skill.id: (skill.rusty, round(skill.potential), skill.potential_colour)
        for skill in game.growth.all(person)
        if skill.kind == "skill"
    }
    scores = zip(session.chart.nodes, game.views.scores(person), strict=True)
    return [scored + paced.get(id, ()) for id, scored in scores]


def of_node(session: PlaySession, id: str, person: str) -> dict[str, Any]:
    game, chart = session.game, session.chart
    node, stats = game.views.node(id, person), {stat.id: stat.name for stat in game.views.stats()}
    jobs = {job.id: job for job in game.jobs.all()}
    return msgspec.to_builtins(node, enc_hook=str) | {  # type: ignore[no-any-return]
        "lock": game.views.lock(id, person),
        "statName": node.stat and stats.get(node.stat, node.stat),
        "teaches": [(stats.get(stat, stat), amount) for stat, amount in node.teaches.items()],
        "prerequisites": game.views.demands(node.requires, person),
        "leadsTo": [(other, chart.nodes[other].name, score) for other, score in chart.leads_to[id].items()],
        "opens": [
            (jobs[job].name, [jobs[job].ranks[opening.rank - 1].name for opening in openings])
            for job, openings in groupby(node.opens, lambda opening: opening.job)
        ],
        "practisedAt": [job.name for job in jobs.values() if id in job.learns],
        "actions": game.views.raising(id) if person == PLAYER else [],
        "growth": game.views.pace(id, person),
        "today": game.stage.day(),
    }


def of_job(session: PlaySession, job: JobInfo) -> dict[str, Any]:
    nodes = session.chart.nodes
    ranks = [
        msgspec.structs.asdict(rank)
        | {"needs": session.game.views.demands((() if place else job.requires) + rank.requires)}
        for place, rank in enumerate(job.ranks)
    ]
    learns = [(id, nodes[id].name) for id in job.learns if id in nodes]
    why, suited = session.game.jobs.why(job.id), session.game.growth.suitedness(job.id)
    return msgspec.structs.asdict(job) | {"why": why, "suited": suited, "ranks": ranks, "learns": learns}
