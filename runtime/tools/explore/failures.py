"""Which failures are real, and the shortest command that shows each."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from time import monotonic

from ...errors import Problem
from ...game.engine import Setup
from ...saving.files import StrPath
from ...text.shell import command_line
from .. import messages as say
from ..findings import Finding
from ..given import words_for
from .monitor import OutOfTime
from .pilot import BEGIN, RUNS, Path, Trust, words_of
from .search import Failure, Search

_MOST_TRIALS, _MOST_SECONDS = 300, 2  # for one failure, and for all


class Commands:
    """Writes the command lines that open the same game, and play a path in it."""

    def __init__(self, setup: Setup, seed: int, load: StrPath | None, file: str | None) -> None:
        self._file = file and os.path.abspath(file)
        words = [word for mod in setup.mods for word in ("--mods", os.path.abspath(mod))]
        words += [f"--disable={id}" for id in setup.disable]
        words += [f"--set={id}={value}" for id, value in setup.settings.items()]
        self._options = words + (["--load", os.path.abspath(load)] if load else [f"--seed={seed}"] if seed else [])

    def on_opening(self, problem: Problem) -> Finding:
        if problem.severity != "error":
            return Finding.of(problem)
        what = [self._file] if self._file else ["-e", "return"]
        return Finding.of(problem, reproduce=command_line(["tutelage", "run", *what, *self._options]))

    def playing(self, path: Path) -> str:
        """With `run` if that can say it, and else with `replay`."""
        path = tuple(
            step._replace(args=(self._file, *step.args[1:])) if step.name == "run_file" else step for step in path
        )
        given, (entry, *choices) = (path[0].args, path[1:]) if path[0].name == "given" and path[1:] else ((), path)
        is_plain = all(step.name == "choose" and type(step.args[0]) is int for step in choices)
        if entry.name not in RUNS or entry.args[0][0] == "-" or not is_plain or any(step.draws for step in path):
            return command_line(["tutelage", "replay", *self._options, *words_of(path)])
        words = [entry.args[0], *self._options, *(f"--actor={actor}" for actor in entry.args[1:])]
        words += [word for fact in words_for(dict(given)) for word in ("--given", fact)]
        words += ["--choose", ",".join(str(step.args[0]) for step in choices)] if choices else []
        return command_line(["tutelage", "run", *words])


def findings_of(search: Search, commands: Commands) -> Iterator[Finding]:
    """Each problem once, from the path that is nearest to real play."""
    best: dict[object, Failure] = {}
    for (place, _), failure in sorted(search.failures.items(), key=lambda item: _merit(item[1])):
        if _concerns(search, failure):
            best.setdefault(place, failure)
    for done, failure in enumerate(best.values()):
        if failure.problem.severity == "warning":
            if failure.trust > Trust.FORCED or not _was_played(search, failure):
                yield Finding.of(failure.problem)
            continue
        now = monotonic()
        failure = _shortened(
            search, failure, now + min(search.monitor.stop_at - now, _MOST_SECONDS) / (len(best) - done)
        )
        problem, command = failure.problem, commands.playing(failure.path)
        if failure.trust < Trust.FREE and _was_played(search, failure):
            continue
        is_named = search.subject.named is not None and failure.trust == Trust.FORCED
        if failure.trust >= Trust.FREE or is_named or (failure.trust == Trust.PLOT and not failure.read_variables):
            yield Finding.of(problem, reproduce=command)
        else:
            message = say.UNCONFIRMED(failure=problem.message)
            yield Finding("warning", "unconfirmed", problem.file, problem.line, message, {"reproduce": command})


def _merit(failure: Failure) -> tuple[int, int]:
    return -min(failure.trust, Trust.FREE), len(failure.path)


def _concerns(search: Search, failure: Failure) -> bool:
    """With a scene named, only what goes wrong while it is played."""
    scene, problem = search.subject.named, failure.problem
    if scene is None or problem.file == scene.path or any(label == scene.label for label, _ in problem.callers):
        return True
    move = next((step for step in reversed(failure.path) if step.name != "choose"), None)
    return move is not None and move._replace(draws=()) in search.subject.entries(scene)


def _was_played(search: Search, failure: Failure) -> bool:
    """Whether real play ran the line without failing, and met the same facts as were set outright."""
    problem = failure.problem
    labels = (label for label, source in search.subject.files.items() if source.path == problem.file)
    best = max((search.monitor.lines[label].get(problem.line or 0, 0) for label in labels), default=0)
    if failure.trust == Trust.FORCED:
        return best > Trust.FORCED
    kinds = search.pilot.facts.kinds
    set_outright = {fact for step in failure.path if step.name == "given" for fact, _ in step.args}
    reads = {read for read in failure.reads if read[1] in set_outright and not kinds[read[1].kind].is_free}
    return best >= Trust.FREE and bool(reads) and reads <= search.played_reads


def _shortened(search: Search, failure: Failure, until: float) -> Failure:
    """Without the episodes, choices, facts and forced draws that it does not need."""
    pilot, wanted, trials = search.pilot, failure.problem, _MOST_TRIALS * (failure.problem.code != "limit")

    def fails(path: Path) -> bool:
        pilot.go_to(())
        for step in path:
            is_due = pilot.is_opening == (step.name == "begin") and bool(pilot.game.choice) == (step.name == "choose")
            if not is_due and step.name != "given":
                return False
            problems = pilot.play(step, is_watched=False)
            if any((each.file, each.line, each.code) == (wanted.file, wanted.line, wanted.code) for each in problems):
                return pilot.trust >= min(failure.trust, Trust.FREE)
            if pilot.has_failed:
                break
        return False

    with suppress(OutOfTime):
        passed = 0
        for _ in range(trials):
            shorter = next(islice(_simpler(failure.path), passed, None), None)
            if shorter is None or monotonic() > until:
                break
            if shorter != failure.path and fails(shorter):
                failure = failure._replace(path=tuple(pilot.path), trust=pilot.trust)
            else:
                passed += 1
    return failure


def _kind(episode: Path) -> tuple[object, ...]:
    return episode[0].name, episode[0].args[:1]


def _simpler(path: Path) -> Iterator[Path]:
    """Shorter paths to try, the boldest cuts first: kinds of episode, runs of them, facts and draws, and choices."""
    moves = [place for place, step in enumerate(path) if step.name != "choose"]
    episodes = [path[first:last] for first, last in pairwise([*moves, len(path)])]
    yield tuple(step for each in episodes if _kind(each) in (_kind(episodes[-1]), _kind((BEGIN,))) for step in each)
    for kind in dict.fromkeys(_kind(episode) for episode in episodes[:-1]):
        yield (*(step for each in episodes[:-1] if _kind(each) != kind for step in each), *episodes[-1])
    size = len(moves) - 1
    while size > 0:
        for first in range(0, len(moves) - size, size):
            yield path[: moves[first]] + path[moves[first + size] :]
        size //= 2
    for place, step in enumerate(path):
        for part in range(len(step.args) if step.name == "given" and len(step.args) > 1 else 0):
            yield (*path[:place], step._replace(args=step.args[:part] + step.args[part + 1 :]), *path[place + 1 :])
        for part in range(len(step.draws)):
            yield (*path[:place], step._replace(draws=step.draws[:part] + step.draws[part + 1 :]), *path[place + 1 :])
    for place in range(len(path) - 1):
        if path[place].name == "choose":
            yield path[:place] + path[place + 1 :]
