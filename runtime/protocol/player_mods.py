"""The mods that a player adds to a packed game. None of them can keep the game from opening."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from ..errors import ModError, Problem, SaveError
from ..game.engine import Setup
from ..game.game import Game
from ..modding.folders import clean


class PlayerMods:
    """The folders and zips in the player's `mods` folder, by name. The folder need not exist.

    `broken` has the errors of those that are on but were left out. `gone` has the ids of the mods that the save was
    played with, and that the game now does without.
    """

    def __init__(self, folder: Path, off: set[str]) -> None:
        self.folder, self.off = folder.absolute(), off
        self.entries: dict[str, Path] = {}
        self.broken: dict[str, list[Problem]] = {}
        self.gone: list[str] = []

    def open(self, own: Setup, opener: Callable[[Setup], Game], played_with: Callable[[], Iterable[str]]) -> Game:
        """Open the game with its `own` mods and those that are on. Only if that fails is each one looked into."""
        self._own, found = own, sorted(self.folder.glob("[!._]*"))
        self.entries = {clean(path.name): path for path in found if path.is_dir() or path.suffix.casefold() == ".zip"}
        names = [name for name in self.entries if name not in self.off]
        broken: dict[str, list[Problem]] = {}
        gone: list[str] = []
        try:
            game = opener(self._setup(names))
        except (ModError, SaveError):
            while isinstance(tried := self._try(names), list):
                blamed = self._blamed(names, tried)
                broken |= blamed
                names = [name for name in names if name not in blamed]
            gone = sorted(set(played_with()) - {mod.id for mod in tried.views.mods()})
            game = opener(replace(self._setup(names), disable=[*self._own.disable, *gone]))
        self.broken, self.gone = broken, gone
        return game

    def _setup(self, names: Iterable[str]) -> Setup:
        return replace(self._own, mods=[*self._own.mods, *(self.entries[name] for name in names)])

    def _try(self, names: list[str]) -> Game | list[Problem]:
        """A new game with these mods, or their errors. Errors in the game's own mods are raised."""
        try:
            return Game.open(self._setup(names), seed=0)
        except ModError as error:
            if not names:
                raise
            return [problem for problem in error.problems if problem.severity == "error"]

    def _blamed(self, names: list[str], errors: list[Problem]) -> dict[str, list[Problem]]:
        """The mods that hold the errors. Where none does, the first one with which the game stops loading."""
        held = {name: [error for error in errors if _is_in(error, self.entries[name])] for name in names}
        if blamed := {name: own for name, own in held.items() if own}:
            return blamed
        failing = (name for place, name in enumerate(names, 1) if isinstance(self._try(names[:place]), list))
        return {next(failing, names[-1]): errors}


def _is_in(problem: Problem, entry: Path) -> bool:
    return problem.file is not None and Path(problem.file).is_relative_to(entry)
