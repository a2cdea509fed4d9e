"""The coroutine of the scene that waits. Lua can neither copy nor save one, so it is rebuilt from the record."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from ..kernel.output import Choice
from ..kernel.persons import STAND_IN
from ..lua.playback import Playback
from ..lua.vm import Thread, Vm
from ..state import finish
from .passage import Answer, Passage, Run, marks_of

# Looking at all that a scene holds is slow, so it is done only for a few passages, at ever greater depths.
WATCHED_DEPTHS = frozenset(32 * 8**power + step for power in range(7) for step in range(12))


class Rebuilt(Struct, frozen=True):
    """How far a replay got. `passage` is where it waits, or None if the scene ended; `offer` gives its choice."""

    passage: Passage | None
    offer: Callable[[], Choice]


class SceneStack:
    """`thread` is the coroutine, if there is one, and `at` is the passage at whose end it waits."""

    def __init__(self, vm: Vm) -> None:
        self._vm, self._sim = vm, vm.sim
        self.thread: Thread | None = None
        self.at: Passage | None = None
        self._seen: dict[bytes, Passage] = {}

    def begin(self, run: Run) -> Thread:
        self.drop()
        self.thread = self._vm.prepare(
            run.source, run.actor or STAND_IN, "data" if run.returns else None, run.host_tape
        )
        return self.thread

    def drop(self) -> None:
        thread, self.thread, self.at, self._seen = self.thread, None, None, {}
        if thread:
            self._vm.discard(thread)

    def without_loop(self, passage: Passage) -> Passage:
        """The passage to keep. If the scene has come round to a state that it was in, the loop is left out."""
        # A game that a tool plays is not saved, and it may pass these depths thousands of times.
        if self.thread and not self._sim.probe and (state := self._vm.fingerprint(self.thread)):
            earlier = self._seen.setdefault(state, passage)
            if earlier is not passage:
                self._seen = {state: seen for state, seen in self._seen.items() if seen.depth <= earlier.depth}
                kept = {"choice": passage.choice, "answers": passage.answers, "written": passage.written}
                passage = self._seen[state] = replace(
                    earlier, **kept, sealed=earlier.entries, has_looped=True, saved_marks=None
                )
        return passage

    def rebuild(self, last: Passage) -> Rebuilt:
        """Run the scene again from its record, for as long as the answers fit. The game is not touched."""
        sim, vm, chain = self._sim, self._vm, last.chain()
        lines, problems = len(sim.output.lines), len(sim.reports.problems)
        sim.hooks.end_passing(quietly=True)
        thread, answer = self.begin(last.run), None
        try:
            for passage in chain:
                sim.context.deadline = monotonic() + sim.limits.seconds
                choice, playback = vm.replayer.passage(passage.entries, partial(vm.resume, thread, answer, []))
                is_offered = choice is sim.scenes.offered
                if choice is None:
                    return Rebuilt(None, lambda: last.choice)
                while passage is not last:
                    given = chain[passage.depth + 1].answer
                    assert given
                    if is_offered and playback.is_same_prompt:
                        answer = given.n or given.id
                    else:
                        answer = self._fit(given, passage, choice, playback if is_offered else None)
                    if answer is not None or given.n <= passage.written or not _skip_detour(chain, passage.depth):
                        break
                    passage = chain[passage.depth]
                if passage.depth in WATCHED_DEPTHS and (state := vm.fingerprint(thread)):
                    self._seen[state] = passage
                if answer is None:
                    break
        finally:
            finish(vm.replayer.end)
            del sim.output.lines[lines:], sim.reports.problems[problems:]
            sim.output.size = 0
        assert choice
        plain = choice
        return Rebuilt(passage, lambda: self._offer(playback) if is_offered else plain)

    def _offer(self, playback: Playback, is_judged: bool = True) -> Choice:
        """The choice by the game as it now stands. If that would leave nothing open, the locks do not count."""
        sim = self._sim
        assert self.thread
        with sim.context.scoped(replaying=not is_judged, mod=self.thread.mod):
            is_open = playback.prompt and playback.prompt()
        return sim.scenes.offered if is_open or not is_judged else self._offer(playback, is_judged=False)

    def _fit(self, answer: Answer, passage: Passage, choice: Choice, offered: Playback | None) -> int | str | None:
        choice = self._offer(offered, is_judged=False) if offered else choice
        return fitting(answer, choice, passage.marks if self._sim.scenes.written == passage.written else None)


def _skip_detour(chain: list[Passage], depth: int) -> bool:
    """Leave out the scene that a storylet's option played from this menu. False if that scene has not ended.

    It had locals of its own, so the menu's scene is the same without it.
    """
    menu = chain[depth]
    back = next((each for each in chain[depth + 1 :] if (each.site, each.written) == (menu.site, menu.written)), None)
    if back:
        back.parent, back.answer, back.sealed, back.has_looped = menu.parent, menu.answer, menu.entries, True
        del chain[depth : back.depth]
        for place, each in enumerate(chain):
            each.depth = place
    return back is not None


def fitting(answer: Answer, choice: Choice, marks: list[int] | None) -> int | str | None:
    """What to answer now: the option with its id, else with its text, else in its place if it had no `ID`.

    `marks` are those of the choice that was answered, or None if it had another number of options.
    """
    if not answer.n or choice.prompt is not None:
        return answer.id if not answer.n and choice.prompt is not None else None
    found = [option.n for option in choice.options if option.id == answer.id]
    found = found or [option.n for option in choice.options if option.text == answer.text]
    if found:
        return answer.n if answer.n in found else found[0]
    if marks is None or answer.id != answer.text or not any(option.n == answer.n for option in choice.options):
        return None
    now = marks_of(choice)
    is_reordered = len(now) == len(marks) and any(
        new != old and new in marks for new, old in zip(now, marks, strict=True)
    )
    return None if is_reordered else answer.n
