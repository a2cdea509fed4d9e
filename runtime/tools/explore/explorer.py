"""`explore`: shares the time between walks and sweeps, and stops when neither has more to find."""

from collections import Counter
from collections.abc import Callable, Iterator
from time import monotonic

from msgspec import Struct, structs

from ...errors import ModError, Problem
from ...game.engine import Setup
from ...game.game import Game
from ...kernel.definitions import Source
from ...saving.files import StrPath
from .. import messages as say
from ..coverage import Statement, statements_of
from ..findings import Finding, Progress, no_progress
from ..given import NO_WAITING
from .failures import Commands, findings_of
from .monitor import Monitor, OutOfTime
from .pilot import BEGIN, Pilot, Trust
from .search import Search
from .subject import Subject
from .sweep import Sweep, Sweeper
from .walker import Walker

_GRACE = 2  # seconds past the budget for a step that is under way, and again for shortening the failures' paths
# Work without a find, in choices: before sweeps begin; and before walks end, if every line or every scene has run.
_HEAD_START, _ALL_RAN, _SCENES_RAN = 200, 1500, 10_000
_RUNS_A_SECOND = 500  # without a find, for each second allowed, before a scene's own sweep is given up
_UNFINISHED_WORTH = 10
_MOST_LISTED = 8


class Report(Struct, frozen=True):
    """`hits` has the lines that ran in each file. `choices` counts those on the way back to a branch too."""

    findings: list[Finding]
    hits: dict[Source, Counter[int]] = {}
    scenes: int = 0
    exhausted: int = 0
    runs: int = 0
    choices: int = 0


def explore(
    setup: Setup,
    scene: str | None = None,
    seed: int = 0,
    load: StrPath | None = None,
    seconds: float = 10,
    progress: Progress = no_progress,
) -> Report:
    """Explore the game of the given mods. With a scene, named or as a file, report on that alone."""
    began, monitor = monotonic(), Monitor(Trust.PLAYED)
    file = scene if scene and scene.casefold().endswith(".lua") else None
    limits = structs.replace(setup.limits, undo_steps=2**62, undo_memory=2**62)
    commands = Commands(setup, seed, load, file)
    try:
        game = Game.open(structs.replace(setup, beside=file, probe=monitor, limits=limits), seed, load, missing_ok=True)
    except ModError as error:
        return Report([commands.on_opening(problem) for problem in error.problems])
    findings = [commands.on_opening(problem) for problem in game.warnings]
    game.warnings.clear()
    subject = Subject(game, scene, file)
    search = Search(Pilot(game, monitor, subject.is_started), monitor, subject)
    exploration = Exploration(search, seconds)
    exploration.run(began, progress)
    monitor.stop_at = monotonic() + _GRACE
    findings += [*findings_of(search, commands), *map(Finding.of, exploration.gaps())]
    findings.sort(key=lambda finding: (finding.file or "", finding.line or 0))
    reported = subject.scenes if subject.named else subject.files.values()
    hits = {source: monitor.hits(source) for source in reported}
    return Report(findings, hits, len(subject.scenes), exploration.exhausted, search.runs, search.pilot.choices)


class Work(Struct):
    """What walks or sweeps have cost: in all, and since their last find."""

    spent: float = 0
    idle: float = 0

    def do(self, run: Callable[[], None], search: Search) -> None:
        cost, finds = search.pilot.cost, search.finds
        run()
        self.spent += search.pilot.cost - cost
        self.idle = 0 if search.finds > finds else self.idle + search.pilot.cost - cost


