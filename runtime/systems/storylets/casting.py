"""Finding the people who meet a storylet's CAST."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ...kernel.clauses import Condition
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ..knowledge.knowledge import Knowledge, KnowledgeCondition

STREAM = "$storylets"  # no mod can have this id, so a draw leaves every mod's luck alone
_FIRST_OTHER = 2  # the player and the stand-in come first among the people
_CROWD, _GUESSES = 200, 20


class Casting:
    """Tests people against a CAST, after a shortlist has ruled out as many as it can.

    A shortlist takes a condition, and gives the indexes of all who might meet it, or None if it cannot tell.
    They are in order of cost, and the first that answers is used.
    """

    def __init__(self, sim: Sim) -> None:
        self._sim, self._scores = sim, sim.system(Knowledge).scores
        self._shortlists: dict[type[Condition], Callable[[Any], Iterable[int] | None]] = {
            KnowledgeCondition: self._learners,
        }

    def is_possible(self, cast: Sequence[Condition]) -> bool:
        return next(self._fitting(cast), None) is not None

    def draw(self, cast: Sequence[Condition]) -> str | None:
        """The id of one who fits, each being as likely."""
        random, everyone = self._sim.random, self._sim.persons.everyone
        if len(everyone) > _CROWD and not any(condition.type == "HERE" for condition in cast):
            for _ in range(_GUESSES):  # if many fit, one is soon found without testing them all
                person = everyone[_FIRST_OTHER + random.bits(STREAM) % (len(everyone) - _FIRST_OTHER)]
                if self._fits(cast, person):
                    return person.id
        fitting = sorted(person.index for person in self._fitting(cast))
        return everyone[fitting[random.bits(STREAM) % len(fitting)]].id if fitting else None

    def _fitting(self, cast: Sequence[Condition]) -> Iterator[Person]:
        everyone = self._sim.persons.everyone
        people = (everyone[index] for index in self._shortlist(cast) if index >= _FIRST_OTHER)
        return (person for person in people if self._fits(cast, person))

    def _fits(self, cast: Sequence[Condition], person: Person) -> bool:
        return person.id in self._sim.persons.present and self._sim.clauses.unmet(cast, person) is None

    def _shortlist(self, cast: Sequence[Condition]) -> Iterable[int]:
        for kind, shortlist in self._shortlists.items():
            for condition in cast:
                if type(condition) is kind and (found := shortlist(condition)) is not None:
                    return found
        return range(len(self._sim.persons.everyone))

    def _learners(self, condition: KnowledgeCondition) -> Iterable[int] | None:
        scores, node = self._scores, self._scores.tree.nodes.get(condition.knowledge)
        if node is None or node.kind != "study" or condition.asked <= 0:
            return None
        store, rows = scores.store, slice(scores.store.size)
        is_near = (store.key.array[rows] == node.key) & (scores.progress.array[rows] > condition.asked - 1)
        return map(int, store.person.array[np.flatnonzero(is_near)])
