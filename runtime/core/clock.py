"""Game time, in whole minutes, and what happens as it passes."""

from __future__ import annotations

import math
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import msgspec

from ..errors import CallError, LimitError
from ..sentences import scripts as say
from ..state import Map
from .sections import Section

if TYPE_CHECKING:
    from .sim import Sim

DAY = 24 * 60
_START = 8 * 60


class Phase(IntEnum):
    """The order of midnight. Timers and `dayStarted` follow these."""

    SHIFTS = 1
    PROMOTIONS = 2
    LESSONS = 3
    MEALS = 4
    SLEEP = 5
    DRIFT = 6
    FADING = 7


def minutes_in(hours: float) -> int:
    return math.floor(hours * 60 + 0.5)


class Clock:
    """`loaded_day` is the day on which this process took the game over; `passed` counts a command's minutes."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self._state: Map[str, Any] = Map(sim.journal)
        self.time = self._state.data  # for the hottest paths, where a property costs too much
        self.time.update(minute=_START, day=0, carry=0.0)
        self._phases: list[tuple[Phase, Callable[[], None]]] = []
        self.loaded_day = self.passed = 0
        sim.sections["clock"] = Section(lambda: {"minute": self.now, "carry": self.time["carry"]}, self._load)
        sim.events.declared["dayStarted"] = "day"

    @property
    def now(self) -> int:
        return self.time["minute"]  # type: ignore[no-any-return]

    @property
    def day(self) -> int:
        return self.time["day"]  # type: ignore[no-any-return]

    @property
    def hour(self) -> float:
        return self.now % DAY / 60

    def at_midnight(self, phase: Phase, change: Callable[[], None]) -> None:
        """`change` is one change for everybody. When it runs, `day` is already the new day."""
        self._phases.append((phase, change))
        self._phases.sort(key=lambda entry: entry[0])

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
        sim = self._sim
        if sim.nesting:
            raise CallError(say.ONLY_SCENES_WAIT)
        if self.passed + minutes > sim.limits.years * 365.25 * DAY:
            raise LimitError(say.TOO_MUCH_TIME(years=sim.limits.years))

    def advance(self, minutes: int, until: Callable[[], object] | None = None) -> None:
        """Move on, through every timer and midnight, or until the test holds after one of them."""
        self.check(minutes)
        self.passed += minutes
        end = self.now + minutes
        while (now := self.now) < end:
            midnight = (now // DAY + 1) * DAY
            busy = min(midnight, max(self._sim.timers.next_due(), now + 1))
            self._state.put("minute", min(end, busy))
            if busy <= end:
                self._strike(busy == midnight)
                if until and until():
                    return

    def _strike(self, is_midnight: bool) -> None:
        sim = self._sim
        with sim.off_the_clock():
            if is_midnight:
                self._state.put("day", self.now // DAY)
                for _, change in self._phases:
                    change()
                    sim.mirror.clear()
                    sim.events.settle_phase()
            sim.timers.fire()
            if is_midnight:
                sim.events.emit("dayStarted", self.day)
                sim.events.settle()

    def _load(self, saved: Any, _: object) -> None:
        minute, carry = msgspec.convert((saved["minute"], saved["carry"]), tuple[int, float])
        if not (0 <= minute < 2**30 * DAY and abs(carry) <= 1):
            raise ValueError("the clock is out of range")
        self.loaded_day = minute // DAY
        self.time.update(minute=minute, day=self.loaded_day, carry=carry)
