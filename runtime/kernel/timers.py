"""Events that are set for later. They are saved, and wait while their mod is off."""

import heapq
import math
from typing import Annotated, Any

import msgspec

from ..errors import CallError, LimitError
from ..schema import messages as values
from ..schema.codec import Packed, pack
from ..state import Map
from . import messages as say
from .clock import NEVER, Clock
from .core import Core
from .events import Events
from .persistence import LoadContext, Section
from .variables import Variables

_LONGEST = 2**52
_DIGITS = 9  # of a minute: enough to keep time, and few enough to drop a float's error


class Timer(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """An event that is set for the minute `due`, and then `every` so many minutes unless that is 0.

    `rest` is the part of a minute that rounding took from `due`. It goes toward the next time, so that none is lost.
    """

    due: int
    every: int | float
    event: str
    mod: str
    args: tuple[Any, ...]
    rest: float = 0.0

    @property
    def size(self) -> int:
        return sum(map(len, self.args))


def _rounded(minutes: float) -> tuple[int, float]:
    nearest = math.floor(minutes + 0.5)
    return nearest, round(minutes - nearest, _DIGITS) + 0.0


class Timers:
    """The pending timers, by id."""

    def __init__(self, core: Core, clock: Clock, events: Events, variables: Variables) -> None:
        self._core, self._clock, self._events, self._variables = core, clock, events, variables
        clock.add_alarm(self.next_due, self.fire)
        self._timers: Map[int, Timer] = Map(core.journal)
        self._count: Map[str, int] = Map(core.journal)
        self._heap: list[tuple[int, int]] = []
        self._restores = -1
        core.state.add("timers", Section(self._dump, self._load))

    def set(self, hours: float, event: str, args: tuple[Any, ...], repeats: bool) -> int:
        core = self._core
        if hours * 60 < 1 - 1e-9:
            raise CallError(values.TIMER_TOO_SHORT)
        if len(self._timers.data) >= core.limits.timers:
            raise LimitError(say.TOO_MANY_TIMERS(event=event, timers=core.limits.timers))
        (minutes, rest), id = _rounded(min(hours * 60, _LONGEST)), self._count.get("made", 0) + 1
        timer = Timer(self._clock.now + minutes, 0, event, core.context.mod, tuple(map(pack, args)))
        if repeats:
            timer = msgspec.structs.replace(timer, every=minutes + rest if rest else minutes, rest=rest)
        self._variables.charge(timer.mod, timer.size)
        self._count.put("made", id)
        self._schedule(id, timer)
        return id

    def cancel(self, id: int) -> bool:
        timer = self._timers.get(id)
        if timer is None or timer.mod not in self._core.registry.mods:
            return False
        self._variables.charge(timer.mod, -timer.size)
        self._timers.drop(id)
        return True

    def next_due(self) -> int:
        timers, heap = self._timers, self._heap
        if self._restores != timers.restores or len(heap) > 2 * len(timers.data) + 64:
            heap[:] = sorted(
                (timer.due, id) for id, timer in timers.data.items() if timer.mod in self._core.registry.mods
            )
            self._restores = timers.restores
        while heap:
            due, id = heap[0]
            if (timer := timers.get(id)) and timer.due == due:
                return due
            heapq.heappop(heap)
        return NEVER

    def fire(self) -> None:
        """Raise the event of each timer that is due. One that is long overdue fires once."""
        now = self._clock.now
        while self.next_due() <= now:
            id = self._heap[0][1]
            timer = self._timers.data[id]
            if timer.every:
                missed = (now - timer.due) // timer.every
                ahead, rest = _rounded(timer.rest + (missed + 1) * timer.every)
                self._schedule(id, msgspec.structs.replace(timer, due=max(timer.due + ahead, now + 1), rest=rest))
            else:
                self.cancel(id)
            self._events.emit(timer.event, *timer.args)
            self._events.settle()

    def _schedule(self, id: int, timer: Timer) -> None:
        self._timers.put(id, timer)
        heapq.heappush(self._heap, (timer.due, id))

    def _dump(self) -> Any:
        pending = {
            str(id): msgspec.to_builtins(msgspec.structs.replace(timer, args=()))
            | {"args": [arg.tagged() for arg in timer.args]}
            for id, timer in self._timers.data.items()
        }
        return {"made": self._count.get("made", 0), "pending": pending}

    def _load(self, saved: Any, loading: LoadContext) -> None:
        made = self._count.data["made"] = msgspec.convert(
            saved["made"], Annotated[int, msgspec.Meta(ge=0, le=_LONGEST)]
        )
        for id, timer in msgspec.convert(saved["pending"], dict[str, Timer]).items():
            if not (
                0 <= timer.due < NEVER and 0 <= timer.every <= _LONGEST and abs(timer.rest) <= 1 and 0 < int(id) <= made
            ):
                raise ValueError(f"timer {id} is out of range")
            args = tuple(Packed.of(arg, loading.person) for arg in timer.args)
            timer = msgspec.structs.replace(
                timer, event=loading.id("events", timer.event), mod=loading.mod(timer.mod), args=args
            )
            self._timers.data[int(id)] = timer
            self._variables.sizes.data[timer.mod] = self._variables.sizes.get(timer.mod, 0) + timer.size
