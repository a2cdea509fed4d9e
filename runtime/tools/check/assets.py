"""Pictures and sounds that are named, and that cannot be used."""

from collections.abc import Iterator
from typing import Any

from ...kernel.sim import Sim
from ...systems.stage.assets import ASSET_TAGS, Assets

# The arguments that may hold tags which name a file.
TAGGED = {"Game:Show": ("tags",), "Game:Narrate": ("tags",), "Game:Say": ("person", "tags")}


def faults_in(sim: Sim, tags: Any, mod: str) -> Iterator[tuple[str, str, str]]:
    """The key, the finding's code and the message, for each file that a table of tags names in vain."""
    assets = sim.system(Assets)
    for key in ASSET_TAGS if isinstance(tags, dict) else ():
        if isinstance(name := tags.get(key), str) and (why := assets.fault(key, name, mod)):
            yield key, "wrong-value" if assets.resolve(name, mod) else "unknown-id", why
