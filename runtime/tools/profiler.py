"""Time and instructions, by the scene or function of a mod that spent them."""

from collections import defaultdict
from time import perf_counter

from msgspec import Struct

from ..kernel.probe import Probe

_UNCOUNTED = 50  # Lua reports instructions by the hundred, so on average this many of each call's go unseen


class Cost(Struct):
    """`place` is a file, or a function's file and line; None for a mod's total. Code that it sets off is left out.

    `event` is what a handler or a rule was called for.
    """

    mod: str
    place: str | None
    event: str | None = None
    calls: int = 0
    seconds: float = 0
    instructions: int = 0


def _total(mod: str, own: list[Cost]) -> Cost:
    return Cost(
        mod, None, None, sum(c.calls for c in own), sum(c.seconds for c in own), sum(c.instructions for c in own)
    )


class Profiler(Probe):
    times_code = True

    def __init__(self) -> None:
        self._costs: dict[tuple[str, str, str | None], Cost] = {}
        self._running: list[Cost] = []
        self._since = 0.0
        self._event: str | None = None

    def handling(self, topic: str) -> None:
        self._event = topic

    def entered(self, mod: str, place: str) -> None:
        self._charge()
        key, self._event = (mod, place, self._event), None
        cost = self._costs.setdefault(key, Cost(*key))
        cost.calls += 1
        self._running.append(cost)

    def left(self, instructions: int) -> None:
        self._charge()
        self._running.pop().instructions += instructions + _UNCOUNTED

    def _charge(self) -> None:
        now = perf_counter()
        if self._running:
            self._running[-1].seconds += now - self._since
        self._since = now

    def costs(self) -> list[Cost]:
        """Each mod's total and then its parts, the slowest first."""
        by_mod = defaultdict[str, list[Cost]](list)
        for cost in sorted(self._costs.values(), key=lambda cost: -cost.seconds):
            by_mod[cost.mod].append(cost)
        totals = [_total(mod, own) for mod, own in by_mod.items()]
        totals.sort(key=lambda total: -total.seconds)
        return [cost for total in totals for cost in (total, *by_mod[total.mod])]
