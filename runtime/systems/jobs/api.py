"""The `Jobs` table."""

from msgspec import Struct

from ...kernel.api import Api, Outcome, command, query
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Ordinal, Who
from .careers import Careers, application_scene
from .definitions import Job, JobId
from .shifts import PlayerShifts


class RankInfo(Struct, frozen=True):
    """A rank as mods define it. `requires` is the rank's own. `shifts` must be worked at the rank below."""

    name: str
    pay: float
    requires: tuple[str, ...]
    shifts: int


class JobInfo(Struct, frozen=True):
    """A job as mods define it. `apply` is the full id of the scene in which the player applies for it."""

    id: str
    name: str
    text: str
    mod: str
    shift: float
    days: tuple[str, ...]
    requires: tuple[str, ...]
    learns: tuple[str, ...]
    ranks: list[RankInfo]
    apply: str | None
    where: str | None
    start: float | None


class JobsApi(Api, table="Jobs"):
    """The catalogue of jobs, and who holds them. Everybody but the player works and is promoted unasked."""

    def __init__(self, sim: Sim) -> None:
        careers = sim.system(Careers)
        super().__init__(sim)
        self._careers, self._shifts = careers, sim.system(PlayerShifts)

    @query
    def all(self) -> list[JobInfo]:
        """Every job, in load order."""
        return [_info(self.sim, job) for job in self._careers.jobs.values()]

    @query
    def get(self, id: JobId) -> JobInfo | None:
        """The definition, or nil."""
        job = self._careers.jobs.get(id)
        return _info(self.sim, job) if job else None

    @query
    def current(self, person: Who = None) -> tuple[str, int] | None:
        """The job's id and the rank, from 1; or nil."""
        held = self._careers.current(self.sim.persons.resolve(person))
        return (held[0].id, held[1]) if held else None

    @query
    def why(self, id: JobId, rank: Ordinal = 1, person: Who = None) -> str | None:
        """Nil if the person meets what the rank asks, else the first thing lacking."""
        return self._careers.why(id, rank, self.sim.persons.resolve(person))

    @query
    def shifts(self, person: Who = None) -> int:
        """The shifts worked at the present rank."""
        held = self._careers.current(self.sim.persons.resolve(person))
        return held[2] if held else 0

    @query
    def cannot_work(self) -> str | None:
        """Nil if the player could work a shift now, else why not."""
        return self._shifts.why()

    @command
    def hire(self, id: JobId, person: Who = None) -> Outcome:
        """Take the job at its first rank, leaving any other."""
        return Outcome.unless(self._careers.hire(id, self.sim.persons.resolve(person)))

    @command
    def promote(self, person: Who = None) -> Outcome:
        """Go up one rank."""
        return Outcome.unless(self._careers.promote(self.sim.persons.resolve(person)))

    @command
    def quit(self, person: Who = None) -> Outcome:
        """Leave the job."""
        return Outcome.unless(self._careers.quit(self.sim.persons.resolve(person)))

    @command
    def work(self) -> Outcome:
        """The player's shift: once a day, on the job's days and under its CONDITIONS. It first waits for START."""
        return Outcome.unless(self._shifts.work())


def _info(sim: Sim, job: Job) -> JobInfo:
    written = job.written
    ranks = [
        RankInfo(rank.name, whole(rank.pay), own.requires, rank.shifts)
        for rank, own in zip(job.ranks, written.ranks, strict=True)
    ]
    start = None if written.start is None else whole(written.start)
    shift, apply = whole(written.shift), application_scene(sim, written.apply, job.mod)
    return JobInfo(
        job.id,
        job.name,
        written.text,
        job.mod,
        shift,
        written.days,
        written.requires,
        written.learns,
        ranks,
        apply,
        written.where,
        start,
    )
