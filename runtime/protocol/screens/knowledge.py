"""The Knowledge screen: the tree, and one node in full."""

from itertools import groupby

from ...game.views import NodeDetails
from ...kernel.persons import PLAYER
from .. import messages as say
from ..playthrough import Playthrough
from ..requests import Asked
from ..screen_data import Amount, KnowledgeScreen, Named, NodeScreen, Opened, Standing
from . import parts

_MOST_TRIED = 50


def knowledge(play: Playthrough, asked: Asked) -> KnowledgeScreen:
    targets = play.game.views.targets(asked.action) if asked.action else None
    id = asked.node or (_first_open(play, asked.action, targets) if targets else "")
    return KnowledgeScreen(
        chosen=_details(play, id, asked.person),
        drawing=None if asked.drawing == play.edition else play.chart.drawing,
        standings=_standings(play, asked.person),
        targets=targets,
        career=parts.career(play, asked.person),
        crowd=parts.minds(play, asked),
    )


def node(play: Playthrough, asked: Asked) -> NodeScreen | None:
    return _details(play, asked.node, asked.person)


def _first_open(play: Playthrough, action: str, targets: list[str]) -> str:
    raising = play.game.views.raising
    is_open = (id for id in targets[:_MOST_TRIED] if any(each.id == action and not each.why for each in raising(id)))
    return next(is_open, targets[0])


def _standings(play: Playthrough, person: str) -> list[Standing]:
    paced = {
        skill.id: (skill.rusty, round(skill.potential), skill.potential_colour)
        for skill in play.game.growth.all(person)
        if skill.kind == "skill"
    }
    reworded = play.chart.demands.text
    return [
        Standing(score, band, lock and reworded(lock), *paced.get(id, (False, None, None)))
        for id, (score, band, lock) in zip(play.chart.nodes, play.game.views.scores(person), strict=True)
    ]


def _details(play: Playthrough, id: str, person: str) -> NodeScreen | None:
    """A node that is gone, after an edit, gives way to the first."""
    views, chart = play.game.views, play.chart
    if not chart.nodes:
        return None
    id = id if id in chart.nodes else next(iter(chart.nodes))
    node, stats = views.node(id, person), {stat.id: stat.name for stat in views.stats()}
    jobs = {job.id: job for job in play.game.jobs.all()}
    details = NodeScreen(
        node=node,
        why=views.lock(id, person),
        measure_text=_measure(node, stats),
        fading_text=_fading(node, play.game.stage.day()),
        teaches=[Amount(stat, stats.get(stat, stat), amount) for stat, amount in node.teaches.items()],
        prerequisites=views.demands(node.requires, person),
        leads_to=[Amount(other, chart.nodes[other].name, score) for other, score in chart.leads_to[id].items()],
        opens=[
            Opened(jobs[job].name, [Named(job, jobs[job].ranks[opening.rank - 1].name) for opening in openings])
            for job, openings in groupby(node.opens, lambda opening: opening.job)
        ],
        practised_at=[Named(job.id, job.name) for job in jobs.values() if id in job.learns],
        offers=parts.offers(play, views.raising(id), id) if person == PLAYER else [],
        growth=views.pace(id, person),
    )
    return chart.demands.reworded(details)


def _measure(node: NodeDetails, stats: dict[str, str]) -> str:
    if node.stat:
        return say.FOLLOWS_STAT(stat=stats.get(node.stat, node.stat))
    return say.IS_AWARDED if node.kind == "qualification" else say.LEARNED_IN(n=node.study)


def _fading(node: NodeDetails, today: int) -> str | None:
    if node.kind != "study":
        return None
    if node.fades_on is not None:
        return say.FADES_ON(day=node.fades_on, n=node.fades_on - today)
    if not node.decay:
        return say.NEVER_FADES
    return say.FADES_NO_FURTHER if node.score else say.FADES_AFTER(n=node.fades_after)
