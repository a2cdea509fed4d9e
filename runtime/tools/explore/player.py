"""Plays a scene from a given start, and takes it all back."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from ...errors import LimitError, Problem, ScriptError
from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel import messages as scripts
from ...kernel.definitions import Source
from ...kernel.output import Choice
from ...kernel.persons import STAND_IN
from ...lua.vm import Thread
from ...state import Layer
from ...systems.world.world import World
from ..given import Facts, Given
from .coverage import Coverage


class BadStart(Exception):
    """The facts cannot be set, as when they are about someone whom the scene itself makes."""


class Player:
    """It keeps no history, so one rollback undoes the scene and all that followed it. `stop_at` cuts a run short."""

    def __init__(self, game: Game, facts: Facts, coverage: Coverage) -> None:
        self._engine, self._sim, self._vm = Inspector(game).engine, Inspector(game).sim, Inspector(game).vm
        self._facts, self._coverage = facts, coverage
        # How often a verb was tried would keep every loop from ever coming round to the same state.
        self._ignored = Inspector(game).sim.system(World).attempts
        self._layer = Layer()
        self.thread: Thread
        self.stop_at = math.inf
        self.choices: list[int] = []
        self.chosen = 0

    @contextmanager
    def trial(self, given: Given) -> Iterator[list[Problem]]:
        """The list is filled at the end with whatever went wrong."""
        sim, problems = self._sim, list[Problem]()
        self.choices, sim.clock.passed = [], 0
        sim.journal.begin()
        try:
            if given:
                self._set(given)
            sim.journal.begin()
            self._layer, sim.context.in_scene = sim.journal.top, True
            try:
                yield problems
            except ScriptError as error:
                problems.append(error.problem)
            finally:
                if hasattr(self, "thread"):
                    self._vm.discard(self.thread)
                sim.journal.rollback()
        finally:
            sim.journal.rollback()
            sim.context.in_scene, sim.context.deadline = False, math.inf
            problems[:0] = sim.reports.problems
            for spent in (sim.reports.problems, sim.reports.failures, sim.hooks.stops, sim.events.queue):
                spent.clear()
            self._vm.release()
            self.chosen += len(self.choices)

    def choose(self, n: int) -> Choice | None:
        self.choices.append(n)
        return self._go_on(n)

    def play(self, scene: Source, actor: str | None, choices: Sequence[int], is_known: bool = False) -> Choice | None:
        """Make the choices for as long as they are open. If the way `is_known`, only the last is traced."""
        self._prepare(scene, actor)
        if is_known and choices:
            self._coverage.pause(self.thread)
        choice, last = self._go_on(None), len(choices) - 1
        for place, n in enumerate(choices):
            for option in choice.options if choice else ():
                if option.n == n and option.why is None:
                    break
            else:
                break
            if place == last:
                self._coverage.resume(self.thread)
            choice = self.choose(n)
        if choice:
            self._coverage.resume(self.thread)
        return choice

    def changes(self) -> Hashable:
        """The same for two runs that have changed the same things to the same values."""
        changes = ((store, store.changes(old)) for store, old in self._layer.items() if store is not self._ignored)
        return hash(frozenset(each for each in changes if each[1]))

    def _set(self, given: Given) -> None:
        try:
            self._facts.set(given)
        except ScriptError:
            raise BadStart from None

    def _prepare(self, scene: Source, actor: str | None) -> None:
        self._coverage.trace(scene.label)
        self.thread = self._vm.prepare(scene, actor or STAND_IN)

    def _go_on(self, answer: int | None) -> Choice | None:
        sim = self._sim
        sim.output.take()
        sim.context.deadline, sim.clock.passed = min(monotonic() + sim.limits.seconds, self.stop_at), 0
        return self._vm.resume(self.thread, answer) or self._play_queued()

    def _play_queued(self) -> Choice | None:
        sim = self._sim
        for _ in range(sim.limits.scenes + 1):
            sim.hooks.end_passing()
            if (cue := sim.scenes.upcoming()) is None:
                return None
            sim.scenes.dequeue(cue)
            scene = sim.scenes.sources[cue[0]]
            self._prepare(scene, cue[1])
            if choice := self._vm.resume(self.thread):
                return choice
        endless = scripts.TOO_MANY_SCENES(scenes=sim.limits.scenes, scene=f"{scene.mod}/{scene.name}")
        raise LimitError(scene.problem("error", "limit", endless, 1))
