"""Runs the host's commands. Each is all or nothing, and is followed by whatever scenes it queued."""

import math
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, TypeVar

from msgspec import Struct

from ..errors import CallError, LimitError, ScriptError
from ..kernel import messages as say
from ..kernel.output import Choice, Line, Option
from ..kernel.persons import STAND_IN
from ..kernel.sim import Sim
from ..lua.vm import Thread
from ..saving import messages as saves
from .engine import Engine
from .history import History, Run, Turn
from .listeners import Listeners
from .mod_updates import ModUpdates

T = TypeVar("T")


class Step(Struct, frozen=True, gc=False):
    """What one command said, and the choice that now waits, if any. If it was refused, `why` says why."""

    output: list[Line]
    choice: Choice | None
    ok: bool = True
    why: str | None = None


class Director:
    """While a scene waits, `run` is set and the journal's top savepoint is the scene's start.

    `stood` counts the turns that have stood, and `recap` holds the lines that led to a choice that was replayed.
    """

    def __init__(self, engine: Engine, arrivals: ModUpdates) -> None:
        self._engine, self._vm, self._updates = engine, engine.vm, arrivals
        self._sim: Sim = engine.sim
        self.history = History(self._sim.limits)
        self.run: Run | None = None
        self.choice: Choice | None = None
        self.last = Step([], None)
        self.recap: list[Line] = []
        self.result: Any = None
        self.stood = 0
        self.busy = False
        self._thread: Thread
        self._closed = 0  # turns that this command has added to the history
        self.listening = Listeners(self._sim.events.listeners)
        self._sim.transact = self.transact

    def step(self, work: Callable[..., str | None], *args: Any) -> Step:
        """Run one command. The work gives None, or the reason that it refused."""
        if self.busy:
            raise CallError(say.BUSY)
        sim, why = self._sim, None
        depth = sim.journal.depth - (self.run is not None)
        self.busy = True
        sim.context.deadline, sim.clock.passed = monotonic() + sim.limits.seconds, 0
        try:
            why = work(*args)
            if self.run is None:
                self._follow()
        except ScriptError:
            if self.run is None:
                self._follow()
            raise
        except BaseException:  # Ctrl-C, which can arrive just outside the `try` that guards a savepoint
            if self.run:
                self._abandon()
            sim.journal.unwind(depth)
            raise
        finally:
            self.busy, sim.context.deadline = False, math.inf
            step = self.last = Step(sim.output.take(), self.choice, why is None, why)
            if self._closed or sim.reports.failures or self.run is None:
                self._tidy()
        return step

    def _tidy(self) -> None:
        sim, vm = self._sim, self._vm
        self._closed = 0
        sim.reports.failures.clear()
        sim.hooks.stops.clear()
        self.history.trim()
        if self.run is None:
            vm.release()
            if vm.ran_out_of_memory:
                vm.ran_out_of_memory = False
                vm.state.lend(False)
                if vm.state.collect() > sim.limits.memory // 8:
                    self._engine.renew_lua()
        self.listening.tell()

    def transact(self, work: Callable[[], T]) -> T:
        """A call to a Python twin. From inside a step, it is part of that step."""
        if self.busy or self._vm.running:
            return self._sim.atomic(lambda: self._settled(work))
        results: list[T] = []
        self.step(lambda: results.append(self.perform(work)))
        return results[0]

    def _settled(self, work: Callable[[], T]) -> T:
        result = work()
        self._sim.events.settle()
        return result

    def perform(self, work: Callable[[], T], is_step: Callable[[T], object] | None = None) -> T:
        """A turn with no scene in it. Unless `is_step` says otherwise, it counts for undo if it changed anything."""
        journal = self._sim.journal
        if self.run:
            with journal.locked(say.SCENE_WAITS):
                return work()
        journal.begin()
        try:
            result = self._sim.atomic(lambda: self._settled(work))
        except BaseException:
            journal.rollback()
            raise
        self._close(follows=not (is_step(result) if is_step else journal.top))
        return result

    def start(self, run: Run) -> None:
        if self.run:
            raise CallError(say.SCENE_WAITS)
        self._thread = self._vm.prepare(run.source, run.actor or STAND_IN, "data" if run.returns else None, run.tape)
        self._sim.journal.begin()
        self.run, self._sim.context.in_scene, run.tape.played = run, True, 0
        self._advance(None)

    def read(self, run: Run) -> None:
        """Run code while another scene waits. It may not change anything."""
        with self._sim.journal.locked(say.SCENE_WAITS):
            thread = self._vm.prepare(run.source, run.actor or STAND_IN, "data" if run.returns else None)
            if self._vm.resume(thread):
                self._vm.discard(thread)
                raise CallError(say.SCENE_WAITS)
        self.result = thread.result

    def choose(self, answer: int | str) -> str | None:
        if self.run is None or self.choice is None:
            return say.NO_CHOICE
        if self.choice.prompt is not None:
            self.run.choices.append((0, str(answer)))
            self._advance(str(answer))
            return None
        option = find_option(self.choice, answer)
        if option is None:
            return say.NO_SUCH_OPTION(answer=answer, options=", ".join(f"{o.n} ({o.id})" for o in self.choice.options))
        if option.why is None:
            self.run.choices.append((option.n, option.id))
            self._advance(option.n)
        return option.why

    def _advance(self, answer: int | str | None) -> None:
        lines = len(self._sim.output.lines)
        try:
            self.choice = self._vm.resume(self._thread, answer)
        except BaseException:
            self._abandon()
            self._sim.output.retract(lines)
            raise
        if self.choice is None:
            run, self.run, self._sim.context.in_scene = self.run, None, False
            assert run
            self.result = self._thread.result
            idle = run.returns and not run.choices and not self._sim.journal.top
            self._close(run.follows or idle, run)

    def set_aside(self) -> None:
        """Undo the scene that waits, and drop those that are queued."""
        if self.run:
            self._abandon()
        while cue := self._sim.scenes.upcoming():
            self._sim.scenes.dequeue(cue)

    def _abandon(self) -> None:
        sim = self._sim
        self._vm.discard(self._thread)
        sim.journal.rollback()
        sim.events.queue.clear()
        sim.events.heard.clear()
        self.run, self.choice, sim.context.in_scene = None, None, False

    def _close(self, follows: bool, run: Run | None = None) -> None:
        sim, history = self._sim, self.history
        sim.hooks.end_passing()
        turn = Turn(sim.journal.detach(), follows, run)
        if heard := sim.events.heard:
            self.listening.untold += heard[run.told :] if run else heard
            if run:
                run.told = len(heard)
            heard.clear()
        if not turn.steps and not turn.layer:
            return
        self.stood += 1
        if not turn.steps and history.turns and not history.turns[-1].run and (self._closed or not run):
            history.extend_last(turn.layer)
        else:
            history.push(turn)
            self._closed += 1

    def _follow(self) -> None:
        """Fire what waited for the scene to end, and start queued scenes, until one waits or none is left."""
        sim, failure = self._sim, None
        if self._updates:
            self.perform(self._updates.announce, is_step=bool)
        for _ in range(sim.limits.scenes + 1):
            if self.run or (cue := sim.scenes.upcoming()) is None:
                break
            self.perform(lambda: sim.scenes.dequeue(cue), is_step=bool)
            id, actor = cue
            if id not in sim.scenes.sources or (actor and actor not in sim.persons.present):
                sim.reports.warn("scene-gone", saves.SCENE_GONE(scene=id))
                continue
            try:
                self.start(Run(sim.scenes.sources[id], actor, follows=True))
            except ScriptError as error:
                if failure:
                    sim.reports.fail(error.problem)
                failure = failure or error
        else:
            if self.run is None:
                self._cut_chain(id)
        if failure:
            raise failure

    def _cut_chain(self, id: str) -> None:
        """Scenes keep starting each other: undo the whole command."""
        sim = self._sim
        for _ in range(self._closed):
            sim.journal.revert(self.history.pop().layer)
        self.listening.untold.clear()
        self.set_aside()
        raise LimitError(
            sim.scenes.sources[id].problem("error", "limit", say.TOO_MANY_SCENES(scenes=sim.limits.scenes, scene=id), 1)
        )

    @property
    def can_undo(self) -> bool:
        return bool(self.history.steps or (self.run and self.run.steps))

    def undo(self) -> None:
        run = self.run
        if run:
            self._abandon()
        is_undone = bool(run and run.steps)
        while not is_undone:
            turn = self.history.pop()
            self._sim.journal.revert(turn.layer)
            run, is_undone = turn.run, turn.steps > 0
        if run and run.choices:
            self.replay(run, run.choices[:-1])

    def replay(self, run: Run, choices: Sequence[tuple[int, str]]) -> int:
        """Play the scene again in silence, following the choices by id. Gives how many of them still fit."""
        sim = self._sim
        earlier, problems, followed = sim.output.take(), len(sim.reports.problems), 0
        run.choices = []
        try:
            self.start(run)
            for n, id in choices:
                options = self.choice.options if self.choice else []
                fitting = [option for option in options if option.id == id and option.why is None]
                if self.choice and self.choice.prompt is not None:
                    fitting = [Option(0, id, id)]
                if not fitting:
                    break
                sim.output.take()
                sim.context.deadline, sim.clock.passed = monotonic() + sim.limits.seconds, 0
                self.choose(next((option.n for option in fitting if option.n == n), fitting[0].n) or id)
                followed += 1
        finally:
            self.recap, sim.output.lines = sim.output.take(), earlier
            del sim.reports.problems[problems:]
            run.tape.cut()
            run.told = min(run.told, len(sim.events.heard))
        return followed


def find_option(choice: Choice, answer: int | str) -> Option | None:
    """By place as written, or by id. Of options that share an id, an open one comes first."""
    for option in choice.options:
        if option.n == answer:
            return option
    named = [option for option in choice.options if option.id == answer]
    return min(named, key=lambda option: option.why is not None, default=None)
