"""What is running at this moment."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from .definitions import SCRATCH


class Call(Struct):
    """A call in a scene's record, with its arguments as Lua sent them. The result may be an error."""

    declaration: Any
    args: tuple[Any, ...]
    result: Any = None


class PlainCall(Call, gc=False):
    """One whose result cannot lead back to the game, so that the collector may pass over a long record."""


class Context:
    """The execution context. Change it with `scoped`, so that every change is put back."""

    __slots__ = (
        "calls",
        "commands",
        "deadline",
        "handler_seconds",
        "in_scene",
        "loading",
        "mod",
        "nesting",
        "replaying",
        "scene_calls",
        "speculating",
    )

    def __init__(self) -> None:
        self.loading = True  # mods are loading, and there is no game yet
        self.mod = SCRATCH  # whose code is running
        self.in_scene = False  # true from a scene's start to its end, its choices included
        self.nesting = 0  # how many handlers, rules, RUNs and TESTs are running
        self.commands: list[Any] | None = None  # those that a host's function has given, while one is running
        self.deadline = math.inf  # on the monotonic clock
        self.handler_seconds = 0.0  # spent in mods' code while the clock moved, in this step
        self.replaying = False  # a scene's stack is being rebuilt, and its calls are answered from its record
        self.speculating = False  # handlers are being run in a batch, which ends at the first that changes the game
        self.scene_calls: list[Any] | None = None  # the record of the scene that is running, even under a handler
        self.calls: list[Any] | None = None  # the same, but only while the scene's own code runs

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
