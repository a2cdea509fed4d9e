"""Brings the catalogue of each given mod up to date with the texts that a player may read."""

from collections.abc import Collection, Iterator
from pathlib import Path

from ..errors import CallError, Problem
from ..game.engine import Setup
from ..game.inspector import LoadedMods
from ..kernel.manifest import ModHeader
from ..kernel.sim import Sim
from ..text import suggestion
from ..translation import codes
from ..translation import messages as say
from ..translation.catalogue import faults_of
from ..translation.extraction import texts_of_mods
from ..translation.po import BrokenCatalogue
from ..translation.update import Written, texts_of_engine, update


def update_catalogues(
    setup: Setup, lang: str, others: Collection[str]
) -> Iterator[tuple[list[Problem], Written | None]]:
    """For each mod, its problems and what was written, if anything. Each also takes the texts of the `others`."""
    loaded = LoadedMods.load(setup)
    loaded.require_sound()
    sim, enabled, joined = loaded.sim, loaded.sim.definitions.mods, list[Problem]()
    for id in set(others) - {codes.ENGINE, *enabled}:
        raise CallError(say.NO_SUCH_MOD(mod=id, hint=suggestion(id, [codes.ENGINE, *enabled])))
    given = [mod for mod in loaded.given if mod.id in enabled and mod.id not in others]
    if not (folders := [mod for mod in given if Path(mod.path).is_dir()]):
        raise CallError(say.NOT_A_FOLDER(mod=given[0].id) if given else say.NEEDS_LANG)
    texts = [*texts_of_mods(sim, joined), *texts_of_engine()]
    for mod in folders:
        mods, path = {mod.id, *others}, _catalogue_of(sim, mod, lang)
        file = codes.on_disk(mod.id, path)
        try:
            written = update(path, lang, mod.id, (found for found in texts if found.mod in mods), mods)
        except BrokenCatalogue as error:
            yield [file.problem("error", "catalogue", f"{error} {say.LEFT_ALONE}", error.line)], None
        except OSError as error:
            raise CallError(say.NOT_WRITTEN(path=path, cause=error.strerror)) from None
        else:
            yield [*(each for each in joined if each.partition("/")[0] in mods), *faults_of([file])], written


def _catalogue_of(sim: Sim, mod: ModHeader, lang: str) -> Path:
    """The one that it has, however its name is spelt."""
    files = sim.definitions.files["Locale"].values()
    own = (file.path for file in files if file.mod == mod.id and codes.language_of(file) == lang)
    return Path(next(own, None) or Path(mod.path, "Locale", f"{lang}.po"))
