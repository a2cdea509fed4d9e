"""Age and parents, and the affinity that children inherit and absorb."""

from collections import defaultdict
from graphlib import TopologicalSorter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ...errors import CallError
from ...kernel.clock import WORK
from ...kernel.persistence import LoadContext, Section
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.shapes import PersonId, Record
from ...state import Cells, Floats, Ints, Map, np
from ..jobs.careers import Careers
from ..jobs.definitions import Job
from ..people.people import People
from . import messages as say
from .affinity import Affinity
from .library import InfluenceId
from .pace import MANY, ONE, Arithmetic
from .rules import USUAL, YEAR, Size
from .sheets import Subject, Subjects


class UpbringingKeys(Record, frozen=True):
    influences: tuple[InfluenceId, ...] = ()
    age: Size | None = None
    parents: Annotated[tuple[PersonId, ...], Meta(max_length=100)] = ()


class Birth(Struct, frozen=True):
    """When someone was born, and to whom. Someone with no `day` is an adult."""

    day: float | None
    parents: tuple[int, ...]


class Upbringing:
    """Everyone's age and parents, and what children take from them."""

    def __init__(self, sim: Sim, people: People, careers: Careers, subjects: Subjects, affinity: Affinity) -> None:
        self._sim, self._careers, self._affinity = sim, careers, affinity
        self._people, self._library, self._skills = people, affinity.library, subjects.skills
        self._births: Map[int, Birth] = Map(sim.journal)
        self._stamp: tuple[int, ...] = ()
        self._watching: dict[int, tuple[Cells, Floats, Floats]] = {}
        sim.state.add("growth.births", Section(self._dump, self._load))
        people.facet(UpbringingKeys, self._start)
        people.on_created.append(self._inherit)
        careers.on_shift.append(self._watch_player)
        sim.clock.at_midnight(WORK + 5, self._watch_parents)

    def age(self, person: Person) -> float | None:
        birth = self._births.get(person.index)
        return None if birth is None or birth.day is None else (self._sim.clock.day - birth.day) / YEAR

    def grown_on(self, index: int) -> float:
        """The day from which the person is no child."""
        birth = self._births.get(index)
        return -1 if birth is None or birth.day is None else birth.day + self._library.rules.adult_age * YEAR

    def all_grown_on(self) -> Floats:
        """`grown_on`, for everyone."""
        days = np.full(len(self._sim.persons.everyone), -1.0)
        days[list(self._births.data)] = [self.grown_on(index) for index in self._births.data]
        return days

    def absorb(self, person: Person, key: int, hours: float) -> None:
        """Hours of a paced skill, done or watched. They leave a mark on a child."""
        if self._sim.clock.day < self.grown_on(person.index):
            skills = self._skills
            row = skills.claim(person, key)
            skills.absorbed.cell[row] = self._absorbed(skills.absorbed.cell[row], hours)
            skills.absorptions += 1

    def absorb_all(self, rows: Ints, hours: Floats) -> None:
        """`absorb`, for claimed rows that are known to be children's."""
        skills = self._skills
        before = skills.absorbed.array[rows]
        after = skills.absorbed.array[rows] = self._absorbed(before, hours, MANY)
        skills.absorptions += not np.array_equal(before, after)

    def _absorbed(self, before: Any, hours: Any, on: Arithmetic = ONE) -> Any:
        rules = self._library.rules
        return on.maximum(before, on.minimum(before + hours, rules.max_absorbed * rules.absorb_hours))

    def _start(self, person: Person, entry: UpbringingKeys, is_new: bool) -> None:
        for id in entry.influences:
            self._people.check_named(person, "influence", id)
            self._affinity.put_under(person, id)
        if (entry.age is not None or entry.parents) and person.index not in self._births.data:
            persons, is_defined = self._sim.persons, person.id in self._people.table.items
            named = [id for id in entry.parents if not is_defined or self._people.check_named(person, "person", id)]
            parents = tuple(dict.fromkeys(persons.resolve(id).index for id in named))
            # Only in a file can someone be named as a parent before they exist.
            if self._descends_from(person, parents) if is_defined else person.index in parents:
                raise CallError(say.OWN_ANCESTOR(id=person.id))
            day = None if entry.age is None else float(self._sim.clock.day - entry.age * YEAR)
            self._births.put(person.index, Birth(day, parents))

    def _descends_from(self, person: Person, parents: tuple[int, ...]) -> bool:
        seen, waiting = set(parents), list(parents)
        while waiting:
            if birth := self._births.get(waiting.pop()):
                waiting += set(birth.parents) - seen
                seen.update(birth.parents)
        return person.index in seen

    def _inherit(self, created: list[Person]) -> None:
        """Parents come first, wherever they stand in a file."""
        births, everyone = self._births.data, self._sim.persons.everyone
        parents = {p.index: births[p.index].parents for p in created if p.index in births and births[p.index].parents}
        for index in TopologicalSorter(parents).static_order() if parents else ():
            distances = defaultdict[Subject, float](float)
            for parent in parents.get(index, ()):
                for subject, affinity in self._affinity.of_unusual(everyone[parent]).items():
                    distances[subject] += affinity - USUAL
            for subject, distance in distances.items():
                if distance:
                    row = subject.sheet.claim(everyone[index], subject.key)
                    subject.sheet.inherited.cell[row] = self._library.rules.heredity * distance / len(parents[index])

    def _children(self) -> list[tuple[Person, Birth]]:
        """Those in the game who have parents, and were children yesterday."""
        persons, yesterday = self._sim.persons, self._sim.clock.day - 1
        return [
            (persons.everyone[index], birth)
            for index, birth in self._births.data.items()
            if birth.parents and yesterday < self.grown_on(index) and persons.everyone[index].id in persons.present
        ]

    def _paced_in(self, job: Job) -> list[int]:
        return [node.key for node in job.learns if self._skills.subjects[node.id].paced]

    def _watch_player(self, job: Job) -> None:
        if keys := self._paced_in(job):
            for child, birth in self._children():
                for key in keys if 0 in birth.parents else ():
                    self.absorb(child, key, job.written.shift)

    def _watch_parents(self) -> None:
        if not (self._births.data and self._skills.paced):
            return
        careers, day = self._careers, self._sim.clock.day - 1
        # An undo of the sheet may have gone back to a day on which more people were children.
        stamp = self._births.version, careers.store.restores, careers.hirings, self._skills.store.restores
        if stamp != self._stamp:
            self._stamp, self._watching = stamp, {}
        if day % 7 not in self._watching:
            self._watching[day % 7] = self._find_watchers(day)
        cells, hours, grown = self._watching[day % 7]
        self.absorb_all(self._skills.claim_all(cells), hours * (day < grown))

    def _find_watchers(self, day: int) -> tuple[Cells, Floats, Floats]:
        persons, watched = self._sim.persons, dict[tuple[int, int], float]()
        for child, birth in self._children():
            for parent in (persons.everyone[index] for index in birth.parents if index):
                held = self._careers.current(parent) if parent.id in persons.present else None
                if held and (job := held[0]).works_on(day):
                    for key in self._paced_in(job):
                        watched[child.index, key] = watched.get((child.index, key), 0) + job.written.shift
        people, keys = np.array(list(watched), np.int64).reshape(-1, 2).T
        grown = np.array([self.grown_on(index) for index, _ in watched])
        return Cells(self._skills.store, people, keys), np.array(list(watched.values()), np.float64), grown

    def _dump(self) -> Any:
        everyone = self._sim.persons.everyone
        return {
            everyone[index].id: (birth.day, [everyone[parent].id for parent in birth.parents])
            for index, birth in sorted(self._births.data.items())
        }

    def _load(self, saved: Any, loading: LoadContext) -> None:
        index_of = loading.index_of
        for id, (day, parents) in msgspec.convert(saved, dict[str, tuple[float | None, list[str]]]).items():
            self._births.data[index_of[id]] = Birth(day, tuple(index_of[parent] for parent in parents))
