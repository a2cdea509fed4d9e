"""Tests the commonest conditions of many storylets at once."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ...kernel.clauses import Condition
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...state import np
from ..knowledge.knowledge import Knowledge, KnowledgeCondition
from ..people.stats import SLACK, StatCondition, Stats
from .definitions import StoryletDef

Gauge = Callable[[Person], float]


class Sieve:
    """Some storylets, with each condition that is a range of one number held in arrays.

    A score or a stat is then read once, however many storylets ask about it. `rest` has the other conditions of each.
    """

    def __init__(self, sim: Sim, storylets: Sequence[StoryletDef]) -> None:
        self._sim, self._count = sim, len(storylets)
        self._gauges: list[Gauge] = []
        self._places: dict[tuple[str, str], int] = {}
        self.rest: list[list[Condition]] = [[] for _ in storylets]
        rows = []
        for place, storylet in enumerate(storylets):
            for condition in storylet.conditions:
                if found := self._range_of(condition):
                    rows.append((place, *found))
                else:
                    self.rest[place].append(condition)
        owners, gauges, self._lows, self._highs = np.array(rows, np.float64).reshape(-1, 4).T.copy()
        self._owners, self._gauge_of = owners.astype(np.intp), gauges.astype(np.intp)

    def passing(self, person: Person) -> list[int]:
        """The places of the storylets whose ranges all hold."""
        values = np.array([read(person) for read in self._gauges], np.float64)[self._gauge_of]
        passes = np.ones(self._count, np.bool_)
        passes[self._owners[(values < self._lows) | (values > self._highs)]] = False
        places: list[int] = np.flatnonzero(passes).tolist()
        return places

    def _range_of(self, condition: Condition) -> tuple[int, float, float] | None:
        """The gauge's place, and its least and most. An unknown id is left to the condition's own test."""
        scores, stats = self._sim.system(Knowledge).scores, self._sim.system(Stats)
        if type(condition) is KnowledgeCondition and (node := scores.tree.nodes.get(condition.knowledge)):
            return self._gauge(("node", node.id), partial(scores.score, node=node)), condition.asked, math.inf
        if type(condition) is StatCondition and (stat := stats.declared.get(condition.stat)):
            low = -math.inf if condition.min is None else condition.min - SLACK
            high = math.inf if condition.max is None else condition.max + SLACK
            return self._gauge(("stat", stat.id), partial(stats.get, stat=stat)), low, high
        return None

    def _gauge(self, name: tuple[str, str], read: Gauge) -> int:
        if name not in self._places:
            self._places[name] = len(self._gauges)
            self._gauges.append(read)
        return self._places[name]
