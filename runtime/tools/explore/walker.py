"""Real play, guided by what is new: it goes on from paths that found something, and takes untried options first."""

from collections import Counter
from collections.abc import Hashable
from itertools import accumulate
from random import Random

from ...kernel.output import Choice
from .pilot import BEGIN, Path, Step, Trust
from .search import Search
from .sweep import Sweeper

_PATIENCE = (20, 40, 40, 80, 400)  # what a walk may spend without a find, in choices
_SHORT_PATH = 20  # an effort that hardly counts against going on from a path
_LONGEST_PATH = 3000
_MOST_BARREN = 60  # new options in a row at one place that reached nothing; then their numbers are only decoration
_NO_DIGITS = str.maketrans("", "", "0123456789")
_OWN_WEIGHT, _DEAD_END_WEIGHT = 10, 0.01
_MOST_LONG_WAITS, _LONGEST_WAIT = 3, 400  # days
_KEEP_THE_MOVES = ("do", "wait", "choose")  # after these, much the same moves can be made as before


class Walker:
    """Makes walks: stretches of random play, each from a path that found something.

    Each walk weights the options afresh, so that some repeat one option many times and others never take it.
    An option is known by its place in the code and its id, and a move by its step.
    """

    def __init__(self, search: Search, sweeper: Sweeper) -> None:
        self._search, self._pilot, self._sweeper = search, search.pilot, sweeper
        self._random = Random(0)
        self._untried: dict[Hashable, Path] = {}  # options that were offered, and the shortest way to each
        self._has_untried_moves = False  # at home
        self._taken, self._dead_ends = Counter[Hashable](), Counter[Hashable]()
        self._barren, self._starts = Counter[int](), Counter[Hashable]()
        self._costs: dict[Step, float] = {}
        self._tastes: dict[Hashable, float] = {}
        self._moves: tuple[list[Step], list[float]] | None = None  # with their weights, added up
        days = sorted(day for day in search.subject.days if 7 < day <= _LONGEST_WAIT)[-_MOST_LONG_WAITS:]
        self._long_waits = [Step("wait", (24 * day + 24,)) for day in days]

    def walk(self) -> None:
        search, pilot, monitor = self._search, self._pilot, self._search.monitor
        path, wanted = self._starting_point()
        search.go_to(path)
        monitor.is_tracking, self._tastes, self._moves = False, {}, None
        patience, finds, since = self._random.choice(_PATIENCE), search.finds, pilot.cost
        new_at: int | None = None  # where the episode first reached new lines
        has_inputs, goes_on = False, True
        while goes_on and pilot.cost - since < patience and len(pilot.path) < _LONGEST_PATH and not pilot.game.ended:
            choice = pilot.game.choice
            has_new_lines, goes_on = self._choose(choice, wanted) if choice else self._move()
            new_at, wanted = len(pilot.path) - 1 if has_new_lines and new_at is None else new_at, None
            has_inputs |= new_at is not None and monitor.has_inputs
            if pilot.game.choice is None:
                self._hand_over(new_at if has_inputs else None)
                new_at, has_inputs = None, False
            if search.finds > finds:
                finds, since = search.finds, pilot.cost
        self._hand_over(new_at if has_inputs else None)
        search.runs += 1

    def _hand_over(self, new_at: int | None) -> None:
        """New lines that test the game or throw dice have other sides, which a sweep will find."""
        if new_at is not None:
            self._sweeper.follow(tuple(self._pilot.path), self._pilot.start.length, new_at)

    def _starting_point(self) -> tuple[Path, Hashable]:
        """A path, and the option to take at its end if that is the point of it."""
        random, corpus = self._random, self._search.corpus
        if self._untried and not (self._has_untried_moves and random.random() < 0.3):
            key = next(iter(self._untried))
            return self._untried.pop(key), key
        if self._has_untried_moves or not corpus or random.random() < 0.15:
            return (self._has_untried_moves and self._search.home) or (), None
        features = [*corpus]
        drawn = [*random.choices(features, k=4), random.choice(features[-4:])]
        feature = min(drawn, key=lambda each: (1 + self._starts[each]) * (_SHORT_PATH + corpus[each][1]))
        self._starts[feature] += 1
        path = corpus[feature][0]
        back = random.choice((0, 0, 0, 2, 8, 20))  # what opens a way often lies some steps before it
        return path[: max(len(path) - back, 0)], None

    def _choose(self, choice: Choice, wanted: Hashable) -> tuple[bool, bool]:
        """Whether the step reached new lines, and whether the walk is to go on."""
        pilot, place = self._pilot, self._pilot.inspector.waiting_at()
        site = hash((place.site, place.source.label))
        if not (options := self._options(choice, site)):
            return False, False
        key = wanted if wanted in options else self._pick_option([*options])
        is_untried = not self._taken[key]
        self._taken[key] += 1
        self._untried.pop(key, None)
        has_new_lines = self._search.play(Step("choose", (options[key],)))
        is_over = pilot.has_failed or pilot.game.choice is None
        self._dead_ends[key] += is_over
        if has_new_lines:
            self._barren[site] = 0
        elif is_untried:
            self._barren[site] += 1
            self._search.keep(key)
        return has_new_lines, not pilot.has_failed and not (is_over and self._untried and self._random.random() < 0.9)

    def _options(self, choice: Choice, site: int) -> dict[Hashable, int | str]:
        if choice.prompt is not None:
            return {(site, text): text for text in self._search.answers(choice)}
        options: dict[Hashable, int | str] = {}
        for option in choice.options:
            if option.why is None:
                key = site, option.id.translate(_NO_DIGITS) if self._barren[site] > _MOST_BARREN else option.id
                options[(*key, option.n) if key in options else key] = option.n
        return options

    def _pick_option(self, keys: list[Hashable]) -> Hashable:
        if not (untried := [key for key in keys if not self._taken[key]]):
            return self._random.choices(keys, [*map(self._weight, keys)])[0]
        for key in untried if self._pilot.trust > Trust.FORCED else ():
            if key not in self._untried or len(self._pilot.path) < len(self._untried[key]):
                self._untried[key] = tuple(self._pilot.path)
        return self._random.choice(untried)

    def _move(self) -> tuple[bool, bool]:
        """Like `_choose`. After an untried move the walk ends, so that the next is made from a short path too."""
        pilot, cost = self._pilot, self._pilot.cost
        if (move := BEGIN if pilot.is_opening else self._pick_move()) is None:
            return False, False
        is_untried = not self._taken[move]
        self._taken[move] += 1
        has_new_lines = self._search.play(move)
        self._dead_ends[move] += pilot.has_failed
        self._costs[move] = pilot.cost - cost
        if move.name not in _KEEP_THE_MOVES:
            self._moves = None
        return has_new_lines, not pilot.has_failed and not (is_untried and pilot.game.choice is None)

    def _pick_move(self) -> Step | None:
        pilot, search = self._pilot, self._search
        if self._moves is None:
            steps = [step for step in search.subject.loose_entries if step.args[0] not in pilot.entered]
            steps += [Step(*move) for moves in pilot.sim.facts.moves for move in moves()]
            steps = [step for step in (*steps, *self._long_waits) if step not in search.endless]
            untried = [step for step in steps if step not in self._taken]
            if tuple(pilot.path) == search.home:
                self._has_untried_moves = len(untried) > 1
            if untried or not steps:
                return max(untried, key=self._bias, default=None)
            weights = (self._weight(step) * self._bias(step) / self._costs[step] for step in steps)
            self._moves = steps, [*accumulate(weights)]
        return self._random.choices(self._moves[0], cum_weights=self._moves[1])[0]

    def _bias(self, move: Step) -> float:
        """A weight that favours the moves which the explored mods name, above all those that were always refused."""
        if not self._search.subject.is_own(move):
            return 1
        return _OWN_WEIGHT * (1 if move in self._search.done and move.name != "run" else 3)

    def _weight(self, key: Hashable) -> float:
        if key not in self._tastes:
            self._tastes[key] = self._random.random() ** 3 + 1e-6
        return self._tastes[key] * (1 + _DEAD_END_WEIGHT - self._dead_ends.get(key, 0) / self._taken[key])
