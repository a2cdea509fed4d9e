"""One run: back along a path to where it left off, and on from there, noting each way that it does not take."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import count
from time import monotonic
from typing import Any

from msgspec import structs

from ...errors import LimitError, Problem, ScriptError
from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel import messages as scripts
from ...kernel.api import Declaration
from ...kernel.clauses import Condition
from ...kernel.definitions import Source
from ...kernel.facts import Fact
from ...kernel.output import Choice
from ...kernel.persons import Person
from ...kernel.probe import Probe
from ...lua.introspection import Introspector, Site
from ..given import Facts, Given
from .coverage import Coverage
from .frontier import Asked, Frontier, Path, Test, Trust
from .outline import Comparison
from .player import BadStart, Player
from .questions import CHANGES, UNVARIED, Questioner
from .sides import NUMBERS, Clues, Question, Side
from .variables import Variables

_LONGEST_STRIDE = 50  # new choices in one run, so that one endless loop cannot take all the time
_MOST_SHIFTS = 3  # times that a test is put again on one path, once the scene has changed what it tests
_MOST_GUESSES, _FEWEST_GUESSES = 200, 6
_MOST_ASKERS = 200


class Listener(Probe):
    """Passes what a game tells its probe on to the walker, once there is one."""

    walker: "Walker | None" = None

    def called(self, declaration: Declaration, args: tuple[Any, ...]) -> None:
        if self.walker:
            self.walker.called(declaration.title, args)

    def tested(self, condition: Condition, person: Person) -> None:
        if self.walker and self.walker.is_listening():
            self.walker.ask(self.walker.questioner.of_condition(condition, person))

    def reached(self, label: str, line: int) -> None:
        if self.walker:
            self.walker.coverage.reached(label, line)


class Walker:
    """`untouched` gives the facts of a second copy of the game, which stays as it was opened."""

    def __init__(self, game: Game, untouched: Callable[[], Facts], scenes: list[Source]) -> None:
        self._untouched = cache(untouched)
        self._clues_at = cache(self._read_clues)
        self._sim, self._facts, self._watcher = Inspector(game).sim, Facts(game), Introspector(Inspector(game).vm)
        self.coverage = Coverage(self._sim.definitions, self._watcher, scenes)
        self.player = Player(game, self._facts, self.coverage)
        self._variables = Variables(self._sim.definitions, self._facts, self.coverage.outline)
        self.questioner = Questioner(game, self._facts, self._start_of, self._variables)
        self._base: dict[Fact, Any] = {}
        self._askers: dict[Fact, list[tuple[Frontier, Path]]] = defaultdict(list)
        self._path: Path | None = None

    def walk(self, scene: Source, frontier: Frontier, path: Path) -> list[Problem]:
        """Gives what went wrong. `player.choices` then has the choices that were made."""
        self._frontier, self._point, self._asked = frontier, path.point, path.asked
        self._found: list[tuple[Path, int]] = []
        self._written: set[Fact] = set()
        self._place: tuple[Hashable, int] = (None, 0)
        self._questions, self._met_unset = 0, False
        gained, left = self.coverage.gained, None
        try:
            with self.player.trial(path.given) as problems:
                self._path = path
                choice = self.player.play(scene, path.actor, path.choices, is_known=not path.questions)
                if len(self.player.choices) < len(path.choices):  # from this start, the scene goes another way
                    self._path = structs.replace(path, choices=(), questions=0, guess=True)
                for stride in count():
                    if not choice or (n := self._branch(choice, stride < _LONGEST_STRIDE)) is None:
                        break
                    self._questions = 0
                    choice = self.player.choose(n)
                if self._written and path.trust is Trust.SEEN and not path.guess:
                    held = self._written.union(fact for fact in path.given if fact.kind == "variable")
                    left = {fact: self._facts.get(fact) for fact in sorted(held)}
        except BadStart:
            return []
        finally:
            self._path = None
        for found, commonness in self._found:
            frontier.add(found, commonness, promising=self.coverage.gained > gained)
        if left:
            self._tell_askers(left)
        is_doubtful = path.trust is Trust.INVENTED or (path.trust is Trust.WRITTEN and self._met_unset)
        return [] if is_doubtful else problems

    def is_listening(self) -> bool:
        return self._path is not None and len(self.player.choices) >= len(self._path.choices)

    def called(self, title: str, args: tuple[Any, ...]) -> None:
        if self._path is None:
            return
        if title == "Game:Set":
            self._written.add(Fact("variable", args[0], self._sim.context.mod))
        elif title == "Game:Get" and self._path.trust is Trust.WRITTEN:
            fact = Fact("variable", args[0], self._sim.context.mod)
            self._met_unset |= self._facts.get(fact) is None and bool(self._variables.written(fact))
        elif title in UNVARIED:
            self.coverage.unvaried[self.player.thread.label].add(title)
        elif monotonic() > self.player.stop_at:  # a wait is off the clock
            raise LimitError(scripts.TOO_LONG(seconds=self._sim.limits.seconds))
        if (questions := self.questioner.calls.get(title)) and self.is_listening():
            if title in CHANGES and not self._is_used(self._watcher.sites()):
                questions = self.questioner.dropped.get(title)
            try:
                self.ask(questions(*args) if questions else ())
            except ScriptError:  # such as an unknown person: the call itself will say so
                return

    def ask(self, questions: Iterable[Question]) -> None:
        path, sites, answers = self._path, None, 0
        assert path
        for question in questions:
            fact, test = question.fact, Test(question.fact, question.terms)
            self._questions += 1
            # What one call has found so far is in no Lua variable, and yet decides its result.
            earlier, answers = answers, hash((answers, repr(self._facts.get(fact))))
            if self._questions <= path.questions and len(self.player.choices) == len(path.choices):
                continue
            if question.terms is None:
                test = Test(fact, None, sites := sites or self._watcher.sites())
            if fact.kind in NUMBERS:
                test = test._replace(shift=self._facts.get(fact) - self._start_of(fact))
            if self._is_new(test) and monotonic() < self.player.stop_at:
                self._divide(path, question, test, sites := sites or self._watcher.sites(), earlier)
            elif fact not in self._point.reads:
                self._point.read([fact])

    def _is_used(self, sites: tuple[Site, ...]) -> bool:
        outline = self.coverage.outline(sites[0][0]) if sites else None
        return outline is None or outline.is_used(*sites[0][1:])

    def _is_new(self, test: Test) -> bool:
        if test in self._asked:
            return False
        most = _MOST_SHIFTS if test.fact.kind in ("stat", "knowledge") else 1
        return sum(other[:3] == test[:3] for other in self._asked) < most

    def _divide(self, path: Path, question: Question, new: Test, sites: tuple[Site, ...], answers: int) -> None:
        frontier, choices, earlier = self._frontier, tuple(self.player.choices), self._point
        key, _ = self._key()
        # One call may ask several questions, and Lua stands still meanwhile.
        self._place = key, (self._place[1] + 1 if key == self._place[0] else 0)
        self._point = frontier.point(key and (self._place, sites, new, answers), earlier)
        again = Path(path.actor, path.given, choices, self._questions - 1, self._asked, earlier, path.guess, path.trust)
        self._asked = self._asked | {new}
        self._point.read([question.fact])
        if not frontier.arrive(self._point, again):
            return
        past = structs.replace(again, questions=self._questions, asked=self._asked, point=self._point)
        if question.fact.kind == "variable" and len(askers := self._askers[question.fact]) < _MOST_ASKERS:
            askers.append((frontier, past))
        met = frontier.taken[sites, question.fact]
        frontier.taken[sites, question.fact] += 1
        guesses, most = 0, max(_MOST_GUESSES >> 2 * met, _FEWEST_GUESSES)
        # Once the scene has set a fact itself, another start is unlikely to change the answer.
        is_set = new.fact.kind not in (*NUMBERS, "luck") and self._facts.get(new.fact) != self._start_of(new.fact)
        for side in question.sides(self._clues(question.fact, sites, again.asked)):
            side = side._replace(guess=True) if is_set else side
            if side.guess and (guesses := guesses + 1) > most:
                continue
            if (other := self._on_side(past, side)).given != path.given:
                self._found.append((other, (met + 1) * guesses if side.guess else met))

    def _on_side(self, path: Path, side: Side) -> Path:
        given = {fact: value for fact, value in {**path.given, **side.given}.items() if value != self._base_of(fact)}
        return structs.replace(path, given=given, guess=path.guess or side.guess, trust=max(path.trust, side.trust))

    def _clues(self, fact: Fact, sites: tuple[Site, ...], asked: Asked) -> Clues:
        compared: list[Comparison] = []
        words: set[str] | None = None
        for test in asked:
            if test.fact == fact:
                earlier = self._clues_at(test.sites)
                terms = test.terms if isinstance(test.terms, tuple) and fact.kind in NUMBERS else earlier.compared
                compared += [(sign, n - test.shift) for sign, n in terms if not isinstance(n, str)]
                words = earlier.words.union(words or ()) if test.sites else words
        settled = {test.fact for test in asked}
        return structs.replace(self._clues_at(sites), settled=settled, compared_before=compared, words_before=words)

    def _read_clues(self, sites: tuple[Site, ...]) -> Clues:
        clues = Clues(set(), set(), set())
        for label, line, callee in sites:
            if outline := self.coverage.outline(label):
                clues.compared.update(outline.compared(line, callee))
                clues.numbers.update(outline.numbers)
                clues.words.update(outline.words)
        return clues

    def _key(self) -> tuple[Hashable | None, tuple[Site, ...]]:
        """What the rest of the run depends on, bar its start; and where the scene is."""
        thread = self.player.thread
        sites = self._watcher.sites(thread)
        holdings = None if self.coverage.is_ambiguous(sites) else self._watcher.holdings(thread)
        return holdings and (holdings, self.player.changes()), sites

    def _branch(self, choice: Choice, may_go_on: bool) -> int | None:
        """Gives the option to take now, which is the one least taken. The others are left for later."""
        path, frontier, choices = self._path, self._frontier, tuple(self.player.choices)
        assert path
        (key, sites), taken = self._key(), frontier.taken
        ways = []
        for option in choice.options:
            if option.why is None:
                point = frontier.point(key and (key, option.n), self._point)
                way = Path(path.actor, path.given, (*choices, option.n), 0, self._asked, point, path.guess, path.trust)
                if frontier.arrive(point, way):
                    ways.append((taken[sites, option.id], option.n, way))
                    taken[sites, option.id] += 1
        ways.sort()
        self._found += [(way, commonness) for commonness, _, way in ways[may_go_on:]]
        if not (ways and may_go_on):
            return None
        _, n, way = ways[0]
        self._point = way.point
        return n

    def _tell_askers(self, left: Given) -> None:
        """Paths that read a variable earlier are played again with the value that it has now been seen to take."""
        for fact in self._variables.learn(left):
            for frontier, path in self._askers[fact]:
                if path.given.get(fact) != left[fact]:
                    frontier.add(self._on_side(path, Side(left)))

    def _start_of(self, fact: Fact) -> Any:
        return self._path.given[fact] if self._path and fact in self._path.given else self._base_of(fact)

    def _base_of(self, fact: Fact) -> Any:
        """Its value in the game as it was opened."""
        if fact not in self._base:
            try:
                self._base[fact] = self._untouched().get(fact)
            except ScriptError:  # it is about something that the scene has made
                self._base[fact] = 0
        return self._base[fact]
