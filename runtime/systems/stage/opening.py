"""What a game's manifest names for its opening: the first scene, and the title's picture."""

from ...errors import CallError
from ...kernel.sim import Sim
from . import messages as say
from .assets import Assets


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
            problems.append(mod.problem("warning", "wrong-value", why, "game", "theme", "image"))

    def _queue(self) -> None:
        if self.scene:
            self._sim.scenes.queue(self.scene, None)
