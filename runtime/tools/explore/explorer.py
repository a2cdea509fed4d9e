"""Shares the time among the scenes, and turns what their runs met into findings."""

import os
import re
import shlex
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from time import monotonic

from msgspec import Struct, structs

from ...errors import ModError, Problem
from ...game.engine import Setup
from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel import messages as scripts
from ...kernel.definitions import SCRATCH, Source
from ...saving.files import StrPath
from ...systems.actions.actions import Actions
from .. import messages as say
from ..findings import Finding, Progress, no_progress
from ..given import NO_WAITING, Facts, Given, make_way, words_for
from ..subjects import own_sources
from .frontier import Frontier, Path, Point
from .player import BadStart
from .walker import Listener, Walker

_TURN = 0.05  # seconds for one scene before the next has its turn
_GRACE = 2  # seconds past the budget for a run that is under way
_GUESSES, _GUESSES_FOR_LINES = 150, 1000  # runs since the last new line, in a scene with none left and with some


class Report(Struct, frozen=True):
    """`choices` counts every choice that was made, on the way back to a branch too."""

    findings: list[Finding]
    scenes: int = 0
    exhausted: int = 0
    runs: int = 0
    choices: int = 0


class Search:
    def __init__(self, scene: Source) -> None:
        self.scene, self.frontier = scene, Frontier()
        self.runs = self.idle_guesses = 0
        self.stuck_at: Problem | None = None


class Failure(Struct, frozen=True):
    problem: Problem
    scene: Source
    actor: str | None
    given: Given
    choices: Sequence[int]

    @property
    def size(self) -> tuple[bool, int, int]:
        return self.problem.file != self.scene.path, len(self.given), len(self.choices)


def explore(
    setup: Setup,
    scene: str | None = None,
    seed: int = 0,
    load: StrPath | None = None,
    seconds: float = 10,
    progress: Progress = no_progress,
) -> Report:
    """Explore one scene, named or as a file, or else every scene of the given mods."""
    listener, file = Listener(), scene if scene and scene.casefold().endswith(".lua") else None
    setup = structs.replace(setup, beside=file)
    words = [word for mod in setup.mods for word in ("--mods", os.path.abspath(mod))]
    words += [f"--disable={id}" for id in setup.disable]
    words += ["--load", os.path.abspath(load)] if load else [f"--seed={seed}"] if seed else []
    try:
        game = Game.open(structs.replace(setup, probe=listener), seed, load, missing_ok=True)
    except ModError as error:
        again = shlex.join(["tutelage", "run", *([os.path.abspath(file)] if file else ["-e", "return"]), *words])
        return Report(
            [
                Finding.of(each, reproduce=again) if each.severity == "error" else Finding.of(each)
                for each in error.problems
            ]
        )
    named = Inspector(game).sim.scenes
    if scene is None:
        scenes = own_sources(Inspector(game).engine, "Scenes")
    else:
        scenes = [game.source_of(file) if file else named.sources[named.resolve(scene, SCRATCH)]]

    def untouched() -> Facts:
        twin = Game.open(setup, seed, load, missing_ok=True)
        make_way(twin)
        return Facts(twin)

    exploration = Exploration(game, untouched, scenes, words, by_file=file is not None)
    listener.walker = exploration.walker
    exploration.run(seconds, progress)
    return exploration.report(seconds)


