"""The scores and ranks that people reach in a run."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.game import Game
from ..game.inspector import Inspector
from ..state import Ints
from ..systems.jobs.careers import Careers
from ..systems.knowledge.curve import BAND, TOP, scores_of
from ..systems.knowledge.knowledge import Knowledge
from ..systems.knowledge.tree import Node
from ..systems.people.qualifications import Qualifications
from ..systems.people.stats import Stats
from . import messages as say
from .sampler import Sampler
from .tally import Furthest, Series, Tally


class Census:
    """Watches the scores and ranks of the people that a run follows.

    `followed` has the job that each person starts in, or "" for none. People who start alike are a group.
    """

    def __init__(self, game: Game, followed: Mapping[str, str]) -> None:
        sim = Inspector(game).sim
        careers, stats = sim.system(Careers), sim.system(Stats)
        self._game, self._persons, self._stats = game, sim.persons, stats
        self._people, self._jobs = Counter(followed.values()), careers.jobs
        places = {job: place for place, job in enumerate(self._people)}
        groups = np.full(len(self._persons.everyone), -1)
        groups[[self._persons.resolve(id).index for id in followed]] = [places[job] for job in followed.values()]

        scores, qualifications = sim.system(Knowledge).scores, sim.system(Qualifications)
        self._nodes: dict[tuple[str, int], list[Node]] = defaultdict(list)  # several may be read from one key
        self._unheld: dict[str, dict[int, int]] = defaultdict(dict)
        for node in scores.tree.shown:
            key, default = node.key, 0.0
            if node.kind == "stat":
                key, default = stats.stat(node.source).key, stats.stat(node.source).default
            elif node.kind == "qualification":
                key = qualifications.store.key_of(node.source)
            self._nodes[node.kind, key].append(node)
            self._unheld[node.kind][key] = int(_held_within(np.array(default)))
        self._scores = {
            kind: Sampler(store, column, groups, self._unheld[kind], whole, BAND)
            for kind, store, column, whole in (
                ("study", scores.store, scores.progress, scores_of),
                ("stat", stats.store, stats.value, _held_within),
                ("qualification", qualifications.store, qualifications.held, scores_of),
            )
        }
        keys = {job.key: 0 for job in self._jobs.values()}
        self._ranks = Sampler(careers.store, careers.rank, groups, keys, np.asarray, 1)

    def look(self, day: int) -> None:
        for sampler in (*self._scores.values(), self._ranks):
            sampler.look(day)

    def sample(self) -> None:
        for sampler in self._scores.values():
            sampler.sample(TOP)

    def tally(self) -> Tally:
        tally, groups, everyone = Tally(self._people), list(self._people), self._persons.everyone
        for kind, sampler in self._scores.items():
            for group, key, series in sampler.series(TOP):
                tally.nodes |= {(groups[group], node.id): series for node in self._nodes[kind, key]}
        taught = {node.id for job in self._jobs.values() for node in job.learns}
        leaders = {kind: sampler.leaders() for kind, sampler in self._scores.items()}
        for (kind, key), nodes in self._nodes.items():
            best, person = leaders[kind].get(key, (0, None))
            best = max(best, self._unheld[kind][key])
            for node in nodes:
                who = everyone[person].id if person is not None and node.id in taught else None
                tally.furthest_in_node[node.id] = Furthest(best, self._why_not(node, best, who))

        jobs = {job.key: job.id for job in self._jobs.values()}
        for group, key, series in self._ranks.series():
            tally.jobs[groups[group], jobs[key]] = Series(series.reached)
        for key, (rank, person) in self._ranks.leaders().items():
            why = self._game.jobs.why(jobs[key], rank + 1, everyone[person].id)
            tally.furthest_in_job[jobs[key]] = Furthest(rank, why or "")
        return tally

    def _why_not(self, node: Node, best: int, learner: str | None) -> str:
        """What stands between the best score and the band above it."""
        if node.kind == "stat":
            return say.NOT_RAISED(stat=self._stats.stat(node.source).name)
        if node.kind == "qualification":
            return say.NOT_AWARDED
        if learner is None:
            return say.NOT_TAUGHT
        return self._game.knowledge.why(node.id, min(best // BAND * BAND + BAND, TOP), learner) or ""


def _held_within(values: NDArray[Any]) -> Ints:
    return scores_of(values.clip(0, TOP))
