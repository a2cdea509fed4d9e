"""One game being played: its story so far, its save, and what the modder should know."""

import os
import secrets
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import ModError, Problem, SaveError, ScriptError, TutelageError
from ..game.engine import Setup
from ..game.game import Game
from ..kernel.output import Line, encode_line
from ..saving import messages as saves
from ..saving.files import SaveFiles
from . import messages as say
from .chart import Chart
from .save_slots import SaveSlots

Entry = dict[str, Any]
_EARLIER_LINES, _NEW_LINES, _PROBLEMS = 200, 5000, 50


class PlaySession:
    """`turn` is new after every change, so a command that names an older one is known to be stale.

    `edition` is new whenever the definitions may be. `news` is the part of `story` that the last change added.
    `broken` holds the errors of an edit that was not loaded, and `unsaved` the reason that the last save failed.
    """

    def __init__(self, setup: Setup, save: Path, seed: int | None = None, load: Path | None = None) -> None:
        self.save, self.keep = save, SaveSlots(save)
        self.story: list[Entry] = []
        self.news: list[Entry] = []
        self.problems: list[Problem] = []
        self.broken: list[Problem] = []
        self.unsaved: str | None = None
        self.turn = secrets.token_hex(8)
        exists = os.path.lexists(save)
        game = Game.open(setup, seed, load or (save if exists else None))
        if load and exists and not os.path.samefile(load, save):
            self.keep.add(say.BEFORE_LOADING, SaveFiles().read(save))
        game.save(save, overwrite=load is not None)
        self._adopt(game)

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.game)

    def play(self, move: Callable[[], str | None]) -> str | None:
        """Make a move, tell what came of it, and save. Gives the reason, if it was refused."""
        game, before, why = self.game, self.game.last, None
        self.story, self.news = self.story[-_EARLIER_LINES:], []
        try:
            why = move()
        except ScriptError as error:
            self.report([error.problem])
        except ModError as error:
            self.report(error.problems)
        except SaveError as error:
            why = str(error)
        if self.game is game and game.last is not before:
            self.tell(game.last.output)
            self._write()
        self.turn = secrets.token_hex(8)
        return why

    def note(self, kind: str, text: str) -> None:
        """Add to the story something that no mod said."""
        self._add([{"type": kind, "text": text}])

    def tell(self, lines: list[Line]) -> None:
        self._add([encode_line(line) for line in lines[-_NEW_LINES:]])

    def _add(self, entries: list[Entry]) -> None:
        self.story += entries
        self.news += entries

    def report(self, problems: Iterable[Problem] = ()) -> None:
        """Take in these problems and the game's own, each once."""
        self.problems = list(dict.fromkeys([*self.problems, *problems, *self.game.warnings]))[-_PROBLEMS:]
        self.game.warnings.clear()

    def replace(self, kept_as: str, path: Path | None) -> None:
        """Go on with a saved game, or a new one. The present one is kept first."""
        game = Game.open(self.game.engine.setup, path=path)
        name = self.keep.add(kept_as, self.game.dumps())
        game.files = self.game.files
        self.story = []
        self.note("note", say.OLD_GAME_KEPT(name=name))
        self._adopt(game)
        self._write()

    def reload(self) -> None:
        """Read the mods again. Nothing is saved until the next step, since an edit is often not the last."""
        self.story, self.news, self.turn = self.story[-_EARLIER_LINES:], [], secrets.token_hex(8)
        try:
            game = self.game.reloaded()
        except ModError as error:
            self.broken = [problem for problem in error.problems if problem.severity == "error"]
        except TutelageError as error:
            self.broken = [Problem.of("error", "reload", str(error))]
        else:
            self.broken = self._failed_replay(game)
            if not self.broken:
                self.note("note", say.RELOADED)
                self._adopt(game)

    def _failed_replay(self, game: Game) -> list[Problem]:
        """An edit that makes the waiting scene fail would cost the player their place in it."""
        if (run := self.game.director.run) is None:
            return []
        failed = saves.SCENE_FAILED(scene=f"{run.source.mod}/{run.source.name}", cause="")
        causes = [problem.message.removeprefix(failed) for problem in game.warnings if failed in problem]
        return [Problem.of("error", "script-error", cause) for cause in causes]

    def _adopt(self, game: Game) -> None:
        self.game, self.edition, self.problems, self.broken = game, secrets.token_hex(8), [], []
        vars(self).pop("chart", None)
        self.tell(game.director.recap + game.last.output)

    def _write(self) -> None:
        try:
            self.game.save(self.save)
            self.unsaved = None
        except SaveError as error:
            self.unsaved = str(error)
