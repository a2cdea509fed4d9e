"""Runs the host's commands, one step each. A step is all or nothing, and includes the scenes that it queues."""

import math
from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

from msgspec import Struct

from ..errors import CallError, LimitError, ScriptError
from ..kernel import messages as say
from ..kernel.output import Choice, Line, Option
from ..kernel.persons import STAND_IN
from ..lua.vm import Thread
from ..saving import messages as saves
from ..schema.validation import argument
from ..state import Layer, Map, finish
from ..text import Translation
from .engine import Engine
from .history import History, Turn
from .listeners import Listeners
from .mod_updates import ModUpdates
from .passage import MOST_REPLAYED, Answer, Passage, Run
from .retention import sweep
from .scene_stack import WATCHED_DEPTHS, SceneStack
from .transcript import Answered, Transcript, Typed

T = TypeVar("T")
_MOST_UNSEALED = 1000  # calls; a longer record is worth shrinking at once
_SWEEP_EVERY = 1024  # steps


class Step(Struct, frozen=True, gc=False):
    """What one command said, and the choice that now waits, if any. If it was refused, `why` says why."""

    output: list[Line]
    choice: Choice | None
    ok: bool = True
    why: str | None = None


class _EndlessScenes(LimitError):
    """Scenes keep starting each other."""