class Exploration:
    """`options` are those that open the same game on the command line."""

    def __init__(
        self, game: Game, untouched: Callable[[], Facts], scenes: list[Source], options: list[str], by_file: bool
    ) -> None:
        self._game, self._options, self._by_file = game, options, by_file
        self._waited = make_way(game)
        self._opening = list(game.warnings)
        game.warnings.clear()
        self.walker = Walker(game, untouched, scenes)
        self._searches = [Search(scene) for scene in scenes]
        self._failures: dict[tuple[object, ...], Failure] = {}
        self._late = scripts.TOO_LONG(seconds=Inspector(game).sim.limits.seconds)

    def run(self, seconds: float, progress: Progress) -> None:
        """Guesses wait until the rest is done or half the time is gone.

        A scene that is done may get more to do, from a variable that another has set.
        """
        began, turn = monotonic(), min(_TURN, seconds / 4 / (len(self._searches) or 1))
        self.walker.player.stop_at = began + seconds + _GRACE
        waiting = deque(self._searches)
        for guesses, end in ((False, began + seconds / 2), (True, began + seconds)):
            idle = 0
            while idle < len(waiting) and (now := monotonic()) < end:
                progress(waiting[0].scene.label, int(now - began), int(seconds))
                idle = 0 if self._take_turn(waiting[0], guesses, min(end, now + turn)) else idle + 1
                waiting.rotate(-1)

    def _take_turn(self, search: Search, guesses: bool, until: float) -> bool:
        """Whether there was anything to do."""
        coverage, frontier, runs = self.walker.coverage, search.frontier, search.runs
        if not runs:
            for actor in self._actors(search.scene):
                frontier.add(Path(actor, {}, (), 0, frozenset(), Point()))
        is_exhausted = False
        while search.runs == runs or monotonic() < until:
            is_exhausted = is_exhausted or not frontier.has(guess=False)
            guess = guesses and (is_exhausted or search.runs % 4 == 3) and self._has_guesses(search)
            if is_exhausted and not guess:
                break
            gained, path = coverage.gained, frontier.pop(guess)
            for problem in self.walker.walk(search.scene, frontier, path):
                self._note(search, path, problem)
            search.runs += 1
            search.idle_guesses = 0 if coverage.gained > gained else search.idle_guesses + guess
        return search.runs > runs

    def _has_guesses(self, search: Search) -> bool:
        most = _GUESSES if self.walker.coverage.is_complete(search.scene.label) else _GUESSES_FOR_LINES
        return search.idle_guesses < most and search.frontier.has(guess=True)

    def _actors(self, scene: Source) -> list[str | None]:
        """The stand-in and, if the scene has to do with its Actor, whoever it names or an action starts it with."""
        sim, outline = Inspector(self._game).sim, self.walker.coverage.outline(scene.label)
        if outline is None or "Actor" not in outline.words:
            return [None]
        named = {
            getattr(effect, "actor", None)
            for action in Inspector(self._game).sim.system(Actions).shelf.items.values()
            for effect in action.effects
            if getattr(effect, "scene", "").rpartition("/")[2] == scene.name.rpartition("/")[2]
        }
        named |= outline.words
        return [None, *(person.id for person in sim.persons.listed() if person.id in named or person.name in named)]

    def _note(self, search: Search, path: Path, problem: Problem) -> None:
        if self._late in problem.message and monotonic() > self.walker.player.stop_at:
            search.stuck_at = problem
            return
        place = (problem.code, problem.file, problem.line, problem.severity == "warning" and problem.message)
        failure = Failure(problem, search.scene, path.actor, path.given, self.walker.player.choices)
        if place not in self._failures or failure.size < self._failures[place].size:
            self._failures[place] = failure

    def _shrunk(self, failure: Failure) -> Failure:
        """Without the facts, and the choices at the end, that it does not need."""
        player, wanted = self.walker.player, failure.problem
        for fact in list(failure.given):
            given = {other: value for other, value in failure.given.items() if other != fact}
            if monotonic() > player.stop_at or fact.kind == "variable":
                continue
            try:
                with player.trial(given) as problems:
                    player.play(failure.scene, failure.actor, failure.choices)
            except BadStart:
                continue
            if wanted in problems:
                failure = structs.replace(failure, given=given, choices=player.choices)
        return failure

    def _command(self, failure: Failure) -> str:
        scene, given = failure.scene, failure.given or ({NO_WAITING: False} if self._waited else {})
        name = os.path.abspath(scene.path) if self._by_file or scene.mod[0] == "-" else f"{scene.mod}/{scene.name}"
        words = [*self._options, *([f"--actor={failure.actor}"] if failure.actor else [])]
        words += [word for fact in words_for(given) for word in ("--given", fact)]
        words += ["--choose", ",".join(map(str, failure.choices))] if failure.choices else []
        return shlex.join(["tutelage", "run", name, *words])

    def report(self, seconds: float) -> Report:
        findings = [Finding.of(problem) for problem in self._opening]
        failed = {search.scene.path: self.walker.coverage.failed[search.scene.label] for search in self._searches}
        for failure in self._failures.values():
            problem = failure.problem
            if problem.severity == "warning":
                findings.append(Finding.of(problem))
                continue
            findings.append(Finding.of(problem, reproduce=self._command(self._shrunk(failure))))
            for label, line in _places(problem):
                self.walker.coverage.failed[label].add(line)
            failed.get(problem.file or "", set()).add(problem.line or 0)
        exhausted = 0
        for search in self._searches:
            is_exhausted = bool(search.runs) and not search.stuck_at and not search.frontier.has(guess=False)
            exhausted += is_exhausted
            findings += map(Finding.of, self._gaps(search, is_exhausted, seconds))
        findings.sort(key=lambda finding: (finding.file or "", finding.line or 0))
        runs = sum(search.runs for search in self._searches)
        return Report(findings, len(self._searches), exhausted, runs, self.walker.player.chosen)

    def _gaps(self, search: Search, is_exhausted: bool, seconds: float) -> Iterator[Problem]:
        scene, coverage = search.scene, self.walker.coverage
        if stuck := search.stuck_at:
            message = say.STILL_RUNNING(seconds=seconds)
            yield Problem.of("warning", "not-exhausted", message, None, stuck.file, stuck.line)
        elif not is_exhausted:
            yield scene.problem("warning", "not-exhausted", say.NOT_EXHAUSTED(seconds=seconds, runs=search.runs), 1)
        lines = coverage.unreached(scene.label) if search.runs and not stuck else []
        if lines and scene.label in coverage.lost:
            yield scene.problem("warning", "not-traced", say.NOT_TRACED, 1)
            return
        message = say.UNREACHED if lines and is_exhausted and not self._has_guesses(search) else say.NOT_YET_REACHED
        if calls := coverage.unvaried[scene.label]:
            message = say.PERHAPS_UNREACHED(calls=", ".join(sorted(calls)))
        for line in lines:
            yield scene.problem("warning", "unreached", message, line)


def _places(problem: Problem) -> Iterator[tuple[str, int]]:
    """The lines that the failing code was called from."""
    for label, line in re.findall(scripts.CALLED_FROM(place="(.+):([0-9]+)"), problem.message):
        yield label, int(line)