class Exploration:
    """Runs walks and sweeps in turn, and says which lines are left.

    Each scene also has sweeps of its own, from the game's opening. Only those can prove a line dead.
    """

    def __init__(self, search: Search, seconds: float) -> None:
        self._search, self._subject, self._monitor, self._seconds = search, search.subject, search.monitor, seconds
        self._sweeper = Sweeper(search)
        self._walker = Walker(search, self._sweeper)
        self._own_sweeps: dict[Source, list[Sweep]] = {}
        self._unfinished = [*(self._subject.scenes if self._subject.named else self._subject.files.values())]
        self._walks_share = 4.0  # at most, for each unit of work on sweeps
        self._stuck: OutOfTime | None = None
        self._is_blocked = search.pilot.is_opening or search.pilot.game.choice is not None
        if search.pilot.is_opening:
            self._sweeper.add((), BEGIN, _RUNS_A_SECOND * seconds)
        for scene in self._subject.scenes:
            if scene == self._subject.named or not self._is_forced(scene):
                self._add_sweeps(scene)

    @property
    def exhausted(self) -> int:
        return sum(all(sweep.is_exhausted for sweep in sweeps) for sweeps in self._own_sweeps.values())

    def run(self, began: float, progress: Progress) -> None:
        search, sweeper, end = self._search, self._sweeper, began + self._seconds
        self._monitor.stop_at = max(end, monotonic()) + _GRACE
        walks, sweeps = Work(), Work()
        patience, looked_at = 0.0, 0.0
        try:
            while (now := monotonic()) < end or not search.runs:
                progress(say.EXPLORING, int(now - began), int(self._seconds))
                if search.pilot.cost >= looked_at or not sweeper:
                    patience = self._patience(walks.idle > _HEAD_START or now - began > self._seconds / 5)
                    looked_at = search.pilot.cost + 200 + 5 * len(self._unfinished)
                may_walk = walks.idle < patience
                if not (may_walk or sweeper):
                    break
                is_walks_turn = (
                    walks.idle < _HEAD_START + sweeps.idle / self._sweeps_share()
                    and walks.spent < 1000 + self._walks_share * sweeps.spent
                )
                if may_walk and (is_walks_turn or not sweeper):
                    walks.do(self._walker.walk, search)
                else:
                    sweeps.do(sweeper.run, search)
        except OutOfTime as stuck:
            self._stuck = stuck

    def _sweeps_share(self) -> int:
        """A sweep that may yet prove the last lines dead is worth more than walks that look for them."""
        sweeps = self._own_sweeps.get(self._unfinished[-1], ()) if self._unfinished else ()
        return 10 if any(sweep.is_complete and not sweep.is_exhausted for sweep in sweeps) else 1

    def _patience(self, may_force: bool) -> float:
        """Aim the sweeps at the lines that are left, and give how long walks may go on without a find.

        With `may_force`, a scene that has lines left is also entered directly.
        """
        self._unfinished = [source for source in self._unfinished if self._left(source, Trust.PLOT)]
        unconfirmed = set(self._unfinished).intersection(self._subject.scenes)
        left = {each.label: [first for first, _ in self._left(each, Trust.FORCED)] for each in self._unfinished}
        scenes = {scene for scene in unconfirmed if left[scene.label]}
        self._sweeper.rarity.aim(left, {scene.label for scene in scenes})
        for scene in self._unfinished if may_force else ():
            if scene in scenes and scene not in self._own_sweeps:
                self._add_sweeps(scene)
        for scene, sweeps in self._own_sweeps.items():
            for sweep in sweeps:
                sweep.worth = _UNFINISHED_WORTH if scene in scenes else 1
        self._walks_share = 0.5 if may_force and any(map(self._is_forced, scenes)) and len(scenes) > 1 else 4
        self._unfinished.sort(key=scenes.__contains__)
        return float("inf") if unconfirmed else _SCENES_RAN if self._unfinished else _ALL_RAN

    def _is_forced(self, scene: Source) -> bool:
        return self._is_blocked or self._subject.is_started(f"{scene.mod}/{scene.name}")

    def _add_sweeps(self, scene: Source) -> None:
        given = ((NO_WAITING, False),) if self._is_blocked else ()
        patience = _RUNS_A_SECOND * self._seconds + 1
        entries = self._subject.entries(scene)
        self._own_sweeps[scene] = [
            self._sweeper.add((), entry, patience, given, worth=_UNFINISHED_WORTH) for entry in entries
        ]

    def _left(self, source: Source, grade: int) -> list[Statement]:
        """The statements that have not run, and that neither a proof nor a failure accounts for."""
        missed = self._missed(source, grade)
        return missed and sorted(set(missed) - self._dead(source))

    def _missed(self, source: Source, grade: int) -> list[Statement]:
        missed = self._monitor.missed(source, grade)
        cut_off = set(self._cut_off(source)) if missed else ()
        return [statement for statement in missed if statement not in cut_off]

    def _cut_off(self, source: Source) -> Iterator[Statement]:
        for failure in self._search.failures.values():
            problem = failure.problem
            places = [*problem.callers, *([(source.label, problem.line or 0)] * (problem.file == source.path))]
            for label, line in places if problem.severity == "error" else ():
                yield from self._subject.clues(label).after(line) if label == source.label else ()

    def _dead(self, source: Source) -> set[Statement]:
        sweeps = self._own_sweeps.get(source, ())
        is_swept = bool(sweeps) and all(sweep.is_exhausted and sweep.is_complete for sweep in sweeps)
        if is_swept and not self._monitor.untraced and self._subject.is_self_contained(source):
            return set(self._monitor.missed(source))
        return self._subject.clues(source.label).behind_false_tests

    def gaps(self) -> Iterator[Problem]:
        """Each dead line of a scene, and for each scene a summary of what else did not run."""
        stuck = dict(self._stuck.sites[-1:]) if self._stuck else {}
        for scene in self._subject.scenes:
            missed = self._missed(scene, Trust.FORCED)
            if scene.label in stuck and missed:
                message = say.STILL_RUNNING(seconds=self._seconds)
                yield scene.problem("warning", "not-exhausted", message, stuck[scene.label])
            elif missed and scene.label in self._monitor.untraced:
                yield scene.problem("warning", "not-traced", say.NOT_TRACED, 1)
            elif missed:
                dead = self._dead(scene).intersection(missed)
                for line in sorted({statement.first for statement in dead}):
                    yield scene.problem("warning", "unreached", say.UNREACHED, line)
                if left := [statement for statement in missed if statement not in dead]:
                    total = len(statements_of(scene))
                    message = say.NOT_ALL_RAN(left=len(left), total=total, lines=_listed(left))
                    yield scene.problem("warning", "not-exhausted", message, left[0].first)


def _listed(statements: list[Statement]) -> str:
    """Their lines, as `3-5, 9`."""
    spans: list[list[int]] = []
    for first, last in statements:
        if spans and first <= spans[-1][1] + 1:
            spans[-1][1] = max(spans[-1][1], last)
        else:
            spans.append([first, last])
    listed = ["-".join(map(str, dict.fromkeys(span))) for span in spans[:_MOST_LISTED]]
    return ", ".join(listed + ["..."] * (len(spans) > _MOST_LISTED))
