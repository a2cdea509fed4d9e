"""One game being played: its story so far, its save, and what the modder should know."""

import os
import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import ModError, Problem, SaveError, ScriptError, TutelageError
from ..game.engine import Setup
from ..game.game import Game
from ..kernel.output import encode_line
from ..saving.files import SaveFiles, exists
from ..saving.slots import SaveSlots
from . import messages as say
from .chart import Chart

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
        is_saved = os.path.lexists(save) if load else exists(save)
        game = Game.open(setup, seed, load or (save if is_saved else None))
        if load and is_saved and not os.path.samefile(load, save):
            self.keep.add(say.BEFORE_LOADING, SaveFiles().read(save))
        self._overwrites = load is not None
        self._adopt(game)

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.game)

    def play(self, move: Callable[[], str | None]) -> str | None:
        """Make a move, tell what came of it, and save. Gives the reason, if it was refused."""
        game, before, steps, why = self.game, self.game.last, self.game.steps, None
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
        if self.game is game and (game.steps != steps or self.unsaved):
            self._write()
        self.turn = secrets.token_hex(8)
        return why

    def note(self, kind: str, text: str) -> None:
        """Add to the story something that no mod said."""
        self._add([{"type": kind, "text": text}])

    def tell(self, lines: Sequence[Any]) -> None:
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
        game = self.game.replaced(path)
        name = self.keep.add(kept_as, self.game.dumps())
        self._adopt(game)
        self.note("note", say.OLD_GAME_KEPT(name=name))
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
                self._adopt(game)
                self.note("note", say.RELOADED)

    def _failed_replay(self, game: Game) -> list[Problem]:
        """An edit that makes the waiting scene fail would cost the player their place in it."""
        scene = self.game.scene
        if scene is None or all(id != scene.id for id, _ in game.scenes_aside):
            return []
        return [Problem.of("error", each.code, each.message) for each in game.warnings if each.code == "scene-changed"]

    def close(self) -> None:
        """Try once more to write what could not be saved."""
        if self.unsaved:
            self._write()

    def show_transcript(self) -> None:
        self.story = [encode_line(entry) for entry in self.game.transcript]  # type: ignore[arg-type]

    def _adopt(self, game: Game) -> None:
        self.game, self.edition, self.problems, self.broken = game, secrets.token_hex(8), [], []
        vars(self).pop("chart", None)
        self.show_transcript()

    def _write(self) -> None:
        try:
            self.game.save(self.save, self._overwrites)
            self.unsaved, self._overwrites = None, False
        except SaveError as error:
            self.unsaved = str(error)
