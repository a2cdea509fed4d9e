"""Real play, guided by what is new: it goes on from paths that found something, and takes untried options first."""

from collections import Counter
from collections.abc import Hashable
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
_OWN_WEIGHT, _DEAD_END_WEIGHT = 6, 0.01
_MOST_LONG_WAITS, _LONGEST_WAIT = 3, 400  # days


class Walker:
    """Each walk has tastes of its own, so that some repeat one option many times and others never take it."""

    def __init__(self, search: Search, sweeper: Sweeper) -> None:
        self._search, self._pilot, self._sweeper = search, search.pilot, sweeper
        self._random = Random(0)
        self._untried: dict[Hashable, Path] = {}  # options that were offered, and the shortest way to each
        self._taken, self._dead_ends = Counter[Hashable](), Counter[Hashable]()
        self._barren, self._starts = Counter[int](), Counter[Hashable]()
        self._has_untried_moves = False  # at home
        self._tastes: dict[Hashable, float] = {}
        days = sorted(day for day in search.subject.days if 7 < day <= _LONGEST_WAIT)[-_MOST_LONG_WAITS:]
        self._long_waits = [Step("wait", (24 * day + 24,)) for day in days]

    def walk(self) -> None:
        search, pilot, monitor = self._search, self._pilot, self._search.monitor
        path, first = self._starting_point()
        search.go_to(path)
        monitor.is_tracking, self._tastes = False, {}
        patience, finds, since = self._random.choice(_PATIENCE), search.finds, pilot.cost
        new_at: int | None = None  # where the episode first reached new lines
        has_inputs = False
        while pilot.cost - since < patience and len(pilot.path) < _LONGEST_PATH and not pilot.game.ended:
            choice = pilot.game.choice
            site = self._site() if choice else 0
            if not (ways := self._options(choice, site) if choice else self._moves()):
                break
            key, first = first if first in ways else self._pick(ways, choice is not None), None
            is_untried = not self._taken[key]
            self._taken[key] += 1
            self._untried.pop(key, None)
            has_new_lines = search.play(ways[key])
            self._dead_ends[key] += pilot.has_failed or (choice is not None and pilot.game.choice is None)
            if choice:
                self._note_option(key, site, is_untried, has_new_lines)
            new_at = len(pilot.path) - 1 if has_new_lines and new_at is None else new_at
            has_inputs |= new_at is not None and monitor.has_inputs
            if pilot.game.choice is None:
                self._hand_over(new_at if has_inputs else None)
                new_at, has_inputs = None, False
                if choice and self._untried and self._random.random() < 0.9:
                    break
            if pilot.has_failed or (is_untried and not choice and pilot.game.choice is None):
                break  # the next untried move is made from a short path too
            if search.finds > finds:
                finds, since = search.finds, pilot.cost
        self._hand_over(new_at if has_inputs else None)
        search.runs += 1

    def _hand_over(self, new_at: int | None) -> None:
        """New lines that test the game or throw dice have other sides, which a sweep will find."""
        if new_at is not None:
            self._sweeper.follow(tuple(self._pilot.path), self._pilot.start.length, new_at)

    def _starting_point(self) -> tuple[Path, Hashable]:
        if self._untried and not (self._has_untried_moves and self._random.random() < 0.3):
            key = next(iter(self._untried))
            return self._untried.pop(key), key
        corpus = self._search.corpus
        if self._has_untried_moves or not corpus or self._random.random() < 0.15:
            return (self._has_untried_moves and self._search.home) or (), None
        features = [*corpus]
        drawn = [*self._random.choices(features, k=4), self._random.choice(features[-4:])]
        feature = min(drawn, key=lambda each: (1 + self._starts[each]) * (_SHORT_PATH + corpus[each][1]))
        self._starts[feature] += 1
        path = corpus[feature][0]
        # What opens a way often lies some steps before it.
        end = len(path) - self._random.choice((0, 0, 0, 2, 8, 20))
        return path[: max(end, 0)], None

    def _site(self) -> int:
        passage = self._pilot.inspector.director.passage
        return hash((passage.site, passage.run.source.label)) if passage else 0

    def _options(self, choice: Choice, site: int) -> dict[Hashable, Step]:
        if choice.prompt is not None:
            return {(site, text): Step("choose", (text,)) for text in self._search.answers(choice)}
        ways: dict[Hashable, Step] = {}
        for option in choice.options:
            if option.why is None:
                key = site, option.id.translate(_NO_DIGITS) if self._barren[site] > _MOST_BARREN else option.id
                ways[(*key, option.n) if key in ways else key] = Step("choose", (option.n,))
        return ways

    def _moves(self) -> dict[Hashable, Step]:
        pilot, search = self._pilot, self._search
        if pilot.is_opening:
            return {BEGIN: BEGIN}
        steps = [step for step in search.subject.loose_entries if step.args[0] not in pilot.entered]
        steps += [Step(*move) for moves in pilot.inspector.sim.facts.moves for move in moves()]
        steps += [step for step in self._long_waits if not self._taken[step] or self._random.random() < 0.05]
        if tuple(pilot.path) == search.home:
            self._has_untried_moves = sum(not self._taken[step] for step in steps) > 1
        return {step: step for step in steps if step not in search.endless}

    def _pick(self, ways: dict[Hashable, Step], is_choice: bool) -> Hashable:
        if untried := [key for key in ways if not self._taken[key]]:
            picked = self._random.choice(untried) if is_choice else max(untried, key=lambda key: self._bias(ways[key]))
            for key in untried if is_choice and self._pilot.trust > Trust.FORCED else ():
                if key not in self._untried or len(self._pilot.path) < len(self._untried[key]):
                    self._untried[key] = tuple(self._pilot.path)
            return picked
        weights = [self._weight(key) * (1 if is_choice else self._bias(step)) for key, step in ways.items()]
        return self._random.choices([*ways], weights)[0]

    def _bias(self, move: Step) -> float:
        """For the moves that the mods in hand name, and the more if they have always been refused."""
        return (
            _OWN_WEIGHT * (1 if move in self._search.done and move.name != "run" else 3)
            if self._search.subject.is_own(move)
            else 1
        )

    def _weight(self, key: Hashable) -> float:
        if key not in self._tastes:
            self._tastes[key] = self._random.random() ** 3 + 1e-6
        return self._tastes[key] * (1 + _DEAD_END_WEIGHT - self._dead_ends[key] / max(self._taken[key], 1))

    def _note_option(self, key: Hashable, site: int, is_untried: bool, has_new_lines: bool) -> None:
        if has_new_lines:
            self._barren[site] = 0
        elif is_untried:
            self._barren[site] += 1
            self._search.keep(key)
