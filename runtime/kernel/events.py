"""The queue of events, and who hears of each."""

from collections.abc import Iterable
from itertools import repeat
from operator import itemgetter
from typing import Any

from ..errors import LimitError
from ..limits import MIB
from ..schema.codec import Packed
from ..schema.shapes import Function
from . import messages as say
from .core import Core
from .hooks import Hooks
from .persons import NOBODY

_MOST_WAITING_BYTES = 256 * MIB
_LEAST_BATCH = 16


class _Chain:
    """All that follows from one event."""

    __slots__ = ("count", "cut")

    def __init__(self) -> None:
        self.count = 0
        self.cut = False


class Events:
    """Queues events and runs their handlers. `declared` names the arguments of each event that the engine raises."""

    def __init__(self, core: Core, hooks: Hooks) -> None:
        self._core, self._hooks = core, hooks
        self.declared = {
            "newGame": "",
            "stepEnded": "",
            "gameLoaded": "",
            "modUpdated": "modId, oldVersion, newVersion",
        }
        self.queue = core.queued_events
        self.listeners: dict[str, list[Function]] = {}
        self.heard = core.heard_events
        self._handling = False
        self._depth = self._bytes = 0
        self._chain: _Chain | None = None

    def wanted(self, name: str) -> bool:
        """False if nobody would hear it, so that a change for everybody need not raise it."""
        return name in self.listeners or self._hooks.has(name)

    def would_queue(self, name: str) -> bool:
        """Whether `emit` would queue it. Behind other events it does, as their handlers may yet ask for it."""
        return self._handling or bool(self.queue) or self.wanted(name)

    def emit(self, name: str, *args: Any, about: int = NOBODY) -> None:
        """Queue an event. `about` is the index of the person whom it concerns, which orders a phase's events."""
        if self._handling:
            self._follow(name, args)
        elif self.queue or self.wanted(name):
            self.queue.append((name, args, about, 0, None))

    def _follow(self, name: str, args: tuple[Any, ...]) -> None:
        limits = self._core.limits
        chain = self._chain = self._chain or _Chain()
        if chain.cut:
            return
        chain.count += self.wanted(name)
        self._bytes += sum(len(arg) for arg in args if type(arg) in (str, Packed))
        if self._bytes > _MOST_WAITING_BYTES:
            raise LimitError(say.EVENTS_TOO_LARGE(event=name, mib=_MOST_WAITING_BYTES / MIB))
        if self._depth >= limits.event_depth:
            cause = say.EVENTS_TOO_DEEP(event=name, depth=limits.event_depth)
        elif chain.count > limits.events or (chain.count > limits.event_depth and len(self.queue) > 20 * limits.events):
            cause = say.TOO_MANY_EVENTS(event=name, events=limits.events)
        else:
            self.queue.append((name, args, NOBODY, self._depth + 1, chain))
            return
        chain.cut = True
        problem = self._core.reports.place("event-chain", cause)
        problem.severity = "error"
        self._core.reports.fail(problem)

    def emit_each(self, name: str, arguments: Iterable[tuple[Any, ...]], about: Iterable[int]) -> None:
        """`emit`, for many people at once in a phase of midnight."""
        self.queue.extend(zip(repeat(name), arguments, about, repeat(0), repeat(None)))

    def settle_phase(self) -> None:
        """Run the handlers of a change for everybody, person by person."""
        if self.queue:
            ordered = sorted(self.queue, key=itemgetter(2))
            self.queue.clear()
            self.queue.extend(ordered[self._run_in_batch(ordered) :] if len(ordered) >= _LEAST_BATCH else ordered)
            self.settle()

    def _run_in_batch(self, events: list[Any]) -> int:
        """Handlers that only read the game, and write only to Lua, need no savepoint each. Gives how many are done."""
        name = events[0][0]
        if self._core.probe or self._handling or set(map(itemgetter(0), events)) != {name}:
            return 0
        calls = [*map(itemgetter(1), events)]
        done = self._hooks.run_each(name, calls)
        if name in self.listeners:
            self.heard += zip(repeat(name), calls[:done])
        return done

    def settle(self) -> None:
        """Run the handlers of all that is queued. Inside a handler this does nothing: events wait their turn."""
        if self._handling or not self.queue:
            return
        queue, hooks = self.queue, self._hooks
        self._handling, self._bytes = True, 0
        try:
            while queue:
                name, args, _, self._depth, chain = queue.popleft()
                self._chain = chain
                if chain and chain.cut:
                    continue
                if name in self.listeners:
                    self.heard.append((name, args))
                if hooks.has(name):
                    for hook in hooks.of(name):
                        hooks.run(hook, args)
        finally:
            self._handling = False
            queue.clear()
        if not self._core.context.in_scene:
            hooks.end_passing()
