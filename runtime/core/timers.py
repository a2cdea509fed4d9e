"""Events that are set for later. They are saved, and wait while their mod is off."""

from __future__ import annotations

import heapq
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from ..errors import CallError, LimitError
from ..sentences import scripts as say
from ..sentences import values
from ..state import Map
from .clock import minutes_in
from .plain import Packed, pack
from .sections import Restoring, Section

if TYPE_CHECKING:
    from .sim import Sim

_NEVER, _LONGEST = 2**62, 2**52


class Timer(msgspec.Struct, frozen=True, gc=False):
    due: int
    every: int
    event: str
    mod: str
    args: tuple[Any, ...]

    @property
    def size(self) -> int:
        return sum(map(len, self.args))


class Timers:
    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self._timers: Map[int, Timer] = Map(sim.journal)
        self._count: Map[str, int] = Map(sim.journal)
        self._heap: list[tuple[int, int]] = []
        self._restores = -1
        sim.sections["timers"] = Section(self._dump, self._load)

    def set(self, hours: float, event: str, args: tuple[Any, ...], repeats: bool) -> int:
        sim = self._sim
        if hours * 60 < 1 - 1e-9:
            raise CallError(values.TIMER_TOO_SHORT)
        if len(self._timers.data) >= sim.limits.timers:
            raise LimitError(say.TOO_MANY_TIMERS(event=event, timers=sim.limits.timers))
        minutes, id = min(minutes_in(hours), _LONGEST), self._count.get("made", 0) + 1
        timer = Timer(sim.clock.now + minutes, minutes if repeats else 0, event, sim.mod, tuple(map(pack, args)))
        sim.variables.charge(timer.mod, timer.size)
        self._count.put("made", id)
        self._schedule(id, timer)
        return id

    def cancel(self, id: int) -> bool:
        timer = self._timers.get(id)
        if timer is None or timer.mod not in self._sim.mods:
            return False
        self._sim.variables.charge(timer.mod, -timer.size)
        self._timers.drop(id)
        return True

    def next_due(self) -> int:
        timers, heap = self._timers, self._heap
        if self._restores != timers.restores or len(heap) > 2 * len(timers.data) + 64:
            heap[:] = sorted((timer.due, id) for id, timer in timers.data.items() if timer.mod in self._sim.mods)
            self._restores = timers.restores
        while heap:
            due, id = heap[0]
            if (timer := timers.get(id)) and timer.due == due:
                return due
            heapq.heappop(heap)
        return _NEVER

    def fire(self) -> None:
        """Raise the event of each timer that is due. One that is long overdue fires once."""
        sim, now = self._sim, self._sim.clock.now
        while self.next_due() <= now:
            id = self._heap[0][1]
            timer = self._timers.data[id]
            if timer.every:
                due = now + timer.every - (now - timer.due) % timer.every
                self._schedule(id, msgspec.structs.replace(timer, due=due))
            else:
                self.cancel(id)
            sim.events.emit(timer.event, *timer.args)
            sim.events.settle()

    def _schedule(self, id: int, timer: Timer) -> None:
        self._timers.put(id, timer)
        heapq.heappush(self._heap, (timer.due, id))

    def _dump(self) -> Any:
        pending = {
            str(id): msgspec.structs.asdict(timer) | {"args": [arg.tagged() for arg in timer.args]}
            for id, timer in self._timers.data.items()
        }
        return {"made": self._count.get("made", 0), "pending": pending}

    def _load(self, saved: Any, restoring: Restoring) -> None:
        made = self._count.data["made"] = msgspec.convert(
            saved["made"], Annotated[int, msgspec.Meta(ge=0, le=_LONGEST)]
        )
        for id, timer in msgspec.convert(saved["pending"], dict[str, Timer]).items():
            if not (0 <= timer.due < _NEVER and 0 <= timer.every <= _LONGEST and 0 < int(id) <= made):
                raise ValueError(f"timer {id} is out of range")
            args = tuple(Packed.of(arg, restoring.person) for arg in timer.args)
            timer = msgspec.structs.replace(timer, event=restoring.id("events", timer.event), args=args)
            self._timers.data[int(id)] = timer
            self._sim.variables.sizes.data[timer.mod] = self._sim.variables.sizes.get(timer.mod, 0) + timer.size
