"""Plays a game along paths of steps, and goes back to play others."""

import json
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from ...errors import CallError, Problem, ScriptError
from ...game.game import Game
from ...game.inspector import Inspector
from ...game.lookups import Lookups
from ...text import suggestion
from .. import messages as say
from ..given import NO_WAITING, Facts, json_or_word, words_for
from .monitor import Monitor

_MOVE_COST, _DAY_COST, _CALLS_A_CHOICE, _UNTRACED = 3, 2, 16, 0.4
RUNS = ("run", "run_file")
_OWN_STEPS = ("begin", "choose", "do", "draw", "given", "wait", *RUNS)


class Trust(IntEnum):
    """How near a path is to what a player can do. Lines are traced with it as their grade."""

    FORCED = 1  # a scene was entered, though something else is meant to start it
    PLOT = 2  # a fact of the story was set outright, such as a job or a place
    FREE = 3  # scores, stats and the like were set
    PLAYED = 4


class Step(NamedTuple):
    """A method of `Game` with its arguments; `begin`, which starts a queued scene; or `given`, with facts and values.

    `draws` has the place, from 0, and the value of each random draw in it that is forced.
    """

    name: str
    args: tuple[Any, ...] = ()
    draws: tuple[tuple[int, float], ...] = ()


Path = tuple[Step, ...]
BEGIN = Step("begin")


class Mark(NamedTuple):
    """A checkpoint, and the path's length, trust, entered scenes and effort there."""

    checkpoint: int
    length: int
    trust: Trust
    entered: frozenset[str]
    effort: float


class Pilot:
    """The game, and the `path` that led to its present state. `entered` has the scenes that the path ran by name.

    It can go back to any point between scenes. A choice is reached by playing its scene again. `cost` is all the work
    done, and `effort` what the path takes to play again, both in units of about one traced choice.
    """

    def __init__(self, game: Game, monitor: Monitor, is_started: Callable[[str], bool] = lambda scene: False) -> None:
        self.game, self.inspector, self.facts = game, Inspector(game), Facts(game)
        self._monitor, self._is_started, self.sim = monitor, is_started, self.inspector.sim
        self._method = cache(lambda name: attrgetter(name)(game))
        self.inspector.requeue_opening()
        self.path: list[Step] = []
        self.trust, self.entered = Trust.PLAYED, frozenset[str]()
        self.has_failed = self.was_refused = False
        self.choices, self.cost, self.effort = 0, 0.0, 0.0
        self._marks: list[Mark] = []

    @property
    def is_opening(self) -> bool:
        """Whether a scene is queued, and must be begun before all else."""
        return self.game.choice is None and self.sim.scenes.upcoming() is not None

    @property
    def start(self) -> Mark:
        """Where the latest move was made. A move and the choices that follow it are an episode."""
        return self._marks[-1]

    def play(self, step: Step, is_watched: bool = True) -> list[Problem]:
        """Gives what went wrong. If it `has_failed`, the path cannot go on."""
        if step.name != "choose" or not self.path:
            self._marks.append(Mark(self.inspector.checkpoint(), len(self.path), self.trust, self.entered, self.effort))
            self._judge(step)
        self.path.append(step)
        self._monitor.begin(step.draws, self.trust if is_watched else 0)
        problems, day, heard = self.sim.reports.problems, self.sim.clock.day, self._monitor.heard
        try:
            self.has_failed, self.was_refused = False, not self.perform(step)
        except ScriptError as error:
            self.has_failed = True
            problems.append(error.problem)
        work = (1 if step.name == "choose" else _MOVE_COST) + _DAY_COST * (self.sim.clock.day - day)
        work += (self._monitor.heard - heard) // _CALLS_A_CHOICE
        self.effort += work * _UNTRACED
        self.cost += work if is_watched else work * _UNTRACED
        found = problems[:]
        problems.clear()
        return found

    def perform(self, step: Step) -> bool:
        """False if it was refused."""
        if step.name == "choose":
            self.choices += 1
            return self.game.choose(step.args[0]).ok
        if step.name == "given":
            if self.game.choice:
                self.inspector.end_scene()
            self.inspector.change(partial(self.facts.set, dict(step.args)))
        elif step.name == "begin":
            self.inspector.start_queued()
        else:
            method = self._method(step.name)
            if declaration := getattr(method, "declaration", None):  # the probe only hears calls from Lua
                defaults = [param.default for param in declaration.params.values()][len(step.args) :]
                self._monitor.called(declaration, (*step.args, *defaults))
            return getattr(method(*step.args), "ok", True)
        return True

    def go_to(self, path: Path) -> None:
        """Reach the end of a path that has been played before."""
        marks, present = self._marks, tuple(self.path)
        if path[: len(present)] != present:
            while present[: marks[-1].length] != path[: marks[-1].length]:
                marks.pop()
            checkpoint, length, self.trust, self.entered, self.effort = marks.pop()
            self._monitor.begin((), 0)
            self.inspector.rewind(checkpoint)
            del self.path[length:]
            self.has_failed = False
        for step in path[len(self.path) :]:
            self.play(step, is_watched=False)

    def _judge(self, step: Step) -> None:
        trust = Trust.PLAYED
        if step.name in RUNS:
            self.entered |= {step.args[0]}
            trust = Trust.FORCED if self._is_started(step.args[0]) else trust
        elif step.name == "given":
            is_free = all(self.facts.kinds[fact.kind].is_free for fact, _ in step.args)
            trust = Trust.FORCED if NO_WAITING in dict(step.args) else Trust.FREE if is_free else Trust.PLOT
        self.trust = min(self.trust, trust)


def words_of(path: Iterable[Step]) -> Iterator[str]:
    """What `steps_in` reads: `NAME:ARGUMENT`, or `NAME:[A,B]` for several."""
    for name, args, draws in path:
        yield from (f"draw:{place + 1}={value!r}" for place, value in draws)
        if name == "given":
            yield from (f"given:{word}" for word in words_for(dict(args)))
        elif len(args) == 1 and isinstance(text := args[0], str) and text.isprintable() and json_or_word(text) == text:
            yield f"{name}:{text}" if text else f'{name}:""'
        else:
            written = json.dumps(args[0] if len(args) == 1 else args, separators=(",", ":"))
            yield f"{name}:{written}".replace("\x7f", "\\u007f") if args else name


def steps_in(words: Iterable[str], game: Game) -> Path:
    steps, draws, facts = list[Step](), list[tuple[int, float]](), Facts(game)
    twins = (
        f"{table.twin}.{each.function.__name__}"
        for table in Lookups(game).tables
        for each in table.declarations.values()
    )
    names = [*_OWN_STEPS, *twins]
    for word in words:
        name, _, text = word.partition(":")
        place, _, number = text.partition("=")
        if name not in names or (name == "draw" and not (place.isdecimal() and _is_number(json_or_word(number)))):
            raise CallError(say.BAD_STEP(word=word, hint=suggestion(name, names) if name not in names else ""))
        if name == "draw":
            draws.append((int(place) - 1, json_or_word(number)))
        elif name == "given":
            earlier = steps.pop().args if steps and steps[-1].name == "given" else ()
            steps.append(Step(name, (*earlier, *facts.parse([text]).items())))
        else:
            value = json_or_word(text) if text else []
            if name in ("do", *RUNS) and not isinstance(value, list):
                value = value if isinstance(value, str) else text
            steps.append(Step(name, tuple(value) if isinstance(value, list) else (value,), tuple(draws)))
            draws.clear()
    return tuple(steps)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
