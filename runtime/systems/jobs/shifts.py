"""The player's shift."""

from contextlib import ExitStack

from ...kernel.clauses import EffectContext
from ...kernel.clock import DAY, minutes_in
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...text import common
from ..actions.effects import objection, perform
from ..knowledge.knowledge import Knowledge
from . import messages as say
from .careers import MONEY, Careers
from .definitions import PRACTICE_SHARE, Job


class PlayerShifts:
    """The player works when they choose to, hour by hour, and with the job's conditions and effects."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._careers, self._knowledge = sim, sim.system(Careers), sim.system(Knowledge)

    def why(self) -> str | None:
        """Why the player cannot work now. Before START, the conditions are tested as if it had come."""
        sim, player = self._sim, self._sim.persons.everyone[0]
        if (held := self._careers.current(player)) is None:
            return say.NO_JOB
        job = held[0]
        day, early = self._next_shift(job)
        if not job.works_on(day):
            return say.DAY_OFF(job=job.name, day=common.WEEKDAYS[day % 7])
        if self._careers.player.get("worked") == day:
            return say.ALREADY_WORKED
        if job.written.start is not None and sim.clock.now > day * DAY + job.last_start:
            hour, minute = divmod(minutes_in(job.start), 60)
            return say.TOO_LATE(hour=hour, minute=minute)
        context = EffectContext(player, job.mod, job.written.shift)
        with sim.clock.pretending(sim.clock.now + early) if early else ExitStack():
            return sim.clauses.unmet(job.written.conditions, player) or objection(sim, job.written.effects, context)

    def work(self) -> str | None:
        return self.why() or self._sim.atomic(self._wait_and_work)

    def _next_shift(self, job: Job) -> tuple[int, int]:
        """The day whose shift the player would work, and the minutes until it starts."""
        clock = self._sim.clock
        if job.written.start is None:
            return clock.day, 0
        if clock.now % DAY + DAY <= job.last_start and self._is_unworked(job, clock.day - 1):
            return clock.day - 1, 0  # a little late for a shift that began just before midnight
        return clock.day, max(0, clock.day * DAY + minutes_in(job.start) - clock.now)

    def _is_unworked(self, job: Job, day: int) -> bool:
        return job.works_on(day) and self._careers.player.get("worked") != day

    def _wait_and_work(self) -> str | None:
        clock, held = self._sim.clock, self._careers.current(self._sim.persons.everyone[0])
        assert held
        job, rank, _ = held
        day, early = self._next_shift(job)
        clock.check(0)
        if early:
            clock.advance(early)
            return self.work()  # asked afresh, as anything may have happened meanwhile
        self._careers.player.put("worked", day)
        self._work(job, rank)
        return None

    def _work(self, job: Job, rank: int) -> None:
        sim, careers, scores, player = self._sim, self._careers, self._knowledge.scores, self._sim.persons.everyone[0]
        hours = whole(job.written.shift)
        lessons = [(node, 0 if scores.closed(player, node) else hours * PRACTICE_SHARE) for node in job.learns]
        with ExitStack() as shields:
            for node in job.learns:
                shields.enter_context(self._knowledge.crowd.shielding(player, node))
            perform(sim, job.written.effects, EffectContext(player, job.mod, hours))
        for node, practice in lessons:
            scores.learn(player, node, practice, is_open=True)
        if pay := job.ranks[rank - 1].pay:
            scores.stats.modify(player, scores.stats.stat(MONEY), pay)
        row = careers.store.claim(player.index, job.key)
        careers.shifts.cell[row] += careers.rank.cell[row] == rank  # a handler may have moved them meanwhile
        for worked in careers.on_shift:
            worked(job)
        sim.events.emit("shiftWorked", job.id, hours, player.id)
