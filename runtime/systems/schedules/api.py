"""The `Schedules` table."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from ...kernel.api import Api, query
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Who
from ..jobs.careers import Careers
from ..world.world import World
from .schedules import Schedules


class Haunt(Struct, frozen=True):
    """A room that someone is usually in, and its name. A home has no days and no hours."""

    room: str
    name: str
    kind: Literal["habit", "work", "home"]
    days: tuple[str, ...] = ()
    start: float | None = field(default=None, name="from")
    end: float | None = field(default=None, name="to")


class SchedulesApi(Api, table="Schedules"):
    """People's routines. `World:locate` and `World:people` say where they are now."""

    def __init__(self, sim: Sim) -> None:
        self._schedules, self._careers, self._world = sim.system(Schedules), sim.system(Careers), sim.system(World)
        super().__init__(sim)

    @query
    def usual(self, person: Who = None) -> list[Haunt]:
        """Their habits, their workplace and their home. The first that fits the clock is where they are."""
        who, rooms = self.sim.persons.resolve(person), self._world.things.rooms
        plan, held = self._schedules.plan(who), self._careers.current(who)
        found = [Haunt(it.room, "", "habit", it.days, whole(it.start), whole(it.end)) for it in plan.schedule]
        if held and (job := held[0]).written.where:
            end = whole(end if (end := job.start + job.written.shift) <= 24 else end - 24)
            found.append(Haunt(job.written.where, "", "work", job.written.days, whole(job.start), end))
        found.append(Haunt(plan.home or "", "", "home"))
        return [replace(haunt, name=rooms[haunt.room].name or haunt.room) for haunt in found if haunt.room in rooms]
