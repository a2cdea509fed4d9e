"""What is running at this moment."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .definitions import SCRATCH


class Context:
    """The execution context. Change it with `scoped`, so that every change is put back."""

    __slots__ = ("commands", "deadline", "in_scene", "loading", "mod", "nesting")

    def __init__(self) -> None:
        self.loading = True  # mods are loading, and there is no game yet
        self.mod = SCRATCH  # whose code is running
        self.in_scene = False  # true from a scene's start to its end, its choices included
        self.nesting = 0  # how many handlers, rules, RUNs and TESTs are running
        self.commands: list[Any] | None = None  # those that a host's function has given, while one is running
        self.deadline = math.inf  # on the monotonic clock

    @contextmanager
    def scoped(self, **values: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in values}
        try:
            for name, value in values.items():
                setattr(self, name, value)
            yield
        finally:
            for name, value in before.items():
                setattr(self, name, value)

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """Time spent in here does not count toward a scene's time limit."""
        deadline, began, self.deadline = self.deadline, time.monotonic(), math.inf
        try:
            yield
        finally:
            self.deadline = deadline + time.monotonic() - began
