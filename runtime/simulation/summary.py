"""From counts to the rows that people read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from ..errors import Problem
from ..game.game import Game
from ..game.inspector import Inspector
from ..systems.jobs.careers import Careers
from ..systems.jobs.definitions import Job
from ..systems.knowledge.curve import BAND, TOP
from ..systems.knowledge.knowledge import Knowledge
from ..systems.knowledge.tree import Node, Tree
from ..systems.storylets.storylets import Storylets
from . import figures as rows
from . import messages as say
from .run_spec import RunSpec
from .tally import Furthest, Series, Tally

_TENTHS = (1, 5, 9)


def sum_up(
    game: Game, spec: RunSpec, total: Tally, runs: list[rows.RunOutcome], warnings: list[Problem]
) -> rows.Figures:
    sim = Inspector(game).sim
    tree, jobs = sim.system(Knowledge).tree, sim.system(Careers).jobs
    names = {job.id: job.name for job in jobs.values()} | {"": say.NO_JOB}
    found = rows.Figures(
        days=spec.days,
        mods={mod.id: mod.manifest.version for mod in Inspector(game).mods.enabled},
        runs=runs,
        warnings=warnings,
        groups=[rows.Group(id, name, total.people[id]) for id, name in names.items() if total.people[id]],
        bands=[],
        ranks=[],
        scores=[],
        promotions=[],
        unreached_bands=list(_unreached_bands(tree, total)),
        unreached_ranks=list(_unreached_ranks(jobs.values(), total)) if total.people else [],
        fading=[],
        news=list(_news(game, total, spec.sample_days)),
        storylets=list(_storylets(sim.system(Storylets), total)) if total.people else [],
    )
    for group in found.groups:
        for node in tree.shown:
            if series := total.nodes.get((group.group, node.id)):
                _add_node(found, group, node, series, spec.sample_days)
        for job in jobs.values():
            if series := total.jobs.get((group.group, job.id)):
                _add_job(found, group, job, series)
    return found


def _news(game: Game, total: Tally, days: list[int]) -> Iterator[rows.NewsSample]:
    """What mods define comes first, in load order, and then what the runs created."""
    places = {id: place for place, id in enumerate(game.world.list())}
    for id in sorted(total.news_names, key=lambda id: (places.get(id, len(places)), id)):
        for sample, day in enumerate(days):
            yield rows.NewsSample(id, total.news_names[id], day, total.holders[id, sample], total.townsfolk[sample])


def _storylets(storylets: Storylets, total: Tally) -> Iterator[rows.StoryletCount]:
    for id, storylet in storylets.table.items.items():
        on, times = ", ".join(storylet.occasions), total.storylets[id]
        why = "" if times else total.why_closed.get(id, say.NO_OCCASION)
        yield rows.StoryletCount(id, on, times, total.storylet_runs[id], why)


def _add_job(found: rows.Figures, group: rows.Group, job: Job, series: Series) -> None:
    for rank, held in enumerate(job.ranks, 1):
        days = series.reached[rank]
        found.ranks.append(
            rows.RankDays(group.group, job.id, job.name, rank, held.name, **_arrival(days, group.people))
        )
        found.promotions.extend(rows.RankSample(group.group, job.id, rank, *step) for step in _cumulative(days))


def _add_node(found: rows.Figures, group: rows.Group, node: Node, series: Series, days: list[int]) -> None:
    id, people, counts = group.group, group.people, series.scores
    for band in _bands(node):
        arrival = _arrival(series.reached[band], people)
        found.bands.append(rows.BandDays(id, node.id, node.name, band, node.bands[band], **arrival))
    assert counts is not None
    counts[:, 0] += people - counts.sum(axis=1)  # the people of runs in which nobody had a point
    means, cumulative = (counts @ np.arange(TOP + 1) / people).round(2), counts.cumsum(axis=1)
    spread = [(10 * cumulative >= tenths * people).argmax(axis=1).tolist() for tenths in _TENTHS]
    found.scores.extend(
        rows.ScoreSample(id, node.id, *each) for each in zip(days, means.tolist(), *spread, strict=True)
    )
    if faded := series.fell.total():
        loss = round(series.points_lost / faded, 2)
        found.fading.append(
            rows.Fading(id, node.id, node.name, people, faded, min(series.fell), loss, series.levels_lost)
        )


def _bands(node: Node) -> range:
    """A certified node has no bands on the way."""
    return range(TOP // BAND if node.kind == "qualification" else 1, TOP // BAND + 1)


def _cumulative(days: Counter[int]) -> list[tuple[int, int]]:
    ordered = sorted(+days)
    return list(zip(ordered, accumulate(days[day] for day in ordered), strict=True))


def _arrival(days: Counter[int], people: int) -> dict[str, Any]:
    cumulative = _cumulative(days)
    first, p10, median, p90 = (
        next((day for day, reached in cumulative if 10 * reached >= tenths * people), None) for tenths in (0, *_TENTHS)
    )
    arrived = {"first_day": first, "p10_day": p10, "median_day": median, "p90_day": p90}
    return {"people": people, "reached": days.total(), **arrived}


def _unreached_bands(tree: Tree, total: Tally) -> Iterator[rows.UnreachedBand]:
    fields = {field.id: field.name or field.id for field in tree.fields}
    for node in tree.shown:
        if (furthest := total.furthest_in_node.get(node.id)) and furthest.best < TOP:
            band = next(band for band in _bands(node) if band * BAND > furthest.best)
            yield rows.UnreachedBand(
                fields[node.field], node.id, node.name, band, node.bands[band], furthest.best, furthest.why
            )


def _unreached_ranks(jobs: Iterable[Job], total: Tally) -> Iterator[rows.UnreachedRank]:
    for job in jobs:
        furthest = total.furthest_in_job.get(job.id, Furthest(0, say.NOBODY_HOLDS))
        for rank, held in enumerate(job.ranks[furthest.best :], furthest.best + 1):
            yield rows.UnreachedRank(
                job.id, job.name, rank, held.name, furthest.why if rank == furthest.best + 1 else ""
            )
