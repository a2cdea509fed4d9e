"""Tries one episode every way: each option, each side of a draw, and each side of a test of the game.

An episode is a move and the choices that follow it. Facts are set before it and never within it, so that a scene
cannot see a score change for no reason.
"""

from collections import Counter
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from typing import Any

from ...errors import ScriptError
from ...kernel.api import Outcome
from ...kernel.facts import Fact
from ...kernel.output import Choice
from . import values
from .branches import Branch, Branches, Given, Rarity, Turn
from .monitor import Call
from .pilot import Path, Step
from .search import Search

_LONGEST_STRIDE = 16  # new choices in one run, so that one endless loop cannot take all the time
_MOST_VAIN_LOOKS = 40  # at one choice, for a state that was met before; looking costs several choices
_BYTES_A_CHOICE = 4000  # of a scene's fingerprint, that cost as much to make as a choice does
_MOST_VARIED = 8  # times for one test in a handler or a library, which may be met at every step
_MOST_WAITING = 200_000
_WAIT_COST = 20  # work without a find that puts a sweep back as far as a commoner next branch does
_PATIENCE = 100  # runs without a find, for a sweep that is not a scene's own


class Sweep:
    """The branches of the episode that `move` begins after `before`, rarest first.

    It `is_complete` while every answer that the episode was given is one whose other sides are all tried.
    `idle` counts the runs since the last find, and `spent` is their cost.
    """

    def __init__(self, search: Search, rarity: Rarity, before: Path, move: Step, patience: float, given: Given) -> None:
        self._search, self._pilot, self._monitor = search, search.pilot, search.monitor
        self.before, self.patience = before, patience
        self.branches, self._rarity, self._taken = Branches(rarity), rarity, rarity.taken
        self._worlds, self._states, self._asked = {given}, set[Hashable](), set[Hashable]()
        self._starts: dict[Fact, Any] = {}
        self._looks = Counter[int]()
        self.is_complete, self.idle, self.spent = True, 0, 0.0
        self.effort = 0.0  # of the way to its start
        self.worth = 1  # its share of the work, beside other sweeps
        self.add(Branch(given, (move,)))

    @property
    def is_exhausted(self) -> bool:
        return not self.branches

    def add(self, branch: Branch) -> None:
        if len(self.branches) < _MOST_WAITING:
            self.branches.add(branch)
        else:
            self.is_complete = False

    def run(self) -> None:
        search, pilot, branch = self._search, self._pilot, self.branches.pop()
        finds, cost, asked = search.finds, pilot.cost, list[tuple[Call, Path]]()
        try:
            self._play(branch, asked)
        except BaseException:
            self.add(branch)
            raise
        self.effort = pilot.start.effort
        if asked:
            pilot.go_to(self.before)
        for call, steps in asked:
            self._vary(branch.given, call, steps)
        self.idle, self.spent = (0, 0) if search.finds > finds else (self.idle + 1, self.spent + pilot.cost - cost)
        search.runs += 1

    def _play(self, branch: Branch, asked: list[tuple[Call, Path]]) -> None:
        search, pilot, monitor = self._search, self._pilot, self._monitor
        given, steps = branch.given, branch.steps[: branch.known]
        setting = (Step("given", given),) if given else ()
        search.go_to((*self.before, *setting, *steps) if steps else self.before)
        monitor.is_tracking = True
        if setting and not steps:
            search.play(setting[0])
        step: Step | None = branch.steps[len(steps)]
        self.is_complete &= not pilot.has_failed
        while step and not pilot.has_failed:
            search.play(step)
            if monitor.draws:
                self._redraw(given, steps, step, branch.drawn if len(steps) == branch.known else 0)
            steps += (step,)
            asked += [(call, steps) for call in monitor.calls if self._is_new(given, call)]
            if self.is_complete:
                self.is_complete = not monitor.has_overflowed and not any(map(search.subject.is_ever_set, monitor.got))
            choice = None if pilot.has_failed else pilot.game.choice
            step = self._choose(choice, branch, steps) if choice else None

    def _choose(self, choice: Choice, branch: Branch, steps: Path) -> Step | None:
        """The step to take now: the branch's own, or else the rarest. The others are left for later."""
        source, site = self._pilot.inspector.waiting_at()
        answers = self._search.answers(choice)
        self.is_complete &= choice.prompt is None
        step = next((each for each in branch.steps[len(steps) :][:1] if each.args[0] in answers), None)
        if self._was_met(branch.given, site):
            return step
        ids: dict[int | str, str] = {option.n: option.id for option in choice.options}
        sites = ((source.label, 0),)
        turns = {answer: Turn(sites, (site, ids.get(answer, answer))) for answer in answers}
        if step is None and answers and len(steps) < len(branch.steps) + _LONGEST_STRIDE:
            step = Step("choose", (min(answers, key=lambda answer: self._taken.get(turns[answer], 0)),))
        for answer, turn in turns.items():
            if step and answer == step.args[0]:
                self._taken[turn] += 1
            else:
                self.add(Branch(branch.given, (*steps, Step("choose", (answer,))), len(steps), turn=turn))
        return step

    def _was_met(self, given: Given, site: int) -> bool:
        self._looks[site] += 1
        if self._looks[site] > _MOST_VAIN_LOOKS and self._looks[site] % 64:
            return False
        identity = self._pilot.inspector.identity(self._pilot.start.checkpoint)
        effort = 1 + len(identity[1]) // _BYTES_A_CHOICE if identity else 1
        self._pilot.cost += 2 * effort
        if (state := hash((given, identity))) in self._states:
            self._looks[site] = -10 * _MOST_VAIN_LOOKS
            return True
        self._looks[site] += effort - 1
        self._states.update([state] if identity else [])
        return False

    def _redraw(self, given: Given, steps: Path, step: Step, first: int) -> None:
        for place, draw in [*enumerate(self._monitor.draws)][first:]:
            others, is_complete = values.for_draw(draw, self._search.subject.clues_at(draw.sites))
            self.is_complete &= is_complete
            earlier = tuple(forced for forced in step.draws if forced[0] < place)
            for rank, value in enumerate(others):
                if value != draw.value:
                    redrawn = (*steps, step._replace(draws=(*earlier, (place, value))))
                    self.add(Branch(given, redrawn, len(steps), place + 1, Turn(draw.sites, value), rank // 6))

    def _is_new(self, given: Given, call: Call) -> bool:
        """Whether the call has sides to be tried. One whose result is dropped has none, unless it can be refused."""
        declaration = call.declaration
        if declaration and declaration.returns is type(None):
            return False
        if declaration and declaration.returns is not Outcome:
            places = self._search.subject.clues_at(call.sites[:1])
            if any(clues.is_dropped(line, declaration.name) for clues, line in places):
                return False
        self.is_complete &= call.is_complete
        key = given, call.sites, *((read.fact, *read.turns, value) for read, value in call.reads)
        is_new = bool(call.reads) and key not in self._asked
        self._asked.add(key)
        return is_new

    def _vary(self, given: Given, call: Call, steps: Path) -> None:
        """The game stands where the episode begins."""
        facts, places, rarity = self._pilot.facts, self._search.subject.clues_at(call.sites), self._rarity
        is_pressing = self.is_complete or any(label in rarity.scenes for label, _ in call.sites)
        for place, (read, now) in enumerate(call.reads):
            fact = read.fact
            test = call.sites or steps[0][:2], fact, *read.turns
            rarity.varied[test] += 1
            if rarity.varied[test] > _MOST_VARIED and not is_pressing:
                continue
            try:
                base = self._starts[fact] if fact in self._starts else self._starts.setdefault(fact, facts.get(fact))
            except ScriptError:  # it is about someone whom the episode makes
                self.is_complete = False
                continue
            start = dict(given).get(fact, base)
            others, is_complete = values.for_fact(facts.kinds[fact.kind], call, read, places, now, start)
            self.is_complete &= is_complete
            for rank, value in reversed([*enumerate(others)]):  # of equals, the last to be added goes first
                world = {**dict(given), fact: value}
                other = tuple(sorted(each for each in world.items() if each != (fact, base)))
                if other not in self._worlds:
                    self._worlds.add(other)
                    turn = Turn(call.sites, (test, rank))
                    self.add(Branch(other, steps, turn=turn, rank=rank // 3 + place // 3 + len(other) // 4))


class Sweeper:
    """Shares the work among the sweeps. One waits for as long as it has found nothing, and has nothing rare to try."""

    def __init__(self, search: Search) -> None:
        self._search, self.rarity = search, Rarity()
        self._sweeps: dict[tuple[Path, Step], Sweep] = {}
        self._queue: list[tuple[float, int, Sweep]] = []
        self._queued: set[Sweep] = set()
        self._order = count()
        search.on_episode = self._open

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(
        self, before: Path, move: Step, patience: float, given: Given = (), delay: int = 0, worth: int = 1
    ) -> Sweep:
        key = (*before, Step("given", given)) if given else before, move
        if key not in self._sweeps:
            self._sweeps[key] = sweep = Sweep(self._search, self.rarity, before, move, patience, given)
            sweep.spent, sweep.worth = delay + len(before), worth
            self._enqueue(sweep)
        return self._sweeps[key]

    def follow(self, path: Path, start: int, new_at: int) -> None:
        """Try the other sides of what a walk met, in the episode that begins at `start`, from the step at `new_at`."""
        if path[start].name != "choose":
            sweep = self._open(path[:start], path[start])
            given = path[start - 1].args if start and path[start - 1].name == "given" else ()
            sweep.add(Branch(given, path[start:], new_at - start))
            sweep.idle, sweep.spent = 0, 0
            self._enqueue(sweep)

    def run(self) -> None:
        sweep = heappop(self._queue)[2]
        self._queued.remove(sweep)
        pilot = self._search.pilot
        sweep.run()
        until = pilot.cost + sweep.effort  # a long way here is worth several runs
        while pilot.cost < until and not sweep.is_exhausted:
            sweep.run()
        self._enqueue(sweep)

    def _open(self, before: Path, move: Step, is_promising: bool = True) -> Sweep:
        if before and before[-1].name == "given":  # it belongs to the sweep that set these facts
            return self._sweeps.get((before[:-1], move)) or self.add(before[:-1], move, _PATIENCE)
        return self.add(before, move, _PATIENCE, delay=_WAIT_COST // (4 if is_promising else 1))

    def _enqueue(self, sweep: Sweep) -> None:
        if sweep not in self._queued and not sweep.is_exhausted and sweep.idle < sweep.patience:
            self._queued.add(sweep)
            heappush(
                self._queue,
                (sweep.spent / sweep.worth + _WAIT_COST * sweep.branches.shortest_wait(), next(self._order), sweep),
            )
