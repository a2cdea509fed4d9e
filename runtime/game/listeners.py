"""Telling the host of the events whose changes stood."""

import inspect
from collections import deque
from collections.abc import Callable

from ..kernel.core import Event
from ..schema.codec import unpack
from ..schema.shapes import Function


class Listeners:
    """`untold` holds the events that have stood and that the host has yet to hear of."""

    def __init__(self, listeners: dict[str, list[Function]]) -> None:
        self._listeners = listeners
        self.untold: deque[Event] = deque()

    def add(self, event: str, callback: Function) -> Callable[[], None]:
        """Gives a function that takes the callback away again."""
        listeners, most = self._listeners, _most_arguments(callback)

        def listener(*args: object) -> None:
            callback(*map(unpack, args[:most]))

        def stop() -> None:
            listeners[event] = [other for other in listeners.get(event, ()) if other is not listener]
            if not listeners[event]:
                del listeners[event]

        listeners[event] = [*listeners.get(event, ()), listener]
        return stop

    def tell(self) -> None:
        """In order, also if a callback gives a command. If one raises, the later events wait for the next step."""
        while self.untold:
            name, args = self.untold.popleft()
            for listener in self._listeners.get(name, ()):
                listener(*args)


def _most_arguments(callback: Function) -> int | None:
    """None if it takes any number. Like a handler in Lua, a callback need not name the ones that it has no use for."""
    try:
        kinds = [param.kind for param in inspect.signature(callback).parameters.values()]
    except ValueError:  # some built-in functions have no signature
        return None
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        return None
    return sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)
