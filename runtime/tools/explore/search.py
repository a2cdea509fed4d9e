"""What the whole search has found: failures, and the paths that reached something new."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from ...errors import Problem
from ...kernel.facts import Fact
from ...kernel.output import Choice
from ...lua.introspection import Site
from .monitor import Monitor, Variable
from .pilot import RUNS, Path, Pilot, Step, Trust
from .subject import Subject

_MOST_VALUES, _MOST_VARIABLES, _MOST_READERS, _MOST_SETTERS = 8, 2000, 8, 3
_LAST_DAY = 1000  # up to which a day twice as late as any before is worth going on from
_ANSWERS = ("", "Ann", "7")
Reading = tuple[tuple[Site, ...], Fact, Any]  # where a fact was read, the fact, and its value


class Failure(NamedTuple):
    """A problem and the path to it. Its episode read the facts in `reads`, and a mod's variable if `read_variables`."""

    problem: Problem
    path: Path
    trust: Trust
    reads: frozenset[Reading]
    read_variables: bool


class Search:
    """Plays steps and keeps what is new. `corpus` has a path for each thing that was new, to go on from.

    `home` is the shortest real way to a moment between scenes, and `finds` counts the steps that reached something new.
    `on_episode(path, move, is_promising)` hears of an episode to sweep. It is promising unless the move is merely new.
    """

    def __init__(self, pilot: Pilot, monitor: Monitor, subject: Subject) -> None:
        self.pilot, self.monitor, self.subject = pilot, monitor, subject
        self.corpus: dict[Hashable, tuple[Path, float]] = {}  # with the effort of each
        self.home: Path | None = None if pilot.is_opening or pilot.game.choice else ()
        self.failures: dict[tuple[Hashable, Trust], Failure] = {}
        self.played_reads: set[Reading] = set()
        self.endless: set[Step] = set()  # moves that ran into a limit, which takes long
        self.on_episode: Callable[[Path, Step, bool], object] = lambda path, move, is_promising: None
        self.finds = self.runs = 0
        self._values: dict[Variable, set[bytes | None]] = defaultdict(set)
        self._peaks: dict[Variable, float] = {}
        self._readers: dict[Variable, dict[Step, None]] = defaultdict(dict)
        self._setters: dict[Variable, list[Path]] = defaultdict(list)
        self._tried, self.done = set[Step](), set[Step]()  # moves; `done` without a refusal
        self._changed: set[Variable] = set()
        self._reads: set[Reading] = set()
        self._read_variables = False

    def go_to(self, path: Path) -> None:
        self.pilot.go_to(path)
        self.pilot.cost += 1
        self._changed, self._reads, self._read_variables = set(), set(), False

    def play(self, step: Step) -> bool:
        """Whether it reached new lines of the subject."""
        pilot, monitor, day = self.pilot, self.monitor, self.pilot.sim.clock.day
        if step.name != "choose":
            self._reads, self._read_variables = set(), False
        problems = pilot.play(step)
        self._read_variables |= bool(monitor.got)
        for call in monitor.calls:
            self._reads.update((call.sites, read.fact, value) for read, value in call.reads)
        if pilot.trust >= Trust.FREE and not problems:
            self.played_reads |= self._reads
        for problem in problems:
            self._note_failure(problem)
        has_new_lines = not self.subject.files.keys().isdisjoint(monitor.news)
        self.finds += has_new_lines
        if pilot.trust > Trust.FORCED and step.name != "given":
            self._learn(step, has_new_lines, pilot.sim.clock.day > day)
        return has_new_lines

    def keep(self, feature: Hashable) -> None:
        """The present path has reached something new."""
        self.finds += 1
        if not self.pilot.has_failed and not self.pilot.game.ended:
            self.corpus[feature] = tuple(self.pilot.path), self.pilot.effort

    def answers(self, choice: Choice) -> list[int | str]:
        """The places of the open options; or at a prompt, some lines to type."""
        if choice.prompt is None:
            return [option.n for option in choice.options if option.why is None]
        clues = self.subject.clues_at([(self.pilot.inspector.waiting_at().source.label, 0)])
        compared = {value for each, _ in clues for values in each.compared.values() for value in values}
        return [*dict.fromkeys([*_ANSWERS, *sorted(map(str, compared))[:20]])]

    def _learn(self, step: Step, has_new_lines: bool, is_new_day: bool) -> None:
        pilot, monitor = self.pilot, self.monitor
        start = pilot.start.length
        move = pilot.path[start]._replace(draws=())
        if has_new_lines:
            self.keep(self.finds)
        if is_new_day and not pilot.has_failed:
            age = min(pilot.sim.clock.day, _LAST_DAY).bit_length()
            self.corpus.setdefault(("day", age), (tuple(pilot.path), pilot.effort))
        is_free = not (pilot.game.choice or pilot.has_failed or pilot.game.ended)
        if is_free and pilot.trust == Trust.PLAYED and (self.home is None or len(pilot.path) < len(self.home)):
            self.home = tuple(pilot.path)
        if has_new_lines:
            self._offer(tuple(pilot.path[:start]), move)
        if has_new_lines or (step.name != "choose" and self.subject.is_own(move)):
            self._note_move(move)
        for variable, value in monitor.written.items():
            if feature_of_value := self._feature(variable, value):
                self._changed.add(variable)
                self.keep(feature_of_value)
        for variable in monitor.got:
            if move not in (readers := self._readers[variable]) and len(readers) < _MOST_READERS:
                readers[move] = None
                for path in self._setters.get(variable, ()):
                    self._offer(path, move)
        if self._changed and pilot.game.choice is None:
            self._tell_readers()

    def _note_move(self, move: Step) -> None:
        """A move is swept from home, where that is quickest. It is also new when it is first done, and not refused."""
        pilot = self.pilot
        if move not in self._tried and self.home is not None and move.name not in ("begin", "choose"):
            self._tried.add(move)
            self._offer(self.home, move, is_promising=False)
        if move not in self.done and pilot.trust >= Trust.FREE and not pilot.was_refused:
            self.done.add(move)
            self.keep(move)

    def _tell_readers(self) -> None:
        """An episode has left new values in variables, so the moves that read those are made again."""
        path = tuple(self.pilot.path)
        for variable in sorted(self._changed) if not (self.pilot.has_failed or self.pilot.game.ended) else ():
            self._setters[variable] = [path, *self._setters[variable]][:_MOST_SETTERS]
            for move in self._readers[variable]:
                self._offer(path, move)
        self._changed = set()

    def _offer(self, path: Path, move: Step, is_promising: bool = True) -> None:
        if move.name not in RUNS or not any(step.name in RUNS and step.args[0] == move.args[0] for step in path):
            self.on_episode(path, move, is_promising)

    def _feature(self, variable: Variable, value: Any) -> Hashable | None:
        """A variable's first few values are new. So is a counter's highest, up to what the mods might test it for."""
        if variable not in self._values and len(self._values) >= _MOST_VARIABLES:
            return None
        values, text = self._values[variable], value and bytes(value)
        if text not in values and len(values) < _MOST_VALUES:
            values.add(text)
            return variable, text
        with suppress(ValueError, TypeError):
            size = abs(float(text))
            if self._peaks.get(variable, 0) < size <= 2 * self.subject.largest_number:
                self._peaks[variable] = size
                return variable
        return None

    def _note_failure(self, problem: Problem) -> None:
        pilot = self.pilot
        if pilot.path[-1].name == "given" and problem.file is None:
            return  # the facts cannot be set
        if problem.code == "limit":
            self.endless.add(pilot.path[pilot.start.length]._replace(draws=()))
            pilot.cost += 5000
        is_placed_error = problem.severity == "error" and problem.line
        key = (problem.code, problem.file, problem.line, is_placed_error or problem.message), pilot.trust
        if key not in self.failures or len(pilot.path) < len(self.failures[key].path):
            reads = frozenset(self._reads)
            self.failures[key] = Failure(problem, tuple(pilot.path), pilot.trust, reads, self._read_variables)
