"""`replaces` in a manifest: one scene plays in place of another."""

from ...errors import CallError
from ...kernel.definitions import SCRATCH
from ...kernel.sim import Sim
from . import messages as say


def replace_scenes(sim: Sim) -> None:
    """The last mod to replace a scene has its way, and a replacement may itself be replaced."""
    scenes, names, pairs = sim.scenes, sim.registry.ids["scene"], dict[str, str]()
    for mod in sim.definitions.mods.values():
        for key, name in mod.manifest.replaces.items():
            if key not in names and mod.id in sim.registry.lenient_mods:
                continue
            try:
                old, new = scenes.resolve(key, SCRATCH), scenes.resolve(name, mod.id)
                if old in _chain(pairs, new):
                    raise CallError(say.REPLACES_ITSELF(scene=old))
                pairs[old] = new
            except CallError as error:
                message = say.NOT_REPLACED(cause=error)
                sim.reports.problems.append(mod.problem("warning", "bad-patch", message, "replaces", key))
    scenes.replaced.update({old: _chain(pairs, old)[-1] for old in pairs})


def _chain(pairs: dict[str, str], scene: str) -> list[str]:
    chain = [scene]
    while chain[-1] in pairs:
        chain.append(pairs[chain[-1]])
    return chain
