"""One game's kernel, as a system sees it."""

from collections.abc import Callable
from typing import Any, TypeVar

from ..limits import Limits
from .clauses import Clauses
from .clock import Clock
from .core import Core
from .events import Events
from .facts import FactKinds
from .hooks import Hooks
from .probe import Probe
from .random_streams import RandomStreams
from .scenes import Scenes
from .timers import Timers
from .variables import Variables

T = TypeVar("T")


class Sim(Core):
    """The core's services, the parts of the kernel that are built on them, and the installed systems."""

    def __init__(self, limits: Limits, seed: int, probe: Probe | None = None) -> None:
        super().__init__(limits, probe)
        self.hooks = Hooks(self)
        self.events = Events(self, self.hooks)
        self.clock = Clock(self, self.events)
        self.random = RandomStreams(self, seed)
        self.variables = Variables(self)
        self.timers = Timers(self, self.clock, self.events, self.variables)
        self.scenes = Scenes(self)
        self.clauses = Clauses(self)
        self.facts = FactKinds()
        # Runs a command that the host calls; the second argument allows it while a scene waits.
        self.transact: Callable[..., Any] = lambda work, while_waiting=False: self.atomic(work)
        self._systems: dict[Any, Any] = {}

    def system(self, kind: Callable[["Sim"], T]) -> T:
        """The game's one instance of this class. It is made at the first call, so systems install in order of need."""
        if kind not in self._systems:
            self._systems[kind] = kind(self)
        system: T = self._systems[kind]
        return system
