"""The services that every part of the kernel shares. None of them knows of another part."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from ..errors import LimitError
from ..limits import Limits
from ..schema.codec import unpack
from ..schema.shapes import Function
from ..state import Journal
from . import messages as say
from .context import Context
from .definitions import Definitions
from .output import Output, Reports
from .persons import PersonRegistry
from .probe import Probe
from .read_cache import ReadCache
from .registry import Registry
from .saved_state import SavedState

T = TypeVar("T")
Event = tuple[str, tuple[Any, ...]]
_DEEPEST_CALL = 20


class ModFunction(Struct, frozen=True):
    """A function written in a mod, as opposed to one of the host's. `place` is its `file:line`."""

    mod: str
    place: str

    def call_each(self, functions: Sequence[Any], calls: Sequence[tuple[Any, ...]]) -> int:
        """Call all the functions with each tuple of plain arguments in turn, at a fraction of the usual cost.

        Gives how many tuples it got through. It stops short of the first that fails or changes anything in Python.
        """
        return 0

    def results(self, *args: Any) -> list[Any]:
        """Call it, and give all that it returns as plain data."""
        return []

    def verdict(self, *args: Any) -> tuple[bool, str | None]:
        """Call it, and give whether its first result is true, and its second if that is text."""
        return False, None

    def code(self) -> str:
        """A digest of what it does, which is the same wherever in its file it stands."""
        return ""


class Core:
    def __init__(self, limits: Limits, probe: Probe | None) -> None:
        self.limits, self.probe = limits, probe
        self.context = Context()
        self.registry = Registry()
        self.definitions = Definitions()
        self.read_cache = ReadCache(self.context)
        self.journal = Journal(self.read_cache.clear)
        self.output = Output(limits)
        self.reports = Reports()
        self.persons = PersonRegistry(self.journal)
        self.state = SavedState(self.journal, self.persons, self.registry)
        self.queued_events: deque[tuple[str, tuple[Any, ...], int, int, Any]] = deque()
        self.heard_events: list[Event] = []  # those that the host listens to, held until their changes are committed

    def atomic(self, work: Callable[..., T], *args: Any) -> T:
        """Do all of the work or, if it raises, none of it."""
        journal, queue = self.journal, self.queued_events
        lines, queued, heard = len(self.output.lines), len(queue), len(self.heard_events)
        depth = journal.depth
        try:
            journal.begin()
            result = work(*args)
        except BaseException:
            journal.unwind(depth)
            self.output.retract(lines)
            del self.heard_events[heard:]
            while len(queue) > queued:
                queue.pop()
            raise
        journal.commit()
        return result

    def call(self, function: Function, args: tuple[Any, ...]) -> Any:
        """Run a mod's function outside any scene: it may not choose or move the clock. A Person becomes a reference."""
        return self._nested(function, args if isinstance(function, ModFunction) else (*map(unpack, args),))

    def results(self, function: Function, args: tuple[Any, ...]) -> list[Any]:
        """Like `call`, but gives all that the function returns, as plain data."""
        if isinstance(function, ModFunction):
            return self._nested(function.results, args)
        result = self.call(function, args)
        return list(result) if type(result) is tuple else [result]

    def verdict(self, function: Function, args: tuple[Any, ...]) -> tuple[bool, str | None]:
        """Like `call`, for a test that may give its reason as a second result."""
        if isinstance(function, ModFunction):
            return self._nested(function.verdict, args)
        holds, why, *_ = *self.results(function, args), None, None
        return bool(holds), why if isinstance(why, str) else None

    def _nested(self, call: Callable[..., T], args: tuple[Any, ...]) -> T:
        context = self.context
        if context.nesting >= _DEEPEST_CALL:
            raise LimitError(say.CALLS_TOO_DEEP(depth=_DEEPEST_CALL))
        context.nesting += 1
        try:
            return call(*args)
        finally:
            context.nesting -= 1
