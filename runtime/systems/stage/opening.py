"""What a game's manifest names for its opening: the first scene, and the title's picture."""

from ...errors import CallError
from ...kernel.sim import Sim
from . import messages as say
from .assets import Assets


def register(sim: Sim) -> None:
    assets, first = sim.system(Assets), list[str]()

    def read_manifest() -> None:
        mod, game, problems = sim.definitions.game_mod, sim.definitions.game, sim.reports.problems
        if mod and game.start:
            try:
                first.append(sim.scenes.resolve(game.start, mod.id))
            except CallError as error:
                problems.append(mod.problem("warning", "unknown-id", say.NO_START(cause=error), "game", "start"))
        if mod and game.theme.image and (why := assets.fault("background", game.theme.image, mod.id)):
            problems.append(mod.problem("warning", "wrong-value", why, "game", "theme", "image"))

    def queue_first() -> None:
        for scene in first:
            sim.scenes.queue(scene, None)

    sim.registry.on_scripted.append(read_manifest)
    sim.registry.on_new_game.append(queue_first)
