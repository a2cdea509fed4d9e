"""What a front end needs of the mods themselves: the game's manifest, the assets, and where their files are."""

from pathlib import Path

from msgspec.structs import replace

from ..kernel.definitions import FILE_PARTS, ModFile
from ..kernel.manifest import MANIFEST, GameDef
from ..modding.order import named
from ..systems.panels.api import PanelsApi
from ..systems.stage.assets import Assets
from .engine import Engine


class ModContent:
    """`game.views.content`."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._definitions = engine, engine.sim.definitions

    @property
    def manifest(self) -> GameDef | None:
        """The `game` of the mod that says it is one, with its title filled in."""
        if (mod := self._definitions.game_mod) is None:
            return None
        game = self._definitions.game
        return replace(game, title=game.title or mod.manifest.name or mod.id)

    @property
    def title_image(self) -> str | None:
        mod, image = self._definitions.game_mod, self._definitions.game.theme.image
        return self.full_name(image, mod.id) if mod and image else None

    @property
    def assets(self) -> dict[str, ModFile]:
        """Every file of the enabled mods' `Assets/`, by `Mod/path`."""
        return self._definitions.files["Assets"]

    def full_name(self, name: str, mod: str) -> str:
        """The key in `assets` for a name in one of this mod's definitions, which another mod may have changed.

        An unknown name stays as it is.
        """
        files = (self._definitions.asset(name, each) for each in (mod, *reversed(self._definitions.mods)))
        file = next(filter(None, files), None)
        return f"{file.mod}/{file.name}" if file else name

    def fault(self, name: str, key: str) -> str | None:
        """Why the asset with this full name cannot serve as a `background`, `portrait`, `music` or `sound`."""
        return self._engine.sim.system(Assets).fault(key, name, name.partition("/")[0])

    @property
    def added_panels(self) -> tuple[str, ...]:
        """The panels of mods that the game's manifest knows nothing of."""
        own, waiting = set[str](), [mod.id for mod in [self._definitions.game_mod] if mod]
        while waiting:
            if (id := waiting.pop()) not in own and (mod := self._definitions.mods.get(id)):
                own.add(id)
                waiting += map(named, (*mod.manifest.requires, *mod.manifest.after))
        return tuple(panel.id for panel in self._engine.sim.system(PanelsApi).list() if panel.mod not in own)

    @property
    def longest_answer(self) -> int:
        return self._engine.sim.limits.answer

    @property
    def paths(self) -> set[Path]:
        """The folders and zips that the mods are read from, with those that were given and hold none yet."""
        given = (*self._engine.setup.mods, *(mod.folder.path for mod in self._engine.mods))
        return {Path(path).absolute() for path in given}

    def reads(self, file: Path) -> bool:
        """Whether a file of this name, inside a mod, could be part of it."""
        suffixes = {".zip", *self._definitions.suffixes.values(), *filter(None, FILE_PARTS.values())}
        folders = {part.casefold() for part in file.parent.parts}
        return file.suffix.casefold() in suffixes or file.name.casefold() == MANIFEST or "assets" in folders
