"""One game's core. A system takes it, and registers its shelves, sections, phases, clauses and events."""

import math
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ..errors import CallError, LimitError
from ..limits import Limits
from ..sentences import scripts as say
from ..sentences import suggestion, values
from ..state import Journal
from .catalog import SCRATCH, Catalog, Shelf
from .clauses import Clauses
from .clock import Clock
from .events import Events
from .hooks import Hooks
from .mirror import Mirror
from .output import Output, Reports
from .plain import unpack
from .probe import Probe
from .roll import Roll
from .scenes import Scenes
from .sections import Section
from .shapes import Function
from .timers import Timers
from .variables import Chance, Variables

T = TypeVar("T")
_DEEPEST_CALL = 20


class Sim:
    def __init__(self, limits: Limits, seed: int, probe: Probe | None = None) -> None:
        self.limits, self.probe = limits, probe
        self.mods = {SCRATCH: "0"}  # the version of each enabled mod, in load order
        self.lacking: set[str] = set()  # the enabled mods that may be naming the ids of one that is off
        self.ids: dict[str, Collection[str]] = {}  # what is defined, for each kind of `ref`
        # a key of `renamed` -> its kind of `ref`
        self.renamable = {"scenes": "scene", "variables": "variable", "events": "event"}
        self.sections: dict[str, Section] = {}
        self.on_defined: list[Callable[[], None]] = []  # once the data files are on the shelves
        self.on_scripted: list[Callable[[], None]] = []  # once the Lua files have run too
        self.on_new_game: list[Callable[[], None]] = []  # once the people of a new game exist
        self.transact: Callable[[Callable[[], Any]], Any] = self.atomic  # runs a command that the host calls

        self.loading = True  # mods are loading, and there is no game yet
        self.commands: list[Any] | None = None  # those that the host's function has given, while one is running
        self.mod = SCRATCH  # whose code is running
        self.nesting = 0  # how many handlers, rules, RUNs and TESTs are running
        self.deadline = math.inf  # on the monotonic clock

        self.mirror = Mirror()
        self.journal = Journal(self.mirror.clear)
        self.catalog = Catalog()
        self.output = Output(limits)
        self.reports = Reports()
        self.roll = Roll(self.journal)
        self.events = Events(self)
        self.hooks = Hooks(self)
        self.clock = Clock(self)
        self.chance = Chance(self, seed)
        self.variables = Variables(self)
        self.timers = Timers(self)
        self.scenes = Scenes(self)
        self.clauses = Clauses(self)

    def atomic(self, work: Callable[..., T], *args: Any) -> T:
        """Do all of the work or, if it raises, none of it."""
        journal, events = self.journal, self.events
        lines, queued, heard = len(self.output.lines), len(events.queue), len(events.heard)
        journal.begin()
        try:
            result = work(*args)
        except BaseException:
            journal.rollback()
            self.output.retract(lines)
            del events.heard[heard:]
            while len(events.queue) > queued:
                events.queue.pop()
            raise
        journal.commit()
        return result

    def call(self, function: Function, args: tuple[Any, ...]) -> Any:
        """Run a mod's function outside any scene: it may not choose or move the clock. A Person becomes a reference."""
        if self.nesting >= _DEEPEST_CALL:
            raise LimitError(say.CALLS_TOO_DEEP(depth=_DEEPEST_CALL))
        self.nesting += 1
        try:
            return function(*args) if hasattr(function, "place") else function(*map(unpack, args))
        finally:
            self.nesting -= 1

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """Time spent in here, on a wait or in the host, does not count toward a scene's limit."""
        deadline, began, self.deadline = self.deadline, time.monotonic(), math.inf
        try:
            yield
        finally:
            self.deadline = deadline + time.monotonic() - began

    def unknown(self, kind: str, id: str) -> str:
        """The sentence for an id that nothing defines."""
        return values.UNKNOWN_ID(kind=kind, id=id, hint=suggestion(id, self.ids[kind]))

    def may_lack(self, shelf: Shelf[Any], id: str) -> bool:
        """Whether an unknown id in this definition may be that of a mod that is off, and so no mistake."""
        return any(origin.source.mod in self.lacking for origin in shelf.origins.get(id, ()))

    def require(self, kind: str, id: str) -> None:
        if id not in self.ids[kind]:
            raise CallError(self.unknown(kind, id))
