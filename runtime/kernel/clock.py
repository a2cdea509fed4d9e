"""Game time, in whole minutes, and what happens as it passes."""

import gc
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from ..errors import CallError, LimitError
from ..state import Map
from . import messages as say
from .core import Core
from .events import Events
from .persistence import Section

DAY = 24 * 60
START = 8 * 60  # the minute at which a new game begins
NEVER = 2**62

# Landmarks in the order of a midnight. A system picks a number before, between or after them.
WORK, DECAY = 100, 500


def minutes_in(hours: float) -> int:
    return math.floor(hours * 60 + 0.5)


class Clock:
    """Game time. `loaded_day` is the day on which the game was loaded; `passed` counts one command's minutes."""

    def __init__(self, core: Core, events: Events) -> None:
        self._core, self._events = core, events
        self._alarms: list[tuple[Callable[[], int], Callable[[], None]]] = []
        self._state: Map[str, Any] = Map(core.journal)
        self.time = self._state.data  # for the hottest paths, where a property costs too much
        self.time.update(minute=START, day=0, carry=0.0)
        self._phases: list[tuple[int, Callable[[], None]]] = []
        self.loaded_day = self.passed = 0
        core.state.add(
            "clock", Section(lambda: {"minute": self.now, "carry": self.time["carry"]}, self._load, is_required=True)
        )
        self._events.declared["dayStarted"] = "day"

    @property
    def now(self) -> int:
        return self.time["minute"]  # type: ignore[no-any-return]

    @property
    def day(self) -> int:
        return self.time["day"]  # type: ignore[no-any-return]

    @property
    def hour(self) -> float:
        return self.now % DAY / 60

    def at_midnight(self, order: int, change: Callable[[], None]) -> None:
        """Register a nightly update that runs for everyone at once. When it runs, `day` is already the new day."""
        self._phases.append((order, change))
        self._phases.sort(key=lambda entry: entry[0])

    def add_alarm(self, next_due: Callable[[], int], ring: Callable[[], None]) -> None:
        """The clock stops at each minute that `next_due` gives, and calls `ring`. Later alarms ring first."""
        self._alarms.insert(0, (next_due, ring))

    @contextmanager
    def pretending(self, minute: int) -> Iterator[None]:
        """Show another minute to code that only reads, such as a condition that is tested ahead of its time."""
        real = dict(self.time)
        try:
            self.time.update(minute=minute, day=minute // DAY)
            self._core.read_cache.clear()
            yield
        finally:
            self.time.update(real)
            self._core.read_cache.clear()

    def carry(self, hours: float) -> int:
        """The whole minutes in these hours and in what earlier calls left over."""
        if math.isclose(hours * 60, minutes := minutes_in(hours), rel_tol=1e-14):
            return minutes  # whole but for a float's error, which must not reach the save
        exact = self.time["carry"] + hours * 60
        minutes = max(0, math.floor(exact + 0.5))
        if (rest := round(exact - minutes, 12) + 0.0) != self.time["carry"]:
            self._state.put("carry", rest)
        return minutes

    def check(self, minutes: int) -> None:
        """Raise if the clock may not move so far now."""
        core = self._core
        if core.context.nesting:
            raise CallError(say.ONLY_SCENES_WAIT)
        if self.passed + minutes > core.limits.years * 365.25 * DAY:
            raise LimitError(say.TOO_MUCH_TIME(years=core.limits.years))

    def advance(self, minutes: int, until: Callable[[], object] | None = None) -> None:
        """Move on, through every timer and midnight, or until the test holds after one of them."""
        self.check(minutes)
        self.passed += minutes
        end = self.now + minutes
        while (now := self.now) < end:
            midnight = (now // DAY + 1) * DAY
            busy = min(midnight, max(min([next_due() for next_due, _ in self._alarms]), now + 1))
            self._state.put("minute", min(end, busy))
            if busy <= end:
                self._strike(busy == midnight)
                if until and until():
                    return

    def _strike(self, is_midnight: bool) -> None:
        core = self._core
        with core.context.off_the_clock():
            if is_midnight:
                self._state.put("day", self.now // DAY)
                self._run_phases()
            for next_due, ring in self._alarms:
                if next_due() <= self.now:
                    ring()
            if is_midnight:
                self._events.emit("dayStarted", self.day)
                self._events.settle()

    def _run_phases(self) -> None:
        # A large town's events are many short-lived tuples, which would make Python search all its objects for cycles.
        was_collecting = gc.isenabled()
        try:
            gc.disable()
            for _, change in self._phases:
                change()
                self._core.read_cache.clear()
                self._events.settle_phase()
        finally:
            if was_collecting:
                gc.enable()

    def _load(self, saved: Any, _: object) -> None:
        minute, carry = msgspec.convert((saved["minute"], saved["carry"]), tuple[int, float])
        if not (0 <= minute < 2**30 * DAY and abs(carry) <= 1):
            raise ValueError("the clock is out of range")
        self.loaded_day = minute // DAY
        self.time.update(minute=minute, day=self.loaded_day, carry=carry)
