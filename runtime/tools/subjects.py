"""Which files a tool works on."""

from ..game.engine import Engine
from ..kernel.definitions import Source


def own_sources(engine: Engine, part: str) -> list[Source]:
    """The files in that folder of the mods that were given, or of every mod if none was."""
    given = {mod.id for mod in engine.given}
    return [source for source in engine.sim.definitions.sources[part] if not engine.setup.mods or source.mod in given]
