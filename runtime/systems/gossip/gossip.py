"""Each midnight, news passes from those who held it to those who kept them company."""

from ...kernel.clock import WORK
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...state import Mask, np
from ..schedules.schedules import Schedules
from ..world.flags import BELIEF_FLAGS
from ..world.things import Thing
from ..world.world import World
from .attendance import Attendance

_STREAM = "$gossip"


class Gossip:
    """Spreads the news: the facts and suppositions that have a chance to spread."""

    def __init__(self, sim: Sim) -> None:
        world = sim.system(World)
        self._sim, self._things, self._flags = sim, world.things, world.flags
        self._attendance = Attendance(sim)
        self._news: tuple[int, list[Thing]] | None = None
        self._holders: dict[str, Mask] = {}
        self._counted_at = (-1, -1, -1, -1)
        sim.system(Schedules).before_change.append(self._note)
        sim.clock.at_midnight(WORK - 50, self._spread)  # before any handler of the new day can teach anybody

    @property
    def news(self) -> list[Thing]:
        """All that spreads, in load order."""
        if self._news is None or self._news[0] != self._things.made.version:
            self._news = self._things.made.version, [thing for thing in self._things if thing.spreads]
        return self._news[1]

    def holders(self) -> dict[str, Mask]:
        """For each piece of news that anybody holds, whether each person does, by their index."""
        flags, store, people = self._flags, self._flags.store, len(self._sim.persons.everyone)
        if self._counted_at != (changes := (flags.belief_changes, store.restores, self._things.made.version, people)):
            keys, self._holders = store.key.array[: store.size], {}
            order = keys.argsort(kind="stable")
            keys = keys[order]
            for thing in self.news:
                key = store.key_of(thing.id)
                rows = order[slice(*keys.searchsorted(np.array([key, key + 1], keys.dtype)))]
                if len(rows := rows[flags.marks.array[rows] & BELIEF_FLAGS[thing.kind] > 0]):
                    self._holders[thing.id] = np.zeros(people, np.bool_)
                    self._holders[thing.id][store.person.array[rows]] = True
            self._counted_at = changes
        return self._holders

    def _note(self, person: Person, in_play: bool) -> None:
        self._attendance.note(person, in_play and bool(self.news))

    def _spread(self) -> None:
        if self.news and (holders := self.holders()):
            company, told = self._attendance.company(self._sim.clock.day - 1), []
            dice = np.random.PCG64(self._sim.random.bits(_STREAM))
            for thing in self.news:
                if thing.id in holders and (passed := company.spread(thing, holders[thing.id], dice)):
                    told.append((thing, *passed))
            if told:
                self._flags.tell_all(told)
            for thing, _, hearers in told:
                holders[thing.id] = holds = holders[thing.id].copy()
                holds[hearers] = True
        self._attendance.forget()
