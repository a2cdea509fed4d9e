"""What is to be taken back from whose stat, and when."""

from ...kernel.clock import NEVER, minutes_in
from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...state import Map
from ..people.stats import Stat, Stats


class TemporaryChanges:
    """The changes that have yet to wear off. They wait while the mod of their stat or of their person is off."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._stats = sim, sim.system(Stats)
        # For each person and stat: the minute at which each change ends, and what it added, the soonest first.
        self._pending: Map[tuple[int, str], tuple[tuple[int, float], ...]] = sim.state.map(
            "temporaryChanges", [PERSON, "stats"], tuple[tuple[int, float], ...]
        )
        self._next_due = -1, NEVER  # the map's version, and the answer for it
        self._stats.modify_for = self._add
        sim.clock.add_alarm(self._due, self._wear_off)

    def _add(self, person: Person, stat: Stat, delta: float, hours: float) -> None:
        before = self._stats.get(person, stat)
        if added := self._stats.set(person, stat, before + delta, is_lasting=False) - before:
            key = person.index, self._stats.store.ids[stat.key]
            due = min(self._sim.clock.now + max(1, minutes_in(hours)), NEVER)
            self._pending.put(key, tuple(sorted([*self._pending.get(key, ()), (due, float(added))])))

    def _running(self) -> list[tuple[int, int, str]]:
        """The first minute that is due for each person and stat, of those that are in the game."""
        persons = self._sim.persons
        return [
            (changes[0][0], index, id)
            for (index, id), changes in self._pending.data.items()
            if changes and persons.everyone[index].id in persons.present and self._stats.stored_as(id)
        ]

    def _due(self) -> int:
        if self._next_due[0] != self._pending.version:
            self._next_due = self._pending.version, min(self._running(), default=(NEVER,))[0]
        return self._next_due[1]

    def _wear_off(self) -> None:
        now = self._sim.clock.now
        for _, index, id in sorted(each for each in self._running() if each[0] <= now):
            person, stat, changes = (
                self._sim.persons.everyone[index],
                self._stats.stored_as(id),
                self._pending.data[index, id],
            )
            assert stat
            if left := tuple(change for change in changes if change[0] > now):
                self._pending.put((index, id), left)
            else:
                self._pending.drop((index, id))
            ended = sum(added for due, added in changes if due <= now)
            self._stats.set(person, stat, self._stats.get(person, stat) - ended, is_lasting=False)
        self._sim.events.settle()
