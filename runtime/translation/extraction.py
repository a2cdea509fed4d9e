"""Every text of the enabled mods that a player may read."""

from collections.abc import Iterator

from ..errors import Problem
from ..kernel.sim import Sim
from .definitions import Found, texts_of_definitions
from .literals import LuaTexts


def texts_of_mods(sim: Sim, problems: list[Problem]) -> Iterator[Found]:
    """`problems` gets a warning for each text that is joined in code."""
    defined = list(texts_of_definitions(sim.definitions))
    yield from defined
    known = {(found.label, found.text) for found in defined}
    for part, sources in sim.definitions.sources.items():
        for source in sources if sim.definitions.suffixes[part] == ".lua" and part != "Tests" else ():
            texts = LuaTexts(source)
            yield from (each for each in texts.found() if each.is_template or (each.label, each.text) not in known)
            problems += texts.joined
