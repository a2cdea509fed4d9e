"""What a game's manifest names for its opening: the first scene, the title's picture, and what the page shows."""

from ...errors import CallError
from ...kernel.sim import Sim
from ...text import suggestion
from . import messages as say
from .assets import Assets

SCREENS = ("story", "knowledge", "work", "journal", "people", "growth")
_ALWAYS_THERE = ("saves", "settings")


class Opening:
    """Queues a new game's first `scene`, if it has one."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._assets = sim, sim.system(Assets)
        self.scene: str | None = None
        sim.registry.on_scripted.append(self._read_manifest)
        sim.registry.on_new_game.append(self._queue)

    def _read_manifest(self) -> None:
        sim = self._sim
        mod, game, problems = sim.definitions.game_mod, sim.definitions.game, sim.reports.problems
        if mod and game.start:
            try:
                self.scene = sim.scenes.resolve(game.start, mod.id)
            except CallError as error:
                problems.append(mod.problem("warning", "unknown-id", say.NO_START(cause=error), "game", "start"))
        if mod and game.theme.image and (why := self._assets.fault("background", game.theme.image, mod.id)):
            code = "wrong-value" if self._assets.resolve(game.theme.image, mod.id) else "unknown-id"
            problems.append(mod.problem("warning", code, why, "game", "theme", "image"))
        screens = [*SCREENS, *_ALWAYS_THERE, *sim.registry.ids["panel"]]
        for key, ids, known in (("screens", game.screens, screens), ("stats", game.stats, sim.registry.ids["stat"])):
            for place, id in enumerate(ids or ()):
                if mod and id not in known and mod.id not in sim.registry.lenient_mods:
                    why = say.NOT_ON_THE_PAGE(key=key, id=id, hint=suggestion(id, known))
                    problems.append(mod.problem("warning", "unknown-id", why, "game", key, place))

    def _queue(self) -> None:
        if self.scene:
            self._sim.scenes.queue(self.scene, None)
