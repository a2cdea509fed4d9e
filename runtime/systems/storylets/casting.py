"""Finding the people who meet a storylet's CAST."""

from collections.abc import Iterator, Sequence

from ...kernel.clauses import Condition
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...state import np
from ..knowledge.knowledge import Knowledge, KnowledgeCondition
from ..people.people import People
from ..world.clauses import HereCondition

STREAM = "$storylets"  # no mod can have this id, so a draw leaves every mod's luck alone
_FIRST_OTHER = 2  # the player and the stand-in come first among the people
_CROWD, _GUESSES = 200, 20


class Casting:
    """Tests people against a CAST, after `People.shortlist` has ruled out as many as it can.

    If many of a crowd fit, a few guesses find one sooner than any list of them could be made.
    """

    def __init__(self, sim: Sim) -> None:
        self._sim, self._people, self._scores = sim, sim.system(People), sim.system(Knowledge).scores
        self._people.narrow_by(KnowledgeCondition, self._learners, cost=2)

    def is_possible(self, cast: Sequence[Condition]) -> bool:
        if self._is_worth_guessing(cast):
            others = self._sim.persons.everyone
            if any(self._fits(cast, person) for person in others[_FIRST_OTHER :: len(others) // _GUESSES]):
                return True
        return next(self._fitting(cast), None) is not None

    def draw(self, cast: Sequence[Condition]) -> str | None:
        """The id of one who fits, each being as likely."""
        random, everyone = self._sim.random, self._sim.persons.everyone
        for _ in range(_GUESSES * self._is_worth_guessing(cast)):
            person = everyone[_FIRST_OTHER + random.bits(STREAM) % (len(everyone) - _FIRST_OTHER)]
            if self._fits(cast, person):
                return person.id
        fitting = list(self._fitting(cast))
        return fitting[random.bits(STREAM) % len(fitting)].id if fitting else None

    def _is_worth_guessing(self, cast: Sequence[Condition]) -> bool:
        return len(self._sim.persons.everyone) > _CROWD and not any(type(each) is HereCondition for each in cast)

    def _fitting(self, cast: Sequence[Condition]) -> Iterator[Person]:
        return (person for person in self._people.shortlist(cast) if self._fits(cast, person))

    def _fits(self, cast: Sequence[Condition], person: Person) -> bool:
        return person.id in self._sim.persons.present and self._sim.clauses.unmet(cast, person) is None

    def _learners(self, condition: KnowledgeCondition) -> list[Person] | None:
        scores, node = self._scores, self._scores.tree.nodes.get(condition.knowledge)
        if node is None or node.kind != "study" or condition.asked <= 0:
            return None
        store, rows, everyone = scores.store, slice(scores.store.size), self._sim.persons.everyone
        is_near = (store.key.array[rows] == node.key) & (scores.progress.array[rows] > condition.asked - 1)
        return [everyone[index] for index in store.person.array[np.flatnonzero(is_near)].tolist()]
