"""One run: a game, its added workers, and the days that pass."""

import random
import tempfile
from collections import deque
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from ..errors import Problem, ScriptError, TutelageError
from ..game.game import Game
from ..game.inspector import Inspector
from . import messages as say
from .census import Census
from .chronicle import Chronicle
from .run_spec import RunSpec
from .tally import Tally, Trouble

_MOST_CHOICES = 10_000


def live(spec: RunSpec, seed: int) -> Tally:
    """The first failed handler or scene ends the run, since figures without its effects would mislead."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            town = Town(Game.open(spec.unpack(Path(folder)), seed, data=spec.save, missing_ok=True), seed)
    except TutelageError as error:
        return Tally.failed(str(error))
    try:
        tally = town.live(spec)
    except ScriptError as error:
        return Tally(troubles=[town.trouble(error.problem)])
    tally.troubles = [town.trouble(problem) for problem in town.game.warnings]
    return tally


class Town:
    """A game that plays itself: the days pass, and scenes are answered at random."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game, self._inspector = game, Inspector(game)
        self._chance = random.Random(f"town {seed}")
        self._first_day = game.stage.day()
        # The warnings of loading are reported once, by `simulate`, and not for each run.
        game.warnings[:] = [problem for problem in game.warnings if problem.severity == "error"]

    @property
    def day(self) -> int:
        return self.game.stage.day() - self._first_day

    def live(self, spec: RunSpec) -> Tally:
        game, chronicle = self.game, Chronicle(self.game)
        self._settle()
        if game.ended:
            raise ScriptError(say.ENDED_AT_ONCE)
        self._first_day = game.stage.day()
        followed = self._inspector.sim.transact(lambda: self._hire(spec.people)) if spec.people else self._residents()
        census, samples = Census(game, followed), deque(spec.sample_days)
        while True:
            census.look(min(self.day, spec.days))
            while samples and (samples[0] <= self.day or game.ended):  # a scene may have moved the clock past several
                census.sample()
                chronicle.sample()
                samples.popleft()
            if not samples:
                tally = census.tally()
                tally.add(chronicle.tally())
                tally.ended_on_day = min(self.day, spec.days) if game.ended else None
                return tally
            self._pass_day()

    def _pass_day(self) -> None:
        today, choices = self.day, 0
        while self.day == today and not self.game.ended:  # a queued scene ends a wait early
            self.game.wait(24 - self.game.stage.hour())
            choices = self._settle(choices)

    def _settle(self, choices: int = 0) -> int:
        """Answer whatever scenes ask, at random, and raise the first failure. Gives the day's count of choices."""
        game = self.game
        while game.choice:
            if (choices := choices + 1) > _MOST_CHOICES:
                message = say.ENDLESS_CHOICES(choices=_MOST_CHOICES)
                raise ScriptError(self._inspector.waiting_at().source.problem("error", "limit", message, 1))
            if game.choice.prompt is not None:
                game.choose(game.choice.default or say.TYPED_ANSWER)
            else:
                game.choose(self._chance.choice([option.n for option in game.choice.options if option.why is None]))
        for problem in game.warnings:
            if problem.severity == "error":
                raise ScriptError(problem)
        return choices

    def _hire(self, people: int) -> dict[str, str]:
        """The jobs take turns, each at its first rank. Of each kind of influence, a worker draws one or none."""
        hired, kinds = {}, dict[str, list[str | None]]()
        for influence in self.game.growth.influences():
            kinds.setdefault(influence.kind, [None]).append(influence.id)
        for job in islice(cycle([job.id for job in self.game.jobs.all()] or [None]), people):
            entry: Any = {"job": job, "influences": list(filter(None, map(self._chance.choice, kinds.values())))}
            hired[self.game.people.create(entry).id] = job or ""
        return hired

    def _residents(self) -> dict[str, str]:
        held = ((person.id, self.game.jobs.current(person)) for person in self.game.people.all()[1:])
        return {id: job[0] if job else "" for id, job in held}

    def trouble(self, problem: Problem) -> Trouble:
        label = next((label for label, path in self._inspector.mods.paths.items() if path == problem.file), None)
        message = problem.message if label else str(problem)
        if problem.severity == "error":
            message = say.ON_DAY(cause=message, day=self.day)
        return Trouble(problem.severity, problem.code, message, label, problem.line if label else None)
