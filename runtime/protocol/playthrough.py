"""One game being played: its save, the mods that it runs on, and what has gone wrong."""

import os
import secrets
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from ..errors import ModError, Problem, SaveError, TutelageError
from ..game.engine import Setup
from ..game.game import Game
from ..saving import document
from ..saving.files import SaveFiles, exists
from ..saving.messages import IN_MEMORY
from . import messages as say
from .chart import Chart
from .copies import Copies
from .media import Media
from .player_mods import PlayerMods
from .preferences import read_preferences, write_preferences
from .story import Story

_MOST_PROBLEMS = 50


class Playthrough:
    """A game that is saved after each step, and outlives edits to its mods. With no `save`, nothing is written.

    `turn` is new after every change, so a command that names an older one is known to be stale. `edition` is new
    whenever the definitions or the language may be. `notices` are what the session itself said of the latest change.
    `broken` holds the errors of an edit that was not loaded, and `unsaved` the reason that the last save failed.
    `players_mods` marks a packed game, and is the folder that its players put mods in.
    """

    def __init__(
        self,
        setup: Setup,
        save: Path | None,
        seed: int | None = None,
        load: Path | None = None,
        players_mods: Path | None = None,
    ) -> None:
        self.save, self.copies = save, Copies(save) if save else None
        self.story, self.turn = Story(), secrets.token_hex(8)
        self.notices: list[str] = []
        self.problems: list[Problem] = []
        self.broken: list[Problem] = []
        self.unsaved: str | None = None
        self.sees_all_minds = False
        self.preferences = read_preferences(save, self.problems)
        self._setup = replace(setup, lang=setup.lang or self.preferences.language)
        self.player_mods = PlayerMods(players_mods, self.preferences.mods_off) if players_mods else None
        is_saved = save is not None and (os.path.lexists(save) if load else exists(save))
        path = load or (save if is_saved else None)
        self._adopt(self._opened(lambda setup: Game.open(setup, seed, path), path))
        self._is_new = path is None
        if self._is_new:
            self.story.open(self.game)
        if self.player_mods and not (self.player_mods.broken or self.player_mods.off):  # else the player knows why
            self.report(Problem.of("warning", "missing-mod", say.MOD_GONE(id=id)) for id in self.player_mods.gone)
        # Opening writes nothing, so the game that `load` displaces is only copied before the first write.
        self._displaces = bool(load and save and is_saved and not os.path.samefile(load, save))

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.game)

    @cached_property
    def media(self) -> Media:
        return Media(self.game.views.content, self.report)

    @property
    def is_unplayed(self) -> bool:
        """Whether this is a new game in which the player has done nothing."""
        return self._is_new and not self.game.steps

    @property
    def lock(self) -> str | None:
        """Why nothing new can be begun now."""
        return say.SCENE_WAITS if self.game.choice else say.ENDED if self.game.ended else None

    def begin_turn(self) -> None:
        self.turn, self.notices = secrets.token_hex(8), []
        self.story.settle()

    def report(self, problems: Iterable[Problem] = ()) -> None:
        """Take in these problems and the game's own, each once."""
        self.problems = list(dict.fromkeys([*self.problems, *problems, *self.game.warnings]))[-_MOST_PROBLEMS:]
        self.game.warnings.clear()

    def remember(self) -> None:
        write_preferences(self.preferences, self.save, self.problems)

    def set_language(self, lang: str) -> None:
        self.game.set_language(lang)
        self._setup, self.preferences.language = replace(self._setup, lang=lang), lang
        self._start_edition()
        self.remember()

    def autosave(self) -> None:
        """Write the game if it has changed, or if the last write failed."""
        if self.save and (self.unsaved or self.game.steps != self._saved_steps):
            self._write()

    def replace(self, path: Path | None, seed: int | None = None, data: bytes | None = None) -> None:
        """Go on with a save's file, what `dumps` gave, or a new game. The present one is first kept as a copy."""
        old, is_new = self.game, path is None and data is None

        def opener(setup: Setup) -> Game:
            return (old if setup == self._setup else old.reloaded(setup)).replaced(path, seed, data, self.save)

        game = self._opened(opener, path, data)
        if self.copies and not self.is_unplayed:
            name = self.copies.add(old.translate(say.BEFORE_NEW_GAME if is_new else say.BEFORE_LOADING), old)
            self.notices.append(say.OLD_GAME_KEPT(name=name))
        self.story, self.problems, self._is_new = Story(), [], is_new
        self._adopt(game)
        if self._is_new:
            self.story.open(game)
        self._write()

    def reload(self) -> bool:
        """Read the mods again. Nothing is saved until the next step, since an edit is often not the last."""
        self.autosave()
        old = self.game
        try:
            game = self._opened(old.reloaded, None)
        except ModError as error:
            self.broken = [problem for problem in error.problems if problem.severity == "error"]
        except TutelageError as error:
            self.broken = [Problem.of("error", "reload", str(error))]
        else:
            self.broken = [] if self.player_mods else _lost_place(old, game)
            if not self.broken:
                self.problems, self._is_new = [], self.is_unplayed
                self.story.carry_over(old, game)
                self._adopt(game)
        return not self.broken

    def _opened(self, opener: Callable[[Setup], Game], path: Path | None, data: bytes | None = None) -> Game:
        """`path` or `data` is the save that the opener reads, if it reads one."""

        def played_with() -> Iterable[str]:
            playing = [mod.id for mod in self.game.views.mods()] if hasattr(self, "game") else []
            saved = SaveFiles().read(path) if path else data
            return [*playing, *(() if saved is None else document.decode(saved, path or IN_MEMORY).mods)]

        return self.player_mods.open(self._setup, opener, played_with) if self.player_mods else opener(self._setup)

    def _adopt(self, game: Game) -> None:
        self.game, self._saved_steps = game, game.steps
        self.broken = []
        self._start_edition()

    def _start_edition(self) -> None:
        self.edition = secrets.token_hex(8)
        for derived in ("chart", "media"):
            vars(self).pop(derived, None)

    def _write(self) -> None:
        if self.save is None or self.copies is None:
            return
        try:
            if self._displaces:
                self.copies.slots.add(self.game.translate(say.BEFORE_LOADING), SaveFiles().read(self.save))
            self.game.save(self.save, overwrite=self._displaces)
            self.unsaved, self._displaces, self._saved_steps = None, False, self.game.steps
        except SaveError as error:
            self.unsaved = str(error)


def _lost_place(old: Game, new: Game) -> list[Problem]:
    """The errors of an edit that would cost the player their place in the waiting scene."""
    if old.scene is None or all(id != old.scene.id for id, _ in new.scenes_aside):
        return []
    return [Problem.of("error", each.code, each.message) for each in new.warnings if each.code == "scene-changed"]
