"""Everybody but the player works, and is promoted, at midnight and unasked."""

from functools import cached_property

import numpy as np

from ...kernel.clock import WORK
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...state import Cells, ColumnStore, Ints
from ..knowledge.crowd import Gate, Practice, pair_up
from ..knowledge.knowledge import Knowledge
from .careers import MONEY, Careers
from .definitions import PRACTICE_SHARE, Job


class Crew:
    """The workers who have a shift on some day of the week. It stands until someone is hired or leaves."""

    def __init__(self, knowledge: Knowledge, careers: Careers, jobs: list[Job], rows: Ints) -> None:
        self.rows = rows
        self.people = careers.store.person.array[rows].astype(np.intp)
        self.jobs = careers.store.key.array[rows].astype(np.intp) - 1
        members, items = pair_up(self.jobs, [len(job.learns) for job in jobs])
        keys = np.array([node.key for job in jobs for node in job.learns], np.intp)[items]
        hours = np.array([job.written.shift * PRACTICE_SHARE for job in jobs], np.float64)[self.jobs[members]]
        self.practice = Practice(knowledge.crowd, self.people[members], keys, hours)
        self.by_rank: _Ranked | None = None


class _Ranked:
    """What a crew's shift brings that depends on their ranks. It stands until someone is promoted."""

    def __init__(self, knowledge: Knowledge, jobs: list[Job], people: Ints, grades: Ints) -> None:
        scores = knowledge.scores
        kept = [
            [node.key for node, _ in rank.grounding if node.kind == "study" and node not in job.learns]
            for job in jobs
            for rank in job.ranks
        ]
        members, items = pair_up(grades, [len(keys) for keys in kept])
        self.kept = Cells(scores.store, people[members], np.array([k for keys in kept for k in keys], np.intp)[items])
        pay = np.array([rank.pay for job in jobs for rank in job.ranks], np.float64)[grades]
        self.pay = pay[pay != 0]
        if len(self.pay):
            self.money = scores.stats.stat(MONEY)
            self.purses = Cells(scores.stats.store, people[pay != 0], np.full(len(self.pay), self.money.key))


class Workforce:
    """A grade is a (job, rank), numbered through all jobs."""

    def __init__(self, sim: Sim) -> None:
        knowledge, careers = sim.system(Knowledge), sim.system(Careers)
        self._sim, self._knowledge, self._careers = sim, knowledge, careers
        self._stamp = (-1, -1, -1)
        self._crews: dict[tuple[bool, ...], Crew] = {}
        self._hopefuls: tuple[Ints, Ints, Gate] | None = None
        sim.clock.at_midnight(WORK, self._work)
        sim.clock.at_midnight(WORK + 10, self._promote)

    @cached_property
    def _jobs(self) -> list[Job]:
        return list(self._careers.jobs.values())

    def crew(self, day: int) -> Crew:
        """Those who have a shift on the day."""
        self._refresh()
        working = tuple(job.works_on(day) for job in self._jobs)
        if working not in self._crews:
            self._crews[working] = Crew(self._knowledge, self._careers, self._jobs, self._rows(working))
        return self._crews[working]

    def _refresh(self) -> None:
        careers = self._careers
        stamp = (careers.store.restores, careers.hirings, careers.promotions)
        if stamp != self._stamp:
            if stamp[:2] != self._stamp[:2]:
                self._crews.clear()
            for crew in self._crews.values():
                crew.by_rank = None
            self._stamp, self._hopefuls = stamp, None

    def _rows(self, jobs: tuple[bool, ...]) -> Ints:
        """The rows of those who hold one of these jobs, by person."""
        store = self._careers.store
        rows = store.in_order()
        people = store.person.array[rows]
        holding = store.spread(ColumnStore.by_key(jobs, False), rows) & (self._careers.rank.array[rows] > 0)
        return rows[holding & (people != 0) & self._sim.persons.here(people)]  # type: ignore[no-any-return]

    def _grades(self, rows: Ints) -> Ints:
        first = np.cumsum([0, 0, *(len(job.ranks) for job in self._jobs)])
        return first[self._careers.store.key.array[rows]] + self._careers.rank.array[rows] - 1  # type: ignore[no-any-return]

    def _work(self) -> None:
        sim, careers, knowledge = self._sim, self._careers, self._knowledge
        day = sim.clock.day - 1
        crew = self.crew(day)
        if not len(crew.rows):
            return
        ranked = crew.by_rank = crew.by_rank or _Ranked(knowledge, self._jobs, crew.people, self._grades(crew.rows))
        knowledge.crowd.practise(crew.practice, day)
        knowledge.crowd.refresh(ranked.kept, day)
        if len(ranked.pay):
            knowledge.scores.stats.modify_all(ranked.money, ranked.purses, ranked.pay)
        careers.store.touch_all()
        careers.shifts.array[crew.rows] += 1
        if sim.events.wanted("shiftWorked"):
            shifts, everyone = [(job.id, whole(job.written.shift)) for job in self._jobs], sim.persons.everyone
            people = crew.people.tolist()
            worked = [(*shifts[job], everyone[index].id) for index, job in zip(people, crew.jobs.tolist(), strict=True)]
            sim.events.emit_each("shiftWorked", worked, people)

    def _promote(self) -> None:
        self._refresh()
        careers, store = self._careers, self._careers.store
        rows, shifts, gate = self._hopefuls = self._hopefuls or self._find_hopefuls()
        if len(rows) and (served := careers.shifts.array[rows] >= shifts).any():
            for row in rows[served & gate.met()].tolist():
                person, job = self._sim.persons.everyone[store.person.cell[row]], self._jobs[store.key.cell[row] - 1]
                careers.place(person, job, careers.rank.cell[row] + 1)

    def _find_hopefuls(self) -> tuple[Ints, Ints, Gate]:
        """Those with a rank above them, and the shifts and knowledge that it asks."""
        above = [rank for job in self._jobs for rank in (*job.ranks[1:], None)]
        rows = self._rows((True,) * len(self._jobs))
        rows = rows[np.array([rank is not None for rank in above], np.bool_)[self._grades(rows)]]
        grades, people = self._grades(rows), self._careers.store.person.array[rows]
        shifts = np.array([rank.shifts if rank else 0 for rank in above], np.int64)[grades]
        return (
            rows,
            shifts,
            Gate(self._knowledge.scores, people, grades, [rank.needs if rank else () for rank in above]),
        )