class Director:
    """Owns the waiting scene, the history and the transcript.

    `passage` is where the scene waits, if one does. `aside` holds the scenes that could not be resumed, by id, as
    they are saved. `committed` is the number of steps that have changed the game, undos included.
    """

    def __init__(self, engine: Engine, updates: ModUpdates) -> None:
        self._sim, self._vm, self._updates = engine.sim, engine.vm, updates
        self.history = History(self._sim.limits)
        self.transcript = Transcript()
        self.stack = SceneStack(engine.vm)
        self.listeners = Listeners(self._sim)
        self.passage: Passage | None = None
        self.aside: Map[str, dict[str, Any]] = Map(self._sim.journal)
        self.last = Step([], None)
        self.result: Any = None
        self.committed = 0
        self.busy = False
        self.keep_start: Callable[[Passage], object] = lambda passage: None
        self._turn = Turn([], None, 0)
        self._counts = False  # whether undo is to stop at the present step
        self._transcribed = 0  # lines of the present step that are in the transcript
        self._sim.transact = self.transact

    @property
    def choice(self) -> Choice | None:
        return self.passage.choice if self.passage else None

    @property
    def run(self) -> Run | None:
        return self.passage.run if self.passage else None

    @property
    def refusal(self) -> str | None:
        """Why nothing new can begin now."""
        return say.SCENE_WAITS if self.passage else say.GAME_ENDED if self._sim.scenes.ended else None

    def step(self, work: Callable[..., str | None], *args: Any, follows: bool = True) -> Step:
        """Run one command. The work gives None, or the reason that it refused.

        A queued scene that fails does not undo the command, but its error is raised.
        """
        if self.busy:
            raise CallError(say.BUSY)
        sim, context, journal = self._sim, self._sim.context, self._sim.journal
        transcript, outer, depth = self.transcript, journal.top, journal.depth
        why = failure = None
        turn, is_committed = Turn([layer := Layer()], self.passage, transcript.dropped + len(transcript.entries)), False
        try:
            self.busy, self._turn, journal.top = True, turn, layer
            self._counts, self._transcribed = False, 0
            context.deadline, context.handler_seconds, sim.clock.passed = monotonic() + sim.limits.seconds, 0, 0
            why = work(*args)
            if self.passage is None and follows:
                failure = self._follow()
            if (layer or journal.top is not layer) and sim.events.wanted("stepEnded"):
                failure = self._end_step(turn, follows) or failure
            self._commit(turn)
            is_committed = True
        except BaseException as error:
            if not is_committed:
                try:
                    finish(self._roll_back, turn, depth)
                except KeyboardInterrupt:  # it came before the work had begun
                    finish(self._roll_back, turn, depth)
                    raise
            if isinstance(error, _EndlessScenes):
                self._drop_queue()
            raise
        finally:
            self.busy, context.deadline, journal.top = False, math.inf, outer
            # Ctrl-C can arrive at any call, and would then leave these lines to the next step.
            lines, sim.output.lines, sim.output.size = sim.output.lines, [], 0
            step = self.last = Step(lines, self.passage.choice if self.passage else None, why is None, why)
            self._tidy()
        if failure:
            raise failure
        return step

    def _end_step(self, turn: Turn, follows: bool) -> ScriptError | None:
        """Raise `stepEnded` after a change, and again after the scenes that its handlers queue."""
        sim, failure = self._sim, None
        for _ in range(sim.limits.event_depth if any(turn.layers) else 0):
            if sim.scenes.ended:
                break
            sim.events.emit("stepEnded")
            sim.events.settle()
            if self.passage or not follows or not sim.scenes.upcoming():
                break
            failure = self._follow() or failure
        return failure

    def _commit(self, turn: Turn) -> None:
        sim, turns = self._sim, self.history.turns
        if self._counts or turn.passage is not self.passage or any(turn.layers):
            self._transcribe()
            if self._counts:
                self.history.push(turn)
            elif turns:  # it is undone along with the step before
                turns[-1] = self._merged(turns[-1], turn)
            self.committed += 1
        if sim.heard_events:
            self.listeners.untold += sim.heard_events
            sim.heard_events.clear()

    def _merged(self, older: Turn, newer: Turn) -> Turn:
        layers = [layer for layer in (*older.layers, *newer.layers) if layer]
        if self.passage is None and older.passage is None and len(layers) > 1:
            for layer in layers[1:]:
                layers[0].absorb(layer)
            del layers[1:]
        return Turn(layers, older.passage, older.lines, older.weight)

    def _roll_back(self, turn: Turn, depth: int) -> None:
        sim = self._sim
        sim.journal.unwind(depth)
        self._go_back(turn)
        sim.queued_events.clear()
        sim.heard_events.clear()
        sim.output.retract(0)

    def _go_back(self, turn: Turn) -> None:
        """Safe to repeat. The scene's coroutine is rebuilt when it is next needed."""
        for layer in reversed(turn.layers):
            self._sim.journal.revert(layer)
            layer.clear()
        self.passage, self._sim.context.in_scene = turn.passage, turn.passage is not None
        self.transcript.cut(turn.lines)
        self.history.remove_last(turn)
        if self.stack.at is not turn.passage or turn.passage is None:
            self.stack.drop()

    def _tidy(self) -> None:
        sim = self._sim
        if sim.reports.failures:
            sim.reports.failures.clear()
            sim.hooks.stops.clear()
        self.history.trim()
        if self.committed % _SWEEP_EVERY == 0 or self._vm.memory.is_due:
            sweep(self._vm, self.history.turns, self.passage, self.transcript, self.aside.data)
        elif self.passage is None:
            self._vm.functions.release()
        if self.listeners.untold:
            self.listeners.tell()

    def _transcribe(self) -> None:
        output = self._sim.output
        lines = output.lines
        self.transcript.add(lines[self._transcribed :] if self._transcribed else lines, output.size)
        self._transcribed = len(lines)

    def transact(self, work: Callable[[], T], while_waiting: bool = False) -> T:
        """A call to a Python twin. From inside a step, it is part of that step."""
        if self.busy or self._vm.running:
            return self._sim.atomic(lambda: self._settled(work))
        results: list[T] = []
        perform = self._interject if while_waiting and self.passage else self.perform
        self.step(lambda: results.append(perform(work)))
        return results[0]

    def _interject(self, work: Callable[[], T]) -> T:
        """A change that is no part of the scene that waits, such as one to a setting."""
        if self.passage and self.passage.layers is not None:
            self.keep_start(self.passage)
        result = self._settled(work)
        self._counts = bool(self._sim.journal.top)
        return result

    def _settled(self, work: Callable[[], T]) -> T:
        result = work()
        self._sim.events.settle()
        return result

    def perform(self, work: Callable[[], T], is_step: Callable[[T], object] | None = None) -> T:
        """Work with no scene in it. Unless `is_step` says otherwise, undo stops at it if it changed anything."""
        journal = self._sim.journal
        if why := self.refusal:
            with journal.locked(why):
                return work()
        result = self._settled(work)
        self._sim.hooks.end_passing()
        self._counts |= bool(is_step(result) if is_step else journal.top)
        return result

    def start(self, run: Run) -> None:
        """Play a scene that the host has asked for."""
        if why := self.refusal:
            raise CallError(why)
        self._begin(run)
        self._counts = bool(not run.returns or self.passage or any(self._turn.layers))

    def read(self, run: Run) -> None:
        """Run code that may not change anything, as another scene waits or the game has ended."""
        why = self.refusal or say.SCENE_WAITS
        with self._sim.journal.locked(why):
            thread = self._vm.prepare(run.source, run.actor or STAND_IN, "data" if run.returns else None)
            if self._vm.resume(thread):
                self._vm.discard(thread)
                raise CallError(why)
        self.result = thread.result

    def choose(self, given: int | str) -> str | None:
        passage = self.passage
        if passage is None:
            return say.GAME_ENDED if self._sim.scenes.ended else say.NO_CHOICE
        choice = passage.choice
        if choice.prompt is not None:
            typed = str(given if isinstance(given, int) else argument("answer", str(given), str)).strip()
            if len(typed) > self._sim.limits.answer:
                return say.ANSWER_TOO_LONG(most=self._sim.limits.answer)
            answer = Answer(0, typed, typed or choice.default or "")
        elif (option := find_option(choice, given)) is None:
            options = ", ".join(f"{o.n} ({o.id})" for o in choice.options)
            return say.NO_SUCH_OPTION(answer=_verbatim(argument("answer", str(given), str)), options=_verbatim(options))
        elif option.why is not None:
            return option.why
        else:
            answer = Answer(option.n, option.id, option.text)
        if passage.answers == MOST_REPLAYED and not passage.run.source.name:
            self.keep_start(passage)
        if self.stack.at is not passage and self.stack.rebuild(passage).passage is not passage:
            raise ScriptError(passage.run.source.problem("error", "script-error", say.NOT_REBUILT))
        self.stack.at = None  # until the scene waits again
        self.transcript.entries.append(Typed(answer.id) if not answer.n and answer.id else Answered(answer.text))
        self._counts = True
        if passage.run.host_tape.calls:
            passage.run.host_tape.go_back(passage.host_calls)
        assert self.stack.thread
        self._advance(passage.run, self.stack.thread, passage, answer)
        return None

    def _begin(self, run: Run) -> None:
        sim = self._sim
        self._transcribe()
        sim.journal.top = Layer()
        self._turn.layers.append(sim.journal.top)
        run.lines, sim.context.in_scene = self.transcript.count, True
        self.aside.drop(run.id)
        sim.scenes.visit(run.id)
        self._advance(run, self.stack.begin(run), None, None)

    def _advance(self, run: Run, thread: Thread, parent: Passage | None, answer: Answer | None) -> None:
        sim = self._sim
        calls: list[Any] = []
        choice = self._vm.resume(thread, answer.n or answer.id if answer else None, calls)
        if choice is None:
            self.result = thread.result
            self.end_scene()
            return
        depth, answers, earlier = (parent.depth + 1, parent.answers + 1, parent.layers) if parent else (0, 0, ())
        layers = None if earlier is None or answers > MOST_REPLAYED else (*earlier, sim.journal.top)
        host_calls = run.host_tape.played if answers <= MOST_REPLAYED or not parent else parent.host_calls
        noted, written = calls or None, sim.scenes.written
        passage = Passage(run, parent, answer, noted, choice, thread.site, written, depth, answers, layers, host_calls)
        if len(calls) > _MOST_UNSEALED:
            _ = passage.entries
        self.passage = self.stack.at = self.stack.without_loop(passage) if depth in WATCHED_DEPTHS else passage
        if sim.hooks.passing_by_topic:
            for hook in set(sim.hooks.passing).difference(self._vm.functions.scene_handlers()):
                sim.hooks.warn(hook, "handler-in-scene", say.HANDLER_NOT_KEPT)

    def end_scene(self, quietly: bool = False) -> None:
        self.passage, self._sim.context.in_scene = None, False
        self.stack.drop()
        self._sim.hooks.end_passing(quietly)

    def leave(self) -> str | None:
        if self.passage is None:
            return say.NO_CHOICE
        self._counts = True
        self.end_scene(quietly=True)
        return None

    def abandon(self) -> None:
        """For tools: take back the scene that waits, as far as that can be done, and drop those that are queued."""
        if passage := self.passage:
            self._go_back(Turn(list(passage.layers or ()), None, passage.run.lines))
            self.end_scene(quietly=True)
        self._drop_queue()

    def _drop_queue(self) -> None:
        while cue := self._sim.scenes.upcoming():
            self._sim.scenes.dequeue(cue)

    def _follow(self) -> ScriptError | None:
        """Start queued scenes, until one waits or none is left. Gives the first one's failure, if any."""
        sim, failure = self._sim, None
        if self._updates.is_opening:
            self._updates.announce_opening()
        for _ in range(sim.limits.scenes + 1):
            if self.passage or (cue := sim.scenes.upcoming()) is None or sim.scenes.ended:
                return failure
            sim.scenes.dequeue(cue)
            id, actor = cue
            if id not in sim.scenes.sources or (actor and actor not in sim.persons.present):
                sim.reports.warn("scene-gone", saves.QUEUED_SCENE_GONE(scene=id))
                sim.scenes.owe(cue)
            elif error := self._try(Run(sim.scenes.sources[id], actor)):
                sim.scenes.owe(cue)
                if failure:
                    sim.reports.fail(error.problem)
                failure = failure or error
        if self.passage:
            return failure
        message = say.TOO_MANY_SCENES(scenes=sim.limits.scenes, scene=id)
        raise _EndlessScenes(sim.scenes.sources[id].problem("error", "limit", message, 1))

    def _try(self, run: Run) -> ScriptError | None:
        sim = self._sim
        lines, heard = len(sim.output.lines), len(sim.heard_events)
        try:
            self._begin(run)
        except ScriptError as error:
            self._go_back(Turn([sim.journal.top], None, run.lines))
            sim.queued_events.clear()
            del sim.heard_events[heard:]
            sim.output.retract(lines)
            self._transcribed = len(sim.output.lines)
            return error
        return None

    def undo(self) -> bool:
        if self.busy:
            raise CallError(say.BUSY)
        if not self.history.turns:
            return False
        self.committed += 1
        finish(self._undo, self.history.turns[-1])
        return True

    def _undo(self, turn: Turn) -> None:
        self.stack.drop()
        self._go_back(turn)
        self.last = Step([], self.choice)


def _verbatim(text: str) -> str:
    """Marked as its own translation, since an id is often an option's text and must be given back as it is."""
    marked = Translation(text)
    marked.lang, marked.source = "", text
    return marked


def find_option(choice: Choice, answer: int | str) -> Option | None:
    """By place as written, by id, or else by a place in digits. Of those that share an id, an open one is first."""
    for option in choice.options:
        if option.n == answer:
            return option
    named = [option for option in choice.options if option.id == answer]
    named = named or [option for option in choice.options if str(option.n) == answer]
    return min(named, key=lambda option: option.why is not None, default=None)
