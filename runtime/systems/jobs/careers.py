"""Who holds which job at which rank, and one person's steps: hiring, promotion and quitting."""

from collections.abc import Callable
from typing import Any

import msgspec

from ...errors import CallError
from ...kernel.clauses import Condition
from ...kernel.definitions import DefinitionTable
from ...kernel.persistence import LoadContext, Section, dump_columns
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.shapes import Ordinal, Record
from ...state import ColumnStore, Ints, Map, np
from ...text import suggestion
from ..knowledge.knowledge import Knowledge
from ..people.people import People
from . import messages as say
from .definitions import Job, JobDef, JobId, build
from .saved_ranks import SavedRanks

MONEY = "money"


class JobCondition(Condition, frozen=True):
    job: JobId
    rank: Ordinal = 1


class JobKeys(Record, frozen=True):
    job: JobId | None = None
    rank: Ordinal = 1


def application_scene(sim: Sim, name: str | None, mod: str) -> str | None:
    """The full id of an `APPLY` scene. A name that finds no scene stays as it is, so that running it says why."""
    try:
        return name and sim.scenes.resolve(name, mod)
    except CallError:
        return name


class Careers:
    """Everyone's jobs. A row is a job that they hold, unless its `rank` is 0. `shifts` are those worked at that rank.

    The row of a job whose mod is off stays, and does not count. `since`, the minute of hiring, settles which job
    is kept if that mod returns to find another. `hirings` and `promotions` count changes, for derived indexes.
    """

    def __init__(self, sim: Sim) -> None:
        people, knowledge = sim.system(People), sim.system(Knowledge)
        self._sim, self._knowledge, self._scores = sim, knowledge, knowledge.scores
        self.table = sim.definitions.add(DefinitionTable(JobDef, "Jobs", None, key="ID"), ".lua")
        self._people = people
        self.jobs: dict[str, Job] = {}
        self.store = ColumnStore(sim.journal)
        self.rank, self.shifts, self.since = (self.store.column("int64") for _ in range(3))
        self._saved_ranks = SavedRanks(self.store, self.rank, self.jobs, sim.reports)
        self.player: Map[str, int] = Map(sim.journal)  # "worked" is the day of their last shift
        # Each hears of the person, their next job, and whether it is in play rather than while they are set up.
        self.before_change: list[Callable[[Person, Job | None, bool], None]] = []
        self.hirings = self.promotions = 0
        self.on_shift: list[Callable[[Job], None]] = []  # once the player has worked one
        sim.registry.ids["job"] = self.table.origins
        sim.registry.renamable["jobs"] = "job"
        sim.events.declared |= {"jobChanged": "jobId, rank, personId", "shiftWorked": "id, hours, personId"}
        sim.state.add("jobs", Section(self._dump, self._load))
        sim.registry.on_scripted.append(self._define)
        sim.clauses.condition("JOB", JobCondition, self._unmet)
        people.facet(JobKeys, self._start)

    def current(self, person: Person) -> tuple[Job, int, int] | None:
        """The job, the rank and the shifts worked at it."""
        for key, row in self.store.rows_of[person.index].items():
            if self.rank.cell[row] and (job := self.jobs.get(self.store.ids[key])):
                return job, self.rank.cell[row], self.shifts.cell[row]
        return None

    def ever_held(self, person: Person) -> list[Job]:
        """The jobs that the person has held since the game was opened."""
        return [job for key in self.store.rows_of[person.index] if (job := self.jobs.get(self.store.ids[key]))]

    def why(self, id: str, rank: int, person: Person) -> str | None:
        """What the rank still asks."""
        job = self.jobs.get(id)
        if job is None:
            return say.NO_SUCH_JOB(id=id, hint=suggestion(id, self.jobs))
        if rank > len(job.ranks):
            return say.NO_SUCH_RANK(job=job.name, rank=rank)
        return self._scores.unmet(person, job.ranks[rank - 1].needs) or self.shifts_short(job, rank, person)

    def shifts_short(self, job: Job, rank: int, person: Person) -> str | None:
        held = self.current(person)
        held_rank, worked = held[1:] if held and held[0] is job else (0, 0)
        asked, worked = job.ranks[rank - 1].shifts, worked if held_rank == rank - 1 else 0
        if rank == 1 or held_rank >= rank or worked >= asked:
            return None
        return say.NEEDS_SHIFTS(n=asked, rank=job.ranks[rank - 2].name, worked=worked)

    def hire(self, id: str, person: Person) -> str | None:
        held = self.current(person)
        if held and held[0].id == id:
            return say.ALREADY_HIRED(job=held[0].name)
        if (why := self.why(id, 1, person)) is None:
            self.place(person, self.jobs[id], 1)
        return why

    def promote(self, person: Person) -> str | None:
        if (held := self.current(person)) is None:
            return say.NO_JOB
        job, rank, _ = held
        if rank == len(job.ranks):
            return say.TOP_RANK(rank=job.ranks[-1].name)
        if (why := self.why(job.id, rank + 1, person)) is None:
            self.place(person, job, rank + 1)
        return why

    def promote_all(self, rows: Ints) -> None:
        """Move these rows up a rank, in a phase of midnight, with no questions asked."""
        if not len(rows):
            return
        self.store.touch_all()
        self.rank.array[rows] += 1
        self.shifts.array[rows] = 0
        self.promotions += 1
        if self._sim.events.wanted("jobChanged"):
            people, jobs = self.store.person.array[rows], map(self.store.ids.__getitem__, self.store.key.array[rows])
            changes = zip(jobs, self.rank.array[rows].tolist(), self._sim.persons.ids(people), strict=True)
            self._sim.events.emit_each("jobChanged", changes, people.tolist())

    def quit(self, person: Person) -> str | None:
        if self.current(person) is None:
            return say.NO_JOB
        self.place(person, None, 0)
        return None

    def place(self, person: Person, job: Job | None, rank: int, silently: bool = False) -> None:
        """Put the person in the job at the rank, or out of work, with no questions asked."""
        held = self.current(person)
        stays = held is not None and held[0] is job
        for hear in () if stays else self.before_change:
            hear(person, job, not silently)
        if held and not stays:
            row = self.store.claim(person.index, held[0].key)
            self.rank.cell[row] = 0
        if job:
            row = self.store.claim(person.index, job.key)
            self.rank.cell[row], self.shifts.cell[row] = rank, 0
            if not stays:
                self.since.cell[row] = self._sim.clock.now
        self.hirings += not stays
        self.promotions += 1
        if not silently:
            self._sim.events.emit("jobChanged", job.id if job else None, rank, person.id, about=person.index)

    def _define(self) -> None:
        for id in self.table.items:
            self.jobs[id] = build(self.table, id, self.store.key_of(id), self._knowledge.tree)

    def _unmet(self, condition: JobCondition, person: Person) -> str | None:
        job, held, rank = self.jobs.get(condition.job), self.current(person), condition.rank
        if held and held[0] is job and held[1] >= rank:
            return None
        if job is None or rank == 1:
            return say.NEEDS_JOB(job=job.name if job else condition.job)
        return say.NEEDS_RANK(job=job.name, rank=job.ranks[rank - 1].name if rank <= len(job.ranks) else rank)

    def _start(self, person: Person, entry: JobKeys, is_new: bool) -> None:
        if entry.job is None or (not is_new and self.current(person)):
            return
        is_in_a_file = person.id in self._people.table.items
        if is_in_a_file and entry.job not in self.jobs:
            return  # the loader has warned of it
        self._sim.registry.require("job", entry.job)
        job = self.jobs[entry.job]
        rank = min(entry.rank, len(job.ranks))
        # A mod that shortens a ladder cannot know of everyone whom other mods put on it.
        if rank < entry.rank and not (is_in_a_file and len(self.table.origins[job.id]) > 1):
            raise CallError(say.NO_SUCH_RANK(job=job.name, rank=entry.rank))
        self.place(person, job, rank, silently=True)
        for node, score in job.ranks[rank - 1].grounding:
            self._knowledge.give(person, node, score)

    def _dump(self) -> Any:
        rows = self.store.in_order()
        rows = rows[self.rank.array[rows] > 0]
        ranks, ladders = self._saved_ranks.dump(rows)
        columns = {"rank": ranks, "shifts": self.shifts.array, "since": self.since.array}
        held = dump_columns(self._sim.persons, self.store, rows, columns)
        return {"held": held, "ranks": ladders, "playerWorked": self.player.get("worked")}

    def _load(self, saved: Any, loading: LoadContext) -> None:
        if saved["playerWorked"] is not None:
            self.player.data["worked"] = msgspec.convert(saved["playerWorked"], int)
        store = self.store
        loading.store(store, saved["held"], "jobs", {"rank": (1, 2**31), "shifts": (0, 2**31), "since": (0, 2**53)})
        top = store.spread(ColumnStore.by_key([len(job.ranks) for job in self.jobs.values()], 0), slice(store.size))
        self._saved_ranks.load(saved.get("ranks", {}), loading)
        rows = np.flatnonzero(top)
        rows = rows[np.lexsort((self.since.array[rows], store.person.array[rows]))]
        for row in rows[:-1][np.diff(store.person.array[rows]) == 0].tolist():
            self.rank.cell[row] = 0
            name = self._sim.persons.everyone[store.person.cell[row]].name
            self._sim.reports.warn("job-replaced", say.JOB_REPLACED(name=name, job=store.ids[store.key.cell[row]]))
