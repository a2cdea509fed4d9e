"""Everybody but the player works, and is promoted, at midnight and unasked."""

from functools import cached_property

from ...kernel.clock import DAY, START, WORK, minutes_in
from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Ordinal
from ...state import Cells, ColumnStore, Ints, Map, np
from ..knowledge.crowd import Gate, Practice, pair_up
from ..knowledge.knowledge import Knowledge
from .careers import MONEY, Careers
from .definitions import PRACTICE_SHARE, Job


class Crew:
    """People who work a shift on the same day, each with the place of their job in load order."""

    def __init__(self, knowledge: Knowledge, jobs: list[Job], people: Ints, places: Ints) -> None:
        self.people, self.jobs = people.astype(np.intp), places.astype(np.intp)
        members, items = pair_up(self.jobs, [len(job.learns) for job in jobs])
        keys = np.array([node.key for job in jobs for node in job.learns], np.intp)[items]
        hours = np.array([job.written.shift * PRACTICE_SHARE for job in jobs], np.float64)[self.jobs[members]]
        self.practice = Practice(knowledge.crowd, self.people[members], keys, hours)
        self.by_rank: _Ranked | None = None


class _Ranked:
    """What a crew's shift brings that depends on their ranks. It is kept until someone is promoted."""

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
    """The nightly shifts and promotions. A grade is a (job, rank), numbered through all jobs.

    A day's shift goes to whoever held the job in time to work it, even if they have left since.
    """

    def __init__(self, sim: Sim) -> None:
        knowledge, careers = sim.system(Knowledge), sim.system(Careers)
        self._sim, self._knowledge, self._careers = sim, knowledge, careers
        self._stamp = (-1, -1, -1)
        self._crews: dict[tuple[bool, ...], tuple[Ints, Crew]] = {}  # with their rows, by which jobs have a shift
        self._last_hired = 0
        self._hopefuls: tuple[Ints, Ints, Gate] | None = None
        # The rank of each person who has left a job today, after its shift.
        self._leavers: Map[tuple[int, str], int] = sim.state.map("jobs.leavers", [PERSON, "jobs"], Ordinal)
        careers.before_change.append(self._note_leaver)
        sim.clock.at_midnight(WORK, self._work)
        sim.clock.at_midnight(WORK + 10, self._promote)

    @cached_property
    def _jobs(self) -> list[Job]:
        return list(self._careers.jobs.values())

    @cached_property
    def _first_grades(self) -> Ints:
        return np.cumsum([0, *(len(job.ranks) for job in self._jobs)])

    def _refresh(self) -> None:
        careers = self._careers
        stamp = (careers.store.restores, careers.hirings, careers.promotions)
        if stamp != self._stamp:
            if stamp[:2] != self._stamp[:2]:
                self._crews.clear()
                self._last_hired = int(careers.since.array[: careers.store.size].max())
            for _, crew in self._crews.values():
                crew.by_rank = None
            self._stamp, self._hopefuls = stamp, None

    def _rows(self, jobs: tuple[bool, ...]) -> Ints:
        """The rows of those who hold one of these jobs, by person."""
        store = self._careers.store
        rows = store.in_order()
        people = store.person.array[rows]
        holding = store.spread(ColumnStore.by_key(jobs, False), rows) & (self._careers.rank.array[rows] > 0)
        return rows[holding & (people != 0) & self._sim.persons.here(people)]  # type: ignore[no-any-return]

    def _crew_of(self, rows: Ints) -> Crew:
        store = self._careers.store
        return Crew(self._knowledge, self._jobs, store.person.array[rows], store.key.array[rows] - 1)

    def _grades(self, rows: Ints) -> Ints:
        careers = self._careers
        return self._first_grades[careers.store.key.array[rows] - 1] + careers.rank.array[rows] - 1  # type: ignore[no-any-return]

    def _note_leaver(self, person: Person, _: Job | None, in_play: bool) -> None:
        careers, clock = self._careers, self._sim.clock
        if not (in_play and person.index and (held := careers.current(person)) and held[0].works_on(clock.day)):
            return
        (job, rank, _shifts), midnight = held, clock.day * DAY
        since = careers.since.cell[careers.store.rows_of[person.index][job.key]]
        began = max(midnight + minutes_in(job.start), since if job.written.start is None else 0)
        if since <= max(midnight + job.last_start, START) and began + minutes_in(job.written.shift) <= clock.now:
            self._leavers.put((person.index, job.id), rank)

    def _work(self) -> None:
        self._refresh()
        careers, day = self._careers, self._sim.clock.day - 1
        working = tuple(job.works_on(day) for job in self._jobs)
        if working not in self._crews:
            self._crews[working] = (rows := self._rows(working)), self._crew_of(rows)
        rows, crew = self._crews[working]
        if self._last_hired > max(day * DAY, START) or self._leavers.data:
            last_starts = np.array([max(day * DAY + job.last_start, START) for job in self._jobs], np.int64)
            excused = (careers.since.array[rows] > last_starts[crew.jobs]) | np.isin(
                crew.people, self._pay_leavers(day)
            )
            if excused.any():
                crew = self._crew_of(rows := rows[~excused])
        if len(rows):
            crew.by_rank = crew.by_rank or _Ranked(self._knowledge, self._jobs, crew.people, self._grades(rows))
            self._work_shift(crew, crew.by_rank, day)
            careers.store.touch_all()
            careers.shifts.array[rows] += 1

    def _pay_leavers(self, day: int) -> list[int]:
        """Gives who they are, as nobody has two shifts in a day."""
        persons, left = self._sim.persons, dict[int, tuple[int, int]]()
        for (index, id), rank in sorted(self._leavers.data.items()):
            self._leavers.drop((index, id))
            if (job := self._careers.jobs.get(id)) and persons.everyone[index].id in persons.present:
                left[index] = job.key - 1, min(rank, len(job.ranks))
        if left:
            places, ranks = np.array([*left.values()]).T
            crew = Crew(self._knowledge, self._jobs, np.array([*left]), places)
            grades = self._first_grades[places] + ranks - 1
            self._work_shift(crew, _Ranked(self._knowledge, self._jobs, crew.people, grades), day)
        return [*left]

    def _work_shift(self, crew: Crew, ranked: _Ranked, day: int) -> None:
        sim, knowledge = self._sim, self._knowledge
        knowledge.crowd.practise(crew.practice, day)
        knowledge.crowd.refresh(ranked.kept, day)
        if len(ranked.pay):
            knowledge.scores.stats.modify_all(ranked.money, ranked.purses, ranked.pay)
        if sim.events.wanted("shiftWorked"):
            shifts, everyone = [(job.id, whole(job.written.shift)) for job in self._jobs], sim.persons.everyone
            people = crew.people.tolist()
            worked = [(*shifts[job], everyone[index].id) for index, job in zip(people, crew.jobs.tolist(), strict=True)]
            sim.events.emit_each("shiftWorked", worked, people)

    def _promote(self) -> None:
        self._refresh()
        rows, shifts, gate = self._hopefuls = self._hopefuls or self._find_hopefuls()
        if len(rows) and (served := self._careers.shifts.array[rows] >= shifts).any():
            self._careers.promote_all(rows[served & gate.met()])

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
