"""Telling the host of the events whose changes stood."""

import inspect
from collections import deque
from collections.abc import Callable, Sequence

from ..kernel import messages as say
from ..kernel.core import Event
from ..kernel.sim import Sim
from ..schema.codec import unpack
from ..schema.shapes import Function
from ..text import suggestion


class Listeners:
    """`untold` holds the events that have stood and that the host has yet to hear of."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._listeners = sim, sim.events.listeners
        self.untold: deque[Event] = deque()
        self._due: deque[Function] = deque()  # the listeners that have yet to hear of the event being told
        self._args: Sequence[object] = ()

    def add(self, event: str, callback: Function) -> Callable[[], None]:
        """Gives a function that takes the callback away again."""
        listeners, most = self._listeners, _most_arguments(callback)
        self._check_name(event)

        def listener(*args: object) -> None:
            callback(*map(unpack, args[:most]))

        def stop() -> None:
            listeners[event] = [other for other in listeners.get(event, ()) if other is not listener]
            if not listeners[event]:
                del listeners[event]

        listeners[event] = [*listeners.get(event, ()), listener]
        return stop

    def _check_name(self, event: str) -> None:
        """Mods and the host may raise any event, so only a near miss that no mod's file has is pointed out."""
        sim = self._sim
        hint = "" if event in sim.events.declared else suggestion(event, sim.events.declared)
        if hint and not any(event in source.text for part in sim.definitions.sources.values() for source in part):
            sim.reports.warn("unraised-event", say.NO_SUCH_EVENT(event=event, hint=hint))

    def tell(self) -> None:
        """In order, also if a callback gives a command. The first failure is raised once all have heard."""
        due, failure = self._due, None
        while due or self.untold:
            if not due:
                name, self._args = self.untold.popleft()
                due += self._listeners.get(name, ())
                continue
            try:
                due.popleft()(*self._args)
            except Exception as error:
                failure = failure or error
        if failure:
            raise failure


def _most_arguments(callback: Function) -> int | None:
    """None if it takes any number. Like a handler in Lua, a callback need not name the ones that it has no use for."""
    try:
        kinds = [param.kind for param in inspect.signature(callback).parameters.values()]
    except ValueError:  # some built-in functions have no signature
        return None
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        return None
    return sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)
